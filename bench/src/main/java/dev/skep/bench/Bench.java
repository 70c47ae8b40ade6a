package dev.skep.bench;

import dev.skep.bench.data.BenchQuery;
import dev.skep.bench.data.DataFormat;
import dev.skep.bench.data.DataSet;
import dev.skep.bench.data.Suite;
import dev.skep.bench.engine.Contender;
import dev.skep.bench.engine.EngineProcess;
import dev.skep.bench.everyday.Everyday;
import dev.skep.bench.functions.FunctionTimes;
import dev.skep.bench.loops.LoopTimes;
import dev.skep.bench.random.RandomCheck;
import dev.skep.bench.server.ClientTimes;
import dev.skep.bench.server.Load;
import dev.skep.bench.server.MetastoreRace;
import dev.skep.bench.server.ServerTimes;
import dev.skep.bench.server.WebTimes;
import dev.skep.bench.tpcds.Tpcds;
import dev.skep.bench.tpch.Tpch;
import dev.skep.bench.width.Width;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// The command behind `scripts/bench`, which passes it the project's folder and the launcher's JVM options.
@Command(
        name = "scripts/bench",
        description = "Times a suite's queries on Skep and DuckDB over the same files, and checks that they agree.",
        subcommands = {
            Width.class,
            LargeInputs.class,
            FormatTimes.class,
            LoopTimes.class,
            Startup.class,
            ServerTimes.class,
            WebTimes.class,
            Load.class,
            ClientTimes.class,
            Updating.class,
            Transfers.class,
            Partitions.class,
            MetastoreRace.class,
            ClusterRace.class,
            RandomCheck.class,
            FunctionTimes.class
        },
        showDefaultValues = true,
        sortOptions = false)
public final class Bench implements Callable<Integer> {
    public static final Path PROJECT = Path.of(System.getProperty("bench.project", "."));

    enum SuiteName {
        TPCH,
        TPCDS,
        EVERYDAY;

        Suite create() {
            return switch (this) {
                case TPCH -> new Tpch();
                case EVERYDAY -> new Everyday();
                case TPCDS -> new Tpcds(Path.of(Objects.requireNonNull(System.getProperty("bench.tpcds.queries"))));
            };
        }
    }

    @Option(names = "--suite", description = "tpch, tpcds or everyday.")
    private SuiteName suite = SuiteName.TPCH;

    @Option(names = "--scale", description = "The scale factor; 1 is about 1 GB of text.")
    private double scale = 1;

    @Option(names = "--format", description = "text, orc or parquet. Beside ORC, DuckDB reads the Parquet files.")
    private DataFormat format = DataFormat.PARQUET;

    @Option(names = "--queries", split = ",", paramLabel = "N", description = "Only these, such as 1,6,14.")
    private List<String> chosen = new ArrayList<>();

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where generated tables are kept.")
    private Path dataFolder = PROJECT.resolve("build/bench-data");

    @Option(names = "--rounds", description = "The first is cold, and warm is the median of the others.")
    private int rounds = 4;

    @Option(names = "--skep-only", description = "Time Skep alone, with no check of its answers.")
    private boolean skepOnly;

    @Option(names = "--no-uncached", description = "Leave out the run with the column cache off.")
    private boolean noUncached;

    @Option(names = "--in-memory", description = "Also time DuckDB on its own tables.")
    private boolean inMemory;

    @Option(names = "--spark", description = "Also time Spark SQL, for two rounds.")
    private boolean spark;

