package dev.skep.bench;

import dev.skep.bench.data.BenchQuery;
import dev.skep.bench.engine.Answer;
import dev.skep.bench.engine.Contender;
import dev.skep.bench.engine.EngineProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// An engine in a process of its own, for the modes in which any failure ends the run.
final class Runner implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private final EngineProcess process;

    /// The first run of a statement and the median of the later ones, in seconds.
    record Times(double cold, double warm, List<List<@Nullable Object>> rows) {}

    private Runner(Contender contender, TemporaryFolder work) {
        this.process = new EngineProcess(contender, work.path(), TIMEOUT);
    }

    static Runner skep(Map<String, String> settings, List<String> setup, TemporaryFolder work) {
        return new Runner(
                new Contender("Skep", Contender.Kind.SKEP, Bench.skepOptions(List.of()), settings, setup), work);
    }

    static Runner of(Contender contender, TemporaryFolder work) {
        return new Runner(contender, work);
    }

    Answer.Delivered run(String sql) throws IOException {
        return switch (process.run(new BenchQuery("", sql, sql))) {
            case Answer.Delivered delivered -> delivered;
            case Answer.Failed(String message) ->
                throw new IOException(process.name() + " failed on " + sql + ": " + message);
        };
    }

    double seconds(String sql) throws IOException {
        return run(sql).nanos() / 1e9;
    }

    Times time(String sql, int rounds) throws IOException {
        if (rounds < 2) {
            throw new IllegalArgumentException("--rounds must be at least 2");
        }
        Answer.Delivered first = run(sql);
        double[] later = new double[rounds - 1];
        for (int i = 0; i < later.length; i++) {
            later[i] = seconds(sql);
        }
        return new Times(first.nanos() / 1e9, Timings.median(later), first.rows());
    }

    static void checkSame(String what, List<List<@Nullable Object>> actual, List<List<@Nullable Object>> expected)
            throws IOException {
        Optional<String> difference = AnswerCheck.difference(actual, expected);
        if (difference.isPresent()) {
            throw new IOException(what + ": " + difference.get());
        }
    }

    @Override
    public void close() throws IOException {
        process.close();
    }
}
