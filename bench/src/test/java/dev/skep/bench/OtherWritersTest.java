package dev.skep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.bench.data.Literals;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Skep infers the columns of Arrow's and DuckDB's files, and finds the values that went in.
@Tag("peers")
class OtherWritersTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void write() throws IOException, InterruptedException, SQLException {
        Process arrow = new ProcessBuilder(
                        "bash",
                        "-c",
                        "\"$(../peers/install pyarrow)\" ../peers/arrow/write.py \"$0\"",
                        folder.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(arrow.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(arrow.waitFor()).as(output).isZero();
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            for (String version : List.of("v1", "v2")) {
                statement.execute("COPY (FROM %s) TO %s (PARQUET_VERSION %s)"
                        .formatted(
                                Literals.forDuckDb(folder.resolve("usual.parquet")),
                                Literals.forDuckDb(folder.resolve("duckdb_" + version + ".parquet")),
                                version));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "usual.parquet",
                "short_pages.parquet",
                "old.parquet",
                "encodings.parquet",
                "full_dictionary.parquet",
                "duckdb_v1.parquet",
                "duckdb_v2.parquet",
                "usual.orc",
                "old.orc",
                "short_stripes.orc",
                "lz4.orc",
                "snappy.orc"
            })
    void readsEveryValue(String file, @TempDir Path home) throws IOException {
        List<String> rows = Printer.run(
                home,
                List.of(
                        "CREATE EXTERNAL TABLE t LIKE FILE " + Literals.location(folder.resolve(file)),
                        "SELECT * FROM t"));
        assertThat(rows).isEqualTo(Files.readAllLines(folder.resolve(file.substring(file.indexOf('.') + 1) + ".txt")));
    }
}
