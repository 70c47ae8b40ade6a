package dev.skep.engine.join;

import dev.skep.core.Lists;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.pipeline.Worker;
import dev.skep.engine.spill.HeldRows;
import dev.skep.engine.spill.Partitions;
import dev.skep.engine.spill.StoredPage;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Builds a table of the right input, streams the left past it, and then delivers the right rows that are still due.
///
/// If the right input does not fit in memory, both inputs are split by the hash of their keys and joined part by part.
/// A right input or part that no split would shrink is joined in [Blocks].
public final class JoinOperator implements Operator {
    private static final int ROWS_PER_MORSEL = 4 * Batch.MAX_ROWS;

    private final JoinKind kind;
    private final Operator left;
    private final Operator right;
    private final List<Symbol> leftLayout;
    private final List<Symbol> rightLayout;
    private final JoinCondition condition;
    private final boolean canSpill;
    private final Execution execution;

    public JoinOperator(Plan.Join join, Operator left, Operator right, Execution execution) {
        this.left = left;
        this.right = right;
        this.execution = execution;
        kind = join.kind();
        leftLayout = join.left().outputs();
        rightLayout = join.right().outputs();
        condition = JoinCondition.of(Expressions.conjuncts(join.condition()), leftLayout, rightLayout);
        canSpill = !isOrdered(join.left());
    }

