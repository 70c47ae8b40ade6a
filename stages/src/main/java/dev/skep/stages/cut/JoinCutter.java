package dev.skep.stages.cut;

import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Types;
import dev.skep.engine.join.JoinOperator;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.JoinKey;
import dev.skep.stages.exchange.Partitioning;
import dev.skep.stages.task.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/// Runs a join's right side first. Its measured size decides between sending it to every task of the left and
/// shuffling both, and its keys filter the stages of the left.
record JoinCutter(Cutter cutter, Cutting cutting) {
    /// A filter between stages is worth its keys if it is expected to let through a smaller share.
    private static final double MOST_PASSING_SHARE = 0.75;

    /// How many times the bytes of a shuffle all copies of a broadcast may have, as they need no further stage.
    private static final int BROADCAST_BONUS = 2;

    /// A join or mark join.
    ///
    /// @param kind for a mark join, `ANTI`: every left row counts, and no right row comes out
    /// @param nullAware whether the key is that of an `IN`, for which a right NULL bears on every left row
    private record Shape(Plan node, JoinKind kind, List<JoinKey> keys, boolean nullAware) {
        Plan left() {
            return node.inputs().getFirst();
        }

        Plan right() {
            return node.inputs().getLast();
        }

        List<Expression> leftKeys() {
            return Lists.map(keys, JoinKey::left);
        }

        List<Expression> rightKeys() {
            return Lists.map(keys, JoinKey::right);
        }

        /// Whether the left rows may be divided among tasks that have the same right rows.
        boolean mayCopyRight() {
            return !kind.keepsUnmatchedRight() && kind != JoinKind.RIGHT_SEMI;
        }

        boolean mayCopyLeft() {
            return !kind.keepsUnmatchedLeft() && kind != JoinKind.SEMI;
        }
    }

    Fragment cut(Plan.Join join, Demand demand) {
        Shape shape = new Shape(join, join.kind(), keys(join.condition(), join.right()), false);
        Demand onRight = demand.on(join.right().outputs()).ordered(false);
        if (!join.kind().keepsUnmatchedRight()) {
            onRight = onRight.plus(
                    demand.renamed(shape.leftKeys(), shape.rightKeys()).keys());
        }
        return cut(shape, demand.on(join.left().outputs()), onRight);
    }

    Fragment cut(Plan.MarkJoin join, Demand demand) {
        List<JoinKey> tested = keys(join.test(), join.right());
        boolean nullAware = Expressions.conjuncts(join.condition()).isEmpty()
                && Expressions.conjuncts(join.test()).size() == 1
                && tested.size() == 1
                && !Types.isNested(tested.getFirst().left().type());
        Shape shape =
                new Shape(join, JoinKind.ANTI, nullAware ? tested : keys(join.condition(), join.right()), nullAware);
        return cut(shape, demand.on(join.left().outputs()), new Demand(List.of(), false));
    }

    private static List<JoinKey> keys(Expression condition, Plan right) {
        return JoinKey.of(Lists.filter(Expressions.conjuncts(condition), Expressions::isDeterministic), right);
    }

    private Fragment cut(Shape join, Demand onLeft, Demand onRight) {
        Output right = cutting.run(cutter.cut(join.right(), onRight), rightPartitioning(join));
        if (right.rows() == 0 && !join.kind.keepsUnmatchedLeft()) {
            return cutting.empty(join.node);
        }
        List<KeyDemand> own = demands(join, right);
        Fragment left = cutter.cut(join.left(), onLeft.plus(own));
        // In the join's own stage, the operator passes its keys down by itself.
        Fragment inPlace = left.map(piece ->
                piece.withoutFilters(demand -> Lists.any(own, mine -> mine.source() == demand.source())));
        if (JoinOperator.isOrdered(join.left()) || (join.keys.isEmpty() && join.kind == JoinKind.FULL)) {
            return broadcast(join, join.mayCopyRight() || left.isSingle() ? inPlace : cutting.gather(left), right);
        }
        if (right.size() > cutting.sizing.smallSide() && isAligned(join, left, right)) {
            return aligned(join, inPlace, right);
        }
        if (left.isSingle()
                ? right.size() <= cutting.sizing.broadcast()
                : join.mayCopyRight() && isWorthCopies(join, left, right)) {
            return broadcast(join, inPlace, right);
        }
        if (!join.keys.isEmpty()) {
            return shuffled(join, left, right);
        }
        boolean copiesLeft = join.mayCopyLeft() && (!join.mayCopyRight() || left.isSingle());
        return copiesLeft ? broadcastLeft(join, left, right) : broadcast(join, inPlace, right);
    }

    /// Rows that are hashed can still be broadcast. Those that are not take a stage more if they prove large.
    private Partitioning rightPartitioning(Shape join) {
        return join.keys.isEmpty()
                        || (join.mayCopyRight()
                                && cutting.estimates.bytes(join.right()) <= (double) cutting.sizing.smallSide())
                ? Partitioning.InOrder.UNSAMPLED
                : byRightKeys(join, 0);
    }

    private Partitioning byRightKeys(Shape join, long measuredBytes) {
        double bytes = cutting.estimates.bytes(join.left())
                + Math.max((double) measuredBytes, cutting.estimates.bytes(join.right()));
        return new Partitioning.ByHash(join.rightKeys(), cutting.sizing.partitions(bytes));
    }

    private List<KeyDemand> demands(Shape join, Output right) {
        List<KeyDemand> demands = new ArrayList<>();
        if (join.kind.keepsUnmatchedLeft() || right.rows() > KeySource.MOST_ROWS) {
            return demands;
        }
        for (JoinKey key : join.keys) {
            if (!key.nullSafe() && key.left() instanceof Symbol column) {
                double keys = Math.min((double) right.rows(), cutting.estimates.distinct(join.right(), key.right()));
                if (keys < MOST_PASSING_SHARE * cutting.estimates.domain(join.left(), column)) {
                    demands.add(new KeyDemand(column, new KeySource(cutting, join.right(), right, key.right())));
                }
            }
        }
        return demands;
    }

