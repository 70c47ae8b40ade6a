package dev.skep.bench;

import dev.skep.bench.data.Literals;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `scripts/bench partitions`.
@Command(
        name = "partitions",
        description = "Times MSCK REPAIR, a query of one partition, and a dynamic insert, on many partitions.",
        showDefaultValues = true)
final class Partitions implements Callable<Integer> {
    private static final int FEW = 50;
    private static final int QUERIES = 600;
    private static final int ROWS_PER_DYNAMIC_PARTITION = 200;
    private static final String MEMORY_LIMIT = "512m";

    @Option(names = "--count", description = "Partitions of the large table. The insert writes a tenth as many.")
    private int count = 50_000;

    @Option(names = "--format", description = "What the insert writes, as STORED AS names it.")
    private String format = "parquet";

    @Override
    public Integer call() throws IOException {
        if (count < 10 * FEW) {
            throw new IllegalArgumentException("--count must be at least " + 10 * FEW);
        }
        Map<String, String> settings =
                Map.of("skep.memory.limit", MEMORY_LIMIT, "hive.exec.max.dynamic.partitions", Integer.toString(count));
        try (TemporaryFolder work = TemporaryFolder.create();
                Runner skep = Runner.skep(settings, List.of(), work)) {
            for (int partitions : new int[] {FEW, count / 5, count}) {
                repair(skep, partitions, work.path().resolve("t" + partitions));
            }
            query(skep);
            insert(skep, count / 10);
        }
        return 0;
    }

    private static void repair(Runner skep, int partitions, Path folder) throws IOException {
        for (int day = 0; day < partitions; day++) {
            Path partition = Files.createDirectories(folder.resolve("d=" + day));
            if (day % (partitions / FEW) == 0) {
                Files.writeString(partition.resolve("000000_0"), day + "\n");
            }
        }
        skep.run("CREATE EXTERNAL TABLE t%s (n INT) PARTITIONED BY (d INT) LOCATION %s"
                .formatted(partitions, Literals.location(folder)));
        double seconds = skep.seconds("MSCK REPAIR TABLE t" + partitions);
        System.out.printf(
                Locale.ROOT,
                "MSCK REPAIR of %,d partitions: %.2f s, %.0f microseconds each%n",
                partitions,
                seconds,
                1e6 * seconds / partitions);
    }

    /// The tables take turns, so that neither gains from the other's warming up. Each has 50 partitions in use.
    private void query(Runner skep) throws IOException {
        int[] sizes = {FEW, count};
        double[][] millis = new double[sizes.length][QUERIES];
        for (int i = 0; i < QUERIES; i++) {
            for (int table = 0; table < sizes.length; table++) {
                int day = i % FEW * (sizes[table] / FEW);
                String sql = "SELECT sum(n) FROM t" + sizes[table] + " WHERE d = " + day;
                var answer = skep.run(sql);
                Runner.checkSame(sql, answer.rows(), List.of(List.of(BigDecimal.valueOf(day))));
                millis[table][i] = answer.nanos() / 1e6;
            }
        }
        double few = Timings.median(millis[0]);
        double many = Timings.median(millis[1]);
        System.out.printf(
                Locale.ROOT,
                "One partition of %,d: %.2f ms. Of %,d: %.2f ms (the first time %.0f ms). Ratio %.2f%n",
                FEW,
                few,
                count,
                many,
                millis[1][0],
                many / few);
    }

    private void insert(Runner skep, int partitions) throws IOException {
        String table = "filled";
        int rows = partitions * ROWS_PER_DYNAMIC_PARTITION;
        skep.run("CREATE TABLE " + table + " (n INT, s STRING) PARTITIONED BY (d INT) STORED AS " + format);
        double seconds = skep.seconds("INSERT INTO " + table + " SELECT n, md5(string(n)), n % " + partitions
                + " FROM (SELECT posexplode(split(space(" + (rows - 1) + "), ' ')) AS (n, blank)) numbers");
        Runner.checkSame(
                "The rows and files of " + table,
                skep.run("SELECT count(*), count(DISTINCT input__file__name) FROM " + table)
                        .rows(),
                List.of(List.of(BigDecimal.valueOf(rows), BigDecimal.valueOf(partitions))));
        System.out.printf(
                Locale.ROOT,
                "Insert of %,d rows into %,d %s partitions within %s: %.2f s%n",
                rows,
                partitions,
                format,
                MEMORY_LIMIT,
                seconds);
    }
}
