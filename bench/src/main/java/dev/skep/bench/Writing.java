package dev.skep.bench;

import dev.skep.bench.data.DataFormat;
import dev.skep.bench.data.DataSet;
import dev.skep.bench.engine.Contender;
import dev.skep.bench.tpch.Tpch;
import dev.skep.core.Lists;
import dev.skep.core.settings.SkepSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `scripts/bench write`.
@Command(
        name = "write",
        description = "Times INSERT OVERWRITE from TPC-H's lineitem as text to Parquet and to ORC.",
        showDefaultValues = true)
final class Writing implements Callable<Integer> {
    private static final String SOURCE = "skep_bench_text";
    private static final String TARGET = "skep_bench_copy";

    private static final String CHECK = "SELECT count(*), sum(l_orderkey), sum(l_extendedprice), max(l_shipdate),"
            + " min(l_shipmode), sum(length(l_comment)) FROM ";

    @Option(names = "--scale", description = "The scale factor; at 1, lineitem is 6 million rows and 750 MB.")
    private double scale = 0.25;

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where generated tables are kept.")
    private Path dataFolder = Bench.PROJECT.resolve("build/bench-data");

    @Option(names = "--rounds", description = "The first is cold, and warm is the median of the others.")
    private int rounds = 3;

    @Option(
            names = "--hive",
            paramLabel = "COMMAND",
            description = "Hive's shell, to time once. It makes and drops " + SOURCE + " and " + TARGET + ".")
    private @Nullable String hive;

    @Override
    public Integer call() throws IOException, InterruptedException {
        String declaration = lineitemAsText(scale, dataFolder, SOURCE);
        DataSet data = tpch(scale, dataFolder);
        try (TemporaryFolder work = TemporaryFolder.create();
                Runner duckDb = Runner.of(Contender.duckDb(data, DataFormat.TEXT), work)) {
            String copy = "COPY lineitem TO " + Runner.quote(work.path().resolve("copy.parquet"));
            double theirs = duckDb.time(copy, rounds).warm();
            List<List<@Nullable Object>> expected =
                    duckDb.run(CHECK + "lineitem").rows();
            System.out.printf(Locale.ROOT, "DuckDB's COPY to Parquet: %.2f s%n", theirs);
            for (String format : List.of("PARQUET", "ORC")) {
                List<String> setup = List.of(
                        declaration,
                        "CREATE TABLE %s STORED AS %s TBLPROPERTIES ('parquet.compression'='SNAPPY')"
                                        .formatted(TARGET, format)
                                + " AS SELECT * FROM " + SOURCE + " LIMIT 0");
                race(format, setup, theirs, expected, work);
            }
        }
        return 0;
    }

    private static DataSet tpch(double scale, Path dataFolder) {
        return new DataSet(new Tpch(), scale, dataFolder, Bench.PROJECT.resolve("peers/run"));
    }

    /// Makes the data if need be, and returns the statement that declares it as the table `name`.
    static String lineitemAsText(double scale, Path dataFolder, String name) throws IOException, InterruptedException {
        if (!(scale > 0)) {
            throw new IllegalArgumentException("--scale must be above 0");
        }
        DataSet data = tpch(scale, dataFolder);
        data.ensure(DataFormat.TEXT);
        return Lists.filter(data.declarations(DataFormat.TEXT), sql -> sql.contains(" lineitem ("))
                .getFirst()
                .replace(" lineitem (", " " + name + " (");
    }

    private void race(
            String format,
            List<String> setup,
            double duckDb,
            List<List<@Nullable Object>> expected,
            TemporaryFolder work)
            throws IOException, InterruptedException {
        String insert = "INSERT OVERWRITE TABLE " + TARGET + " SELECT * FROM " + SOURCE;
        Runner.Times ours;
        try (Runner skep = Runner.skep(Map.of(SkepSettings.CACHE_ENABLED.key(), "false"), setup, work)) {
            ours = skep.time(insert, rounds);
            Runner.checkSame(
                    "The " + format + " copy differs", skep.run(CHECK + TARGET).rows(), expected);
        }
        System.out.printf(
                Locale.ROOT,
                "Skep to %s: cold %.2f s, warm %.2f s, %.2fx DuckDB%n",
                format,
                ours.cold(),
                ours.warm(),
                duckDb / ours.warm());
        if (hive != null) {
            double theirs = HiveRun.of(
                            hive,
                            setup,
                            List.of(insert, "DROP TABLE " + TARGET + " PURGE", "DROP TABLE " + SOURCE),
                            work)
                    .seconds()
                    .getFirst();
            System.out.printf(
                    Locale.ROOT, "Hive to %s: %.2f s, %.1fx Skep's cold time%n", format, theirs, theirs / ours.cold());
        }
    }
}
