package dev.skep.bench.width;

import dev.skep.bench.TemporaryFolder;
import dev.skep.core.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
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

    private static final int MOST_RUNS = 5;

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

    private final List<String> faults = new ArrayList<>();
    private int trials;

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
        boolean held = true;
        try (TemporaryFolder work = TemporaryFolder.create();
                Readings readings = new Readings(work.path().resolve("readings"));
                Clients clients = new Clients(work.path(), hive)) {
            Trial.Setting setting = new Trial.Setting(clients, readings, new HashSet<>());
            for (Feature feature : features) {
                held &= measure(feature, routes, setting, work.path());
            }
        }
        faults.forEach(System.err::println);
        return held && faults.isEmpty() ? 0 : 1;
    }

    private static Feature named(String name) {
        return FEATURES.stream()
                .filter(feature -> feature.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no feature " + name + ". There are: " + String.join(", ", new Names())));
    }

    /// Prints the feature's rows, and returns whether they keep to the floors.
    private boolean measure(Feature feature, Set<Route> routes, Trial.Setting setting, Path work)
            throws InterruptedException {
        int size = (int) Math.max(1, Math.round(scale * feature.small()));
        Times small = new Times();
        Times large = new Times();
        for (Route route : routes) {
            if (feature.routes().contains(route)) {
                // The small input goes last too, on compiled code. A slow start would hide how the time grows.
                repeat(feature, route, size, 0, small, setting, work);
                repeat(feature, route, Row.GROWTH * size, seconds, large, setting, work);
                if (route != Route.HIVE && route != Route.HADOOP) {
                    repeat(feature, route, size, seconds / 3, small, setting, work);
                }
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

    private void repeat(
            Feature feature, Route route, int size, double budget, Times times, Trial.Setting setting, Path work)
            throws InterruptedException {
        double before = times.total();
        int runs = 0;
        do {
            try (TemporaryFolder folder =
                    new TemporaryFolder(Files.createDirectory(work.resolve("trial" + trials++)))) {
                feature.work().run(new Trial(setting, route, size, folder.path(), times));
            } catch (Trial.Abandoned _) {
                return;
            } catch (IOException e) {
                faults.add("%s failed through %s at size %d: %s"
                        .formatted(feature.name(), route.title, size, e.getMessage()));
                times.remove(route);
                return;
            }
        } while (++runs < MOST_RUNS && times.total() - before < budget);
    }

    private static void printLine(String feature, String sizes, List<String> cells, String floors) {
        System.out.println("| " + feature + " | " + sizes + " | " + String.join(" | ", cells) + " | " + floors + " |");
    }
}
