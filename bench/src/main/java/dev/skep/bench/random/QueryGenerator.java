package dev.skep.bench.random;

import dev.skep.bench.random.RandomTables.Column;
import dev.skep.bench.random.RandomTables.Kind;
import dev.skep.core.Lists;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Writes one random query whose rows, taken in any order, SQL fully determines.
final class QueryGenerator {
    private static final List<String> COMPARISONS = List.of("=", "=", "=", "<>", "<", "<=", ">", ">=");
    private static final List<String> JOINS = List.of(
            "JOIN",
            "JOIN",
            "JOIN",
            "LEFT JOIN",
            "LEFT JOIN",
            "RIGHT JOIN",
            "FULL JOIN",
            "LEFT SEMI JOIN",
            "LEFT ANTI JOIN");

    /// A table or a common table expression.
    private record Relation(String sql, List<Column> columns) {}

    /// The columns of a query's own FROM, and those of the queries around it.
    private record Scope(List<Column> own, List<Column> outer) {
        List<Column> all() {
            return Lists.concat(own, outer);
        }
    }

    private final Random random;
    /// In one WHERE. Queries with few return more rows, and leave more to group.
    private final int mostConditions;
    private final List<Relation> common = new ArrayList<>();
    /// How many more tables may be read, which bounds both the text and the work.
    private int tablesLeft;
    private int aliases;
    private String table = RandomTables.NAMES.getFirst();

    private QueryGenerator(Random random) {
        this.random = random;
        tablesLeft = 2 + random.nextInt(5);
        mostConditions = random.nextInt(4);
    }

    static String generate(Random random) {
        QueryGenerator generator = new QueryGenerator(random);
        String with = "";
        if (generator.chance(15)) {
            List<Kind> kinds = generator.kinds();
            with = "WITH w AS (" + generator.query(kinds, List.of()) + ") ";
            generator.common.add(new Relation("w", outputs(kinds)));
            generator.tablesLeft = 3;
        }
        return with + generator.query(generator.kinds(), List.of());
    }

    /// DuckDB spells two of the joins differently.
    static String forDuckDb(String query) {
        return query.replace("LEFT SEMI JOIN", "SEMI JOIN").replace("LEFT ANTI JOIN", "ANTI JOIN");
    }

    private String query(List<Kind> kinds, List<Column> outer) {
        String query = select(kinds, outer);
        if (tablesLeft > 0 && chance(15)) {
            String operator = pick(List.of("UNION ALL", "UNION ALL", "UNION", "INTERSECT", "EXCEPT"));
            return query + " " + operator + " " + select(kinds, outer);
        }
        return chance(12)
                ? query + orderBy(outputs(kinds)) + " LIMIT " + random.nextInt(5) + (chance(25) ? " OFFSET 1" : "")
                : query;
    }

    private String select(List<Kind> kinds, List<Column> outer) {
        Relation from = from(outer);
        Scope scope = new Scope(from.columns(), outer);
        String body = " FROM " + from.sql() + where(scope);
        if (chance(30)) {
            return grouped(kinds, scope, body);
        }
        List<String> items =
                Lists.map(kinds, kind -> kind == Kind.INTEGER && chance(10) ? window(scope) : value(kind, scope, 2));
        return (chance(12) ? "SELECT DISTINCT " : "SELECT ") + named(items) + body;
    }

    private String grouped(List<Kind> kinds, Scope scope, String body) {
        List<Column> keys =
                chance(25) ? List.of() : List.copyOf(new LinkedHashSet<>(several(3, () -> pick(scope.own()))));
        Scope groups = new Scope(keys, List.of());
        List<String> items = Lists.map(
                kinds, kind -> keys.isEmpty() || chance(55) ? aggregate(kind, scope) : value(kind, groups, 1));
        String list = String.join(", ", Lists.map(keys, Column::sql));
        // Engines differ on the grand total of a correlated ROLLUP over no rows.
        String groupBy = keys.isEmpty()
                ? ""
                : " GROUP BY "
                        + (scope.outer().isEmpty() && chance(12)
                                ? pick(List.of("ROLLUP (", "CUBE (")) + list + ")"
                                : list);
        String having = chance(25)
                ? " HAVING " + aggregate(Kind.INTEGER, scope) + " " + pick(COMPARISONS) + " " + constant(Kind.INTEGER)
                : "";
        return "SELECT " + named(items) + body + groupBy + having;
    }

