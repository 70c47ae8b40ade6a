package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Not;
import dev.skep.plan.Expression.Or;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Barrier;
import dev.skep.plan.Plan.Expand;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Generate;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Limit;
import dev.skep.plan.Plan.MarkJoin;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Scan;
import dev.skep.plan.Plan.Shared;
import dev.skep.plan.Plan.Sort;
import dev.skep.plan.Plan.Transform;
import dev.skep.plan.Plan.Union;
import dev.skep.plan.Plan.Values;
import dev.skep.plan.Plan.Window;
import dev.skep.plan.Plan.Write;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Bounds;
import dev.skep.planner.optimizer.logic.Disjunctions;
import dev.skep.planner.optimizer.logic.Facts;
import dev.skep.planner.optimizer.logic.JoinKey;
import dev.skep.planner.optimizer.logic.Lineage;
import dev.skep.planner.optimizer.logic.Safety;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/// Moves each conjunct as close to the scans as it can go, and copies bounds across the equalities of joins.
///
/// A conjunct that can fail never passes an operator that drops rows, nor a conjunct that stays behind. One that is
/// not deterministic does not move at all.
public final class PushDownFilters {
    /// A conjunct stays above a projection if it would grow by more than this many nodes.
    private static final int MAX_GROWTH = 200;

    /// One that is deeper than this does not grow at all. Each step of a long chain would otherwise compute, for its
    /// own filter, all the steps before it.
    private static final int MAX_GROWING_DEPTH = 16;

    /// A join copies the bounds of this many keys, and as many bounds for each.
    private static final int MOST_COPIED = 32;

    private final Simplifier simplifier;
    private final Facts facts;
    private final Map<Integer, Plan> sharedInputs = new HashMap<>();

    private PushDownFilters(Simplifier simplifier, Facts facts) {
        this.simplifier = simplifier;
        this.facts = facts;
    }

    public static Plan apply(Plan plan, Simplifier simplifier, Facts facts) {
        return new PushDownFilters(simplifier, facts).push(plan, List.of());
    }

    /// Conjuncts divided into those that go down and those that stay.
    private record Split(List<Expression> down, List<Expression> above) {}

    /// @param below where the conjuncts would go
    /// @param dropsRows whether rows can get there that would not get here
    private Split split(List<Expression> conjuncts, Plan below, boolean dropsRows, Predicate<Expression> fits) {
        Split split = new Split(new ArrayList<>(), new ArrayList<>());
        for (Expression conjunct : conjuncts) {
            boolean seesSameRows = !dropsRows && split.above().isEmpty();
            boolean moves = fits.test(conjunct)
                    && (seesSameRows ? Expressions.isDeterministic(conjunct) : facts.isMovable(below, conjunct));
            (moves ? split.down() : split.above()).add(conjunct);
        }
        return split;
    }

    private Split splitOnColumns(List<Expression> conjuncts, Plan below, boolean dropsRows, List<Symbol> columns) {
        Set<Symbol> available = conjuncts.isEmpty() ? Set.of() : new HashSet<>(columns);
        Predicate<Expression> isMissing = part -> part instanceof Symbol column && !available.contains(column);
        return split(conjuncts, below, dropsRows, conjunct -> !Expressions.contains(conjunct, isMissing));
    }

    /// `plan` under a filter of `conjuncts`, with all filters pushed down.
    private Plan push(Plan plan, List<Expression> conjuncts) {
        return switch (plan) {
            case Filter filter ->
                push(filter.input(), Lists.concat(Expressions.conjuncts(filter.condition()), conjuncts));
            case Project project -> project(project, conjuncts);
            case Join join when join.kind() == JoinKind.INNER -> innerJoin(join, conjuncts);
            case Join join -> otherJoin(join, conjuncts);
            case MarkJoin join -> markJoin(join, conjuncts);
            case Aggregate aggregate
            when !aggregate.keys().isEmpty() -> through(plan, splitOnColumns(conjuncts, plan, false, aggregate.keys()));
            case Window window -> through(plan, splitOnColumns(conjuncts, plan, false, window.partitionBy()));
            case Generate generate ->
                through(
                        plan,
                        splitOnColumns(
                                conjuncts,
                                plan,
                                !generate.outer(),
                                generate.input().outputs()));
            case Barrier _ -> through(plan, split(conjuncts, plan, true, Safety::isLeakproof));
            case Sort _ -> through(plan, split(conjuncts, plan, false, _ -> true));
            case Expand expand -> expand(expand, conjuncts);
            case Union union -> union(union, conjuncts);
            case Shared shared ->
                filter(Plans.mapShared(shared, sharedInputs, input -> push(input, List.of())), conjuncts);
            case Scan _, Values _, Aggregate _, Limit _, Transform _, Write _ ->
                through(plan, new Split(List.of(), conjuncts));
        };
    }

