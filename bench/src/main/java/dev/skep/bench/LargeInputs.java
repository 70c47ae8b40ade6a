package dev.skep.bench;

import dev.skep.bench.data.BenchQuery;
import dev.skep.bench.data.DataFormat;
import dev.skep.bench.data.DataSet;
import dev.skep.bench.engine.Contender;
import dev.skep.bench.engine.EngineProcess;
import dev.skep.bench.tpch.Tpch;
import dev.skep.core.Lists;
import dev.skep.core.settings.SkepSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `scripts/bench large`.
@Command(
        name = "large",
        description = "Runs TPC-H within a memory limit, on one thread and on two, and in many shells at once.",
        showDefaultValues = true)
final class LargeInputs implements Callable<Integer> {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);
    private static final DataFormat FORMAT = DataFormat.PARQUET;

    private enum Step {
        LIMIT,
        THREADS,
        STREAM,
        SHELLS
    }

    @Parameters(paramLabel = "STEP", description = "Any of limit, threads, stream and shells.")
    private List<Step> steps = List.of(Step.values());

    @Option(names = "--scale", description = "The scale factor.")
    private double scale = 10;

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where generated tables are kept.")
    private Path dataFolder = Bench.PROJECT.resolve("build/bench-data");

    @Option(names = "--limit", description = "The memory limit of the first step.")
    private String limit = "1g";

    @Option(names = "--shells", description = "How many shells the last step starts together.")
    private int shells = 8;

    @Override
    public Integer call() throws IOException, InterruptedException {
        DataSet data = new DataSet(new Tpch(), scale, dataFolder, Bench.PROJECT.resolve("peers/run"));
        data.ensure(FORMAT);
        try (TemporaryFolder work = TemporaryFolder.create()) {
            for (Step step : steps) {
                switch (step) {
                    case LIMIT -> timeWithinLimit(data, work);
                    case THREADS -> timeThreads(data, work);
                    case STREAM -> stream(data, work.path());
                    case SHELLS -> runShells(data, work.path());
                }
            }
        }
        return 0;
    }

    private void timeWithinLimit(DataSet data, TemporaryFolder work) throws IOException {
        Race race = new Race(List.of(data.queries(0)));
        try (EngineProcess duckDb = new EngineProcess(Contender.duckDb(data, FORMAT), work.path(), TIMEOUT)) {
            Timings expected = race.time(duckDb);
            List<Timings> runs = new ArrayList<>();
            Contender limited = skep(data, Map.of(SkepSettings.MEMORY_LIMIT.key(), limit));
            for (Contender contender : List.of(skep(data, Map.of()).withoutCache(), limited)) {
                try (EngineProcess skep = new EngineProcess(contender, work.path(), TIMEOUT)) {
                    runs.add(race.time(skep));
                    race.check(skep, runs.getLast(), duckDb, expected);
                }
            }
            if (!race.faults().isEmpty()) {
                throw new IOException(String.join("\n", race.faults()));
            }
            int count = data.queries(0).size();
            double free =
                    IntStream.range(0, count).mapToDouble(runs.getFirst()::cold).sum();
            double within =
                    IntStream.range(0, count).mapToDouble(runs.getLast()::cold).sum();
            double worst = IntStream.range(0, count)
                    .mapToDouble(query ->
                            runs.getLast().cold(query) / runs.getFirst().cold(query))
                    .max()
                    .orElseThrow();
            System.out.printf(
                    Locale.ROOT,
                    "Within %s: %.1f s, against %.1f s unlimited and uncached: %.2fx, and %.2fx for the worst query. All answers agree.%n",
                    limit,
                    within / 1000,
                    free / 1000,
                    within / free,
                    worst);
        }
    }

    private static void timeThreads(DataSet data, TemporaryFolder work) throws IOException {
        List<BenchQuery> queries = data.queries(0);

        try (Runner skep = Runner.of(skep(data, Map.of()), work)) {
            for (int round = 0; round < 3; round++) {
                for (BenchQuery query : queries) {
                    skep.run(query.hiveSql());
                }
            }
            String set = "SET " + SkepSettings.THREADS.key() + "=";
            Alternation.compare(
                    skep,
                    queries,
                    new Alternation.Condition("One thread", set + 1),
                    new Alternation.Condition("two", set + 2));
        }
    }

    private static void stream(DataSet data, Path work) throws IOException, InterruptedException {
        Path log = work.resolve("stream.log");
        long start = System.nanoTime();
        Process shell = shell(data, List.of("SELECT * FROM lineitem"), work.resolve("stream"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(log.toFile())
                .start();
        List<String> peaks = new ArrayList<>();
        while (!shell.waitFor(200, TimeUnit.MILLISECONDS)) {
            EngineProcess.peakMemory(shell).ifPresent(peaks::add);
        }
        check(shell, log);
        System.out.printf(
                Locale.ROOT,
                "SELECT * took %.1f s (%s). At most resident: %s after a quarter of that, %s at the end%n",
                (System.nanoTime() - start) / 1e9,
                Files.readAllLines(log).getLast(),
                peaks.isEmpty() ? "unknown" : peaks.get(peaks.size() / 4),
                peaks.isEmpty() ? "unknown" : peaks.getLast());
    }

    private void runShells(DataSet data, Path work) throws IOException, InterruptedException {
        List<String> queries = Lists.map(data.queries(0), BenchQuery::hiveSql);
        List<Process> running = new ArrayList<>();
        long start = System.nanoTime();
        try {
            for (int i = 0; i < shells; i++) {
                running.add(shell(data, queries, work.resolve("shell" + i))
                        .redirectOutput(work.resolve(i + ".out").toFile())
                        .redirectError(work.resolve(i + ".log").toFile())
                        .start());
            }
            for (int i = 0; i < shells; i++) {
                check(running.get(i), work.resolve(i + ".log"));
                if (!sortedLines(work.resolve(i + ".out")).equals(sortedLines(work.resolve("0.out")))) {
                    throw new IOException("The answers of shell " + i + " differ from those of the first");
                }
            }
        } finally {
            running.forEach(Process::destroy);
        }
        System.out.printf(
                Locale.ROOT,
                "%d shells each ran all queries, with the same answers, in %.0f s%n",
                shells,
                (System.nanoTime() - start) / 1e9);
    }

    private static List<String> sortedLines(Path file) throws IOException {
        return Files.readAllLines(file).stream().sorted().toList();
    }

    private static ProcessBuilder shell(DataSet data, List<String> statements, Path home) throws IOException {
        Path script = Files.writeString(
                Files.createDirectories(home).resolve("script.hql"),
                DataSet.script(Lists.concat(data.declarations(FORMAT), statements)));
        ProcessBuilder command =
                new ProcessBuilder(Bench.PROJECT.resolve("bin/skep").toString(), "-f", script.toString());
        command.environment().put("SKEP_HOME", home.toString());
        return command;
    }

    private static void check(Process shell, Path log) throws IOException, InterruptedException {
        if (shell.waitFor() != 0) {
            throw new IOException("A shell ended with the code " + shell.exitValue() + ":\n" + Files.readString(log));
        }
    }

    private static Contender skep(DataSet data, Map<String, String> settings) {
        return Contender.skep(data, FORMAT, Bench.skepOptions(List.of()), settings);
    }
}
