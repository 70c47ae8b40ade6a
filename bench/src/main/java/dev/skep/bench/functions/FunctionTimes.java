package dev.skep.bench.functions;

import dev.skep.bench.Bench;
import dev.skep.bench.TemporaryFolder;
import dev.skep.bench.engine.Answer;
import dev.skep.bench.engine.Contender;
import dev.skep.bench.engine.EngineProcess;
import dev.skep.bench.functions.FunctionCalls.Call;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `scripts/bench functions`.
@Command(
        name = "functions",
        description = "Times every function over a million rows, beside DuckDB where it has the same one.",
        showDefaultValues = true)
public final class FunctionTimes implements Callable<Integer> {
    private static final double SLOWEST_ALLOWED = 2;
    private static final int MOST_RUNS = 20;

    @Parameters(paramLabel = "NAME", description = "Only these functions or calls, such as rlike or cast/text-date.")
    private List<String> chosen = new ArrayList<>();

    @Option(names = "--rows", description = "The size of the table.")
    private int rows = 1_000_000;

    @Option(names = "--millis", description = "For how long each call is repeated in a round.")
    private long millis = 50;

    @Option(names = "--rounds", description = "How often the calls are gone through. The first is a JIT's warm-up.")
    private int rounds = 3;

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where the generated table is kept.")
    private Path dataFolder = Bench.PROJECT.resolve("build/bench-data");

    @Option(names = "--skep-only", description = "Time Skep alone.")
    private boolean skepOnly;

    @Option(names = "--jvm", paramLabel = "OPTION", description = "One more option for Skep's JVM.")
    private List<String> extraJvmOptions = new ArrayList<>();

    private final Set<String> faults = new LinkedHashSet<>();

    @Override
    public Integer call() throws IOException, SQLException {
        if (rows < 1 || millis < 1 || rounds < 1) {
            throw new IllegalArgumentException("--rows, --rounds and --millis must be above 0");
        }
        List<Call> calls = FunctionCalls.load().choose(chosen);
        FunctionTable table = FunctionTable.ensure(dataFolder, rows);
        List<Double> ratios = new ArrayList<>();
        try (TemporaryFolder work = TemporaryFolder.create()) {
            List<Call> shared = calls.stream()
                    .filter(call -> !skepOnly && call.duckDbSql() != null)
                    .toList();
            Map<Call, Double> duckDb = time(table.duckDb(), shared, work);
            Map<Call, Double> skep = time(table.skep(Bench.skepOptions(extraJvmOptions)), calls, work);
            System.out.printf("%-26s %9s %9s %7s%n", "Call", "Skep ms", "DuckDB ms", "Ratio");
            for (Call call : calls) {
                ratios.add(report(call, skep.getOrDefault(call, Double.NaN), duckDb.getOrDefault(call, Double.NaN)));
            }
        }
        summarize(ratios);
        faults.forEach(System.out::println);
        return faults.isEmpty() ? 0 : 1;
    }

    private Map<Call, Double> time(Contender contender, List<Call> calls, TemporaryFolder work) throws IOException {
        Map<Call, Double> fastest = new HashMap<>();
        try (EngineProcess engine = new EngineProcess(contender, work.path(), Duration.ofMinutes(2))) {
            for (int round = 1; round <= rounds && !calls.isEmpty(); round++) {
                System.err.println(engine.name() + ", round " + round + " of " + rounds);
                for (Call call : calls) {
                    fastest.merge(call, fastest(engine, call), Math::min);
                }
            }
        }
        return fastest;
    }

    /// In milliseconds, and NaN after a failure.
    private double fastest(EngineProcess engine, Call call) throws IOException {
        double fastest = Double.POSITIVE_INFINITY;
        double spent = 0;
        for (int run = 0; run < MOST_RUNS && spent < millis; run++) {
            switch (engine.run(call.query())) {
                case Answer.Failed(String message) -> {
                    faults.add(engine.name() + " failed on " + call.name() + ": " + message);
                    return Double.NaN;
                }
                case Answer.Delivered answer -> {
                    if (answer.rows().getFirst().getFirst() == null) {
                        faults.add(engine.name() + " gave only NULLs for " + call.name());
                        return Double.NaN;
                    }
                    fastest = Math.min(fastest, answer.nanos() / 1e6);
                    spent += answer.nanos() / 1e6;
                }
            }
        }
        return fastest;
    }

    private double report(Call call, double skep, double duckDb) {
        double ratio = duckDb / skep;
        System.out.println(String.format(Locale.ROOT, "%-26s %9.1f %9.1f %7.2f", call.name(), skep, duckDb, ratio)
                .replace("NaN", "  -"));
        if (ratio < 1 / SLOWEST_ALLOWED) {
            faults.add(String.format(Locale.ROOT, "%s is %.1f times slower than in DuckDB", call.name(), 1 / ratio));
        }
        return ratio;
    }

    private void summarize(List<Double> ratios) {
        double[] known = ratios.stream()
                .mapToDouble(ratio -> ratio)
                .filter(Double::isFinite)
                .toArray();
        if (known.length > 0) {
            System.out.printf(
                    Locale.ROOT,
                    "%d rows, %d cores. Skep is faster in %d of the %d calls that both ran; the geometric mean is %.2f.%n",
                    rows,
                    Runtime.getRuntime().availableProcessors(),
                    Arrays.stream(known).filter(ratio -> ratio > 1).count(),
                    known.length,
                    Math.exp(Arrays.stream(known).map(Math::log).sum() / known.length));
        }
    }
}