    private Plan through(Plan plan, Split split) {
        return filter(Plans.mapInputs(plan, input -> push(input, split.down())), split.above());
    }

    private Plan filter(Plan input, List<Expression> conjuncts) {
        return conjuncts.isEmpty() ? input : Plans.filter(input, simplified(conjuncts));
    }

    private List<Expression> simplified(List<Expression> conjuncts) {
        return conjuncts.isEmpty()
                ? conjuncts
                : Expressions.conjuncts(simplifier.simplifyCondition(Expressions.and(conjuncts)));
    }

    private List<Expression> substituted(List<Expression> conjuncts, Map<Symbol, Expression> definitions) {
        return simplified(Lists.map(conjuncts, conjunct -> Expressions.substitute(conjunct, definitions)));
    }

    private Plan project(Project project, List<Expression> conjuncts) {
        // A function with a state, such as rand(seed), gives other values if it meets other rows.
        if (conjuncts.isEmpty()
                || !Lists.all(project.assignments(), assignment -> Expressions.isDeterministic(assignment.value()))) {
            return through(project, new Split(List.of(), conjuncts));
        }
        Map<Symbol, Expression> definitions = Lineage.definitions(project);
        Split split = split(conjuncts, project, false, conjunct -> {
            long growth = growth(conjunct, definitions);
            return growth == 0 || growth <= MAX_GROWTH && !isDeeper(conjunct, MAX_GROWING_DEPTH);
        });
        return through(project, new Split(substituted(split.down(), definitions), split.above()));
    }

    private static boolean isDeeper(Expression expression, int depth) {
        return depth == 0 || Lists.any(Expressions.children(expression), child -> isDeeper(child, depth - 1));
    }

    private static long growth(Expression expression, Map<Symbol, Expression> definitions) {
        long growth =
                expression instanceof Symbol symbol ? Safety.size(definitions.getOrDefault(symbol, symbol)) - 1 : 0;
        for (Expression child : Expressions.children(expression)) {
            growth += growth > MAX_GROWTH ? 0 : growth(child, definitions);
        }
        return growth;
    }

    private Plan expand(Expand expand, List<Expression> conjuncts) {
        Map<Symbol, Expression> unchanged = new HashMap<>();
        for (int i = 0; i < expand.outputs().size() && !conjuncts.isEmpty(); i++) {
            int position = i;
            Expression first = expand.projections().getFirst().get(i);
            if (Expressions.isTrivial(first)
                    && Lists.all(expand.projections(), row -> row.get(position).equals(first))) {
                unchanged.put(expand.outputs().get(i), first);
            }
        }
        Split split = splitOnColumns(conjuncts, expand, false, List.copyOf(unchanged.keySet()));
        return through(expand, new Split(substituted(split.down(), unchanged), split.above()));
    }

    private Plan union(Union union, List<Expression> conjuncts) {
        Split split = split(conjuncts, union, false, _ -> true);
        Plan pushed = Plans.mapInputs(
                union,
                branch -> push(
                        branch,
                        split.down().isEmpty()
                                ? List.of()
                                : substituted(split.down(), Lineage.byPosition(union.outputs(), branch.outputs()))));
        return filter(pushed, split.above());
    }

    private Plan innerJoin(Join join, List<Expression> conjuncts) {
        List<Expression> all = Lists.concat(Expressions.conjuncts(join.condition()), conjuncts);
        Split left = splitOnColumns(all, join.left(), true, join.left().outputs());
        Split right =
                splitOnColumns(left.above(), join.right(), true, join.right().outputs());
        Split own = split(right.above(), join, true, _ -> true);
        Set<Symbol> rightColumns =
                own.above().isEmpty() ? Set.of() : new HashSet<>(join.right().outputs());
        List<Expression> above = new ArrayList<>();
        for (Expression conjunct : own.above()) {
            boolean isKey = Expressions.isDeterministic(conjunct) && JoinKey.of(conjunct, rightColumns) != null;
            (isKey ? own.down() : above).add(conjunct);
        }
        addImplied(own.down(), join.left(), left.down());
        addImplied(own.down(), join.right(), right.down());
        return filter(rebuild(join, left.down(), right.down(), own.down()), above);
    }

