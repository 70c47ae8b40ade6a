package dev.skep.bench.random;

import dev.skep.core.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/// A few small tables, full of repeats and NULLs, in the form that each engine wants.
final class RandomTables {
    static final List<String> NAMES = List.of("keyed", "plain", "parted", "larger", "single", "vacant");
    static final List<Column> COLUMNS = List.of(
            new Column("id", Kind.INTEGER),
            new Column("a", Kind.INTEGER),
            new Column("b", Kind.INTEGER),
            new Column("m", Kind.DECIMAL),
            new Column("s", Kind.TEXT),
            new Column("p", Kind.INTEGER));

    private static final List<Integer> ROWS = List.of(7, 9, 10, 40, 1, 0);
    private static final String DATA_COLUMNS = "id INT, a INT, b BIGINT, m DECIMAL(6,2), s STRING";

    /// The types that generated expressions have.
    enum Kind {
        INTEGER,
        DECIMAL,
        TEXT
    }

    /// A column as an expression names it.
    record Column(String sql, Kind kind) {}

    private final List<String> inserts = new ArrayList<>();

    RandomTables(Random random) {
        for (int table = 0; table < NAMES.size(); table++) {
            StringJoiner rows = new StringJoiner(", ");
            for (int row = 0; row < ROWS.get(table); row++) {
                List<String> values = new ArrayList<>(List.of(Integer.toString(row)));
                for (Column column : COLUMNS.subList(1, COLUMNS.size())) {
                    values.add(random.nextInt(6) == 0 ? "NULL" : constant(column.kind(), random));
                }
                rows.add("(" + String.join(", ", values) + ")");
            }
            if (ROWS.get(table) > 0) {
                inserts.add("INSERT INTO " + NAMES.get(table) + " VALUES " + rows);
            }
        }
    }

    static String constant(Kind kind, Random random) {
        return switch (kind) {
            case INTEGER -> Integer.toString(random.nextInt(5));
            case DECIMAL -> random.nextInt(3) + (random.nextBoolean() ? ".00" : ".50");
            case TEXT -> "'" + List.of("a", "b", "ab", "c").get(random.nextInt(4)) + "'";
        };
    }

    List<String> forSkep() {
        List<String> tables = Lists.map(
                NAMES,
                name -> "CREATE TABLE " + name + " (" + DATA_COLUMNS
                        + switch (name) {
                            case "parted" -> ") PARTITIONED BY (p INT)";
                            case "plain" -> ", p INT)";
                            default -> ", p INT) STORED AS ORC";
                        });
        return Lists.concat(tables, inserts);
    }

    List<String> forDuckDb() {
        return Lists.concat(
                Lists.map(NAMES, name -> "CREATE TABLE " + name + " (" + DATA_COLUMNS + ", p INT)"), inserts);
    }
}
