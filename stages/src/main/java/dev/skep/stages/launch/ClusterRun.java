package dev.skep.stages.launch;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.core.vector.Batch;
import dev.skep.engine.Profile;
import dev.skep.engine.StageWork;
import dev.skep.plan.Plan;
import dev.skep.plan.PlanCodec;
import dev.skep.stages.cluster.Cluster;
import dev.skep.stages.cluster.Monitor;
import dev.skep.stages.cluster.Shuffle;
import dev.skep.stages.cluster.Stage;
import dev.skep.stages.cluster.Task;
import dev.skep.stages.cut.Fragment;
import dev.skep.stages.cut.Launcher;
import dev.skep.stages.cut.Origins;
import dev.skep.stages.cut.Output;
import dev.skep.stages.cut.Sizing;
import dev.skep.stages.exchange.ExchangeWriter;
import dev.skep.stages.exchange.Partitioning;
import dev.skep.stages.task.Attempt;
import dev.skep.stages.task.Code;
import dev.skep.stages.task.Localizer;
import dev.skep.stages.task.Report;
import dev.skep.tables.Warehouse;
import dev.skep.tables.scan.UnparsedNote;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// One run of one plan's stages. Those with little input run on the driver, in less time than starting them would take.
public final class ClusterRun implements Launcher, AutoCloseable {
    /// Past this many requests for a small output, it is fetched once and sent with the code.
    private static final long MOST_BROADCAST_FETCHES = 4096;

    private static final int MOST_RUNS = 4;

    private static final long MOST_FETCHED_BROADCAST_BYTES = 32 << 20;

    /// How the keys begin that no task needs, and that may hold the driver's secrets.
    private static final List<String> DRIVERS_SETTINGS =
            List.of("javax.jdo.", "spark.", "skep.server.", "skep.metastore.", "hive.server2.", "hive.zookeeper.");

    private final Cluster cluster;
    private final Warehouse warehouse;
    private final Code.Site site;
    private final Sizing sizing;
    private final Origins origins;
    private final StatementContext context;
    private final Profile profile;
    private final Environment environment;
    private final List<Shuffle> shuffles = new ArrayList<>();
    private int stages;
    private long nextKey;

    /// Ends a stage on the driver that makes more rows than that should hold.
    private static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    public ClusterRun(
            Cluster cluster,
            Warehouse warehouse,
            Code.Site site,
            Sizing sizing,
            Origins origins,
            StatementContext context,
            Profile profile) {
        this.cluster = cluster;
        this.warehouse = warehouse;
        this.site = site;
        this.sizing = sizing;
        this.origins = origins;
        this.context = context;
        this.profile = profile;
        this.environment = forTasks(context.environment());
    }

    private static Environment forTasks(Environment all) {
        Map<String, String> settings = new HashMap<>(all.settings().values());
        settings.keySet().removeIf(key -> Lists.any(DRIVERS_SETTINGS, key::startsWith));
        return all.with(new Settings(settings));
    }

    @Override
    public Output run(Fragment fragment, Partitioning partitioning) {
        stages++;
        if (StageCode.suitsDriver(fragment)) {
            try {
                return onDriver(fragment, partitioning, null);
            } catch (TooLarge _) {
                // Its rows can wait on the cluster.
            }
        }
        return onCluster(fragment, partitioning, false);
    }

    /// Runs the last stage. A plan that was meant for the cluster has at least one there.
    public void finish(Fragment last, Consumer<Batch> results) {
        stages++;
        if (!shuffles.isEmpty() && StageCode.suitsDriver(last)) {
            onDriver(last, Partitioning.InOrder.UNSAMPLED, results);
        } else {
            new Results(cluster, new Progress(0, 1), onCluster(last, Partitioning.InOrder.UNSAMPLED, true), results)
                    .deliver();
        }
    }

    /// @param results takes the rows, in place of the output
    private Output onDriver(Fragment fragment, Partitioning partitioning, @Nullable Consumer<Batch> results) {
        long start = System.nanoTime();
        StageCode stage = new StageCode(fragment);
        Code code = code(stage, partitioning, Long.MAX_VALUE);
        Attempt attempt = new Attempt(
                code, stage.tasks().getFirst().work(), warehouse, _ -> Collections.emptyIterator(), context);
        long[] room = {4 * sizing.driverBytes()};
        ExchangeWriter writer = attempt.newWriter((_, block) -> {
            room[0] -= block.length;
            if (room[0] < 0) {
                throw new TooLarge();
            }
        });
        attempt.run(Path.of(site.home(), "spill"), results != null ? results : writer::write);
        Report report = attempt.report(writer.finish(), System.nanoTime() - start, List.of(), 0);
        context.finishWork(stage.fileBytes());
        profile.add(Headings.of(
                stages, fragment, results != null ? null : partitioning, true, accept(stage, List.of(report), start)));
        return new Output(stages, fragment.outputs(), partitioning, List.of(report.written()), null, true);
    }