    /// Its argument is a column of its own query; with only outer ones it would belong to the query around.
    private String aggregate(Kind kind, Scope scope) {
        String column = column(kind, scope.own());
        String argument = chance(20) ? "CASE WHEN " + condition(scope, 0) + " THEN " + column + " END" : column;
        if (kind == Kind.INTEGER && chance(45)) {
            return chance(50)
                    ? "count(*)"
                    : "count(" + (chance(30) ? "DISTINCT " : "")
                            + pick(scope.own()).sql() + ")";
        }
        if (!Lists.any(scope.own(), own -> own.kind() == kind)) {
            return "coalesce(" + constant(kind) + ", CAST(count(*) AS " + (kind == Kind.TEXT ? "STRING" : "INT") + "))";
        }
        if (kind == Kind.INTEGER && chance(10)) {
            return "CAST(floor(avg(" + argument + ") * 8) AS INT)";
        }
        String function = pick(kind == Kind.TEXT ? List.of("min", "max") : List.of("min", "max", "sum", "sum"));
        return function + (chance(10) ? "(DISTINCT " : "(") + argument + ")";
    }

    private String window(Scope scope) {
        String partition = chance(70) ? "PARTITION BY " + pick(scope.own()).sql() : "";
        String order = orderBy(List.of(pick(scope.own())));
        return switch (random.nextInt(4)) {
            case 0 -> "rank() OVER (" + partition + order + ")";
            case 1 -> "dense_rank() OVER (" + partition + order + ")";
            case 2 -> "count(*) OVER (" + partition + ")";
            default ->
                pick(List.of("sum(", "min(", "count(")) + column(Kind.INTEGER, scope.own()) + ") OVER (" + partition
                        + (chance(50) ? order : "") + ")";
        };
    }

    private Relation from(List<Column> outer) {
        Relation joined = relation(outer);
        if (tablesLeft > 0 && chance(15)) {
            Relation next = relation(outer);
            return new Relation(joined.sql() + ", " + next.sql(), Lists.concat(joined.columns(), next.columns()));
        }
        while (tablesLeft > 0 && chance(45)) {
            Relation next = relation(outer);
            String kind = pick(JOINS);
            List<Column> both = Lists.concat(joined.columns(), next.columns());
            List<String> conditions = new ArrayList<>(several(2, equality(joined.columns(), next.columns())));
            if (chance(35)) {
                conditions.set(
                        conditions.size() - 1,
                        condition(new Scope(both, chance(30) ? outer : List.of()), chance(25) ? 2 : 0));
            }
            String sql = joined.sql() + " " + kind + " " + next.sql() + " ON " + String.join(" AND ", conditions);
            joined = new Relation(sql, kind.contains("SEMI") || kind.contains("ANTI") ? joined.columns() : both);
        }
        return joined;
    }

    private Relation relation(List<Column> outer) {
        Relation source;
        if (tablesLeft > 0 && chance(25)) {
            List<Kind> kinds = Lists.concat(List.of(Kind.INTEGER), kinds());
            source = new Relation("(" + query(kinds, outer) + ")", outputs(kinds));
        } else {
            tablesLeft--;
            // Reading one table twice gives the rules for repeated subplans something to find.
            table = chance(30) ? table : RandomTables.NAMES.get(chance(92) ? random.nextInt(4) : 4 + random.nextInt(2));
            source = !common.isEmpty() && chance(60) ? pick(common) : new Relation(table, RandomTables.COLUMNS);
        }
        String alias = "t" + ++aliases;
        return new Relation(
                source.sql() + " " + alias,
                Lists.map(source.columns(), column -> new Column(alias + "." + column.sql(), column.kind())));
    }

