package dev.skep.bench.width;

import dev.skep.bench.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/// Runs one [Trial] after another, and holds what they share.
final class Trials {
    private static final int MOST_RUNS = 5;

    final Clients clients;
    final Readings readings;
    private final Path work;
    private final Set<String> done = new HashSet<>();
    private int count;
    private boolean failed;

    Trials(Clients clients, Readings readings, Path work) {
        this.clients = clients;
        this.readings = readings;
        this.work = work;
    }

    /// Runs a feature once, and again for as long as its steps have taken less than `seconds` in all.
    void run(Feature feature, Route route, Times times, double seconds) throws IOException, InterruptedException {
        double before = times.total();
        int runs = 0;
        do {
            try (TemporaryFolder folder = new TemporaryFolder(Files.createDirectory(work.resolve("trial" + count++)))) {
                feature.work().run(new Trial(this, route, folder.path(), times));
            } catch (Trial.Abandoned _) {
                return;
            } catch (IOException e) {
                System.err.printf(
                        "%s failed through %s at size %d: %s%n",
                        feature.name(), route.title, times.size(), e.getMessage());
                times.remove(route);
                clients.discard(route);
                failed = true;
                return;
            }
        } while (++runs < MOST_RUNS && times.total() - before < seconds);
    }

    /// Whether this is the first time that anyone asks about a task.
    boolean isFirst(String task) {
        return done.add(task);
    }

    boolean anyFailed() {
        return failed;
    }
}
