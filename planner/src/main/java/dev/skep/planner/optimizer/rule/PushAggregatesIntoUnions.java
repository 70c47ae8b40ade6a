package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Union;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Lineage;
import dev.skep.planner.optimizer.logic.PartialAggregates;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/// Groups each branch of a union by itself, if that lets some branch be grouped still earlier.
///
/// @param further is given the aggregate of each branch, to push it on
public record PushAggregatesIntoUnions(PartialAggregates splitter, Simplifier simplifier, Rule further)
        implements Rule {
    /// Each branch takes a copy of the aggregate, and some planning.
    private static final int MOST_BRANCHES = 16;

    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Aggregate aggregate) || !PartialAggregates.canSplit(aggregate)) {
            return plan;
        }
        boolean projected = aggregate.input() instanceof Project;
        if (!((projected ? aggregate.input().inputs().getFirst() : aggregate.input()) instanceof Union union)
                || union.branches().size() > MOST_BRANCHES
                || !Lists.all(Plans.expressions(aggregate.input()), Expressions::isDeterministic)) {
            return plan;
        }
        Map<Symbol, Expression> projection =
                aggregate.input() instanceof Project project ? Lineage.definitions(project) : Map.of();
        List<Plan> branches = new ArrayList<>();
        boolean helps = false;
        for (Plan branch : union.branches()) {
            Aggregate grouped = group(branch, union, projection, aggregate);
            branches.add(further.apply(grouped));
            helps |= branches.getLast() != grouped;
        }
        if (!helps) {
            return plan;
        }
        List<Symbol> partials = branches.getFirst().outputs();
        List<Symbol> states =
                Lists.map(partials.subList(aggregate.keys().size(), partials.size()), splitter.symbols()::copy);
        return PartialAggregates.merge(
                new Union(branches, Lists.concat(aggregate.keys(), states)), aggregate, states, false);
    }

    private Aggregate group(Plan branch, Union union, Map<Symbol, Expression> projection, Aggregate aggregate) {
        // Seeing through the branch's constants decides filters such as those that INTERSECT counts with.
        boolean renames =
                branch instanceof Project project && Lists.all(Plans.expressions(project), Expressions::isTrivial);
        Plan rows = renames ? branch.inputs().getFirst() : branch;
        Map<Symbol, Expression> columns =
                Lineage.byPosition(union.outputs(), renames ? Plans.expressions(branch) : branch.outputs());
        UnaryOperator<Expression> resolve = value ->
                simplifier.simplify(Expressions.substitute(Expressions.substitute(value, projection), columns));
        List<Assignment> keys = Lists.map(
                aggregate.keys(), key -> new Assignment(splitter.symbols().copy(key), resolve.apply(key)));
        List<AggregateCall> calls = ((Aggregate) Plans.mapExpressions(aggregate, resolve)).calls();
        return new Aggregate(Plans.extend(rows, keys), Lists.map(keys, Assignment::symbol), splitter.partials(calls));
    }
}
