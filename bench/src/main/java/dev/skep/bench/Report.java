package dev.skep.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Lays out times as a table with a row for each query. A ratio above 1 means that Skep is the faster.
final class Report {
    private record Series(String title, String format, IntToDoubleFunction values) {}

    private final List<String> queries;
    private final List<Series> columns = new ArrayList<>();

    /// @param skep its default settings first, then any others
    Report(List<String> queries, List<Timings> skep, @Nullable Timings duckDb) {
        this.queries = queries;
        Timings standard = skep.getFirst();
        addTimes("Skep cold", standard::cold);
        if (duckDb != null) {
            addTimes("DuckDB cold", duckDb::cold);
            addRatios("cold ratio", duckDb::cold, standard::cold);
            addTimes("DuckDB", duckDb::warm);
        }
        for (Timings timings : skep) {
            addTimes(timings.engine(), timings::warm);
            if (duckDb != null) {
                addRatios("ratio", duckDb::warm, timings::warm);
            }
        }
    }

    @Override
    public String toString() {
        StringBuilder table = new StringBuilder("%-8s".formatted("ms"));
        columns.forEach(column -> table.append("%12s".formatted(column.title)));
        for (int i = 0; i < queries.size(); i++) {
            table.append("\n%-8s".formatted(queries.get(i)));
            for (Series column : columns) {
                table.append(cell(column, column.values.applyAsDouble(i)));
            }
        }
        table.append("\n%-8s".formatted("geomean"));
        columns.forEach(column -> table.append(cell(column, geometricMean(column))));
        return table.toString();
    }

    private void addTimes(String title, IntToDoubleFunction times) {
        columns.add(new Series(title, "%12.1f", times));
    }

    private void addRatios(String title, IntToDoubleFunction theirs, IntToDoubleFunction ours) {
        columns.add(new Series(title, "%11.2fx", query -> theirs.applyAsDouble(query) / ours.applyAsDouble(query)));
    }

    /// One failed query leaves no mean, so that a failure can never improve it.
    private double geometricMean(Series column) {
        return Math.exp(IntStream.range(0, queries.size())
                .mapToDouble(query -> Math.log(column.values.applyAsDouble(query)))
                .average()
                .orElse(Double.NaN));
    }

    private static String cell(Series column, double value) {
        return Double.isNaN(value) ? "%12s".formatted("-") : String.format(Locale.ROOT, column.format, value);
    }
}
