package dev.skep.bench.functions;

import dev.skep.bench.data.Literals;
import dev.skep.bench.data.Texts;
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
record FunctionTable(Path file) {
    /// Writes the file unless `dataFolder` has it from the same SQL.
    static FunctionTable ensure(Path dataFolder, int rows) throws IOException, SQLException {
        String query = Texts.resource(FunctionTable.class, "rows.sql").replace("$rows", Integer.toString(rows));
        Path folder = dataFolder.toAbsolutePath().resolve("functions-" + Integer.toHexString(query.hashCode()));
        Path file = folder.resolve("rows.parquet");
        if (!Files.exists(file)) {
            Path unfinished = Files.createDirectories(folder).resolve(".unfinished");
            try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                    Statement statement = connection.createStatement()) {
                statement.execute("COPY (" + query + ") TO " + Literals.forDuckDb(unfinished) + " (FORMAT parquet)");
            }
            Files.move(unfinished, file);
        }
        return new FunctionTable(file);
    }

    Contender skep(List<String> jvmOptions) {
        String create = "CREATE EXTERNAL TABLE t LIKE FILE PARQUET %s STORED AS PARQUET LOCATION %s"
                .formatted(Literals.location(file), Literals.location(Objects.requireNonNull(file.getParent())));
        return new Contender("Skep", Contender.Kind.SKEP, jvmOptions, Map.of(), List.of(create));
    }

    /// DuckDB gets a copy in memory. Skep reads from its column cache, and decoding Parquet would hide the functions.
    Contender duckDb() {
        return Contender.duckDb(List.of(
                "SET autoinstall_known_extensions = false",
                "CREATE TABLE t AS FROM read_parquet(" + Literals.forDuckDb(file) + ")"));
    }
}
