package dev.skep.planner.optimizer.subquery;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Shared;
import dev.skep.plan.Plan.Union;
import dev.skep.plan.Plan.Values;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.planner.optimizer.logic.Nulls;
import dev.skep.planner.optimizer.logic.PlanCopier;
import dev.skep.planner.optimizer.logic.Safety;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Replaces every subquery with a join, from the outermost inwards (Neumann and Kemper, "Unnesting Arbitrary
/// Queries", 2015). The rows around a subquery are therefore never correlated themselves when it is their turn.
public final class UnnestSubqueries {
    private final SymbolAllocator symbols;
    private final Environment environment;
    private final Simplifier simplifier;
    private final Map<Integer, Plan> sharedInputs = new HashMap<>();

    public UnnestSubqueries(SymbolAllocator symbols, Environment environment, Simplifier simplifier) {
        this.symbols = symbols;
        this.environment = environment;
        this.simplifier = simplifier;
    }

    public Plan apply(Plan plan) {
        return plan instanceof Shared shared
                ? Plans.mapShared(shared, sharedInputs, this::apply)
                : unnestNode(Plans.mapInputs(plan, this::apply));
    }

    /// Unnests the expressions of `plan`, whose inputs have no subqueries left.
    Plan unnestNode(Plan plan) {
        if (Plans.subqueries(plan).isEmpty()) {
            return plan;
        }
        return switch (plan) {
            case Values values -> apply(Plans.asProjections(values, symbols));
            case Filter filter -> filter(filter);
            case Join join -> join(join);
            default -> {
                SubqueryJoiner joiner = joiner(plan.inputs().getFirst());
                Plan rewritten = Plans.mapExpressions(plan, joiner::replaceSubqueries);
                yield Plans.select(Plans.withInputs(rewritten, List.of(joiner.rows())), plan.outputs());
            }
        };
    }

    /// The plain conjuncts go first, so that fewer rows meet the subqueries.
    private Plan filter(Filter filter) {
        List<Expression> plain = new ArrayList<>();
        List<Expression> later = new ArrayList<>();
        for (Expression conjunct : Expressions.conjuncts(filter.condition())) {
            boolean goesFirst =
                    later.isEmpty() ? !Safety.hasSubquery(conjunct) : Safety.isMovable(conjunct) || isJoinKey(conjunct);
            (goesFirst ? plain : later).add(conjunct);
        }
        SubqueryJoiner joiner = joiner(Plans.filter(filter.input(), plain));
        later.forEach(joiner::filter);
        return joiner.rows();
    }

    /// Left above a subquery, such an equality could leave a cross product below it.
    private static boolean isJoinKey(Expression conjunct) {
        return conjunct instanceof Comparison(Operator operator, Expression left, Expression right)
                && operator == Operator.EQUAL
                && !Safety.hasSubquery(conjunct)
                && !Expressions.symbols(left).isEmpty()
                && !Expressions.symbols(right).isEmpty();
    }

    private Plan join(Join join) {
        if (join.kind() == JoinKind.INNER) {
            return filter(
                    new Filter(new Join(JoinKind.INNER, join.left(), join.right(), Literal.TRUE), join.condition()));
        }
        Set<Symbol> used = new HashSet<>();
        collectSubqueryInputs(join.condition(), used);
        boolean onLeft = !Lists.any(join.right().outputs(), used::contains);
        if (!onLeft && Lists.any(join.left().outputs(), used::contains)) {
            return Plans.select(joinThroughDomain(join), join.outputs());
        }
        SubqueryJoiner joiner = joiner(onLeft ? join.left() : join.right());
        Expression condition = joiner.replaceSubqueries(join.condition());
        Plan left = onLeft ? joiner.rows() : join.left();
        Plan right = onLeft ? join.right() : joiner.rows();
        return Plans.select(new Join(join.kind(), left, right, condition), join.outputs());
    }

    private static void collectSubqueryInputs(Expression expression, Set<Symbol> used) {
        if (Plans.queryOf(expression) != null) {
            used.addAll(Decorrelator.references(expression));
        } else {
            Expressions.children(expression).forEach(child -> collectSubqueryInputs(child, used));
        }
    }

    /// For a subquery that needs both sides: finds the matches of each distinct value of the preserved side with an
    /// inner join, and then joins that side to them.
    private Plan joinThroughDomain(Join join) {
        if (join.kind() == JoinKind.FULL) {
            Plan matchedOrLeft = new Join(JoinKind.LEFT, join.left(), join.right(), join.condition());
            Plan unmatched =
                    PlanCopier.copy(new Join(JoinKind.ANTI, join.right(), join.left(), join.condition()), symbols);
            List<Symbol> columns = Lists.map(join.outputs(), symbols::copy);
            List<Expression> nulls = Lists.map(join.left().outputs(), column -> Nulls.of(column.type()));
            Plan padded = Plans.project(unmatched, columns, Lists.concat(nulls, unmatched.outputs()));
            return new Union(List.of(apply(PlanCopier.copy(matchedOrLeft, symbols)), apply(padded)), join.outputs());
        }
        if (join.kind() == JoinKind.RIGHT) {
            return joinThroughDomain(new Join(JoinKind.LEFT, join.right(), join.left(), join.condition()));
        }
        Set<Symbol> used = Decorrelator.references(join.condition());
        Decorrelator decorrelator = new Decorrelator(
                join.left(), Lists.filter(join.left().outputs(), used::contains), symbols, environment, simplifier);
        Decorrelator.Result matches = decorrelator.decorrelate(new Filter(join.right(), join.condition()));
        return new Join(join.kind(), decorrelator.outerRows(), apply(matches.plan()), decorrelator.matching(matches));
    }

    private SubqueryJoiner joiner(Plan rows) {
        return new SubqueryJoiner(rows, this, symbols, environment, simplifier);
    }
}
