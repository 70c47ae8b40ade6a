package dev.skep.bench;

import dev.skep.bench.data.BenchQuery;
import dev.skep.bench.data.DataFormat;
import dev.skep.bench.data.DataSet;
import dev.skep.bench.tpch.Tpch;
import dev.skep.core.settings.SkepSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `scripts/bench formats`.
@Command(
        name = "formats",
        description = "Runs TPC-H on ORC and on Parquet by turns, with the column cache and without.",
        showDefaultValues = true)
final class FormatTimes implements Callable<Integer> {
    private static final List<DataFormat> FORMATS = List.of(DataFormat.ORC, DataFormat.PARQUET);

    @Option(names = "--scale", description = "The scale factor.")
    private double scale = 1;

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where generated tables are kept.")
    private Path dataFolder = Bench.PROJECT.resolve("build/bench-data");

    @Override
    public Integer call() throws IOException, InterruptedException {
        DataSet data = new DataSet(new Tpch(), scale, dataFolder, Bench.PROJECT.resolve("peers/run"));
        List<String> setup = new ArrayList<>();
        for (DataFormat format : FORMATS) {
            data.ensure(format);
            setup.add("CREATE DATABASE " + database(format));
            setup.add("USE " + database(format));
            setup.addAll(data.declarations(format));
        }
        time(data.queries(0), setup, true);
        time(data.queries(0), setup, false);
        return 0;
    }

    private static void time(List<BenchQuery> queries, List<String> setup, boolean cached) throws IOException {
        try (TemporaryFolder work = TemporaryFolder.create();
                Runner skep = Runner.skep(Map.of(SkepSettings.CACHE_ENABLED.key(), "" + cached), setup, work)) {
            for (DataFormat format : FORMATS) {
                skep.run("USE " + database(format));
                for (BenchQuery query : queries) {
                    skep.run(query.hiveSql());
                }
            }
            Alternation.compare(
                    skep,
                    queries,
                    new Alternation.Condition(
                            cached ? "Cached ORC" : "Uncached ORC", "USE " + database(DataFormat.ORC)),
                    new Alternation.Condition("Parquet", "USE " + database(DataFormat.PARQUET)));
        }
    }

    private static String database(DataFormat format) {
        return "in_" + format;
    }
}
