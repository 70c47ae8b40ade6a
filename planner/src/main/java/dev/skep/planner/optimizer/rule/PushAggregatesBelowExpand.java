package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Expand;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.estimate.Estimator;
import dev.skep.planner.optimizer.logic.Lineage;
import dev.skep.planner.optimizer.logic.PartialAggregates;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Groups by all the columns of the grouping sets first, so that each set starts from groups instead of rows.
///
/// @param further is given the new aggregate, to push it on
public record PushAggregatesBelowExpand(PartialAggregates splitter, Estimator estimator, Rule further) implements Rule {
    /// The share of the grouping work that must be saved.
    private static final double LEAST_SAVING = 0.25;

    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Aggregate aggregate) || !PartialAggregates.canSplit(aggregate)) {
            return plan;
        }
        Expand expand = asExpand(aggregate.input());
        if (expand == null || !Lists.all(Plans.expressions(expand), Expressions::isTrivial)) {
            return plan;
        }
        List<Map<Symbol, Expression>> sets =
                Lists.map(expand.projections(), row -> Lineage.byPosition(expand.outputs(), row));
        List<Plan> perSet =
                Lists.map(sets, set -> Plans.mapExpressions(aggregate, value -> Expressions.substitute(value, set)));
        List<AggregateCall> calls = ((Aggregate) perSet.getFirst()).calls();
        if (!Lists.all(perSet, each -> ((Aggregate) each).calls().equals(calls))) {
            return plan;
        }
        List<List<Expression>> keys =
                Lists.map(sets, set -> Lists.map(aggregate.keys(), key -> Expressions.substitute(key, set)));
        Set<Symbol> finest = new LinkedHashSet<>();
        keys.forEach(set -> set.forEach(key -> Expressions.collectSymbols(key, finest)));
        Aggregate early = new Aggregate(expand.input(), List.copyOf(finest), splitter.partials(calls));
        double before = estimator.rows(expand);
        if (finest.isEmpty()
                || estimator.rows(expand.input()) + sets.size() * estimator.rows(early) > (1 - LEAST_SAVING) * before) {
            return plan;
        }
        List<Symbol> partials = Lists.map(early.calls(), AggregateCall::output);
        List<Symbol> states = Lists.map(partials, splitter.symbols()::copy);
        Plan expanded = new Expand(
                further.apply(early),
                Lists.concat(aggregate.keys(), states),
                Lists.map(keys, set -> Lists.concat(set, partials)));
        return PartialAggregates.merge(expanded, aggregate, states, false);
    }

    /// `plan` as one expansion, with the projections above it folded in; null if it is something else.
    private static @Nullable Expand asExpand(Plan plan) {
        if (plan instanceof Project project && asExpand(project.input()) instanceof Expand below) {
            List<Expression> values = Plans.expressions(project);
            return new Expand(below.input(), project.outputs(), Lists.map(below.projections(), row -> {
                Map<Symbol, Expression> definitions = Lineage.byPosition(below.outputs(), row);
                return Lists.map(values, value -> Expressions.substitute(value, definitions));
            }));
        }
        return plan instanceof Expand expand ? expand : null;
    }
}
