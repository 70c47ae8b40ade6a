package dev.skep.planner.optimizer.join;

import dev.skep.core.Lists;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Facts;
import dev.skep.planner.optimizer.logic.Safety;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A block of joins taken apart into its inputs, the *leaves*, and the conditions between them. A set of leaves is
/// a `long` with a bit for each.
///
/// Inner joins commute freely. The other side of a left, semi or anti join is an *attachment*: a leaf that can be
/// joined, as a whole and in its own way, to any set that has the leaves which its condition reads.
final class JoinGraph {
    /// Joins beyond this many become a leaf, and a block of their own.
    private static final int MAX_JOINS = 62;

    /// How an attachment is joined.
    record Attachment(JoinKind kind, Expression condition, long required) {}

    /// A condition that is tested as soon as all its `leaves` have been joined.
    record Condition(Expression test, long leaves) {}

    /// Columns that inner joins make equal, each from a leaf of its own.
    record EqualColumns(List<Symbol> columns, long leaves) {}

    private final List<Plan> leaves = new ArrayList<>();
    private final Map<Integer, Attachment> attachments = new HashMap<>();
    private final Map<Symbol, Integer> leafOfColumn = new HashMap<>();
    /// The columns of projections inside the block, in terms of the leaves.
    private final Map<Symbol, Expression> definitions = new HashMap<>();
    private final List<Expression> conjuncts = new ArrayList<>();
    private final List<Condition> conditions = new ArrayList<>();
    private final List<EqualColumns> equalities = new ArrayList<>();
    /// Conditions that can fail wait until the end, where no new rows reach them.
    private final List<Expression> lastConditions = new ArrayList<>();
    /// For a set of leaves, how many keys each leaf has in common with it.
    private final Map<Long, int[]> keysInCommon = new HashMap<>();

    private final long[] neighbours;
    private final boolean keepsOrder;
    private int joins;

    /// @param prepare rewrites each leaf
    JoinGraph(Plan block, UnaryOperator<Plan> prepare) {
        keepsOrder = Facts.isOrdered(block);
        add(block, prepare);
        classifyConjuncts();
        neighbours = findNeighbours();
    }

    /// Whether `plan` is a join that can be reordered, perhaps under filters and projections that can wait.
    static boolean isBlock(Plan plan) {
        return switch (plan) {
            case Join join ->
                switch (join.kind()) {
                    case INNER, LEFT, RIGHT, SEMI, ANTI -> Expressions.isDeterministic(join.condition());
                    case FULL, SINGLE, RIGHT_SEMI, RIGHT_ANTI -> false;
                };
            case Filter filter -> Expressions.isDeterministic(filter.condition()) && isBlock(filter.input());
            case Project project ->
                isBlock(project.input())
                        && Lists.all(project.assignments(), assignment -> isSmallAndSafe(assignment.value()));
            default -> false;
        };
    }

    private static boolean isSmallAndSafe(Expression value) {
        return Safety.isMovable(value) && Safety.size(value) <= 20;
    }

    /// Returns the leaves that it added.
    private long add(Plan plan, UnaryOperator<Plan> prepare) {
        if (joins >= MAX_JOINS || !isBlock(plan)) {
            return addLeaf(prepare.apply(plan));
        }
        if (plan instanceof Join join) {
            joins++;
            return join.kind() == JoinKind.INNER ? addInner(join, prepare) : addAttached(join, prepare);
        }
        long added = add(plan.inputs().getFirst(), prepare);
        if (plan instanceof Filter filter) {
            conjuncts.addAll(Expressions.conjuncts(resolve(filter.condition())));
        } else {
            for (Assignment assignment : ((Project) plan).assignments()) {
                definitions.put(assignment.symbol(), resolve(assignment.value()));
            }
        }
        return added;
    }

    private long addInner(Join join, UnaryOperator<Plan> prepare) {
        long added = add(join.left(), prepare) | add(join.right(), prepare);
        conjuncts.addAll(Expressions.conjuncts(resolve(join.condition())));
        return added;
    }

    private long addAttached(Join join, UnaryOperator<Plan> prepare) {
        boolean flipped = join.kind() == JoinKind.RIGHT;
        Plan preserved = flipped ? join.right() : join.left();
        // A condition that can fail must meet the same rows as before.
        long host = Safety.canFail(join.condition()) ? addLeaf(prepare.apply(preserved)) : add(preserved, prepare);
        Expression condition = resolve(join.condition());
        long required = leavesOf(condition);
        long attached = addLeaf(prepare.apply(flipped ? join.left() : join.right()));
        attachments.put(
                leaves.size() - 1,
                new Attachment(flipped ? JoinKind.LEFT : join.kind(), condition, required == 0 ? host : required));
        return host | attached;
    }

