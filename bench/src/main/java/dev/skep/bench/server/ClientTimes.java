package dev.skep.bench.server;

import dev.skep.bench.TemporaryFolder;
import dev.skep.bench.Timings;
import dev.skep.bench.engine.Launcher;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `scripts/bench clients`.
@Command(
        name = "clients",
        description = "Times the JDBC driver beside DuckDB's, and beeline's start and output formats.",
        showDefaultValues = true)
public final class ClientTimes implements Callable<Integer> {
    private static final String QUERY = "SELECT * FROM readings";
    private static final int BATCH_ROWS = 10_000;

    private interface Work {
        void run() throws IOException, InterruptedException, SQLException;
    }

    private interface RowReader {
        long hash(ResultSet row) throws SQLException;
    }

    @Option(names = "--rows", description = "The rows of the result, which has eight columns.")
    private int rows = 1_000_000;

    @Option(names = "--runs", description = "Runs of each thing, of which the median counts.")
    private int runs = 5;

    @Option(names = "--only", description = "jdbc or beeline.")
    private List<String> parts = List.of("jdbc", "beeline");

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        if (runs < 1 || rows < 1) {
            throw new IllegalArgumentException("--rows and --runs must be above 0");
        }
        try (TemporaryFolder work = TemporaryFolder.create()) {
            Path home = work.path().resolve("home");
            try (Connection skep = DriverManager.getConnection("jdbc:skep:" + home);
                    Connection duckDb = DriverManager.getConnection(
                            "jdbc:duckdb:" + work.path().resolve("duck.db"))) {
                makeTable(skep, duckDb, Files.createDirectory(work.path().resolve("readings")));
                if (parts.contains("jdbc")) {
                    timeJdbc(skep, duckDb);
                }
            }
            if (parts.contains("beeline")) {
                timeBeeline(home);
            }
        }
        return 0;
    }

    private void makeTable(Connection skep, Connection duckDb, Path folder) throws SQLException {
        execute(duckDb, """
                COPY (SELECT i AS id, (hash(i) %% 1000)::INT AS station, 'region ' || i %% 20 AS region,
                  'reading ' || hash(i) AS note, (hash(i) %% 1000000 / 100)::DECIMAL(12, 2) AS price,
                  hash(i) %% 100000 / 1000 AS level, DATE '2020-01-01' + (i %% 2000)::INT AS day,
                  TIMESTAMP '2020-01-01' + INTERVAL (i * 37) SECOND AS taken
                FROM range(%d) t(i)) TO '%s/data.parquet'""".formatted(rows, folder));
        execute(duckDb, "CREATE VIEW readings AS FROM '" + folder + "/data.parquet'");
        execute(skep, """
                CREATE EXTERNAL TABLE readings (id BIGINT, station INT, region STRING, note STRING, price DECIMAL(12, 2),
                  level DOUBLE, day DATE, taken TIMESTAMP) STORED AS PARQUET LOCATION 'file://%s'""".formatted(folder));
    }

    private void timeJdbc(Connection skep, Connection duckDb) throws IOException, InterruptedException, SQLException {
        System.out.printf("%-28s%10s%10s%10s%n", "JDBC, ms", "Skep", "DuckDB", "ratio");
        Map<String, RowReader> readers = new LinkedHashMap<>();
        readers.put(
                "typed getters",
                row -> row.getLong(1)
                        + row.getInt(2)
                        + row.getString(3).length()
                        + row.getString(4).length()
                        + row.getBigDecimal(5).signum()
                        + (long) row.getDouble(6)
                        + row.getDate(7).getTime()
                        + row.getTimestamp(8).getTime());
        readers.put("getObject", row -> eachColumn(column -> row.getObject(column) == null ? 0 : 1));
        readers.put(
                "getString", row -> eachColumn(column -> row.getString(column).charAt(0)));
        for (Map.Entry<String, RowReader> reader : readers.entrySet()) {
            if (read(skep, reader.getValue()) != read(duckDb, reader.getValue())) {
                throw new IOException("The drivers disagree with " + reader.getKey());
            }
            compare(reader.getKey(), () -> read(skep, reader.getValue()), () -> read(duckDb, reader.getValue()));
        }
        for (Connection connection : List.of(skep, duckDb)) {
            execute(connection, "CREATE TABLE notes (id INT, note STRING)");
        }
        compare("1,000 small prepared queries", () -> askOften(skep), () -> askOften(duckDb));
        duckDb.setAutoCommit(false);
        compare("a batch of 10,000 inserts", () -> insert(skep), () -> {
            insert(duckDb);
            duckDb.commit();
        });
    }

    private interface ColumnReader {
        int hash(int column) throws SQLException;
    }

    private static long eachColumn(ColumnReader reader) throws SQLException {
        long sum = 0;
        for (int column = 1; column <= 8; column++) {
            sum += reader.hash(column);
        }
        return sum;
    }

    private static long read(Connection connection, RowReader reader) throws SQLException {
        long sum = 0;
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(QUERY)) {
            while (result.next()) {
                sum += reader.hash(result);
            }
        }
        return sum;
    }

    private static void askOften(Connection connection) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT count(*) FROM notes WHERE id = ?")) {
            for (int i = 0; i < 1000; i++) {
                query.setInt(1, i);
                try (ResultSet result = query.executeQuery()) {
                    result.next();
                }
            }
        }
    }

    private static void insert(Connection connection) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO notes VALUES (?, ?)")) {
            for (int i = 0; i < BATCH_ROWS; i++) {
                insert.setInt(1, i);
                insert.setString(2, "note " + i);
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private void timeBeeline(Path home) throws IOException, InterruptedException, SQLException {
        Process server = launcher(home, "skep", "server", "--port", "0", "--web-port", "0", "--auth", "none")
                .redirectErrorStream(true)
                .start();
        try (BufferedReader output = server.inputReader()) {
            String url = output.lines()
                    .filter(line -> line.contains("jdbc:hive2:"))
                    .map(line -> line.substring(line.indexOf("jdbc:")))
                    .findFirst()
                    .orElseThrow(() -> new IOException("The server did not start"));
            System.out.printf("%n%-28s%10s%10s%10s%n", "A whole process, ms", "embedded", "binary", "HTTP");
            System.out.printf(
                    Locale.ROOT, "%-28s%10.0f%n", "hive, SELECT 1", millis(() -> run(home, "hive", "-e", "SELECT 1")));
            List<String> urls = List.of("jdbc:hive2://", url, url + ";transportMode=http");
            timeBeeline(home, urls, "beeline, SELECT 1", "table", "SELECT 1");
            for (String format : List.of("table", "vertical", "csv2", "tsv2", "dsv", "json")) {
                timeBeeline(home, urls, "beeline, all rows, " + format, format, QUERY);
            }
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    private void timeBeeline(Path home, List<String> urls, String title, String format, String query)
            throws IOException, InterruptedException, SQLException {
        System.out.printf("%-28s", title);
        for (String url : urls) {
            System.out.printf(
                    Locale.ROOT,
                    "%10.0f",
                    millis(() -> run(home, "beeline", "-u", url, "--outputformat=" + format, "-e", query)));
        }
        System.out.println();
    }

    private static void run(Path home, String... command) throws IOException, InterruptedException {
        Path errors = home.resolveSibling("stderr");
        if (launcher(home, command)
                        .redirectOutput(Redirect.DISCARD)
                        .redirectError(errors.toFile())
                        .start()
                        .waitFor()
                != 0) {
            throw new IOException(Files.readString(errors));
        }
    }

    /// The launcher's own build is timed, with its AOT cache.
    private static ProcessBuilder launcher(Path home, String... command) {
        ProcessBuilder builder = Launcher.command(home, command);
        builder.environment().remove("SKEP_CLASSPATH");
        return builder;
    }

    private void compare(String title, Work skep, Work duckDb) throws IOException, InterruptedException, SQLException {
        double ours = millis(skep);
        double theirs = millis(duckDb);
        System.out.printf(Locale.ROOT, "%-28s%10.0f%10.0f%9.2fx%n", title, ours, theirs, theirs / ours);
    }

    private double millis(Work work) throws IOException, InterruptedException, SQLException {
        double[] times = new double[runs];
        for (int i = 0; i < runs; i++) {
            long start = System.nanoTime();
            work.run();
            times[i] = (System.nanoTime() - start) / 1e6;
        }
        return Timings.median(times);
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
