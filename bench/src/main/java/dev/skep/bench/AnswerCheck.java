package dev.skep.bench;

import dev.skep.bench.data.BenchQuery;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Compares two engines' answers, row by row and in order.
final class AnswerCheck {
    private static final double RELATIVE_ERROR = 1e-9;
    private static final Pattern CLOSING_LIMIT = Pattern.compile("(?i)\\s+limit\\s+\\d+\\s*$");

    private static final Pattern NUMBER = Pattern.compile("-?[0-9]+([.][0-9]+)?(E-?[0-9]+)?");

    /// Text that may be a number.
    private record Printed(String text, BigDecimal number) {}

    private AnswerCheck() {}

    /// The first difference, in words.
    static Optional<String> difference(List<List<@Nullable Object>> actual, List<List<@Nullable Object>> expected) {
        if (actual.size() != expected.size()) {
            return Optional.of(actual.size() + " rows, not " + expected.size());
        }
        for (int row = 0; row < actual.size(); row++) {
            if (!sameRow(actual.get(row), expected.get(row))) {
                return Optional.of("row " + (row + 1) + " is " + actual.get(row) + ", not " + expected.get(row));
            }
        }
        return Optional.empty();
    }

    /// The same for rows whose values are equal, whichever engine gave them.
    static String spelling(List<@Nullable Object> row) {
        return row.stream()
                .map(value -> value instanceof Printed printed ? printed.number : value)
                .map(value -> value instanceof BigDecimal number
                        ? number.stripTrailingZeros().toPlainString()
                        : String.valueOf(value))
                .collect(Collectors.joining("\t"));
    }

    /// A value that a shell printed.
    static @Nullable Object parse(String text) {
        if (text.equalsIgnoreCase("NULL")) {
            return null;
        }
        return NUMBER.matcher(text).matches() ? new Printed(text, new BigDecimal(text)) : text;
    }

    /// The query with all its columns added to its ORDER BY, so that it has only one right answer.
    static BenchQuery withoutTies(BenchQuery query, int columns) {
        return new BenchQuery(
                query.name(), withoutTies(query.hiveSql(), columns), withoutTies(query.duckDbSql(), columns));
    }

    private static String withoutTies(String sql, int columns) {
        Matcher limit = CLOSING_LIMIT.matcher(sql);
        int end = limit.find() ? limit.start() : sql.length();
        String positions =
                IntStream.rangeClosed(1, columns).mapToObj(Integer::toString).collect(Collectors.joining(", "));
        return sql.substring(0, end) + (isOrdered(sql) ? "\n, " : "\nORDER BY ") + positions + sql.substring(end);
    }

    /// Whether the last ORDER BY lies outside all parentheses.
    private static boolean isOrdered(String sql) {
        int clause = sql.toUpperCase(Locale.ROOT).lastIndexOf("ORDER BY");
        return clause >= 0
                && sql.substring(clause)
                                .chars()
                                .map(c -> c == '(' ? 1 : c == ')' ? -1 : 0)
                                .sum()
                        == 0;
    }

    private static boolean sameRow(List<@Nullable Object> left, List<@Nullable Object> right) {
        return left.size() == right.size()
                && IntStream.range(0, left.size()).allMatch(i -> same(left.get(i), right.get(i)));
    }

    /// Exact numbers must be equal. Where Hive's rules give a rounded DECIMAL, DuckDB often gives a DOUBLE.
    private static boolean same(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Printed(String text, BigDecimal number)) {
            return text.equals(right) || same(number, right);
        }
        if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
            return a.compareTo(b) == 0;
        }
        if (left instanceof Number a && right instanceof Number b && !a.equals(b)) {
            double allowed = RELATIVE_ERROR * Math.abs(b.doubleValue()) + rounding(a) + rounding(b);
            return Double.isFinite(allowed) && Math.abs(a.doubleValue() - b.doubleValue()) <= allowed;
        }
        return Objects.equals(left, right);
    }

    private static double rounding(Number number) {
        return number instanceof BigDecimal decimal && decimal.scale() > 0
                ? decimal.ulp().doubleValue() / 2
                : 0;
    }
}
