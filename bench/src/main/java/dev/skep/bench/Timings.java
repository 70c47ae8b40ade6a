package dev.skep.bench;

import dev.skep.bench.engine.Answer;
import java.util.Arrays;
import java.util.List;

/// One engine's answers to a suite, by round and then by query. Times are milliseconds, and NaN after a failure.
public record Timings(String engine, List<List<Answer>> rounds) {
    double cold(int query) {
        return millis(rounds.getFirst().get(query));
    }

    /// The median of the rounds after the first.
    double warm(int query) {
        return median(rounds.stream()
                .skip(1)
                .mapToDouble(round -> millis(round.get(query)))
                .toArray());
    }

    /// The first round twice, so that it counts as warm too.
    Timings repeated() {
        return new Timings(engine, List.of(rounds.getFirst(), rounds.getFirst()));
    }

    public static double median(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        if (sorted.length == 0 || Double.isNaN(sorted[sorted.length - 1])) {
            return Double.NaN;
        }
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private static double millis(Answer answer) {
        return answer instanceof Answer.Delivered delivered ? delivered.nanos() / 1e6 : Double.NaN;
    }
}
