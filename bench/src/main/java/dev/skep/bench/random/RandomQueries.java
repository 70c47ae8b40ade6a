package dev.skep.bench.random;

import dev.skep.bench.random.Referee.Ruling;
import dev.skep.bench.random.Referee.Verdict;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/// A run of random queries. A query and its tables depend only on the query's number, so any can be run again alone.
final class RandomQueries {
    private static final int QUERIES_PER_DATA_SET = 500;

    /// @param withoutDuckDb those of the queries that DuckDB could not run
    /// @param tooLarge those that were given up after some seconds, because they multiply out too many rows
    record Totals(long queries, long withoutDuckDb, long tooLarge, long differences) {}

    private RandomQueries() {}

    /// Runs `count` queries from number `first` on, and describes each difference to `report`.
    ///
    /// @param folder an empty one, for the warehouses
    static Totals run(long first, long count, Path folder, Consumer<String> report) throws SQLException {
        long withoutDuckDb = 0;
        long tooLarge = 0;
        long differences = 0;
        long number = first;
        while (number < first + count) {
            long dataSet = number / QUERIES_PER_DATA_SET;
            try (Referee referee =
                    new Referee(folder.resolve(Long.toString(dataSet)), new RandomTables(seeded(-1 - dataSet)))) {
                for (; number < Math.min(first + count, (dataSet + 1) * QUERIES_PER_DATA_SET); number++) {
                    Ruling ruling = referee.judge(QueryGenerator.generate(seeded(number)));
                    withoutDuckDb += ruling.verdict() == Verdict.AGREED_WITHOUT_DUCKDB ? 1 : 0;
                    tooLarge += ruling.verdict() == Verdict.TOO_LARGE ? 1 : 0;
                    if (ruling.verdict() == Verdict.DIFFERED) {
                        differences++;
                        report.accept("Query " + number + ": " + ruling.details());
                    }
                }
            }
        }
        return new Totals(count, withoutDuckDb, tooLarge, differences);
    }

    /// The first values of `Random` are alike for neighbouring seeds, so the seed is scrambled.
    private static Random seeded(long number) {
        return new Random(new SplittableRandom(number).nextLong());
    }
}
