package dev.skep.bench.functions;

import dev.skep.bench.engine.Contender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// The Parquet file that the calls read, and how each engine comes to have it as table `t`.
public record FunctionTable(Path file) {
    /// Writes the file unless `dataFolder` has it from the same SQL.
    public static FunctionTable ensure(Path dataFolder, int rows) throws IOException, SQLException {
        String query = FunctionCalls.resource("rows.sql").replace("$rows", Integer.toString(rows));
        Path folder = dataFolder.toAbsolutePath().resolve("functions-" + Integer.toHexString(query.hashCode()));
        Path file = folder.resolve("rows.parquet");
        if (!Files.exists(file)) {
            Path unfinished = Files.createDirectories(folder).resolve(".unfinished");
            try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                    Statement statement = connection.createStatement()) {
                statement.execute("COPY (" + query + ") TO " + duckDbText(unfinished) + " (FORMAT parquet)");
            }
            Files.move(unfinished, file);
        }
        return new FunctionTable(file);
    }

    public Contender skep(List<String> jvmOptions) {
        String create = "CREATE EXTERNAL TABLE t LIKE FILE PARQUET %s STORED AS PARQUET LOCATION %s"
                .formatted(hiveText(file), hiveText(Objects.requireNonNull(file.getParent())));
        return new Contender("Skep", Contender.Kind.SKEP, jvmOptions, Map.of(), List.of(create));
    }

    /// DuckDB gets a copy in memory. Skep reads from its column cache, and decoding Parquet would hide the functions.
    public Contender duckDb() {
        return Contender.duckDb(List.of(
                "SET autoinstall_known_extensions = false",
                "CREATE TABLE t AS FROM read_parquet(" + duckDbText(file) + ")"));
    }

    private static String duckDbText(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }

    private static String hiveText(Path path) {
        return "'file:" + path.toString().replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
