package dev.skep.bench.width;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedSet;

/// The least time of each step of a feature by each route, at one size.
final class Times {
    /// @param finished if not, the step was stopped after this long
    record Time(double seconds, boolean finished) {}

    private final LinkedHashMap<String, Map<Route, Time>> steps = new LinkedHashMap<>();
    private final int size;
    private double total;

    Times(int size) {
        this.size = size;
    }

    int size() {
        return size;
    }

    /// The seconds of all runs, the slower ones included.
    double total() {
        return total;
    }

    void add(String step, Route route, Time time) {
        total += time.seconds;
        steps.computeIfAbsent(step, _ -> new EnumMap<>(Route.class))
                .merge(route, time, (one, other) -> one.seconds <= other.seconds ? one : other);
    }

    /// Forgets the times of work that went wrong.
    void remove(Route route) {
        steps.values().forEach(times -> times.remove(route));
    }

    SequencedSet<String> steps() {
        return steps.sequencedKeySet();
    }

    Map<Route, Time> of(String step) {
        return steps.getOrDefault(step, Map.of());
    }

    double slowestOfSkep(String step) {
        return of(step).entrySet().stream()
                .filter(entry -> !entry.getKey().isPeer())
                .mapToDouble(entry -> entry.getValue().seconds)
                .max()
                .orElse(0);
    }
}
