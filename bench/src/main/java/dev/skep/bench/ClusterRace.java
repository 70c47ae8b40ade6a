package dev.skep.bench;

import dev.skep.bench.data.BenchQuery;
import dev.skep.bench.data.DataFormat;
import dev.skep.bench.data.DataSet;
import dev.skep.bench.engine.Answer;
import dev.skep.bench.engine.Contender;
import dev.skep.bench.engine.EngineProcess;
import dev.skep.core.Lists;
import dev.skep.core.Plugins;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// `scripts/bench cluster`.
@Command(
        name = "cluster",
        description = "Runs a suite on a standalone Spark master with two worker processes. Checks the answers against"
                + " the local engine's, and can time Spark SQL on the same workers and Parquet files.",
        showDefaultValues = true,
        sortOptions = false)
final class ClusterRace implements Callable<Integer> {
    private static final Duration TIMEOUT = Duration.ofMinutes(20);

    @Option(names = "--suite", description = "tpch, tpcds or everyday.")
    private Bench.SuiteName suite = Bench.SuiteName.TPCH;

    @Option(names = "--scale", description = "The scale factor.")
    private double scale = 1;

    @Option(names = "--queries", split = ",", paramLabel = "N", description = "Only these, such as 1,6,14.")
    private List<String> chosen = new ArrayList<>();

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where generated tables are kept.")
    private Path dataFolder = Bench.PROJECT.resolve("build/bench-data");

    @Option(names = "--rounds", description = "Skep's. The first is cold, and warm is the median of the others.")
    private int rounds = 3;

    @Option(names = "--spark-sql", paramLabel = "ROUNDS", description = "Also time Spark SQL, for this many rounds.")
    private int sparkRounds;

    @Option(names = "--hdfs", description = "Copy the tables to a MiniDFSCluster, and read them there.")
    private boolean onHdfs;

    @Option(names = "--cores", description = "Of each executor.")
    private int cores = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

    @Option(names = "--memory", paramLabel = "MEGABYTES", description = "The heap of each executor.")
    private int megabytes = 6144;

    @Option(names = "--stages", description = "At the end, print EXPLAIN ANALYZE's figures for each query's stages.")
    private boolean printsStages;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting for Skep on the cluster.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!(scale > 0) || rounds < 1 || cores < 1 || sparkRounds > rounds) {
            throw new IllegalArgumentException(
                    "--scale, --rounds and --cores must be above 0, and --spark-sql cannot exceed --rounds");
        }
        DataSet data = new DataSet(suite.create(), scale, dataFolder, Bench.PROJECT.resolve("peers/run"));
        data.ensure(DataFormat.PARQUET);
        List<List<BenchQuery>> queries = IntStream.range(0, rounds)
                .mapToObj(round -> Bench.choose(data.queries(round), chosen))
                .toList();
        Race race = new Race(queries);
        List<String> names = Lists.map(queries.getFirst(), BenchQuery::name);
        try (TemporaryFolder work = TemporaryFolder.create();
                TestCluster cluster = new TestCluster(work.path(), cores, megabytes)) {
            UnaryOperator<String> relocate =
                    onHdfs ? cluster.copyToHdfs(data.folder().resolve("parquet")) : sql -> sql;
            Timings skep = timeSkep(race, data, cluster, relocate, work);
            List<Timings> rivals = new ArrayList<>();
            if (sparkRounds > 0) {
                ShellPeer spark =
                        ShellPeer.spark(Lists.map(data.sparkViews(DataFormat.PARQUET), relocate), sparkSql(cluster));
                Timings theirs = spark.time(race.firstRounds(sparkRounds), work);
                race.checkWithTies(theirs, skep);
                rivals.add(sparkRounds > 1 ? theirs : theirs.repeated());
            }
            System.out.printf(
                    "%s on %s, 2 executors of %d cores and %d MB%n%s%n",
                    data.folder().getFileName(),
                    onHdfs ? "HDFS" : "the disk",
                    cores,
                    megabytes,
                    new Report(names, List.of(skep), rivals));
        }
        if (sparkRounds == 1) {
            System.out.println("Spark SQL's one round stands for its warm time too.");
        }
        race.faults().forEach(System.out::println);
        if (race.faults().isEmpty()) {
            System.out.println("All answers agree.");
        }
        return race.faults().isEmpty() ? 0 : 1;
    }

    private Timings timeSkep(
            Race race, DataSet data, TestCluster cluster, UnaryOperator<String> relocate, TemporaryFolder work)
            throws IOException {
        List<String> options = Bench.skepOptions(List.of("-D" + Plugins.FOLDER_PROPERTY + "=" + TestCluster.plugins()));
        Map<String, String> onSpark = new HashMap<>(cluster.settings());
        onSpark.putAll(settings);
        // As Spark SQL's, the application is up before the first query is timed.
        List<String> setup =
                Lists.concat(Lists.map(data.declarations(DataFormat.PARQUET), relocate), List.of("SELECT 1"));
        Contender remote = new Contender("Skep", Contender.Kind.SKEP, options, onSpark, setup);
        Contender local =
                new Contender("local", Contender.Kind.SKEP, options, Map.of(), data.declarations(DataFormat.PARQUET));
        try (EngineProcess skep = new EngineProcess(remote, work.path(), TIMEOUT);
                EngineProcess oracle = new EngineProcess(local, work.path(), TIMEOUT)) {
            Timings timings = race.time(skep);
            if (printsStages) {
                printStages(skep, race.firstRounds(1).getFirst());
            }
            race.check(skep, timings, oracle, race.time(oracle));
            return timings;
        }
    }

    private static void printStages(EngineProcess skep, List<BenchQuery> queries) throws IOException {
        for (BenchQuery query : queries) {
            String sql = "EXPLAIN ANALYZE " + query.hiveSql();
            if (skep.run(new BenchQuery(query.name(), sql, sql)) instanceof Answer.Delivered plan) {
                plan.rows().stream()
                        .map(row -> String.valueOf(row.getFirst()).strip())
                        .filter(line -> line.startsWith("Stage"))
                        .forEach(line -> System.out.println(query.name() + " " + line));
            }
        }
    }

    /// The same executors as Skep's. Its default of 200 partitions would only slow it down on so few cores.
    private Map<String, String> sparkSql(TestCluster cluster) {
        Map<String, String> properties = new HashMap<>(cluster.settings());
        properties.keySet().removeIf(key -> !key.startsWith("spark."));
        properties.put("spark.sql.shuffle.partitions", Integer.toString(16 * cores));
        properties.put("spark.scheduler.minRegisteredResourcesRatio", "1");
        return properties;
    }
}