    private Plan otherJoin(Join join, List<Expression> conjuncts) {
        JoinKind kind = join.kind();
        List<Expression> toLeft = new ArrayList<>();
        List<Expression> toRight = new ArrayList<>();
        List<Expression> above = conjuncts;
        if (kind != JoinKind.FULL) {
            boolean preservesLeft = kind.returnsLeftColumns() && kind != JoinKind.RIGHT;
            Plan preserved = preservesLeft ? join.left() : join.right();
            boolean dropsRows = !kind.returnsLeftColumns() || !kind.returnsRightColumns();
            Split split = splitOnColumns(conjuncts, preserved, dropsRows, preserved.outputs());
            (preservesLeft ? toLeft : toRight).addAll(split.down());
            above = split.above();
            addImplied(above, preserved, preservesLeft ? toLeft : toRight);
        }
        List<Expression> own = Expressions.conjuncts(join.condition());
        own = kind.keepsUnmatchedRight() ? own : takeLocal(own, join.right(), toRight);
        own = kind.keepsUnmatchedLeft() ? own : takeLocal(own, join.left(), toLeft);
        return filter(rebuild(join, toLeft, toRight, own), above);
    }

    /// Moves the conjuncts that need only `side` to `local`, and returns the others.
    private List<Expression> takeLocal(List<Expression> conjuncts, Plan side, List<Expression> local) {
        Split split = splitOnColumns(conjuncts, side, true, side.outputs());
        local.addAll(split.down());
        addImplied(split.above(), side, local);
        return split.above();
    }

    /// From `(a.x = 1 AND b.y = 2) OR (a.x = 3 AND b.y = 4)` follows `a.x IN (1, 3)`.
    private void addImplied(List<Expression> conjuncts, Plan side, List<Expression> local) {
        List<Expression> disjunctions = Lists.filter(conjuncts, Or.class::isInstance);
        Set<Symbol> columns = disjunctions.isEmpty() ? Set.of() : new HashSet<>(side.outputs());
        for (Expression disjunction : disjunctions) {
            local.addAll(simplified(List.of(Disjunctions.implied(disjunction, columns))));
        }
    }

    private Plan rebuild(Join join, List<Expression> toLeft, List<Expression> toRight, List<Expression> condition) {
        for (JoinKey key : Lists.first(JoinKey.of(condition, join.right()), MOST_COPIED)) {
            if (key.left() instanceof Symbol left && key.right() instanceof Symbol right) {
                if (!join.kind().keepsUnmatchedRight()) {
                    copyBounds(join.left(), toLeft, left, right, toRight);
                }
                if (!join.kind().keepsUnmatchedLeft()) {
                    copyBounds(join.right(), toRight, right, left, toLeft);
                }
            }
        }
        return new Join(
                join.kind(),
                push(join.left(), toLeft),
                push(join.right(), toRight),
                Expressions.and(simplified(condition)));
    }

    private static void copyBounds(
            Plan source, List<Expression> pending, Symbol from, Symbol to, List<Expression> target) {
        List<Expression> bounds =
                Lists.first(Lists.concat(Bounds.among(pending, from), Bounds.within(source, from)), MOST_COPIED);
        Set<Expression> known = new HashSet<>(bounds.isEmpty() ? List.of() : Bounds.among(target, to));
        for (Expression bound : bounds) {
            Expression copy = Expressions.substitute(bound, Map.of(from, to));
            if (known.add(copy)) {
                target.add(copy);
            }
        }
    }

    private Plan markJoin(MarkJoin join, List<Expression> conjuncts) {
        boolean matched = conjuncts.contains(join.mark());
        if (matched || conjuncts.contains(new Not(join.mark())) && isTwoValued(join)) {
            Expression condition = Expressions.and(simplified(List.of(join.condition(), join.test())));
            Plan filtering = new Join(matched ? JoinKind.SEMI : JoinKind.ANTI, join.left(), join.right(), condition);
            Assignment mark = new Assignment(join.mark(), matched ? Literal.TRUE : Literal.FALSE);
            return push(Plans.extend(filtering, List.of(mark)), conjuncts);
        }
        Split split = splitOnColumns(conjuncts, join.left(), false, join.left().outputs());
        List<Expression> toRight = new ArrayList<>();
        Expression condition =
                Expressions.and(takeLocal(Expressions.conjuncts(join.condition()), join.right(), toRight));
        return filter(
                new MarkJoin(
                        push(join.left(), split.down()),
                        push(join.right(), toRight),
                        condition,
                        join.test(),
                        join.mark()),
                split.above());
    }

    private boolean isTwoValued(MarkJoin join) {
        return facts.isNeverNull(new Join(JoinKind.INNER, join.left(), join.right(), join.condition()), join.test());
    }
}