    private long addLeaf(Plan leaf) {
        for (Symbol column : leaf.outputs()) {
            leafOfColumn.put(column, leaves.size());
        }
        leaves.add(leaf);
        return 1L << (leaves.size() - 1);
    }

    private void classifyConjuncts() {
        Equivalence groups = new Equivalence();
        for (Expression conjunct : conjuncts) {
            long used = leavesOf(conjunct);
            if (conjunct instanceof Comparison(Operator operator, Symbol left, Symbol right)
                    && operator == Operator.EQUAL
                    && Long.bitCount(used) == 2
                    && (used & attachedLeaves()) == 0) {
                groups.equate(left, right);
            } else if (used == 0 || Safety.canFail(conjunct) && !isJoinKey(conjunct)) {
                lastConditions.add(conjunct);
            } else {
                addCondition(conjunct);
            }
        }
        for (Set<Symbol> group : groups.all()) {
            Map<Integer, Symbol> byLeaf = new TreeMap<>();
            long members = 0;
            for (Symbol column : group) {
                Symbol sibling = byLeaf.putIfAbsent(leafOf(column), column);
                members |= 1L << leafOf(column);
                if (sibling != null) {
                    addCondition(new Comparison(Operator.EQUAL, sibling, column));
                }
            }
            equalities.add(new EqualColumns(List.copyOf(byLeaf.values()), members));
        }
    }

    private boolean isJoinKey(Expression conjunct) {
        return conjunct instanceof Comparison(Operator operator, Expression left, Expression right)
                && operator == Operator.EQUAL
                && leavesOf(left) != 0
                && leavesOf(right) != 0
                && (leavesOf(left) & leavesOf(right)) == 0;
    }

    private void addCondition(Expression test) {
        long used = leavesOf(test);
        if (Long.bitCount(used) == 1 && (used & attachedLeaves()) == 0) {
            int leaf = Long.numberOfTrailingZeros(used);
            leaves.set(leaf, new Filter(leaves.get(leaf), test));
        } else {
            conditions.add(new Condition(test, used));
        }
    }

    /// `expression`, which uses the block's columns, in terms of the leaves.
    Expression resolve(Expression expression) {
        return Expressions.substitute(expression, definitions);
    }

    /// The block's `outputs`, computed from a join of all leaves.
    Plan finish(Plan joined, List<Symbol> outputs) {
        return Plans.project(Plans.filter(joined, lastConditions), outputs, Lists.map(outputs, this::resolve));
    }

    boolean hasLastConditions() {
        return !lastConditions.isEmpty();
    }

    /// Whether the first leaf is sorted, and must be the one that is streamed.
    boolean keepsOrder() {
        return keepsOrder;
    }

    int size() {
        return leaves.size();
    }

    long allLeaves() {
        return (1L << leaves.size()) - 1;
    }

    Plan leaf(int index) {
        return leaves.get(index);
    }

    int leafOf(Symbol column) {
        return Objects.requireNonNull(leafOfColumn.get(column));
    }

    long leavesOf(Expression expression) {
        long used = 0;
        for (Symbol column : Expressions.symbols(expression)) {
            Integer leaf = leafOfColumn.get(column);
            used |= leaf == null ? 0 : 1L << leaf;
        }
        return used;
    }

    /// Null unless `set` is one leaf that is an attachment.
    @Nullable
    Attachment attachment(long set) {
        return Long.bitCount(set) == 1 ? attachments.get(Long.numberOfTrailingZeros(set)) : null;
    }

    long attachedLeaves() {
        long attached = 0;
        for (int leaf : attachments.keySet()) {
            attached |= 1L << leaf;
        }
        return attached;
    }

    List<EqualColumns> equalities() {
        return equalities;
    }

    /// The conditions of the inner joins.
    List<Expression> allConditions() {
        List<Expression> all = new ArrayList<>();
        for (EqualColumns equal : equalities) {
            for (Symbol column : equal.columns().subList(1, equal.columns().size())) {
                all.add(new Comparison(Operator.EQUAL, equal.columns().getFirst(), column));
            }
        }
        return Lists.concat(all, Lists.map(conditions, Condition::test));
    }

