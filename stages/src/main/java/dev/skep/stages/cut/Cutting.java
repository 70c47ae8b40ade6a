package dev.skep.stages.cut;

import dev.skep.core.Lists;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.stages.exchange.Partitioning;
import dev.skep.stages.task.Input;
import java.util.List;

/// The steps from which each kind of node is cut: running a fragment, and reading what it wrote.
final class Cutting {
    /// Above the symbols of any statement.
    private static final int FIRST_SYMBOL = 1 << 30;

    final Sizing sizing;
    final Estimates estimates;
    final Origins origins;
    final SymbolAllocator symbols = new SymbolAllocator(FIRST_SYMBOL);
    private final Launcher launcher;

    Cutting(Launcher launcher, Sizing sizing, Estimates estimates, Origins origins) {
        this.launcher = launcher;
        this.sizing = sizing;
        this.estimates = estimates;
        this.origins = origins;
    }

    /// `node`, run by each task on its rows of `input`.
    Fragment above(Fragment input, Plan node) {
        return step(input, node, node, true);
    }

    /// As [#above], for a `step` that does all or some of the work of `node`.
    Fragment step(Fragment input, Plan step, Plan node, boolean whole) {
        return new Fragment(
                Lists.map(
                        input.pieces(),
                        piece -> piece.withPlan(
                                origins.note(Plans.withInputs(step, List.of(piece.plan())), node, whole))),
                node);
    }

    Fragment empty(Plan node) {
        return new Fragment(
                Piece.of(origins.note(new Plan.Values(node.outputs(), List.of()), node, true), List.of(Lane.EMPTY)),
                node);
    }

    Output run(Fragment fragment, Partitioning partitioning) {
        return launcher.run(ready(fragment), partitioning);
    }

    /// Runs the stages that the filters of `fragment` need.
    Fragment ready(Fragment fragment) {
        return fragment.map(
                piece -> piece.withoutFilters(demand -> !demand.source().prepare()));
    }

    /// The rows of `input` in one task, in order.
    Fragment gather(Fragment input) {
        return input.isSingle() ? input : whole(run(input, Partitioning.InOrder.UNSAMPLED), input.like());
    }

    Fragment whole(Output output, Plan like) {
        Plan.Scan leaf = leaf(output, output.layout(), "gathered");
        return new Fragment(Piece.of(leaf, List.of(Lane.EMPTY)).withWhole(leaf, output), like);
    }

    /// The rows of `output`, in order, in as many tasks as they are worth.
    Fragment spread(Output output, List<Symbol> columns, Plan like, long leastBytes) {
        Plan.Scan leaf = leaf(output, columns, "in parts");
        return new Fragment(
                Piece.of(
                        leaf,
                        OutputLanes.inOrder(
                                Input.idOf(leaf), output, sizing.tasks((double) output.size(), leastBytes))),
                like);
    }

    /// The rows of `input`, with those that agree in `keys` in one task.
    Fragment shuffle(Fragment input, List<? extends Expression> keys) {
        if (keys.isEmpty()) {
            return gather(input);
        }
        Output output = run(
                input, new Partitioning.ByHash(List.copyOf(keys), sizing.partitions(estimates.bytes(input.like()))));
        return byPartitions(output, input.like(), sizing.leastTask(), false);
    }

    /// Neighbouring partitions of `output` in each task.
    ///
    /// @param splittable whether a large partition may go to several
    Fragment byPartitions(Output output, Plan like, long leastBytes, boolean splittable) {
        Plan.Scan leaf = leaf(output, output.layout(), "shuffled");
        OutputLanes lanes = OutputLanes.byPartitions(
                List.of(new OutputLanes.Side(Input.idOf(leaf), output, splittable)), sizing, leastBytes);
        Hashed hashed = output.partitioning() instanceof Partitioning.ByHash hash ? lanes.hashed(hash.keys()) : null;
        return new Fragment(Piece.of(leaf, lanes.lanes()).withHashed(hashed), like);
    }

    Plan.Scan leaf(Output output, List<Symbol> columns, String how) {
        return leaf(symbols.nextId(), output, columns, how);
    }

    static Plan.Scan leaf(int input, Output output, List<Symbol> columns, String how) {
        return new Plan.Scan(new Input(input, "stage " + output.stage() + " (" + how + ")"), columns, List.of());
    }
}
