package dev.skep.stages.launch;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.Layout;
import dev.skep.functions.context.SurrogateKeys;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.PlanCodec;
import dev.skep.plan.Plans;
import dev.skep.planner.optimizer.logic.PartialAggregates;
import dev.skep.stages.cluster.Slice;
import dev.skep.stages.cluster.Task;
import dev.skep.stages.cut.Feed;
import dev.skep.stages.cut.Fragment;
import dev.skep.stages.cut.KeyDemand;
import dev.skep.stages.cut.Lane;
import dev.skep.stages.cut.Output;
import dev.skep.stages.cut.Piece;
import dev.skep.stages.cut.Sizing;
import dev.skep.stages.exchange.ExchangeWriter;
import dev.skep.stages.exchange.Partitioning;
import dev.skep.stages.task.Code;
import dev.skep.stages.task.Input;
import dev.skep.stages.task.KeyFilter;
import dev.skep.stages.task.Part;
import dev.skep.stages.task.Work;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import dev.skep.tables.journal.Trash;
import dev.skep.tables.layout.FileSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/// Turns a fragment into the code of a stage and the work of its tasks.
final class StageCode {
    private static final long MOST_REPORTED_BYTES = 1 << 20;
    private static final long MOST_REPORTED_BYTES_OF_STAGE = 32 << 20;

    /// One task, before it is serialized.
    record Planned(Work work, List<Slice> slices, List<String> hosts, int affinity, long fileBytes) {
        Task serialize() {
            return new Task(PlanCodec.serialize(work, _ -> {}), slices, hosts, affinity);
        }
    }

    private final List<Plan> plans;
    private final Map<Integer, List<KeyFilter>> filters = new HashMap<>();
    private final Map<Integer, Part> commonParts = new HashMap<>();
    private final Map<Output, Plan.Scan> keyLeaves = new HashMap<>();
    private final List<Planned> tasks = new ArrayList<>();
    private Map<Location, List<Location>> moves = Map.of();

    StageCode(Fragment fragment) {
        plans = Lists.map(fragment.pieces(), Piece::plan);
        int count = fragment.lanes();
        for (int plan = 0; plan < plans.size(); plan++) {
            Piece piece = fragment.pieces().get(plan);
            Map<Integer, Output> whole = new HashMap<>(piece.whole());
            piece.filters()
                    .forEach((input, demands) ->
                            filters.put(input, Lists.map(demands, demand -> filter(demand, whole))));
            Map<Integer, Feed> fetchedByAll = new HashMap<>();
            whole.forEach((input, output) -> {
                if (output.isAtHand()) {
                    commonParts.computeIfAbsent(input, _ -> new Part.Blocks(output.blocks(List.of(output.all()))));
                } else {
                    fetchedByAll.put(input, new Feed.Rows(output, List.of(output.all())));
                }
            });
            for (Lane lane : piece.lanes()) {
                tasks.add(task(plan, lane, fetchedByAll, count));
            }
        }
    }

    private KeyFilter filter(KeyDemand demand, Map<Integer, Output> whole) {
        Output output = demand.source().output();
        Plan.Scan leaf = keyLeaves.computeIfAbsent(
                output, _ -> new Plan.Scan(new Input(-output.stage(), "keys"), output.layout(), List.of()));
        whole.put(Input.idOf(leaf), output);
        return new KeyFilter(demand.column(), leaf, demand.source().key());
    }

    private Planned task(int plan, Lane lane, Map<Integer, Feed> fetchedByAll, int count) {
        Map<Integer, Feed> feeds = new TreeMap<>(fetchedByAll);
        feeds.putAll(lane.feeds());
        Map<Integer, Part> parts = new HashMap<>();
        List<Slice> slices = new ArrayList<>();
        List<Feed.Files> scanned = new ArrayList<>();
        feeds.forEach((input, feed) -> parts.put(
                input,
                switch (feed) {
                    case Feed.Files files -> {
                        scanned.add(files);
                        yield new Part.Files(files.files());
                    }
                    case Feed.Rows(Output output, List<Output.Cells> cells)
                    when output.isAtHand() -> new Part.Blocks(output.blocks(cells));
                    case Feed.Rows(Output output, List<Output.Cells> cells) -> {
                        slices.addAll(Lists.map(cells, output::slice));
                        yield new Part.Fetched(slices.size() - cells.size(), slices.size(), output.checksum(cells));
                    }
                }));
        return new Planned(
                new Work(tasks.size(), count, plan, lane.writer(), parts),
                slices,
                scanned.isEmpty() ? List.of() : scanned.getFirst().hosts(),
                scanned.isEmpty() ? Task.NO_AFFINITY : scanned.getFirst().affinity(),
                scanned.stream().mapToLong(Feed.Files::bytes).sum());
    }

