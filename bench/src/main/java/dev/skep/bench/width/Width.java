package dev.skep.bench.width;

import dev.skep.bench.TemporaryFolder;
import dev.skep.core.Lists;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `scripts/bench width`.
@Command(
        name = "width",
        description = "Times every feature through every interface, on a small input and one 100 times as large.",
        showDefaultValues = true)
public final class Width implements Callable<Integer> {
    static final List<Feature> FEATURES = Stream.of(
                    CatalogFeatures.ALL, FormatFeatures.ALL, TableFeatures.ALL, FileFeatures.ALL)
            .flatMap(List::stream)
            .toList();

    /// For the help text.
    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Lists.map(FEATURES, Feature::name).iterator();
        }
    }

    @Parameters(
            paramLabel = "FEATURE",
            completionCandidates = Names.class,
            description = "Only these of ${COMPLETION-CANDIDATES}.")
    private List<String> chosen = new ArrayList<>();

    @Option(names = "--through", split = ",", paramLabel = "NAME", description = "Only these interfaces and peers.")
    private Set<Route> through = EnumSet.complementOf(EnumSet.of(Route.HIVE));

    @Option(
            names = "--hive",
            paramLabel = "COMMAND",
            description = "Also time this Hive shell. HIVE_STATE names a new folder for it.")
    private @Nullable String hive;

    @Option(names = "--scale", description = "Multiplies both sizes.")
    private double scale = 1;

    @Option(names = "--seconds", description = "Work is repeated, up to five times, until it has taken this long.")
    private double seconds = 0.3;

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        if (!(scale > 0)) {
            throw new IllegalArgumentException("--scale must be above 0");
        }
        Set<Route> routes = EnumSet.copyOf(through);
        if (hive != null) {
            routes.add(Route.HIVE);
        } else if (routes.contains(Route.HIVE)) {
            throw new IllegalArgumentException("--hive must name Hive's shell");
        }
        List<Feature> features = chosen.isEmpty() ? FEATURES : Lists.map(chosen, Width::named);
        routes.removeIf(
                route -> features.stream().noneMatch(feature -> feature.routes().contains(route)));
        printLine("Feature", "Sizes", routes.stream().map(route -> route.title).toList(), "Breaks");
        printLine("---", "---", Collections.nCopies(routes.size(), "---"), "---");
        try (TemporaryFolder work = TemporaryFolder.create();
                Readings readings = new Readings(work.path().resolve("readings"));
                Clients clients = new Clients(work.path(), hive)) {
            Trials trials = new Trials(clients, readings, work.path());
            boolean held = true;
            for (Feature feature : features) {
                held &= measure(feature, routes, trials);
            }
            return held && !trials.anyFailed() ? 0 : 1;
        }
    }

    private static Feature named(String name) {
        return FEATURES.stream()
                .filter(feature -> feature.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no feature " + name + ". There are: " + String.join(", ", new Names())));
    }

    /// Prints the feature's rows, and returns whether they keep to the floors.
    private boolean measure(Feature feature, Set<Route> routes, Trials trials)
            throws IOException, InterruptedException {
        int size = (int) Math.max(1, Math.round(scale * feature.small()));
        Times small = new Times(size);
        Times large = new Times(Row.GROWTH * size);
        List<Route> taking = routes.stream().filter(feature.routes()::contains).toList();
        for (Route route : taking) {
            trials.run(feature, route, small, 0);
            trials.run(feature, route, large, seconds);
            // The small input goes last too, on compiled code. A slow start would hide how the time grows.
            if (route != Route.HIVE && route != Route.HADOOP) {
                trials.run(feature, route, small, seconds / 3);
            }
        }
        // One run can be spoiled by the JIT or a collection. DuckDB gets the same second chance.
        List<Route> doubted = Lists.filter(
                taking,
                route -> small.steps().stream()
                        .anyMatch(step -> new Row(small.of(step), large.of(step)).breaksAFloor(route)));
        for (Route route : taking) {
            if (route == Route.DUCKDB ? !doubted.isEmpty() : doubted.contains(route)) {
                trials.run(feature, route, large, 0);
            }
        }
        boolean held = true;
        for (String step : small.steps()) {
            Row row = new Row(small.of(step), large.of(step));
            printLine(
                    "`" + feature.name() + "`: " + step,
                    String.format(Locale.ROOT, "%,d / %,d %s", size, Row.GROWTH * size, feature.unit()),
                    routes.stream().map(row::cell).toList(),
                    String.join(", ", row.brokenFloors()));
            held &= row.brokenFloors().isEmpty();
        }
        return held;
    }

    private static void printLine(String feature, String sizes, List<String> cells, String floors) {
        System.out.println("| " + feature + " | " + sizes + " | " + String.join(" | ", cells) + " | " + floors + " |");
    }
}
