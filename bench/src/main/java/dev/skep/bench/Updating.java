package dev.skep.bench;

import dev.skep.bench.data.DataFormat;
import dev.skep.bench.data.DataSet;
import dev.skep.bench.data.Literals;
import dev.skep.bench.tpch.Tpch;
import dev.skep.core.Lists;
import dev.skep.tables.acid.AcidSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `scripts/bench update`.
@Command(
        name = "update",
        description = "Times scans of a transactional lineitem after many small updates, an UPDATE and a MERGE.",
        showDefaultValues = true)
final class Updating implements Callable<Integer> {
    private static final String SOURCE = "skep_bench_text";
    private static final String TARGET = "skep_bench_acid";
    private static final String COMPACTED = "skep_bench_compacted";
    private static final String CHANGES = "skep_bench_changes";
    private static final String STORAGE = " STORED AS ORC%s TBLPROPERTIES ('transactional'='true')";
    private static final Map<String, String> SETTINGS = Map.of(AcidSettings.AUTOMATIC.key(), "false");
    private static final long ORDER_KEYS_AT_SCALE_ONE = 6_000_000;

    private static final String CHECK =
            "SELECT count(*), sum(l_linenumber), CAST(sum(l_quantity) AS BIGINT) FROM " + TARGET;
    private static final String UPDATE =
            "UPDATE " + TARGET + " SET l_quantity = l_quantity + 1 WHERE l_partkey % 100 = 7";
    private static final String MERGE = "MERGE INTO " + TARGET + " t USING " + CHANGES
            + " s ON t.l_orderkey = s.l_orderkey AND t.l_linenumber = s.l_linenumber"
            + " WHEN MATCHED THEN UPDATE SET l_quantity = s.l_quantity + 2 WHEN NOT MATCHED THEN INSERT VALUES (%s)";

    private static final List<String> OTHER_COLUMNS = List.of(
            "l_quantity",
            "l_extendedprice",
            "l_discount",
            "l_tax",
            "l_returnflag",
            "l_linestatus",
            "l_shipdate",
            "l_commitdate",
            "l_receiptdate",
            "l_shipinstruct",
            "l_shipmode",
            "l_comment");

    private record Scan(String name, String sql) {}

    private static final List<Scan> SCANS = List.of(
            new Scan("two sums", "SELECT sum(l_quantity), sum(l_extendedprice) FROM " + TARGET),
            new Scan(
                    "a filter, as Q6",
                    "SELECT sum(l_extendedprice * l_discount) FROM " + TARGET
                            + " WHERE l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1995-01-01' AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24"),
            new Scan(
                    "groups, as Q1",
                    "SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice * (1 - l_discount)), avg(l_discount), count(*) FROM "
                            + TARGET
                            + " WHERE l_shipdate <= DATE '1998-09-02' GROUP BY l_returnflag, l_linestatus ORDER BY 1, 2"));

    @Option(names = "--scale", description = "The scale factor; at 1, lineitem is 6 million rows.")
    private double scale = 1;

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where generated tables are kept.")
    private Path dataFolder = Bench.PROJECT.resolve("build/bench-data");

    @Option(
            names = "--updates",
            description = "The small updates before the scans, each of a few orders. Automatic compaction is off.")
    private int updates = 100;

    @Option(names = "--rounds", description = "Of each scan, whose time is their median.")
    private int rounds = 100;

    @Option(
            names = "--hive",
            paramLabel = "COMMAND",
            description = "Hive's shell, to time once. It makes and drops tables called skep_bench_*.")
    private @Nullable String hive;

    @Override
    public Integer call() throws IOException, InterruptedException {
        String source = declareSource();
        try (TemporaryFolder work = TemporaryFolder.create()) {
            String stored = STORAGE.formatted(
                    " LOCATION " + Literals.location(work.path().resolve("acid")));
            List<String> setup =
                    List.of(source, "CREATE TABLE " + TARGET + stored + " AS SELECT * FROM " + SOURCE, changes());
            try (Runner skep = Runner.skep(SETTINGS, setup, work)) {
                // The same statements in the same order as Hive gets, and with nothing of the table in the cache.
                double update = skep.seconds(UPDATE);
                double merge = skep.seconds(merge());
                String check =
                        String.join("\t", Lists.map(skep.run(CHECK).rows().getFirst(), String::valueOf));
                Runner.Times updates =
                        new Runner.Times(update, skep.time(UPDATE, 4).warm(), List.of());
                Runner.Times merges =
                        new Runner.Times(merge, skep.time(merge(), 4).warm(), List.of());
                print("UPDATE of 1%%: first %.2f s, warm %.2f s", updates.cold(), updates.warm());
                print("MERGE of %,d rows: first %.2f s, warm %.2f s", mergedRows(), merges.cold(), merges.warm());
                print("Major compaction: %.2f s", skep.seconds("ALTER TABLE " + TARGET + " COMPACT 'major'"));
                timeScans(skep, work);
                if (hive != null) {
                    timeHive(hive, source, updates, merges, check, work);
                }
            }
        }
        return 0;
    }

