package dev.skep.planner.optimizer.join;

import dev.skep.plan.Plan;
import dev.skep.planner.optimizer.estimate.Estimator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Finds the cheapest way to join the leaves of a graph.
///
/// It tries every pair of connected sets (Moerkotte and Neumann, "Dynamic Programming Strikes Back", 2008) if there
/// are few enough, and otherwise joins the most promising pair again and again.
final class JoinEnumerator {
    /// Beyond this, planning would take as long as a query on a million rows.
    private static final int MAX_CONNECTED_SETS = 200;

    private final CostModel costs;
    private final long leaves;
    private final JoinGraph graph;
    private final Map<Long, JoinTree> best = new HashMap<>();

    private JoinEnumerator(JoinGraph graph, long leaves, Estimator estimator) {
        this.leaves = leaves;
        costs = new CostModel(graph, estimator);
        this.graph = graph;
        for (long rest = leaves; rest != 0; rest &= rest - 1) {
            best.put(Long.lowestOneBit(rest), costs.leaf(Long.numberOfTrailingZeros(rest)));
        }
    }

    static JoinTree cheapest(JoinGraph graph, long leaves, Estimator estimator) {
        JoinEnumerator enumerator = new JoinEnumerator(graph, leaves, estimator);
        JoinTree exact = enumerator.exhaustively();
        return exact != null ? exact : enumerator.greedily();
    }

    /// A reasonable plan, found quickly, from which to take estimates.
    static Plan anyOrder(JoinGraph graph, long leaves, Estimator estimator) {
        return Long.bitCount(leaves) == 1
                ? graph.leaf(Long.numberOfTrailingZeros(leaves))
                : new JoinEnumerator(graph, leaves, estimator)
                        .greedily()
                        .subset()
                        .sample();
    }

    /// Null if there are too many sets, or only a cross product connects them.
    private @Nullable JoinTree exhaustively() {
        List<Long> sets = new ArrayList<>();
        for (long rest = leaves; rest != 0; rest ^= Long.highestOneBit(rest)) {
            long start = Long.highestOneBit(rest);
            sets.add(start);
            if (!grow(start, upTo(start), sets)) {
                return null;
            }
        }
        for (long set : sets) {
            JoinTree tree = best.get(set);
            if (tree != null) {
                joinWithComplements(tree);
            }
        }
        return best.get(leaves);
    }

    /// Lists the connected supersets of `set` that avoid `excluded`, each after its subsets. False if too many.
    private boolean grow(long set, long excluded, List<Long> found) {
        long frontier = neighboursOf(set) & ~excluded;
        for (long added = -frontier & frontier; added != 0; added = (added - frontier) & frontier) {
            found.add(set | added);
            if (found.size() > MAX_CONNECTED_SETS) {
                return false;
            }
        }
        for (long added = -frontier & frontier; added != 0; added = (added - frontier) & frontier) {
            if (!grow(set | added, excluded | frontier, found)) {
                return false;
            }
        }
        return true;
    }

    private void joinWithComplements(JoinTree tree) {
        long excluded = tree.leaves() | upTo(Long.lowestOneBit(tree.leaves()));
        long frontier = neighboursOf(tree.leaves()) & ~excluded;
        List<Long> complements = new ArrayList<>();
        for (long rest = frontier; rest != 0; rest ^= Long.highestOneBit(rest)) {
            long start = Long.highestOneBit(rest);
            complements.add(start);
            grow(start, excluded | upTo(start) & frontier, complements);
        }
        for (long complement : complements) {
            JoinTree other = best.get(complement);
            JoinTree joined = other == null ? null : costs.join(tree, other);
            if (joined != null) {
                best.merge(
                        joined.leaves(), joined, (old, candidate) -> candidate.cost() < old.cost() ? candidate : old);
            }
        }
    }

    /// Joins the pair that leaves the fewest rows, and takes a cross product only when nothing else is left.
    private JoinTree greedily() {
        List<JoinTree> trees = new ArrayList<>();
        for (long rest = leaves; rest != 0; rest &= rest - 1) {
            trees.add(Objects.requireNonNull(best.get(Long.lowestOneBit(rest))));
        }
        Map<Long, JoinTree> tried = new HashMap<>();
        while (trees.size() > 1) {
            JoinTree linked = smallestPair(trees, true, tried);
            JoinTree next = linked != null ? linked : Objects.requireNonNull(smallestPair(trees, false, tried));
            trees.removeIf(tree -> (tree.leaves() & next.leaves()) != 0);
            trees.add(next);
        }
        return trees.getFirst();
    }

    private @Nullable JoinTree smallestPair(List<JoinTree> trees, boolean onlyLinked, Map<Long, JoinTree> tried) {
        JoinTree smallest = null;
        for (int i = 0; i < trees.size(); i++) {
            JoinTree first = trees.get(i);
            long linked = onlyLinked ? neighboursOf(first.leaves()) : leaves;
            for (JoinTree second : trees.subList(i + 1, trees.size())) {
                JoinTree pair = (linked & second.leaves()) == 0
                        ? null
                        : tried.computeIfAbsent(first.leaves() | second.leaves(), _ -> costs.join(first, second));
                if (pair != null
                        && (smallest == null
                                || pair.subset().rows() < smallest.subset().rows())) {
                    smallest = pair;
                }
            }
        }
        return smallest;
    }

    private long neighboursOf(long set) {
        return graph.neighboursOf(set) & leaves;
    }

    /// The leaf `bit` and all before it.
    private static long upTo(long bit) {
        return bit | (bit - 1);
    }
}
