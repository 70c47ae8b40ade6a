package dev.skep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.bench.data.Literals;
import dev.skep.session.ResultListener;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Parquet files pass between Skep and DuckDB, whose encoders are not parquet-java's.
class DuckDbFilesTest {
    private static final String ROWS = """
            SELECT i AS id, if(i % 7 = 0, NULL, i % 100 * 2 - 50)::INT AS few, (hash(i) >> 1)::BIGINT AS scattered,
                   i % 3 = 0 AS flag, (i / 8)::FLOAT AS single, if(i < 25000, NULL, i / 4) AS late,
                   (i % 50 - 20.25)::DECIMAL(6,2) AS price, (i * -1000.5)::DECIMAL(18,1) AS large,
                   (i * 100000000000000000000)::DECIMAL(38,0) AS huge, DATE '2020-01-01' + (i // 100)::INT AS born,
                   TIMESTAMP '2020-01-01' + to_microseconds(i * 1000003) AS seen, 'é' || (i % 40 * 2) AS word,
                   if(i < 22000, 'same', md5(i::VARCHAR) || md5(word)) AS digest,
                   if(i % 5 = 0, NULL, [[i, NULL], [], NULL]) AS lists, MAP {'k': {'a': i, 'b': [word]}} AS maps
            FROM range(45000) AS numbers(i)""";

    @TempDir
    Path folder;

    @Test
    void eachReadsWhatTheOtherWrote() throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duckDb = connection.createStatement();
                Skep skep = Skep.open(folder.resolve("home"), Map.of("skep.cache.enabled", "false"));
                Session session = skep.openSession()) {
            duckDb.execute("CREATE TABLE original AS " + ROWS);
            session.set("hive.parquet.write.int64.timestamp", "true");
            int version = 1;
            for (String codec : List.of("uncompressed", "snappy", "gzip", "zstd", "lz4_raw", "brotli")) {
                Path theirs = folder.resolve(codec + ".parquet");
                Path ours = Files.createDirectory(folder.resolve(codec));
                duckDb.execute("COPY original TO %s (COMPRESSION %s, PARQUET_VERSION V%s)"
                        .formatted(Literals.forDuckDb(theirs), codec, 1 + version++ % 2));
                run(session, "CREATE EXTERNAL TABLE " + codec + "_file LIKE FILE PARQUET " + Literals.location(theirs));
                run(
                        session,
                        "INSERT OVERWRITE DIRECTORY %s STORED AS PARQUET SELECT * FROM %s_file"
                                .formatted(Literals.location(ours), codec));

                String copy = "read_parquet(" + Literals.forDuckDb(ours.resolve("0*")) + ")";
                assertThat(count(duckDb, "FROM " + copy)).isEqualTo(45_000);
                assertThat(count(duckDb, "FROM original EXCEPT FROM " + copy))
                        .as(codec)
                        .isZero();
            }
            // DuckDB gives a Bloom filter to each column that has a dictionary.
            for (String test : List.of("few = -50", "few IN (3, 5, 148)", "word = 'é78'", "word = 'é7'")) {
                assertThat(run(session, "SELECT id FROM zstd_file WHERE " + test))
                        .as(test)
                        .isEqualTo(count(duckDb, "FROM original WHERE " + test));
            }
        }
    }

    private static long run(Session session, String sql) {
        return session.execute(sql, ResultListener.NONE).rows();
    }

    private static long count(Statement duckDb, String query) throws SQLException {
        try (ResultSet result = duckDb.executeQuery("SELECT count(*) FROM (" + query + ")")) {
            result.next();
            return result.getLong(1);
        }
    }
}
