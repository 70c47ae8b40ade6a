package dev.skep.bench.engine;

import dev.skep.bench.data.BenchQuery;
import dev.skep.bench.data.DataFormat;
import dev.skep.bench.data.DataSet;
import dev.skep.bench.data.GeneratedTable;
import dev.skep.bench.data.Literals;
import dev.skep.core.settings.SkepSettings;
import dev.skep.core.type.Field;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// An engine, and how to set it up over a data set.
///
/// @param setup statements that run before any query, untimed
public record Contender(
        String name, Kind kind, List<String> jvmOptions, Map<String, String> settings, List<String> setup)
        implements Serializable {
    public enum Kind {
        SKEP,
        DUCKDB
    }

    public static Contender skep(
            DataSet data, DataFormat format, List<String> jvmOptions, Map<String, String> settings) {
        return new Contender("Skep", Kind.SKEP, jvmOptions, settings, data.declarations(format));
    }

    /// @param format text or Parquet
    public static Contender duckDb(DataSet data, DataFormat format) {
        return duckDb(duckDbSetup(data, format, "VIEW"));
    }

    /// DuckDB with a copy of the files in its own tables.
    public static Contender duckDbInMemory(DataSet data, DataFormat format) {
        Contender plain = duckDb(duckDbSetup(data, format, "TABLE"));
        return new Contender("in memory", plain.kind, plain.jvmOptions, plain.settings, plain.setup);
    }

    private static List<String> duckDbSetup(DataSet data, DataFormat format, String object) {
        List<String> setup = new ArrayList<>(List.of(
                "SET parquet_metadata_cache = true",
                // Hive's order for NULLs, so that LIMIT keeps the same rows.
                "SET default_null_order = 'NULLS_LAST_ON_ASC_FIRST_ON_DESC'"));
        for (GeneratedTable table : data.suite().tables()) {
            Path folder = data.folder(format, table);
            String source = format == DataFormat.TEXT
                    ? "read_csv(%s, delim = '%s', header = false, quote = '', auto_detect = false, columns = {%s})"
                            .formatted(
                                    Literals.forDuckDb(folder.resolve("*.tbl")),
                                    GeneratedTable.DELIMITER,
                                    csvColumns(table.columns()))
                    : "read_parquet(%s)".formatted(Literals.forDuckDb(folder.resolve("*.parquet")));
            setup.add("CREATE " + object + " " + table.name() + " AS SELECT * FROM " + source);
        }
        return setup;
    }

    public static Contender duckDb(List<String> setup) {
        return new Contender("DuckDB", Kind.DUCKDB, List.of("--enable-native-access=ALL-UNNAMED"), Map.of(), setup);
    }

    public Contender withoutCache() {
        Map<String, String> changed = new HashMap<>(settings);
        changed.put(SkepSettings.CACHE_ENABLED.key(), "false");
        return new Contender("uncached", kind, jvmOptions, changed, setup);
    }

    public String sql(BenchQuery query) {
        return kind == Kind.SKEP ? query.hiveSql() : query.duckDbSql();
    }

    private static String csvColumns(List<Field> columns) {
        return columns.stream()
                .map(column -> "'" + column.name() + "': '" + column.type() + "'")
                .collect(Collectors.joining(", "));
    }
}