    /// The leaves outside `set` that a condition links to it.
    long neighboursOf(long set) {
        long all = 0;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            all |= neighbours[Long.numberOfTrailingZeros(rest)];
        }
        return all & ~set;
    }

    private long[] findNeighbours() {
        List<Long> links =
                Lists.concat(Lists.map(equalities, EqualColumns::leaves), Lists.map(conditions, Condition::leaves));
        attachments.forEach((leaf, attachment) -> links.add(attachment.required() | 1L << leaf));
        long[] linked = new long[size()];
        for (long link : links) {
            for (long rest = link; rest != 0; rest &= rest - 1) {
                linked[Long.numberOfTrailingZeros(rest)] |= link & ~Long.lowestOneBit(rest);
            }
        }
        return linked;
    }

    /// Whether `set` can be joined without a cross product, and without any other leaf.
    boolean isSelfContained(long set) {

        long reached = Long.lowestOneBit(set);
        for (long unvisited = reached; unvisited != 0; ) {
            int leaf = Long.numberOfTrailingZeros(unvisited);
            Attachment attachment = attachment(1L << leaf);
            if (attachment != null && (attachment.required() & ~set) != 0) {
                return false;
            }
            long found = neighbours[leaf] & set & ~reached;
            reached |= found;
            unvisited = unvisited & (unvisited - 1) | found;
        }
        return reached == set;
    }

    /// Whether the two sets can be joined, with `second` in the place of the attachment if there is one.
    boolean canJoin(long first, long second) {
        Attachment attachment = attachment(second);
        return attachment(first) == null && (attachment == null || (attachment.required() & ~first) == 0);
    }

    /// Joins two plans for sets of leaves that [#canJoin], with all the conditions that they complete.
    Plan join(long first, Plan firstPlan, long second, Plan secondPlan, boolean buildFirst) {
        List<Expression> tests = new ArrayList<>();
        long both = first | second;
        for (EqualColumns equal : equalities) {
            if ((equal.leaves() & first) != 0 && (equal.leaves() & second) != 0) {
                Symbol a = representative(equal, first, second);
                Symbol b = representative(equal, second, first);
                tests.add(new Comparison(Operator.EQUAL, buildFirst ? b : a, buildFirst ? a : b));
            }
        }
        Attachment attachment = attachment(second);
        for (Condition condition : conditions) {
            long used = condition.leaves();
            if ((used & ~both) == 0 && (used & second) != 0 && ((used & first) != 0 || attachment != null)) {
                tests.add(condition.test());
            }
        }
        Plan probe = buildFirst ? secondPlan : firstPlan;
        Plan build = buildFirst ? firstPlan : secondPlan;
        if (attachment == null) {
            return new Join(JoinKind.INNER, probe, build, Expressions.and(tests));
        }
        return Plans.filter(
                new Join(
                        buildFirst ? flipped(attachment.kind()) : attachment.kind(),
                        probe,
                        build,
                        attachment.condition()),
                tests);
    }

    /// The column of `equal` in `set` whose leaf has the most keys in common with `other`, so that the parts of a
    /// composite key are seen to come from one table.
    Symbol representative(EqualColumns equal, long set, long other) {
        int[] keys = keysInCommon.computeIfAbsent(other, this::countKeysInCommon);
        Symbol best = null;
        int mostKeys = 0;
        for (Symbol column : equal.columns()) {
            int leaf = leafOf(column);
            if ((set >>> leaf & 1) != 0 && keys[leaf] > mostKeys) {
                best = column;
                mostKeys = keys[leaf];
            }
        }
        return Objects.requireNonNull(best);
    }

    private int[] countKeysInCommon(long set) {
        int[] keys = new int[size()];
        for (EqualColumns equal : equalities) {
            for (long rest = (equal.leaves() & set) == 0 ? 0 : equal.leaves(); rest != 0; rest &= rest - 1) {
                keys[Long.numberOfTrailingZeros(rest)]++;
            }
        }
        return keys;
    }

    private static JoinKind flipped(JoinKind kind) {
        return switch (kind) {
            case LEFT -> JoinKind.RIGHT;
            case SEMI -> JoinKind.RIGHT_SEMI;
            case ANTI -> JoinKind.RIGHT_ANTI;
            default -> kind;
        };
    }
}
