package dev.skep.bench;

import dev.skep.core.Lists;
import dev.skep.core.settings.SkepSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `scripts/bench exports`.
@Command(
        name = "exports",
        description = "Times an aggregate over a CSV file and over a JSON-lines file, uncached, beside DuckDB.",
        showDefaultValues = true)
final class Exports implements Callable<Integer> {
    private static final int TRIAL_ROWS = 10_000;
    private static final List<String> COLUMNS = List.of(
            "id BIGINT",
            "sold DATE",
            "customer STRING",
            "city STRING",
            "quantity INT",
            "price DECIMAL(10,2)",
            "note STRING");

    /// One note in four has a comma and quotes, so that CSV must quote it.
    private static final String ROWS = """
            SELECT i AS id, DATE '2020-01-01' + (hash(i, 1) % 1500)::INT AS sold,
                   'Customer ' || hash(i, 2) % 1000000 AS customer, 'City ' || hash(i, 3) % 200 AS city,
                   (1 + hash(i, 4) % 50)::INT AS quantity, (hash(i, 5) % 100000 / 100)::DECIMAL(10,2) AS price,
                   if(hash(i, 6) % 4 = 0, 'Fragile, "this side up" ', 'Order ') || md5(i::VARCHAR) AS note
            FROM range(ROWS) AS numbers(i)""";
    private static final String QUERY =
            "SELECT city, count(*), sum(quantity), sum(price), max(sold) FROM %s GROUP BY city ORDER BY city";

    @Option(names = "--megabytes", description = "The size of each file.")
    private int megabytes = 500;

    @Option(names = "--rounds", description = "The first is cold, and warm is the median of the others.")
    private int rounds = 4;

    @Override
    public Integer call() throws IOException {
        if (megabytes < 1) {
            throw new IllegalArgumentException("--megabytes must be above 0");
        }
        System.out.println("format     MB  Skep cold  Skep warm  DuckDB warm  ratio");
        race("csv", "CSV", "header = true, auto_detect = false");
        race("json", "JSONFILE", "format = 'newline_delimited'");
        return 0;
    }

    private void race(String format, String storedAs, String readOptions) throws IOException {
        try (TemporaryFolder work = TemporaryFolder.create();
                Runner duckDb = Runner.duckDb(work)) {
            Path folder = Files.createDirectory(work.path().resolve("sales"));
            Path file = folder.resolve("sales." + format);
            generate(duckDb, file, TRIAL_ROWS);
            generate(duckDb, file, megabytes * 1_000_000L * TRIAL_ROWS / Files.size(file));

            String types = String.join(", ", Lists.map(COLUMNS, column -> column.replaceFirst(" (.*)", ": '$1'")));
            String source = "read_%s(%s, %s, columns = {%s})".formatted(format, Runner.quote(file), readOptions, types);
            Runner.Times theirs = duckDb.time(QUERY.formatted(source), rounds);
            String table = "CREATE EXTERNAL TABLE sales (%s) STORED AS %s LOCATION %s"
                    .formatted(String.join(", ", COLUMNS), storedAs, Runner.location(folder));
            try (Runner skep = Runner.skep(Map.of(SkepSettings.CACHE_ENABLED.key(), "false"), List.of(table), work)) {
                Runner.Times ours = skep.time(QUERY.formatted("sales"), rounds);
                Runner.checkSame("The answers on " + format + " differ", ours.rows(), theirs.rows());
                System.out.printf(
                        Locale.ROOT,
                        "%-6s %6d %8.3f s %8.3f s %10.3f s %5.2fx%n",
                        format,
                        Files.size(file) / 1_000_000,
                        ours.cold(),
                        ours.warm(),
                        theirs.warm(),
                        theirs.warm() / ours.warm());
            }
        }
    }

    private static void generate(Runner duckDb, Path file, long rows) throws IOException {
        duckDb.run("COPY (" + ROWS.replace("ROWS", Long.toString(rows)) + ") TO " + Runner.quote(file));
    }
}