    Code code(
            Environment environment,
            Code.Site site,
            Partitioning partitioning,
            ExchangeWriter.Sizes sizes,
            long firstKey) {
        return new Code(environment, site, plans, filters, commonParts, moves, partitioning, sizes, firstKey);
    }

    /// Looks for the stage's files wherever commits have put them. False if none has moved since
    /// the last look.
    boolean followMoves(Trash trash) {
        Set<Location> places = new HashSet<>();
        long listedAt = Long.MAX_VALUE;
        for (Planned task : tasks) {
            for (Part part : task.work.parts().values()) {
                if (part instanceof Part.Files(FileSet files)) {
                    listedAt = Math.min(listedAt, files.listedAt());
                    for (FileSet.Folder folder : files.folders()) {
                        places.addAll(Lists.map(folder.files(), FileStatus::location));
                        places.addAll(Lists.map(
                                folder.acid() == null
                                        ? List.of()
                                        : folder.acid().deletes(),
                                FileStatus::location));
                    }
                }
            }
        }
        Map<Location, List<Location>> known = moves;
        moves = places.isEmpty() ? known : trash.moves(places, listedAt);
        return !moves.equals(known);
    }

    long fileBytes() {
        return tasks.stream().mapToLong(Planned::fileBytes).sum();
    }

    List<Plan> plans() {
        return plans;
    }

    List<Planned> tasks() {
        return tasks;
    }

    /// A task that writes no more sends its blocks to the driver with its report.
    static long reportedBytes(Sizing sizing, int tasks) {
        return Math.min(Math.min(MOST_REPORTED_BYTES, MOST_REPORTED_BYTES_OF_STAGE / tasks), 4 * sizing.driverBytes());
    }

    /// The count of `surrogate_key` passes from stage to stage only through reports.
    static boolean suitsDriver(Fragment fragment) {
        Piece piece = fragment.pieces().getFirst();
        return fragment.pieces().size() == 1
                && piece.suitsDriver()
                && Lists.all(fragment.broadcasts(), Output::isAtHand)
                && !Lists.any(
                        Code.nodes(piece.plan()),
                        node -> Lists.any(
                                Plans.expressions(node),
                                value -> Expressions.contains(
                                        value,
                                        part -> part instanceof Expression.Call call
                                                && call.function().name().equals(SurrogateKeys.NAME))));
    }

    /// Whether a task that runs again gives each partition the same rows, in whatever order its input comes.
    static boolean isRepeatable(Fragment fragment, Partitioning partitioning) {
        return !(partitioning instanceof Partitioning.InOrder)
                && Lists.all(fragment.pieces(), piece -> Lists.all(Code.nodes(piece.plan()), StageCode::isRepeatable));
    }

    private static boolean isRepeatable(Plan node) {
        boolean ofSameRows = switch (node) {
            case Plan.Limit _, Plan.Window _, Plan.Transform _, Plan.Write _ -> false;
            case Plan.Aggregate aggregate ->
                Lists.all(
                        aggregate.calls(),
                        call -> PartialAggregates.canSplit(call)
                                && call.output().type().layout() != Layout.DOUBLE);
            case Plan.Generate generate -> generate.function().deterministic();
            case Plan.Scan _,
                    Plan.Values _,
                    Plan.Filter _,
                    Plan.Project _,
                    Plan.Join _,
                    Plan.MarkJoin _,
                    Plan.Expand _,
                    Plan.Sort _,
                    Plan.Barrier _,
                    Plan.Union _,
                    Plan.Shared _ -> true;
        };
        return ofSameRows && Lists.all(Plans.expressions(node), Expressions::isDeterministic);
    }
}
