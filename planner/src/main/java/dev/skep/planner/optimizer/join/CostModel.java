package dev.skep.planner.optimizer.join;

import dev.skep.core.Lists;
import dev.skep.core.vector.LongRange;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.estimate.ColumnEstimate;
import dev.skep.planner.optimizer.estimate.Costs;
import dev.skep.planner.optimizer.estimate.Estimator;
import dev.skep.planner.optimizer.join.JoinGraph.Attachment;
import dev.skep.planner.optimizer.join.JoinGraph.EqualColumns;
import dev.skep.planner.optimizer.join.JoinTree.KeyFilter;
import dev.skep.planner.optimizer.join.JoinTree.Step;
import dev.skep.planner.optimizer.join.JoinTree.Subset;
import dev.skep.planner.optimizer.logic.JoinKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Prices the ways to join the leaves of one graph.
///
/// The engine sends each build side's keys down the probe side as a filter, which shrinks every leaf that has the
/// same key and every join on the way there. So a tree is priced from the top, with the share of rows that is left
/// for each key.
final class CostModel {
    /// The engine drops a filter that passes more.
    private static final double MOST_PASSED = 0.75;

    /// An equality between an attachment and the leaves that it hangs on.
    private record AttachedKey(long attachment, JoinKey key, long leaves) {}

    private final JoinGraph graph;
    private final Estimator estimator;
    /// Keys are numbered through the graph's equalities and then these.
    private final List<AttachedKey> attachedKeys = new ArrayList<>();
    private final Map<Long, Subset> subsets = new HashMap<>();
    private final double[] scannedRows;
    private final double[] work;
    /// For each leaf, the keys whose filters reach its scans.
    private final long[] pushableKeys;
    private final double[] passed = new double[Long.SIZE];

    CostModel(JoinGraph graph, Estimator estimator) {
        this.graph = graph;
        this.estimator = estimator;
        scannedRows = new double[graph.size()];
        work = new double[graph.size()];
        pushableKeys = new long[graph.size()];
        Arrays.fill(passed, 1);
        for (int leaf = 0; leaf < graph.size(); leaf++) {
            Attachment attachment = graph.attachment(1L << leaf);
            if (attachment != null) {
                for (JoinKey key : JoinKey.of(Expressions.conjuncts(attachment.condition()), graph.leaf(leaf))) {
                    attachedKeys.add(new AttachedKey(1L << leaf, key, graph.leavesOf(key.left()) | 1L << leaf));
                }
            }
        }
    }

    JoinTree leaf(int index) {
        Plan plan = graph.leaf(index);
        long keys = 0;
        int number = 0;
        for (EqualColumns equal : graph.equalities()) {
            for (Symbol column : equal.columns()) {
                keys |= graph.leafOf(column) == index ? addKey(index, number, column) : 0;
            }
            number++;
        }
        for (AttachedKey attached : attachedKeys) {
            if ((attached.leaves() >>> index & 1) != 0) {
                keys |= addKey(
                        index,
                        number,
                        attached.attachment() == 1L << index
                                ? attached.key().right()
                                : attached.key().left());
            }
            number++;
        }
        scannedRows[index] = Costs.scannedRows(plan, estimator);
        work[index] = Costs.work(plan, estimator);
        return new JoinTree(
                new Subset(
                        1L << index, plan, estimator.rows(plan), plan.outputs().size(), keys),
                null,
                work[index]);
    }

    private long addKey(int leaf, int number, Expression value) {
        if (number >= Long.SIZE) {
            return 0;
        }
        long bit = 1L << number;
        pushableKeys[leaf] |=
                value instanceof Symbol column && Costs.filterReachesScan(graph.leaf(leaf), column) ? bit : 0;
        return bit;
    }

    /// The cheaper way to join two trees; null if they cannot be joined.
    @Nullable
    JoinTree join(JoinTree a, JoinTree b) {
        boolean swap = graph.attachment(a.leaves()) != null;
        JoinTree first = swap ? b : a;
        JoinTree second = swap ? a : b;
        if (!graph.canJoin(first.leaves(), second.leaves())) {
            return null;
        }
        Subset subset = subset(first.subset(), second.subset());
        List<KeyPair> keys = keys(first.subset(), second.subset());
        Attachment attachment = graph.attachment(second.leaves());
        boolean filtersFirst = attachment == null || attachment.kind() == JoinKind.SEMI;
        double matches = matches(first.subset(), second.subset(), subset, keys, attachment);
        JoinTree straight = tree(subset, first, second, matches, keys, filtersFirst);
        JoinTree flipped = tree(subset, second, first, matches, Lists.map(keys, KeyPair::flipped), true);
        if (graph.keepsOrder() && (subset.leaves() & 1) != 0) {
            return (first.leaves() & 1) != 0 ? straight : flipped;
        }
        return straight.cost() <= flipped.cost() ? straight : flipped;
    }

