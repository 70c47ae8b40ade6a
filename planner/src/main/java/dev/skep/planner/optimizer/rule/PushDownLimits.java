package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Limit;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Sort;
import dev.skep.plan.Plan.Union;
import dev.skep.plan.Plans;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Lineage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Moves a limit below projections, so that it meets its sort, and copies it into unions and outer joins.
public final class PushDownLimits implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Limit(Plan input, long offset, long count))) {
            return plan;
        }
        long needed = ((Limit) plan).end();
        return switch (input) {
            case Project project
            when offset == 0 || Lists.all(Plans.expressions(project), Expressions::isDeterministic) ->
                new Project(apply(new Limit(project.input(), offset, count)), project.assignments());
            case Limit inner
            when inner.offset() <= Long.MAX_VALUE - offset ->
                new Limit(inner.input(), inner.offset() + offset, Math.clamp(inner.count() - offset, 0, count));
            case Union union ->
                new Limit(Plans.mapInputs(union, branch -> apply(new Limit(branch, 0, needed))), offset, count);
            case Join join
            when join.kind() == JoinKind.LEFT ->
                new Limit(
                        new Join(
                                JoinKind.LEFT,
                                apply(new Limit(join.left(), 0, needed)),
                                join.right(),
                                join.condition()),
                        offset,
                        count);
            case Sort(Project project, List<SortKey> keys) -> belowProjection(project, keys, (Limit) plan);
            default -> plan;
        };
    }

    /// Computes the columns that are not sort keys only for the rows that are kept.
    private Plan belowProjection(Project project, List<SortKey> keys, Limit limit) {
        Map<Symbol, Expression> definitions = Lineage.definitions(project);
        List<SortKey> sourceKeys = new ArrayList<>();
        for (SortKey key : keys) {
            if (!(definitions.get(key.symbol()) instanceof Symbol source)) {
                return limit;
            }
            sourceKeys.add(new SortKey(source, key.descending(), key.nullsFirst()));
        }
        List<Expression> values = Plans.expressions(project);
        if (Lists.all(values, Expressions::isTrivial) || !Lists.all(values, Expressions::isDeterministic)) {
            return limit;
        }
        return new Project(
                new Limit(new Sort(project.input(), sourceKeys), limit.offset(), limit.count()), project.assignments());
    }
}