    /// Makes TPC-H's text if need be, and returns the statement that declares its lineitem.
    private String declareSource() throws IOException, InterruptedException {
        if (!(scale > 0)) {
            throw new IllegalArgumentException("--scale must be above 0");
        }
        DataSet data = new DataSet(new Tpch(), scale, dataFolder, Bench.PROJECT.resolve("peers/run"));
        data.ensure(DataFormat.TEXT);
        return Lists.filter(data.declarations(DataFormat.TEXT), sql -> sql.contains(" lineitem ("))
                .getFirst()
                .replace(" lineitem (", " " + SOURCE + " (");
    }

    private void timeScans(Runner skep, TemporaryFolder work) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        double[] seconds = new double[updates];
        for (int i = 0; i < updates; i++) {
            // A quarter of the keys are used, in runs of 8.
            long key = random.nextLong((long) (scale * ORDER_KEYS_AT_SCALE_ONE));
            seconds[i] = skep.seconds("UPDATE %s SET l_comment = 'update %s' WHERE l_orderkey BETWEEN %s AND %s"
                    .formatted(TARGET, i, key, key + 31));
        }
        print("%d small updates: median %.0f ms", updates, 1000 * Timings.median(seconds));
        String copy = Literals.location(work.path().resolve("compacted"));
        skep.run("dfs -cp " + Literals.location(work.path().resolve("acid")) + " " + copy);
        skep.run("CREATE TABLE " + COMPACTED + " LIKE " + TARGET + " LOCATION " + copy);
        skep.run("ALTER TABLE " + COMPACTED + " COMPACT 'major'");
        for (Scan scan : SCANS) {
            compare(skep, scan);
        }
    }

    /// The two tables take turns, so that the JIT favours neither.
    private void compare(Runner skep, Scan scan) throws IOException {
        String onCompacted = scan.sql.replace(TARGET, COMPACTED);
        Runner.checkSame(
                "Compaction changed the answer to " + scan.name,
                skep.run(onCompacted).rows(),
                skep.run(scan.sql).rows());
        double[] updated = new double[rounds];
        double[] compacted = new double[rounds];
        for (int round = 0; round < rounds; round++) {
            updated[round] = 1000 * skep.seconds(scan.sql);
            compacted[round] = 1000 * skep.seconds(onCompacted);
        }
        print(
                "Scan for %s: %.1f ms after the updates, %.1f ms compacted, %.2fx",
                scan.name,
                Timings.median(updated),
                Timings.median(compacted),
                Timings.median(updated) / Timings.median(compacted));
    }

    private long mergedRows() {
        return (long) (100_000 * scale);
    }

    /// Rows from all over the table. Half of them get line numbers that it lacks.
    private String changes() {
        return "CREATE TABLE " + CHANGES
                + " STORED AS ORC AS SELECT l_orderkey, l_partkey, l_suppkey, l_linenumber + CAST(10 * (l_suppkey % 2) AS INT) AS l_linenumber, "
                + String.join(", ", OTHER_COLUMNS) + " FROM (SELECT * FROM " + SOURCE
                + " WHERE l_partkey % 50 = 3 ORDER BY l_partkey, l_orderkey, l_linenumber LIMIT " + mergedRows()
                + ") chosen";
    }

    private static String merge() {
        return MERGE.formatted(
                "s.l_orderkey, s.l_partkey, s.l_suppkey, s.l_linenumber, s." + String.join(", s.", OTHER_COLUMNS));
    }

    private void timeHive(
            String shell, String source, Runner.Times update, Runner.Times merge, String check, TemporaryFolder work)
            throws IOException, InterruptedException {
        List<String> setup = List.of(
                "SET hive.support.concurrency=true",
                "SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager",
                "SET hive.compute.query.using.stats=false",
                source,
                "CREATE TABLE " + TARGET + STORAGE.formatted("") + " AS SELECT * FROM " + SOURCE,
                changes());
        HiveRun run = HiveRun.of(
                shell,
                setup,
                List.of(
                        UPDATE,
                        merge(),
                        CHECK,
                        UPDATE,
                        UPDATE,
                        merge(),
                        "DROP TABLE " + TARGET + " PURGE",
                        "DROP TABLE " + CHANGES + " PURGE",
                        "DROP TABLE " + SOURCE),
                work);
        if (!run.output().contains(check)) {
            throw new IOException("Hive's table differs from Skep's, which gives " + check + ":\n" + run.output());
        }
        List<Double> seconds = run.seconds();
        printRatios("UPDATE", seconds.get(0), Math.min(seconds.get(3), seconds.get(4)), update);
        printRatios("MERGE", seconds.get(1), seconds.get(5), merge);
    }

    private static void printRatios(String statement, double first, double later, Runner.Times ours) {
        print(
                "Hive's %s: first %.2f s, %.1fx Skep's; later %.2f s, %.1fx Skep's",
                statement, first, first / ours.cold(), later, later / ours.warm());
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