    private Subset subset(Subset first, Subset second) {
        return subsets.computeIfAbsent(first.leaves() | second.leaves(), leaves -> {
            Plan sample = graph.join(first.leaves(), first.sample(), second.leaves(), second.sample(), false);
            return new Subset(
                    leaves,
                    sample,
                    estimator.rows(sample),
                    first.width() + second.width(),
                    first.keys() | second.keys());
        });
    }

    /// The two sides of one key of a join.
    private record KeyPair(int number, ColumnEstimate probe, ColumnEstimate build) {
        KeyPair flipped() {
            return new KeyPair(number, /* probe= */ build, /* build= */ probe);
        }
    }

    private List<KeyPair> keys(Subset first, Subset second) {
        List<KeyPair> keys = new ArrayList<>();
        int number = 0;
        for (EqualColumns equal : graph.equalities()) {
            if ((equal.leaves() & first.leaves()) != 0
                    && (equal.leaves() & second.leaves()) != 0
                    && keys.size() < Estimator.MOST_KEYS_COUNTED) {
                keys.add(new KeyPair(
                        number,
                        estimator.value(first.sample(), graph.representative(equal, first.leaves(), second.leaves())),
                        estimator.value(
                                second.sample(), graph.representative(equal, second.leaves(), first.leaves()))));
            }
            number++;
        }
        for (AttachedKey attached : attachedKeys) {
            if (attached.attachment() == second.leaves() && keys.size() < Estimator.MOST_KEYS_COUNTED) {
                keys.add(new KeyPair(
                        number,
                        estimator.value(first.sample(), attached.key().left()),
                        estimator.value(second.sample(), attached.key().right())));
            }
            number++;
        }
        return keys;
    }

    private double matches(
            Subset first, Subset second, Subset both, List<KeyPair> keys, @Nullable Attachment attachment) {
        if (attachment != null) {
            Join join = new Join(JoinKind.INNER, first.sample(), second.sample(), attachment.condition());
            boolean stopsAtFirstMatch = attachment.kind() != JoinKind.LEFT
                    && Expressions.conjuncts(attachment.condition()).size() == keys.size();
            return stopsAtFirstMatch ? both.rows() : estimator.keyPairs(join);
        }
        if (!keys.isEmpty()) {
            return both.rows();
        }
        return estimator.keyPairs(
                (Join) graph.join(first.leaves(), first.sample(), second.leaves(), second.sample(), false));
    }

    private JoinTree tree(
            Subset subset, JoinTree probe, JoinTree build, double matches, List<KeyPair> keys, boolean filtersProbe) {
        List<KeyFilter> filters = new ArrayList<>();
        double span = keys.isEmpty() ? Double.POSITIVE_INFINITY : 1;
        for (KeyPair key : keys) {
            LongRange range = key.build().range();
            span *= range == null ? Double.POSITIVE_INFINITY : range.span() + 1.0;
            if (filtersProbe && key.number() < Long.SIZE) {
                filters.add(new KeyFilter(
                        key.number(),
                        key.probe().matchedShare(key.build()),
                        build.subset().rows() / key.build().distinct()));
            }
        }
        Step step = new Step(probe, build, matches, span, filters);
        return new JoinTree(subset, step, cost(subset, step));
    }

    private double cost(JoinTree tree) {
        Step step = tree.step();
        if (share(tree.subset().keys()) == 1) {
            return tree.cost();
        }
        if (step != null) {
            return cost(tree.subset(), step);
        }
        int leaf = Long.numberOfTrailingZeros(tree.leaves());
        double share = share(pushableKeys[leaf]);
        double rows = tree.subset().rows();
        double tested = share == 1 ? rows : scannedRows[leaf];
        return work[leaf] * share + Costs.KEY_FILTER * tested;
    }

    private double cost(Subset subset, Step step) {
        Subset build = step.build().subset();
        double buildShare = share(build.keys());
        double buildRows = build.rows() * buildShare;
        double cost = cost(step.build())
                + Costs.build(buildRows, build.width(), step.keySpan())
                + Costs.OUTPUT * step.matches() * share(subset.keys());
        double[] before = new double[step.filters().size()];
        for (int i = 0; i < before.length; i++) {
            KeyFilter filter = step.filters().get(i);
            before[i] = passed[filter.key()];
            // A value stays on the build side as long as any of its rows does.
            double share = filter.passed()
                    * before[i]
                    * Math.min(1, buildShare / before[i] * Math.max(1, filter.rowsPerValue()));
            passed[filter.key()] = share < MOST_PASSED ? Math.max(share, 1e-12) : before[i];
        }
        Subset probe = step.probe().subset();
        cost += cost(step.probe()) + probe.rows() * share(probe.keys()) * Costs.probe(buildRows, step.keySpan());
        for (int i = 0; i < before.length; i++) {
            passed[step.filters().get(i).key()] = before[i];
        }
        return cost;
    }

    private double share(long keys) {
        double share = 1;
        for (long rest = keys; rest != 0; rest &= rest - 1) {
            share *= passed[Long.numberOfTrailingZeros(rest)];
        }
        return share;
    }
}