    private String where(Scope scope) {
        List<String> conditions = new ArrayList<>();
        if (!scope.outer().isEmpty() && chance(65)) {
            conditions.addAll(several(2, equality(scope.own(), scope.outer())));
        }
        for (int i = 0; i < mostConditions && chance(55); i++) {
            conditions.add(condition(scope, 2));
        }
        return conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions);
    }

    private Supplier<String> equality(List<Column> left, List<Column> right) {
        return () -> {
            Column first = pick(left);
            String name = first.sql().substring(first.sql().indexOf('.'));
            List<Column> namesakes = Lists.filter(right, column -> column.sql().endsWith(name));
            String second = column(first.kind(), !namesakes.isEmpty() && chance(40) ? namesakes : right);
            String offset = first.kind() == Kind.INTEGER && chance(8) ? " + 1" : "";
            return "(" + first.sql() + (chance(8) ? " IS NOT DISTINCT FROM " : " = ") + second + offset + ")";
        };
    }

    private String condition(Scope scope, int depth) {
        Kind kind = kind();
        if (depth > 0 && tablesLeft > 0 && chance(45)) {
            String not = chance(40) ? "NOT " : "";
            return switch (random.nextInt(4)) {
                case 0 -> "(" + not + "EXISTS (" + query(List.of(kind), scope.all()) + "))";
                case 1 -> "(" + value(kind, scope, 0) + " " + not + "IN (" + query(List.of(kind), scope.all()) + "))";
                case 2 ->
                    "(" + value(kind, scope, 0) + " " + pick(List.of("<", ">=", "<>"))
                            + pick(List.of(" ANY (", " ALL (")) + query(List.of(kind), scope.all()) + "))";
                default -> "(" + value(kind, scope, 0) + " " + pick(COMPARISONS) + " " + scalar(kind, scope) + ")";
            };
        }
        String operand = value(kind, scope, Math.max(0, depth - 1));
        return "("
                + switch (random.nextInt(depth > 0 ? 10 : 6)) {
                    case 0 -> operand + (chance(50) ? " IS NULL" : " IS NOT NULL");
                    case 1 ->
                        operand
                                + (chance(30) ? " NOT IN (" : " IN (")
                                + String.join(", ", several(3, () -> constant(kind)))
                                + (chance(10) ? ", NULL)" : ")");
                    case 2 -> operand + " BETWEEN " + constant(kind) + " AND " + value(kind, scope, 0);
                    case 3 ->
                        operand + " " + pick(COMPARISONS) + " "
                                + constant(kind == Kind.INTEGER && chance(30) ? Kind.DECIMAL : kind);
                    case 4, 5 -> operand + " " + pick(COMPARISONS) + " " + value(kind, scope, 0);
                    case 6 -> "NOT " + condition(scope, depth - 1);
                    case 7 -> {
                        String repeated = condition(scope, 0);
                        yield repeated + " AND " + condition(scope, 0) + " OR " + condition(scope, 0) + " AND "
                                + (chance(60) ? repeated : condition(scope, 0));
                    }
                    default ->
                        condition(scope, depth - 1) + (chance(75) ? " OR " : " AND ") + condition(scope, depth - 1);
                }
                + ")";
    }

    private String value(Kind kind, Scope scope, int depth) {
        if (depth == 0 || chance(60)) {
            return chance(6) ? constant(kind) : column(kind, chance(15) ? scope.all() : scope.own());
        }
        return switch (random.nextInt(5)) {
            case 0 -> "coalesce(" + value(kind, scope, depth - 1) + ", " + value(kind, scope, 0) + ")";
            case 1 ->
                "CASE WHEN " + condition(scope, depth - 1) + " THEN " + value(kind, scope, depth - 1)
                        + (chance(70) ? " ELSE " + value(kind, scope, 0) : "") + " END";
            case 2 ->
                "(" + value(kind, scope, depth - 1) + (kind == Kind.TEXT ? " || " : pick(List.of(" + ", " - ")))
                        + value(kind, scope, 0) + ")";
            default ->
                tablesLeft > 0 && depth > 1
                        ? scalar(kind, scope)
                        : "nullif(" + value(kind, scope, 0) + ", " + constant(kind) + ")";
        };
    }

    private String scalar(Kind kind, Scope around) {
        Relation from = from(around.all());
        Scope scope = new Scope(from.columns(), around.all());
        String body = " FROM " + from.sql() + where(scope);
        if (chance(25)) {
            return "(SELECT " + value(kind, scope, 1) + " AS c0" + body + orderBy(outputs(List.of(kind))) + " LIMIT 1)";
        }
        String adjustment = kind != Kind.TEXT && chance(20) ? " + " + column(kind, around.own()) : "";
        return "(SELECT " + aggregate(kind, scope) + adjustment + body + (chance(12) ? " HAVING count(*) <> 1)" : ")");
    }

    /// A constant if `columns` has none of this kind.
    private String column(Kind kind, List<Column> columns) {
        List<Column> fitting = Lists.filter(columns, column -> column.kind() == kind);
        return fitting.isEmpty() ? constant(kind) : pick(fitting).sql();
    }

    private String orderBy(List<Column> keys) {
        return " ORDER BY "
                + String.join(
                        ", ",
                        Lists.map(
                                keys,
                                key -> key.sql()
                                        + pick(List.of("", " DESC"))
                                        + pick(List.of(" NULLS FIRST", " NULLS LAST"))));
    }

    private static String named(List<String> items) {
        return IntStream.range(0, items.size())
                .mapToObj(i -> items.get(i) + " AS c" + i)
                .collect(Collectors.joining(", "));
    }

    private static List<Column> outputs(List<Kind> kinds) {
        return IntStream.range(0, kinds.size())
                .mapToObj(i -> new Column("c" + i, kinds.get(i)))
                .toList();
    }

    private String constant(Kind kind) {
        return RandomTables.constant(kind, random);
    }

    private List<Kind> kinds() {
        return several(3, this::kind);
    }

    private Kind kind() {
        return chance(70) ? Kind.INTEGER : chance(50) ? Kind.DECIMAL : Kind.TEXT;
    }

    /// From one to `most`, mostly few.
    private <T> List<T> several(int most, Supplier<T> item) {
        List<T> items = new ArrayList<>(List.of(item.get()));
        while (items.size() < most && chance(most > 2 ? 55 : 25)) {
            items.add(item.get());
        }
        return items;
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }
}