    private boolean isWorthCopies(Shape join, Fragment left, Output right) {
        double size = (double) right.size();
        return size <= (double) cutting.sizing.smallSide()
                || (size <= (double) cutting.sizing.broadcast()
                        && size * left.lanes() <= BROADCAST_BONUS * (cutting.estimates.bytes(join.left()) + size));
    }

    private Fragment broadcast(Shape join, Fragment left, Output right) {
        Plan.Scan leaf = cutting.leaf(right, right.layout(), "broadcast");
        Fragment joined = joined(join, left.map(piece -> piece.withWhole(leaf, right)), leaf);
        return join.mayCopyRight() ? joined : joined.unhashed();
    }

    private Fragment broadcastLeft(Shape join, Fragment left, Output right) {
        Output copied = cutting.run(left, Partitioning.InOrder.UNSAMPLED);
        Plan.Scan leaf = cutting.leaf(copied, copied.layout(), "broadcast");
        Piece parts = cutting.spread(right, right.layout(), join.right(), cutting.sizing.leastTask())
                .pieces()
                .getFirst();
        return joined(join, new Fragment(parts.withPlan(leaf).withWhole(leaf, copied), join.left()), parts.plan());
    }

    /// Whether the left is in tasks by the join's keys already, and those have room for the right.
    private boolean isAligned(Shape join, Fragment left, Output right) {
        return !join.nullAware
                && right.partitioning() instanceof Partitioning.ByHash hash
                && left.hashed() instanceof Hashed hashed
                && hashed.matches(join.leftKeys(), hash.count())
                && right.size() / left.lanes() <= cutting.sizing.task();
    }

    private Fragment aligned(Shape join, Fragment left, Output right) {
        Hashed hashed = Objects.requireNonNull(left.hashed());
        Piece piece = left.pieces().getFirst();
        Plan.Scan leaf = cutting.leaf(right, right.layout(), "shuffled");
        int unit = Sizing.MOST_PARTITIONS / right.partitioning().count();
        List<Lane> lanes = new ArrayList<>();
        for (int i = 0; i < piece.lanes().size(); i++) {
            Output.Cells cells = right.partitions(
                    hashed.bounds().get(i) / unit, hashed.bounds().get(i + 1) / unit);
            lanes.add(piece.lanes().get(i).with(Input.idOf(leaf), new Feed.Rows(right, List.of(cells))));
        }
        Piece both = piece.withLanes(lanes).withHashed(hashed.afterJoin(join.kind, join.rightKeys()));
        return joined(join, new Fragment(both, join.left()), leaf);
    }

    private Fragment shuffled(Shape join, Fragment left, Output measured) {
        long least = cutting.sizing.leastTask();
        Output right = measured.partitioning() instanceof Partitioning.ByHash
                ? measured
                : cutting.run(
                        cutting.spread(measured, measured.layout(), join.right(), least),
                        byRightKeys(join, measured.size()));
        Output probe = cutting.run(
                left,
                new Partitioning.ByHash(join.leftKeys(), right.partitioning().count()));
        int leftInput = cutting.symbols.nextId();
        int rightInput = cutting.symbols.nextId();
        OutputLanes lanes = OutputLanes.byPartitions(
                List.of(
                        new OutputLanes.Side(leftInput, probe, join.mayCopyRight()),
                        new OutputLanes.Side(rightInput, right, join.mayCopyLeft())),
                cutting.sizing,
                least);
        String how = lanes.isSplit() ? "shuffled, with skewed keys split" : "shuffled";
        Piece piece = Piece.of(Cutting.leaf(leftInput, probe, probe.layout(), how), lanes.lanes())
                .withHashed(
                        lanes.hashed(join.leftKeys()) instanceof Hashed hashed
                                ? hashed.afterJoin(join.kind, join.rightKeys())
                                : null);
        Plan rightRows = Cutting.leaf(rightInput, right, right.layout(), how);
        if (join.nullAware) {
            Output witness = witness(join, right);
            Plan.Scan extra = cutting.leaf(witness, witness.layout(), "broadcast");
            piece = piece.withWhole(extra, witness);
            rightRows = new Plan.Union(List.of(rightRows, extra), right.layout());
        }
        return joined(join, new Fragment(piece, join.left()), rightRows);
    }

    /// One right row, with a NULL key if any has. Beside a task's own, it tells all that `IN` must know of the others.
    private Output witness(Shape join, Output right) {
        Expression key = join.rightKeys().getFirst();
        Assignment missing =
                new Assignment(cutting.symbols.create("missing", PrimitiveType.BOOLEAN), new Expression.IsNull(key));
        UnaryOperator<Piece> first = piece -> {
            Plan sorted = new Plan.Sort(
                    Plans.extend(piece.plan(), List.of(missing)), List.of(new SortKey(missing.symbol(), true, false)));
            return piece.withPlan(Plans.select(new Plan.Limit(sorted, 0, 1), right.layout()));
        };
        Plan like = Plans.oneRow();
        return cutting.run(
                cutting.spread(right, right.layout(), like, cutting.sizing.leastTask())
                        .map(first),
                Partitioning.InOrder.UNSAMPLED);
    }

    private Fragment joined(Shape join, Fragment left, Plan right) {
        return new Fragment(
                Lists.map(
                        left.pieces(),
                        piece -> piece.withPlan(cutting.origins.note(
                                Plans.withInputs(join.node, List.of(piece.plan(), right)), join.node, true))),
                join.node);
    }
}
