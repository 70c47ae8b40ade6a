package dev.skep.session.cluster;

import dev.skep.core.StatementContext;
import dev.skep.core.memory.MemoryBudget;
import dev.skep.core.settings.Settings;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Hashing;
import dev.skep.engine.Executor;
import dev.skep.engine.Profile;
import dev.skep.engine.StageWork;
import dev.skep.plan.Plan;
import dev.skep.session.settings.SiteFile;
import dev.skep.stages.InProcessCluster;
import dev.skep.stages.StageSettings;
import dev.skep.stages.StagedExecutor;
import dev.skep.stages.TaskRunner;
import dev.skep.tables.Warehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Runs the plans of sessions that set `skep.debug.stages` on a cluster within this process. Thread-safe.
public final class InProcessStages implements AutoCloseable {
    private static final int MOST_SLOTS = 1 << 12;

    private final Path home;
    private final MemoryBudget memory;
    private final AtomicLong plans = new AtomicLong();
    private @Nullable TaskRunner runner;

    public InProcessStages(Path home, MemoryBudget memory) {
        this.memory = memory;
        this.home = home;
    }

    /// @param usual runs the plans of other sessions
    public Executor before(Executor usual, Warehouse warehouse) {
        return new Choice(usual, warehouse);
    }

    private synchronized TaskRunner runner() {
        if (runner == null) {
            runner = new TaskRunner(memory, home.resolve("spill"));
        }
        return runner;
    }

    @Override
    public synchronized void close() {
        if (runner != null) {
            runner.close();
        }
    }

    private final class Choice implements Executor {
        private final Executor usual;
        private final Warehouse warehouse;

        Choice(Executor usual, Warehouse warehouse) {
            this.usual = usual;
            this.warehouse = warehouse;
        }

        @Override
        public void execute(Plan plan, StatementContext context, Profile profile, Consumer<Batch> results) {
            chosen(context.settings()).execute(plan, context, profile, results);
        }

        @Override
        public List<StageWork> foresee(Plan plan, StatementContext context) {
            return chosen(context.settings()).foresee(plan, context);
        }

        private Executor chosen(Settings settings) {
            int slots = Math.clamp(settings.get(StageSettings.IN_PROCESS), 0, MOST_SLOTS);
            if (slots == 0) {
                return usual;
            }
            long seed = settings.get(StageSettings.FAULTS);
            Random faults =
                    seed == 0 ? null : new Random(Hashing.combine(seed, Hashing.ofLong(plans.incrementAndGet())));
            return new StagedExecutor(
                    new InProcessCluster(runner(), slots, faults), warehouse, home, SiteFile.hadoopFiles(home));
        }
    }
}
