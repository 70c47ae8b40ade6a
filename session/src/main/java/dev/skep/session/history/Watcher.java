package dev.skep.session.history;

import dev.skep.core.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// The thread that shows this process's running statements to the others, and cancels those that they ask it to.
/// Short statements are not shown, because writing that file would slow each of them.
final class Watcher implements Runnable {
    static final String RUNNING = "running";

    private static final long LOOK_MILLIS = 100;
    private static final int LOOKS_PER_REPORT = 5;
    private static final long SHORTEST_SHOWN_MILLIS = 400;
    /// Describing a plan goes as deep as planning it.
    private static final long STACK_BYTES = 512L << 20;

    private final Processes processes;
    private final Map<String, Recording> running = new ConcurrentHashMap<>();
    private final Thread thread = new Thread(null, this, "skep-history", STACK_BYTES);
    private final AtomicBoolean started = new AtomicBoolean();
    private volatile boolean stopped;

    Watcher(Processes processes) {
        this.processes = processes;
    }

    /// The file that asks a statement's process to cancel it.
    static Path killRequest(Processes processes, String id) {
        return processes.of(StatementIds.processOf(id), id + ".kill");
    }

    void watch(Recording statement) {
        running.put(statement.id(), statement);
        if (started.compareAndSet(false, true)) {
            thread.setDaemon(true);
            thread.start();
        }
    }

    void forget(Recording statement) {
        running.remove(statement.id());
    }

    @Nullable
    Recording find(String id) {
        return running.get(id);
    }

    List<Recording> all() {
        return List.copyOf(running.values());
    }

    void stop() {
        stopped = true;
        LockSupport.unpark(thread);
    }

    @Override
    public void run() {
        List<Recording> reported = List.of();
        for (long look = 1; !stopped; look++) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(LOOK_MILLIS));
            List<Recording> now = stopped ? reported : all();
            for (Recording statement : now) {
                if (killRequest(processes, statement.id()).toFile().delete()) {
                    statement.context().cancel();
                }
            }
            try {
                if (look == 1) {
                    processes.removeDead();
                }
                List<Recording> shown = Lists.filter(now, statement -> statement.millis() >= SHORTEST_SHOWN_MILLIS);
                if (!shown.equals(reported) || (!shown.isEmpty() && look % LOOKS_PER_REPORT == 0)) {
                    processes.publish(
                            RUNNING,
                            String.join("\n", Lists.map(shown, statement -> RecordJson.write(statement.soFar(true)))));
                    reported = shown;
                }
            } catch (IOException _) {
                // The next look tries again, and the statements' own records report a full disk.
            }
        }
    }
}