    /// Whether the rows come in an order that a sort gave them, which spilling would lose.
    public static boolean isOrdered(Plan plan) {
        return switch (plan) {
            case Plan.Sort _ -> true;
            case Plan.Filter _, Plan.Project _, Plan.Limit _, Plan.Barrier _, Plan.Join _, Plan.MarkJoin _ ->
                isOrdered(plan.inputs().getFirst());
            default -> false;
        };
    }

    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        return join(0, left, right, receiver, filters);
    }

    private boolean joinInParts(Operator probeInput, HeldRows held, int level, Receiver receiver) {
        try (Partitions builds = Partitions.split(
                        new StoredPage.Input(held.pages(), execution),
                        rightLayout,
                        condition.rightKeys(),
                        level,
                        execution);
                Partitions probes = Partitions.split(probeInput, leftLayout, condition.leftKeys(), level, execution)) {
            held.close();
            return IntStream.range(0, Partitions.COUNT)
                    .allMatch(part -> join(
                            builds.nextLevel(part),
                            probes.takeAsInput(part),
                            builds.takeAsInput(part),
                            receiver,
                            List.of()));
        }
    }

    private boolean join(
            int level, Operator probeInput, Operator buildInput, Receiver receiver, List<RuntimeFilter> filters) {

        try (HeldRows held =
                HeldRows.collect(buildInput, rightLayout, buildFilters(filters), "a join", canSpill, execution)) {
            if (held.isSpilled()) {
                return level < Partitions.MOST_SPLITS && !condition.leftKeys().isEmpty()
                        ? joinInParts(probeInput, held, level, receiver)
                        : joinInBlocks(probeInput, held, receiver);
            }
            BuildSide build = new BuildSide(
                    held, rightLayout, kind.keepsUnmatchedLeft() && kind.returnsRightColumns(), execution);
            if (build.size() == 0 && !kind.keepsUnmatchedLeft()) {
                return true;
            }
            return probe(
                    build, receiver, (table, probes) -> probeInput.run(probes::apply, probeFilters(filters, table)));
        }
    }

    private boolean joinInBlocks(Operator probeInput, HeldRows held, Receiver receiver) {
        try (Blocks blocks = new Blocks(held, rightLayout, probeInput, leftLayout, execution)) {
            boolean more = blocks.forEach(build -> probe(
                    build, receiver, (_, probes) -> blocks.readLeft(worker -> probes.apply(worker)::pushToBlock)));
            if (!more || !(kind.keepsUnmatchedLeft() || kind == JoinKind.SEMI)) {
                return more;
            }
            Vector[] nullRow = BuildSide.nullRow(kind.returnsRightColumns() ? rightLayout : List.of());
            return blocks.readLeft(worker -> {
                Sink next = receiver.open(worker);
                return (batch, matched) -> {
                    Scratch scratch = batch.scratch();
                    int[] rows = IntStream.range(0, batch.size())
                            .filter(row -> (matched[row] != 0) == (kind == JoinKind.SEMI))
                            .toArray();
                    Batch nulls = Batch.gather(nullRow, Slots.repeat(0, batch.size(), scratch), batch.size(), scratch);
                    return next.pushSelected(batch.beside(nulls), rows, rows.length);
                };
            });
        }
    }

    /// @param probing sends the left rows to the probes that it is given
    private boolean probe(
            BuildSide build, Receiver receiver, BiPredicate<ChainTable, Function<Worker, JoinProbe>> probing) {
        ChainTable table = execution.compute(scratch -> ChainTable.of(build, condition, leftLayout, scratch));
        boolean[] matched =
                kind.keepsUnmatchedRight() || kind == JoinKind.RIGHT_SEMI ? new boolean[build.size()] : null;
        Function<Worker, JoinProbe> probes = worker -> {
            Matcher matcher = new Matcher(build, table, condition, leftLayout, execution.environment());
            return new JoinProbe(
                    kind, build, matcher, matched, execution.context()::checkCancelled, receiver.open(worker));
        };
        return probing.test(table, probes) && (matched == null || emitBuildRows(build, table, matched, receiver));
    }

    /// A filter on a left key holds for the right key too, unless right rows can be returned without a match.
    private List<RuntimeFilter> buildFilters(List<RuntimeFilter> filters) {
        List<RuntimeFilter> own = RuntimeFilter.on(rightLayout, filters);
        return kind.keepsUnmatchedRight()
                ? own
                : Lists.concat(own, RuntimeFilter.renamed(filters, condition.leftKeys(), condition.rightKeys()));
    }

    private List<RuntimeFilter> probeFilters(List<RuntimeFilter> filters, ChainTable table) {
        List<RuntimeFilter> all = new ArrayList<>(RuntimeFilter.on(leftLayout, filters));
        for (int k = 0; k < condition.leftKeys().size() && !kind.keepsUnmatchedLeft(); k++) {
            KeySet keys = table instanceof JoinTable keyed ? keyed.keySet(k) : null;
            if (keys != null && condition.leftKeys().get(k) instanceof Symbol symbol) {
                all.add(new RuntimeFilter(symbol, keys));
            }
        }
        return all;
    }

    private boolean emitBuildRows(BuildSide build, ChainTable table, boolean[] matched, Receiver receiver) {
        int[] next = table.next();
        if (next != null && !kind.returnsLeftColumns() && condition.residual().isEmpty() && !table.collides()) {
            // Probes flagged only the first row of each chain.
            for (int row = 0; row < matched.length; row++) {
                if (matched[row] && next[row] >= 0) {
                    matched[next[row]] = true;
                }
            }
        }
        Vector[] nullRow = BuildSide.nullRow(kind.returnsLeftColumns() ? leftLayout : List.of());
        Source source = (morsel, sink, scratch) -> {
            int start = morsel * ROWS_PER_MORSEL;
            return Batches.forEach(Math.min(ROWS_PER_MORSEL, build.size() - start), scratch, (from, size) -> {
                int[] rows = scratch.ints(size);
                int count = Matcher.select(matched, start + from, size, kind == JoinKind.RIGHT_SEMI, rows);
                Batch nulls = Batch.gather(nullRow, Slots.repeat(0, count, scratch), count, scratch);
                return count == 0 || sink.push(nulls.beside(build.gather(rows, count, scratch)));
            });
        };
        return execution.run(Math.ceilDiv(build.size(), ROWS_PER_MORSEL), build.size(), source, receiver);
    }
}
