package dev.skep.stages.cut;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.plan.Assignment;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.planner.optimizer.logic.PartialAggregates;
import dev.skep.stages.exchange.Partitioning;
import dev.skep.stages.task.Input;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.layout.FileSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Walks a plan from the top. A node that each task can run on its own rows joins the fragment of its input. For any
/// other, that fragment runs at once as a stage, and the node starts a new one that is shaped by the measured sizes.
public final class Cutter {
    private final Cutting cutting;
    private final FileLanes fileLanes;
    private final JoinCutter joins;
    private final AggregateCutter aggregates;
    private final OrderCutter orders;
    private final WriteCutter writes;
    private final Map<Integer, Output> shared = new HashMap<>();

    private Cutter(Cutting cutting, FileLanes fileLanes, Environment environment) {
        this.cutting = cutting;
        this.fileLanes = fileLanes;
        joins = new JoinCutter(this, cutting);
        aggregates = new AggregateCutter(this, cutting, new PartialAggregates(cutting.symbols, environment));
        orders = new OrderCutter(this, cutting);
        writes = new WriteCutter(this, cutting, orders);
    }

    /// Runs all stages of `plan` but the last, which it returns.
    public static Fragment lastOf(
            Plan plan,
            Launcher launcher,
            Sizing sizing,
            Estimates estimates,
            Origins origins,
            FileSystem files,
            Environment environment) {
        Cutting cutting = new Cutting(launcher, sizing, estimates, origins);
        Cutter cutter = new Cutter(cutting, new FileLanes(files, sizing, fileBytes(plan)), environment);
        return cutting.ready(cutter.cut(plan, Demand.ALL_IN_ORDER));
    }

    /// The length of all files that `plan` scans.
    public static long fileBytes(Plan plan) {
        long[] bytes = {0};
        Plans.forEachNode(
                plan, node -> bytes[0] += node instanceof Plan.Scan scan ? ((FileSet) scan.source()).bytes() : 0);
        return bytes[0];
    }

    Fragment cut(Plan plan, Demand demand) {
        return switch (plan) {
            case Plan.Scan scan -> filtered(scan(scan, demand), demand);
            case Plan.Shared use -> filtered(shared(use), demand);
            case Plan.Values values ->
                new Fragment(
                        Piece.of(
                                cutting.origins.note(new Plan.Values(values.outputs(), values.rows()), plan, true),
                                List.of(Lane.EMPTY)),
                        plan);
            case Plan.Filter filter -> cutting.above(cut(filter.input(), demand), plan);
            case Plan.Barrier barrier -> cutting.above(cut(barrier.input(), demand), plan);
            case Plan.Generate generate ->
                cutting.above(cut(generate.input(), demand.on(generate.input().outputs())), plan);
            case Plan.Project project -> project(project, demand);
            case Plan.Expand expand ->
                cutting.above(cut(expand.input(), demand.on(List.of())), plan).unhashed();
            case Plan.Union union -> union(union, demand);
            case Plan.Window window -> window(window, demand);
            case Plan.Transform transform -> orders.transform(transform);
            case Plan.Sort sort -> orders.sort(sort, demand);
            case Plan.Limit limit -> orders.limit(limit);
            case Plan.Aggregate aggregate -> aggregates.cut(aggregate, demand);
            case Plan.Join join -> joins.cut(join, demand);
            case Plan.MarkJoin join -> joins.cut(join, demand);
            case Plan.Write write -> writes.cut(write);
        };
    }

    private Fragment scan(Plan.Scan scan, Demand demand) {
        Plan.Scan leaf = cutting.origins.note(
                new Plan.Scan(
                        new Input(cutting.symbols.nextId(), scan.source().describe()), scan.outputs(), scan.fields()),
                scan,
                true);
        List<Lane> lanes = fileLanes.of(
                Input.idOf(leaf), (FileSet) scan.source(), scan.fields().size(), demand.ordered());
        return new Fragment(Piece.of(leaf, lanes), scan);
    }

    private Fragment shared(Plan.Shared use) {
        Output output = shared.get(use.id());
        if (output == null) {
            output = cutting.run(cut(use.input(), Demand.ALL_IN_ORDER), Partitioning.InOrder.UNSAMPLED);
            shared.put(use.id(), output);
        }
        return cutting.spread(output, use.outputs(), use, cutting.sizing.leastTask())
                .map(piece -> piece.withPlan(cutting.origins.note(piece.plan(), use, true)));
    }

    /// Has a leaf drop the rows that joins further up will, where it has more of them than there are keys to read.
    private Fragment filtered(Fragment leaf, Demand demand) {
        List<KeyDemand> useful = Lists.filter(
                demand.keys(),
                keys -> cutting.estimates.rows(leaf.like())
                        > (double) keys.source().output().rows());
        return leaf.map(piece -> piece.withFilters(Map.of(Input.idOf((Plan.Scan) piece.plan()), useful)));
    }

    private Fragment project(Plan.Project project, Demand demand) {
        Demand below = demand.renamed(project.outputs(), Lists.map(project.assignments(), Assignment::value));
        return cutting.above(cut(project.input(), below), project)
                .map(piece -> piece.withHashed(piece.hashed() instanceof Hashed hashed ? hashed.after(project) : null));
    }

    private Fragment window(Plan.Window window, Demand demand) {
        Fragment input = cut(window.input(), demand.on(window.partitionBy()).ordered(true));
        return cutting.above(
                input.keepsTogether(window.partitionBy()) ? input : cutting.shuffle(input, window.partitionBy()),
                window);
    }

    /// The branches keep their own tasks, but neighbours that are tiny share one.
    private Fragment union(Plan.Union union, Demand demand) {
        List<List<Piece>> groups = new ArrayList<>();
        for (Plan branch : union.branches()) {
            for (Piece piece : cut(branch, demand.renamed(union.outputs(), branch.outputs()))
                    .pieces()) {
                if (groups.isEmpty()
                        || !isTiny(piece)
                        || !isTiny(groups.getLast().getLast())) {
                    groups.add(new ArrayList<>());
                }
                groups.getLast().add(piece);
            }
        }
        return new Fragment(Lists.map(groups, group -> together(group, union)), union);
    }

    /// A task has one number as a writer, so one that is not the first of its target stays apart.
    private static boolean isTiny(Piece piece) {
        return piece.suitsDriver() && piece.lanes().getFirst().writer() == 0;
    }

    private Piece together(List<Piece> group, Plan.Union union) {
        Plan plan = cutting.origins.note(new Plan.Union(Lists.map(group, Piece::plan), union.outputs()), union, true);
        if (group.size() == 1) {
            return group.getFirst().withPlan(plan).withHashed(null);
        }
        Map<Integer, Feed> feeds = new HashMap<>();
        Map<Integer, Output> whole = new HashMap<>();
        Map<Integer, List<KeyDemand>> filters = new HashMap<>();

        for (Piece piece : group) {
            feeds.putAll(piece.lanes().getFirst().feeds());
            whole.putAll(piece.whole());
            filters.putAll(piece.filters());
        }
        return new Piece(plan, List.of(new Lane(feeds, 0)), whole, filters, null);
    }
}
