package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import java.util.IdentityHashMap;
import java.util.List;

/// The columns of each `DISTRIBUTE BY` in a statement, which tell a `TRANSFORM` above what rows must meet.
final class Distributions {
    private final IdentityHashMap<Plan, List<Expression>> keys = new IdentityHashMap<>();

    void note(Plan query, List<Expression> distribution) {
        if (!distribution.isEmpty()) {
            keys.put(query, distribution);
        }
    }

    /// The positions of the keys among `values`, which are computed from `rows`; none unless all are there.
    List<Integer> among(List<? extends Expression> values, Plan rows) {
        List<Integer> positions = Lists.map(of(rows), values::indexOf);
        return positions.contains(-1) ? List.of() : positions;
    }

    private List<? extends Expression> of(Plan rows) {
        if (keys.get(rows) instanceof List<Expression> noted) {
            return noted;
        }
        if (rows instanceof Plan.Project project) {
            return Lists.map(
                    among(Lists.map(project.assignments(), Assignment::value), project.input()),
                    project.outputs()::get);
        }
        return rows instanceof Plan.Filter filter ? of(filter.input()) : List.of();
    }
}
