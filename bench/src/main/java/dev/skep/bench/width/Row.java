package dev.skep.bench.width;

import dev.skep.bench.width.Times.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// One step's times on both inputs, set against the floors.
record Row(Map<Route, Time> small, Map<Route, Time> large) {
    static final int GROWTH = 100;

    /// Work that is exactly linear would otherwise be flagged in every second run.
    private static final double NOISE = 1.5;

    private static final double MOST_OF_DUCKDB = 2;

    /// Milliseconds on the small input and on the large one. It is bold if it breaks a floor.
    String cell(Route route) {
        if (!small.containsKey(route) && !large.containsKey(route)) {
            return "";
        }
        String text = millis(small.get(route)) + " / " + millis(large.get(route));
        return breaksAFloor(route) ? "**" + text + "**" : text;
    }

    boolean breaksAFloor(Route route) {
        return isSlowerThanHive(route) || isFarBehindDuckDb(route) || growsTooFast(route);
    }

    List<String> brokenFloors() {
        List<String> broken = new ArrayList<>();
        if (any(this::isSlowerThanHive)) {
            broken.add("Hive");
        }
        if (any(this::isFarBehindDuckDb)) {
            broken.add("DuckDB");
        }
        if (any(this::growsTooFast)) {
            broken.add("growth");
        }
        return broken;
    }

    private static boolean any(Predicate<Route> test) {
        return List.of(Route.values()).stream().anyMatch(test);
    }

    /// A whole process of `hadoop` is not set against a command in a shell that is up already.
    private boolean isSlowerThanHive(Route route) {
        return !route.isPeer()
                && route != Route.HADOOP
                && (exceeds(small.get(route), 1, small.get(Route.HIVE))
                        || exceeds(large.get(route), 1, large.get(Route.HIVE)));
    }

    private boolean isFarBehindDuckDb(Route route) {
        return !route.isPeer() && exceeds(large.get(route), MOST_OF_DUCKDB, large.get(Route.DUCKDB));
    }

    private boolean growsTooFast(Route route) {
        return !route.isPeer() && exceeds(large.get(route), NOISE * GROWTH, small.get(route));
    }

    private static boolean exceeds(@Nullable Time time, double factor, @Nullable Time other) {
        return time != null && other != null && time.seconds() > factor * other.seconds();
    }

    private static String millis(@Nullable Time time) {
        if (time == null) {
            return "not run";
        }
        double millis = 1000 * time.seconds();
        return String.format(Locale.ROOT, millis < 10 ? "%s%.1f" : "%s%,.0f", time.finished() ? "" : "over ", millis);
    }
}