    private Output onCluster(Fragment fragment, Partitioning partitioning, boolean last) {
        long start = System.nanoTime();
        fragment.broadcasts().forEach(output -> fetchIfPopular(output, fragment.lanes()));
        StageCode stage = new StageCode(fragment);
        Progress progress = new Progress(stage.fileBytes(), fragment.lanes());
        Shuffle shuffle = submit(stage, partitioning, progress);
        shuffles.add(shuffle);
        progress.progress(fragment.lanes());
        List<Report> reports = Lists.map(
                shuffle.reports(), report -> PlanCodec.deserialize(report, Report.class, UnaryOperator.identity()));
        profile.add(Headings.of(stages, fragment, last ? null : partitioning, false, accept(stage, reports, start)));
        return new Output(
                stages,
                fragment.outputs(),
                partitioning,
                Lists.map(reports, Report::written),
                shuffle,
                StageCode.isRepeatable(fragment, partitioning));
    }

    /// A task cannot follow a file that a commit has replaced, so the stage runs again and is told where it went.
    private Shuffle submit(StageCode stage, Partitioning partitioning, Progress progress) {
        List<Task> tasks = Lists.map(stage.tasks(), StageCode.Planned::serialize);
        for (int run = 1; ; run++) {
            Set<Path> files = new LinkedHashSet<>();
            byte[] code = PlanCodec.serialize(
                    code(stage, partitioning, StageCode.reportedBytes(sizing, tasks.size())),
                    part -> files.addAll(Lists.filter(Localizer.filesOf(part), Files::exists)));
            try {
                return cluster.run(
                        new Stage("Stage " + stages, code, tasks, partitioning.count(), List.copyOf(files)), progress);
            } catch (SkepException e) {
                if (e.code() != ErrorCode.FILE_SYSTEM
                        || run == MOST_RUNS
                        || !stage.followMoves(warehouse.log().trash())) {
                    throw e;
                }
            }
        }
    }

    private void fetchIfPopular(Output output, int readers) {
        if (!output.isAtHand()
                && (long) readers * output.tasks().size() > MOST_BROADCAST_FETCHES
                && output.blockBytes() <= MOST_FETCHED_BROADCAST_BYTES) {
            output.keep(cluster.fetch(output.slice(output.all()), new Progress(0, 1)));
        }
    }

    private Code code(StageCode stage, Partitioning partitioning, long reportedBytes) {
        return stage.code(
                environment,
                site,
                partitioning,
                new ExchangeWriter.Sizes(reportedBytes, sizing.driverBytes()),
                nextKey);
    }

    /// Passes on what the tasks did and said.
    private StageWork.Figures accept(StageCode stage, List<Report> reports, long start) {
        List<List<Plan>> nodes = Lists.map(stage.plans(), Code::nodes);
        Map<Integer, UnparsedNote> unparsed = new TreeMap<>();
        Set<String> messages = new LinkedHashSet<>();
        for (int task = 0; task < reports.size(); task++) {
            Report report = reports.get(task);
            List<Plan> own = nodes.get(stage.tasks().get(task).work().plan());
            for (int node = 0; node < own.size(); node++) {
                if (report.rows()[node] >= 0) {
                    origins.count(own.get(node), report.rows()[node], report.nanos()[node], profile);
                }
            }
            report.unparsed().forEach((input, note) -> unparsed.merge(input, note, UnparsedNote::plus));
            messages.addAll(report.messages());
            nextKey = Math.max(nextKey, report.nextKey());
        }
        messages.forEach(context::tell);
        unparsed.values().forEach(note -> note.tell(context));
        return new StageWork.Figures(
                stage.fileBytes(),
                reports.stream().mapToLong(Report::readBytes).sum(),
                reports.stream().mapToLong(report -> report.written().rows()).sum(),
                reports.stream()
                        .mapToLong(report -> report.written().blockBytes())
                        .sum(),
                reports.stream().mapToLong(Report::cpuNanos).sum(),
                System.nanoTime() - start);
    }

    @Override
    public void close() {
        shuffles.forEach(Shuffle::close);
    }

    /// Counts a stage's share of the statement's files as its tasks finish.
    private final class Progress implements Monitor {
        private final long bytes;
        private final int tasks;
        private long counted;

        Progress(long bytes, int tasks) {
            this.bytes = bytes;
            this.tasks = tasks;
        }

        @Override
        public void checkCancelled() {
            context.checkCancelled();
        }

        @Override
        public synchronized void progress(int finishedTasks) {
            long done = (long) ((double) bytes * Math.min(tasks, finishedTasks) / tasks);
            context.finishWork(Math.max(0, done - counted));
            counted = Math.max(counted, done);
        }
    }
}
