package dev.skep.bench.loops;

import dev.skep.bench.Bench;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Command;

/// `scripts/bench loops`.
@Command(
        name = "loops",
        description = "Times inner loops with JMH, with and without the JIT's use of SIMD instructions.")
public final class LoopTimes implements Callable<Integer> {
    @Override
    public Integer call() throws RunnerException {
        Map<String, Double> scalar = nanos("-XX:-UseSuperWord");
        nanos("-XX:+UseSuperWord").forEach((loop, simd) -> {
            double without = Objects.requireNonNull(scalar.get(loop));
            System.out.printf(
                    Locale.ROOT,
                    "%-20s %6.0f ns, %6.0f ns without SIMD, %4.1fx%n",
                    loop,
                    simd,
                    without,
                    without / simd);
        });
        return 0;
    }

    private static Map<String, Double> nanos(String flag) throws RunnerException {
        OptionsBuilder options = new OptionsBuilder();
        options.include(InnerLoops.class.getName())
                .jvmArgs(Bench.skepOptions(List.of(flag)).toArray(new String[0]))
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(1)
                .warmupIterations(2)
                .warmupTime(TimeValue.milliseconds(500))
                .measurementIterations(3)
                .measurementTime(TimeValue.milliseconds(300))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        Map<String, Double> nanos = new TreeMap<>();
        for (RunResult result : new Runner(options.build()).run()) {
            nanos.put(
                    result.getPrimaryResult().getLabel(),
                    result.getPrimaryResult().getScore());
        }
        return nanos;
    }
}
