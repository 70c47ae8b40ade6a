package dev.skep.planner.optimizer.logic;

import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Symbol;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/// Finds columns among the outputs of nodes. Wide nodes get an index, so that asking for each of their columns takes
/// linear time.
public final class Columns {
    private static final int MOST_SEARCHED = 32;

    private record Index(List<Symbol> outputs, Map<Symbol, Integer> positions) {}

    private final IdentityHashMap<Plan, Index> indexes = new IdentityHashMap<>();

    /// As `plan.outputs().indexOf(column)`.
    public int position(Plan plan, Symbol column) {
        Index index = index(plan);
        return index.outputs().size() <= MOST_SEARCHED
                ? index.outputs().indexOf(column)
                : index.positions().getOrDefault(column, -1);
    }

    /// The output of `input` at the position that `column` has in `plan`, which is a union or a shared subplan.
    public Symbol source(Plan plan, Symbol column, Plan input) {
        return index(input).outputs().get(position(plan, column));
    }

    /// What `project` computes one of its columns from.
    public Expression definition(Project project, Symbol column) {
        return project.assignments().get(position(project, column)).value();
    }

    /// As `plan.outputs().contains(column)`, without building the lists of joins.
    public boolean produces(Plan plan, Symbol column) {
        if (plan instanceof Join join) {
            return join.kind().returnsRightColumns() && produces(join.right(), column)
                    || join.kind().returnsLeftColumns() && produces(join.left(), column);
        }
        return plan instanceof Filter filter ? produces(filter.input(), column) : position(plan, column) >= 0;
    }

    private Index index(Plan plan) {
        Index index = indexes.get(plan);
        if (index == null) {
            List<Symbol> outputs = plan.outputs();
            index = new Index(outputs, outputs.size() <= MOST_SEARCHED ? Map.of() : new HashMap<>());
            for (int i = 0; outputs.size() > MOST_SEARCHED && i < outputs.size(); i++) {
                index.positions().put(outputs.get(i), i);
            }
            indexes.put(plan, index);
        }
        return index;
    }
}
