package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Coalesce;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Generate;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.MarkJoin;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Shared;
import dev.skep.plan.Plan.Sort;
import dev.skep.plan.Plan.Window;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Nulls;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/// Drops the outer part of a join when a condition above rejects the NULLs that it would add.
public final class SimplifyOuterJoins {
    private final Map<Integer, Plan> sharedInputs = new HashMap<>();

    private final Simplifier simplifier;

    private SimplifyOuterJoins(Simplifier simplifier) {
        this.simplifier = simplifier;
    }

    public static Plan apply(Plan plan, Simplifier simplifier) {
        return new SimplifyOuterJoins(simplifier).simplify(plan, Set.of());
    }

    /// @param rejected a row with a NULL in any of these has no effect on the result
    private Plan simplify(Plan plan, Set<Symbol> rejected) {
        return switch (plan) {
            case Shared shared -> Plans.mapShared(shared, sharedInputs, input -> simplify(input, Set.of()));
            case Join join -> join(join, rejected);
            case Filter filter -> descend(plan, union(rejected, rejectedBy(filter.condition())));
            case Project project -> descend(plan, sources(project, rejected));
            case Aggregate aggregate ->
                descend(plan, new HashSet<>(Lists.filter(aggregate.keys(), rejected::contains)));
            case Window window -> descend(plan, new HashSet<>(Lists.filter(window.partitionBy(), rejected::contains)));
            case Sort _, Generate _, MarkJoin _ -> descend(plan, rejected);
            default -> descend(plan, Set.of());
        };
    }

    /// Also sees through stand-ins for NULL, as in `coalesce(x, 0) > 0`.
    private Set<Symbol> rejectedBy(Expression condition) {
        Set<Symbol> rejected = Nulls.rejectedBy(condition);
        for (Expression conjunct : Expressions.conjuncts(condition)) {
            if (conjunct instanceof Comparison(Operator _, Coalesce coalesce, Literal _)
                    && coalesce.operands().getFirst() instanceof Symbol column
                    && Simplifier.isNeverTrue(simplifier.simplify(
                            Expressions.substitute(conjunct, Map.of(column, Nulls.of(column.type())))))) {
                rejected.add(column);
            }
        }
        return rejected;
    }

    private Plan descend(Plan plan, Set<Symbol> rejected) {
        return Plans.mapInputs(plan, input -> simplify(input, rejected));
    }

    private Plan join(Join join, Set<Symbol> rejected) {
        boolean needsLeft =
                join.kind().keepsUnmatchedRight() && Lists.any(join.left().outputs(), rejected::contains);
        boolean needsRight =
                join.kind().keepsUnmatchedLeft() && Lists.any(join.right().outputs(), rejected::contains);
        JoinKind kind = switch (join.kind()) {
            case LEFT -> needsRight ? JoinKind.INNER : JoinKind.LEFT;
            case RIGHT -> needsLeft ? JoinKind.INNER : JoinKind.RIGHT;
            case FULL ->
                needsLeft ? (needsRight ? JoinKind.INNER : JoinKind.LEFT) : needsRight ? JoinKind.RIGHT : JoinKind.FULL;
            default -> join.kind();
        };
        Set<Symbol> unmatchable = Nulls.rejectedBy(join.condition());
        Set<Symbol> both = union(rejected, unmatchable);
        // A scalar subquery's second row is an error even if it would be rejected.
        Plan left = simplify(join.left(), kind.keepsUnmatchedLeft() ? rejected : both);
        Plan right = simplify(
                join.right(), kind == JoinKind.SINGLE ? unmatchable : kind.keepsUnmatchedRight() ? rejected : both);
        return kind == join.kind() && left == join.left() && right == join.right()
                ? join
                : new Join(kind, left, right, join.condition());
    }

    private static Set<Symbol> sources(Project project, Set<Symbol> rejected) {
        Set<Symbol> sources = new HashSet<>();
        for (Assignment assignment : project.assignments()) {
            if (rejected.contains(assignment.symbol())) {
                sources.addAll(Nulls.propagatedBy(assignment.value()));
            }
        }
        return sources;
    }

    private static Set<Symbol> union(Set<Symbol> first, Set<Symbol> second) {
        Set<Symbol> both = new HashSet<>(first);
        both.addAll(second);
        return both;
    }
}
