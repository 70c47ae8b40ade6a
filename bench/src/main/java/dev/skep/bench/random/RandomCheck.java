package dev.skep.bench.random;

import dev.skep.bench.TemporaryFolder;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `scripts/bench random`.
@Command(
        name = "random",
        description = "Checks Skep's answers to random queries against DuckDB's, and with its optimizer off.",
        showDefaultValues = true)
public final class RandomCheck implements Callable<Integer> {
    @Option(names = "--count", description = "How many queries to run.")
    private long count = 10_000;

    @Option(names = "--first", description = "The number of the first, which is also its seed.")
    private long first;

    @Override
    public Integer call() throws IOException, SQLException {
        if (count < 1 || first < 0 || first + count < 0) {
            throw new IllegalArgumentException("--count must be above 0, and --first at least 0");
        }
        try (TemporaryFolder folder = TemporaryFolder.create()) {
            RandomQueries.Totals totals = RandomQueries.run(first, count, folder.path(), System.out::println);
            System.out.printf(
                    Locale.ROOT,
                    "%d queries, %d with different answers, %d that DuckDB could not run, %d too large%n",
                    totals.queries(),
                    totals.differences(),
                    totals.withoutDuckDb(),
                    totals.tooLarge());
            return totals.differences() == 0 ? 0 : 1;
        }
    }
}
