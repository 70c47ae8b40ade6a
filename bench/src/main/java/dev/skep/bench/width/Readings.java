package dev.skep.bench.width;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// The input: readings of river gauges. A DuckDB that is not timed makes its files, and knows the right answers.
final class Readings implements AutoCloseable {
    static final String COLUMNS = "id BIGINT, gauge INT, river STRING, remark STRING, flow DECIMAL(9,2), depth DOUBLE,"
            + " serviced DATE, taken TIMESTAMP";

    /// One number that depends on every column. The casts are for formats that have only text.
    static final String CHECKSUM = "SELECT sum(CAST(id AS BIGINT)) + sum(CAST(gauge AS INT)) + sum(length(river))"
            + " + sum(length(remark)) + CAST(100 * sum(CAST(flow AS DECIMAL(9,2))) AS BIGINT)"
            + " + CAST(floor(sum(CAST(depth AS DOUBLE))) AS BIGINT) + sum(day(CAST(serviced AS DATE)))"
            + " + sum(minute(CAST(taken AS TIMESTAMP))) AS checksum FROM ";

    /// Depths are multiples of 1/64, so that their sum is the same in any order. Some remarks need quotes in CSV.
    private static final String ROWS = """
            SELECT i AS id, (hash(i, 'gauge') % 5000)::INT AS gauge,
              ['Aare', 'Brahmaputra', 'Colorado', 'Douro', 'Göta älv', 'Limpopo', 'Murray'][1 + (hash(i) % 7)::INT]
                || ' ' || hash(i, 'reach') % 40 AS river,
              CASE hash(i, 'kind') % 10 WHEN 0 THEN NULL WHEN 1 THEN 'silted, see log ' || hash(i, 'log') % 100000
                ELSE 'probe ' || hex(hash(i, 'probe')) END AS remark,
              (hash(i, 'flow') % 2000000 / 100)::DECIMAL(9,2) AS flow, hash(i, 'depth') % 4096 / 64 AS depth,
              DATE '2015-01-01' + (hash(i, 'serviced') % 3000)::INT AS serviced,
              TIMESTAMP '2023-01-01' + INTERVAL (i * 7 + (hash(i, 'taken') % 7)::INT) SECOND AS taken
            FROM range(COUNT) AS numbers(i)""";

    private final Path folder;
    private final JdbcClient duckDb;
    private final Map<String, Tally> answers = new HashMap<>();

    Readings(Path folder) throws SQLException {
        this.folder = folder;
        this.duckDb = new JdbcClient(DriverManager.getConnection("jdbc:duckdb:"));
    }

    /// A folder with one Parquet file.
    Path parquet(int rows) throws IOException {
        return Objects.requireNonNull(write(rows, "parquet", "FORMAT parquet").getParent());
    }

    /// A file with tabs between the values, and Hive's `\N` for NULL.
    Path text(int rows) throws IOException {
        return write(rows, "tsv", FormatFeatures.WRITE_TEXT);
    }

    /// The right answer to a query in which `{source}` stands for so many readings.
    Tally answer(String query, int rows) throws IOException {
        String sql = query.replace("{source}", "read_parquet('" + parquet(rows) + "/*')");
        Tally answer = answers.get(sql);
        if (answer == null) {
            answer = duckDb.run(List.of(sql));
            answers.put(sql, answer);
        }
        return answer;
    }

    /// The checksum of the files in a folder, which are laid out as [#text] is.
    Tally checksumOfText(Path files) throws IOException {
        return duckDb.run(List.of(CHECKSUM + "read_csv('" + files + "/[!.]*', " + FormatFeatures.READ_TEXT + ")"));
    }

    private Path write(int rows, String extension, String options) throws IOException {
        Path file = Files.createDirectories(folder.resolve(extension + rows)).resolve("readings." + extension);
        if (!Files.exists(file)) {
            duckDb.run(List.of("COPY (%s) TO '%s' (%s)".formatted(ROWS.replace("COUNT", "" + rows), file, options)));
        }
        return file;
    }

    @Override
    public void close() throws IOException {
        duckDb.close();
    }
}
