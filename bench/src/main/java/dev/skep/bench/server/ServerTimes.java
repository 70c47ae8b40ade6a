package dev.skep.bench.server;

import dev.skep.bench.TemporaryFolder;
import dev.skep.bench.Timings;
import dev.skep.bench.engine.ServerProcess;
import dev.skep.core.Lists;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// What a client of Hive's JDBC driver waits for, with Skep's server and with HiveServer2.
@Command(
        name = "server",
        description = "Times a small GROUP BY and a large fetch through hive-jdbc, beside HiveServer2.",
        showDefaultValues = true)
public final class ServerTimes implements Callable<Integer> {
    private static final int SMALL_ROWS = 1000;
    private static final String GROUP_BY = "SELECT kind, count(*), sum(price) FROM skep_bench_few GROUP BY kind";
    private static final String FETCH = "SELECT * FROM skep_bench_many";

    /// @param checksum of all values, whatever the order of the rows
    private record Timing(double millis, long rows, long checksum) {}

    @Option(
            names = "--hiveserver2",
            paramLabel = "PROGRAM",
            description =
                    "Starts HiveServer2 in the foreground, and takes --hiveconf. HIVE_STATE names a new folder for it.")
    private @Nullable Path hiveServer;

    @Option(names = "--rows", description = "The rows to fetch.")
    private int rows = 1_000_000;

    @Option(
            names = "--seconds",
            description = "How long each query is repeated, five times at least. The median counts.")
    private int seconds = 8;

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {

        try (TemporaryFolder work = TemporaryFolder.create()) {
            Path data = writeRows(work.path().resolve("data"));
            List<Timing> skep = measure(ServerProcess.skep(work.path().resolve("skep")), data);
            System.out.printf(Locale.ROOT, "%-12s %12s %12s%n", "", "GROUP BY", rows + " rows");
            print("Skep", skep);
            if (hiveServer == null) {
                return 0;
            }
            List<Timing> hive =
                    measure(ServerProcess.hive(hiveServer, work.path().resolve("hive")), data);
            print("HiveServer2", hive);
            System.out.printf(
                    Locale.ROOT,
                    "%-12s %11.1fx %11.1fx%n",
                    "ratio",
                    hive.getFirst().millis / skep.getFirst().millis,
                    hive.getLast().millis / skep.getLast().millis);
            boolean agree = Lists.map(skep, Timing::checksum).equals(Lists.map(hive, Timing::checksum));
            System.out.println(agree ? "The answers agree." : "The answers differ.");
            return agree ? 0 : 1;
        }
    }

    private static void print(String server, List<Timing> timings) {
        System.out.printf(
                Locale.ROOT, "%-12s %9.1f ms %9.1f ms%n", server, timings.getFirst().millis, timings.getLast().millis);
    }

    private Path writeRows(Path folder) throws IOException {
        Random random = new Random(1);
        try (BufferedWriter out =
                Files.newBufferedWriter(Files.createDirectories(folder).resolve("rows.csv"))) {
            for (int id = 0; id < rows; id++) {
                out.write(id + "," + random.nextInt(10) + ",name-" + random.nextLong(1L << 40) + ","
                        + random.nextInt(100_000) / 100.0 + "," + random.nextDouble() + "\n");
            }
        }
        return folder;
    }

    /// Each server makes its own ORC tables from the same file.
    private List<Timing> measure(ServerProcess server, Path data) throws SQLException, IOException {
        try (server;
                Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "CREATE EXTERNAL TABLE skep_bench_text (id BIGINT, kind INT, name STRING, price DECIMAL(10,2), share DOUBLE) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '"
                            + data.toUri() + "'");
            statement.execute("CREATE TABLE skep_bench_many STORED AS ORC AS SELECT * FROM skep_bench_text");
            statement.execute("CREATE TABLE skep_bench_few STORED AS ORC AS SELECT * FROM skep_bench_many WHERE id < "
                    + SMALL_ROWS);
            List<Timing> timings = List.of(repeat(statement, GROUP_BY), repeat(statement, FETCH));
            for (String table : List.of("text", "many", "few")) {
                statement.execute("DROP TABLE skep_bench_" + table);
            }
            if (timings.getLast().rows != rows) {
                throw new IOException("The fetch gave " + timings.getLast().rows + " rows");
            }
            return timings;
        }
    }

    private Timing repeat(Statement statement, String query) throws SQLException {
        List<Timing> runs = new ArrayList<>();
        long start = System.nanoTime();
        while (runs.size() < 5 || System.nanoTime() - start < seconds * 1e9) {
            runs.add(once(statement, query));
        }
        return new Timing(
                Timings.median(runs.stream().mapToDouble(Timing::millis).toArray()),
                runs.getLast().rows,
                runs.getLast().checksum);
    }

    private static Timing once(Statement statement, String query) throws SQLException {
        long start = System.nanoTime();
        long count = 0;
        long checksum = 0;
        try (ResultSet result = statement.executeQuery(query)) {
            int columns = result.getMetaData().getColumnCount();
            for (; result.next(); count++) {
                for (int column = 1; column <= columns; column++) {
                    checksum += (long) column * result.getObject(column).hashCode();
                }
            }
        }
        return new Timing((System.nanoTime() - start) / 1e6, count, checksum);
    }
}
