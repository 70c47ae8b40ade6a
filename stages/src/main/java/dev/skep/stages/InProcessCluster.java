package dev.skep.stages;

import dev.skep.core.error.SkepException;
import dev.skep.stages.cluster.Cluster;
import dev.skep.stages.cluster.Monitor;
import dev.skep.stages.cluster.Shuffle;
import dev.skep.stages.cluster.Slice;
import dev.skep.stages.cluster.Stage;
import dev.skep.stages.cluster.Task;
import dev.skep.stages.cluster.TaskIo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/// A cluster for tests, which runs one task after another on the calling thread and keeps their blocks in memory.
///
/// With faults it does all that a real one may: attempts die half-way, succeed twice, and lose their blocks.
public final class InProcessCluster implements Cluster {
    /// One attempt in this many dies, and one task in this many runs twice.
    private static final int FAULT_ODDS = 4;

    private static final int LOSS_ODDS = 16;

    private final TaskRunner runner;
    private final int slots;
    private final @Nullable Random faults;

    @SuppressWarnings("ArrayRecordComponent")
    private record Kept(int partition, byte[] block) {}

    private static final class Died extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /// @param faults null for none
    public InProcessCluster(TaskRunner runner, int slots, @Nullable Random faults) {
        this.runner = runner;
        this.slots = slots;
        this.faults = faults;
    }

    @Override
    public int slots() {
        return slots;
    }

    @Override
    public Shuffle run(Stage stage, Monitor monitor) {
        Finished finished = new Finished(stage, monitor);
        for (int task = 0; task < stage.tasks().size(); task++) {
            finished.reports.add(finished.run(task));
            if (happens(FAULT_ODDS)) {
                byte[] twin = finished.run(task);
                // Rarely, the blocks that are kept are not those of the attempt whose report is.
                if (!happens(FAULT_ODDS)) {
                    finished.reports.set(task, twin);
                }
            }
            monitor.progress(task + 1);
        }
        return finished;
    }

    @Override
    public List<byte[]> fetch(Slice slice, Monitor monitor) {
        Finished finished = (Finished) slice.shuffle();
        if (slice.fromTask() < slice.toTask() && happens(LOSS_ODDS)) {
            byte[] _ = finished.run(slice.fromTask());
        }
        List<byte[]> blocks = new ArrayList<>();
        for (int task = slice.fromTask(); task < slice.toTask(); task++) {
            for (Kept kept : finished.blocks.getOrDefault(task, List.of())) {
                if (kept.partition >= slice.fromPartition() && kept.partition < slice.toPartition()) {
                    blocks.add(kept.block);
                }
            }
        }
        return blocks.reversed();
    }

    private boolean happens(int odds) {
        return faults != null && faults.nextInt(odds) == 0;
    }

    private final class Finished implements Shuffle {
        private final Stage stage;
        private final Monitor monitor;
        private final List<byte[]> reports = new ArrayList<>();
        private final Map<Integer, List<Kept>> blocks = new HashMap<>();

        Finished(Stage stage, Monitor monitor) {
            this.stage = stage;
            this.monitor = monitor;
        }

        byte[] run(int number) {
            Task task = stage.tasks().get(number);
            while (true) {
                monitor.checkCancelled();
                Io io = new Io(task, monitor, happens(FAULT_ODDS));
                try {
                    byte[] report = runner.run(stage.code(), task.work(), io);
                    io.mayDie();
                    blocks.put(number, io.written);
                    return report;
                } catch (Died _) {
                    // The next attempt may fare better.
                }
            }
        }

        @Override
        public List<byte[]> reports() {
            return reports;
        }

        @Override
        public void close() {
            blocks.clear();
        }
    }

    private final class Io implements TaskIo {
        private final Task task;
        private final Monitor monitor;
        private final boolean doomed;
        private final List<Kept> written = new ArrayList<>();

        Io(Task task, Monitor monitor, boolean doomed) {
            this.task = task;
            this.monitor = monitor;
            this.doomed = doomed;
        }

        void mayDie() {
            if (doomed && happens(2)) {
                throw new Died();
            }
        }

        @Override
        public Iterator<byte[]> read(int input) {
            mayDie();
            return fetch(task.inputs().get(input), monitor).iterator();
        }

        @Override
        public void write(int partition, byte[] block) {
            written.add(new Kept(partition, block));
            mayDie();
        }

        @Override
        public Path localCopy(String driverPath) {
            return Path.of(driverPath);
        }

        @Override
        public boolean isKilled() {
            try {
                monitor.checkCancelled();
                return false;
            } catch (SkepException _) {
                return true;
            }
        }
    }
}
