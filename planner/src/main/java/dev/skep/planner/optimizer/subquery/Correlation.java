package dev.skep.planner.optimizer.subquery;

import dev.skep.core.Lists;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Lineage;
import dev.skep.planner.optimizer.logic.Safety;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A subquery taken apart into a plan without outer references and the conditions that tie it to the outer row.
///
/// @param definitions the subquery's columns that are computed after the join
record Correlation(Plan plan, List<Expression> conditions, Map<Symbol, Expression> definitions) {
    /// Lifts the outer references out of filters, projections and inner joins; null if one lies below anything else.
    static @Nullable Correlation lift(Plan plan, Set<Symbol> outer, Simplifier simplifier) {
        if (outer.isEmpty() || Collections.disjoint(Lineage.outerReferences(plan), outer)) {
            return new Correlation(plan, List.of(), Map.of());
        }
        if (plan instanceof Join join && join.kind() == JoinKind.INNER) {
            Correlation left = lift(join.left(), outer, simplifier);
            Correlation right = lift(join.right(), outer, simplifier);
            return left == null || right == null ? null : left.cross(right).filter(join.condition(), outer, simplifier);
        }
        Correlation input = plan instanceof Filter || plan instanceof Project
                ? lift(plan.inputs().getFirst(), outer, simplifier)
                : null;
        if (input == null) {
            return null;
        }
        return plan instanceof Filter filter
                ? input.filter(filter.condition(), outer, simplifier)
                : input.project((Project) plan);
    }

    Expression resolve(Expression expression) {
        return Expressions.substitute(expression, definitions);
    }

    private Correlation cross(Correlation right) {
        Map<Symbol, Expression> both = new HashMap<>(definitions);
        both.putAll(right.definitions);
        return new Correlation(
                new Join(JoinKind.INNER, plan, right.plan, Literal.TRUE),
                Lists.concat(conditions, right.conditions),
                both);
    }

    private @Nullable Correlation filter(Expression condition, Set<Symbol> outer, Simplifier simplifier) {
        List<Expression> local = new ArrayList<>();
        List<Expression> lifted = new ArrayList<>(conditions);
        for (Expression conjunct : Expressions.conjuncts(simplifier.simplifyCondition(condition))) {
            boolean hasSubquery = Safety.hasSubquery(conjunct);
            Set<Symbol> used = Decorrelator.references(conjunct);
            if (hasSubquery && (Lists.any(used, outer::contains) || Lists.any(used, definitions::containsKey))) {
                return null;
            }
            Expression resolved = resolve(conjunct);
            boolean correlated = Lists.any(Expressions.symbols(resolved), outer::contains);
            boolean guarded = !hasSubquery && !lifted.isEmpty() && Safety.canFail(resolved);
            (correlated || guarded ? lifted : local).add(resolved);
        }
        return new Correlation(Plans.filter(plan, local), lifted, definitions);
    }

    private @Nullable Correlation project(Project project) {
        Map<Symbol, Expression> computed = new HashMap<>();
        for (Assignment assignment : project.assignments()) {
            if (Safety.hasSubquery(assignment.value()) || !Expressions.isDeterministic(assignment.value())) {
                return null;
            }
            Expression value = resolve(assignment.value());
            if (!value.equals(assignment.symbol())) {
                computed.put(assignment.symbol(), value);
            }
        }
        return new Correlation(plan, conditions, computed);
    }
}