    @Option(names = "--hive", paramLabel = "COMMAND", description = "Also time this Hive shell, for two rounds.")
    private @Nullable String hive;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting for Skep.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--jvm", paramLabel = "OPTION", description = "One more option for Skep's JVM.")
    private List<String> extraJvmOptions = new ArrayList<>();

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "The longest that one query may take.")
    private long timeoutSeconds = 600;

    @Option(names = "--generate", description = "Only make the data, with scripts that declare and query it.")
    private boolean generateOnly;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, _) -> {
                    if (!(failure instanceof IOException || failure instanceof IllegalArgumentException)) {
                        throw failure;
                    }
                    command.getErr().println("bench: " + failure.getMessage());
                    return 2;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!(scale > 0) || rounds < 1 || timeoutSeconds < 1) {
            throw new IllegalArgumentException("--scale, --rounds and --timeout must be above 0");
        }
        DataSet data = new DataSet(suite.create(), scale, dataFolder, PROJECT.resolve("peers/run"));
        List<List<BenchQuery>> queries = IntStream.range(0, rounds)
                .mapToObj(round -> choose(data.queries(round), chosen))
                .toList();
        data.ensure(format);
        if (generateOnly) {
            data.writeScripts(format);
            System.out.println(data.folder());
            return 0;
        }
        Race race = new Race(queries);
        List<String> names = queries.getFirst().stream().map(BenchQuery::name).toList();
        try (TemporaryFolder work = TemporaryFolder.create()) {
            Report report = skepOnly ? runAlone(race, names, data, work) : runBeside(race, names, data, work);
            System.out.printf(
                    "%s on %s, %d cores%n%s%n",
                    data.folder().getFileName(), format, Runtime.getRuntime().availableProcessors(), report);
        }
        race.faults().forEach(System.out::println);
        if (race.faults().isEmpty() && !skepOnly) {
            System.out.println("All answers agree.");
        }
        return race.faults().isEmpty() ? 0 : 1;
    }

    private Report runAlone(Race race, List<String> names, DataSet data, TemporaryFolder work) throws IOException {
        try (EngineProcess skep = process(skep(data), work)) {
            return new Report(names, List.of(race.time(skep)), List.of());
        }
    }

    /// The engines take turns by whole runs, so that the JIT compiler of one never competes with another's queries.
    private Report runBeside(Race race, List<String> names, DataSet data, TemporaryFolder work)
            throws IOException, InterruptedException {
        DataFormat duckDbFormat = format == DataFormat.ORC ? DataFormat.PARQUET : format;
        data.ensure(duckDbFormat);
        try (EngineProcess duckDb = process(Contender.duckDb(data, duckDbFormat), work)) {
            Timings expected = race.time(duckDb);
            List<Timings> timings = new ArrayList<>();
            Contender standard = skep(data);
            for (Contender contender : noUncached ? List.of(standard) : List.of(standard, standard.withoutCache())) {
                try (EngineProcess skep = process(contender, work)) {
                    timings.add(race.time(skep));
                    race.check(skep, timings.getLast(), duckDb, expected);
                }
            }
            List<Timings> rivals = new ArrayList<>(List.of(expected));
            if (inMemory) {
                try (EngineProcess tables = process(Contender.duckDbInMemory(data, duckDbFormat), work)) {
                    rivals.add(race.time(tables));
                }
            }
            for (ShellPeer peer : shellPeers(data)) {
                rivals.add(peer.time(race.firstRounds(2), work));
                Race.remarkOnDifferences(rivals.getLast(), expected, names);
            }
            return new Report(names, timings, rivals);
        }
    }

    private List<ShellPeer> shellPeers(DataSet data) {
        List<ShellPeer> peers = new ArrayList<>();
        if (spark) {
            peers.add(ShellPeer.spark(data.sparkViews(format), Map.of()));
        }
        if (hive != null) {
            peers.add(ShellPeer.hive(hive, data.declarations(format)));
        }
        return peers;
    }

    private Contender skep(DataSet data) {
        return Contender.skep(data, format, skepOptions(extraJvmOptions), settings);
    }

    /// The launcher's JVM options, and then these.
    public static List<String> skepOptions(List<String> extra) {
        List<String> options = new ArrayList<>(
                System.getProperty("bench.skep.options", "").lines().toList());
        options.addAll(extra);
        return options;
    }

    private EngineProcess process(Contender contender, TemporaryFolder work) {
        return new EngineProcess(contender, work.path(), Duration.ofSeconds(timeoutSeconds));
    }

    /// `14` and `q14` choose both `q14a` and `q14b`.
    static List<BenchQuery> choose(List<BenchQuery> all, List<String> chosen) {
        List<BenchQuery> kept = new ArrayList<>();
        for (String choice : chosen) {
            String name = choice.matches("[0-9].*") ? "q" + choice : choice;
            List<BenchQuery> matches = all.stream()
                    .filter(query -> query.name().equals(name)
                            || query.name().replaceFirst("[a-z]$", "").equals(name))
                    .toList();
            if (matches.isEmpty()) {
                throw new IllegalArgumentException("The suite has no query " + choice);
            }
            kept.addAll(matches);
        }
        return chosen.isEmpty() ? all : kept;
    }
}
