package dev.skep.planner.optimizer.logic;

import dev.skep.core.Lists;
import dev.skep.core.type.Types;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.In;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Barrier;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Generate;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Limit;
import dev.skep.plan.Plan.MarkJoin;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Sort;
import dev.skep.plan.Plan.Window;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Finds the comparisons of one column with constants.
public final class Bounds {
    /// Longer lists cost more to test twice than they save.
    private static final int MAX_CANDIDATES = 1000;

    /// Each join of a chain searches those below it, which must not take quadratic time.
    private static final int MOST_NODES_SEARCHED = 128;

    private final Symbol wanted;
    private final List<Expression> found = new ArrayList<>();
    private int searched;

    private Bounds(Symbol wanted) {
        this.wanted = wanted;
    }

    /// Those of `conjuncts` that are bounds of `column`.
    public static List<Expression> among(List<Expression> conjuncts, Symbol column) {
        return Lists.filter(conjuncts, conjunct -> switch (conjunct) {
            case Comparison(Operator _, Symbol operand, Literal _) -> operand.equals(column);
            case In(Symbol operand, List<Expression> candidates) ->
                operand.equals(column)
                        && candidates.size() <= MAX_CANDIDATES
                        && Lists.all(candidates, Literal.class::isInstance);
            default -> false;
        });
    }

    /// Bounds of `column` that hold for every row of `plan`.
    public static List<Expression> within(Plan plan, Symbol column) {
        Bounds bounds = new Bounds(column);
        bounds.search(plan, column);
        return bounds.found;
    }

    /// @param column what `plan` calls the one that is wanted
    private void search(Plan plan, Symbol column) {
        if (++searched > MOST_NODES_SEARCHED) {
            return;
        }
        switch (plan) {
            case Filter filter -> {
                for (Expression bound : among(Expressions.conjuncts(filter.condition()), column)) {
                    found.add(Expressions.substitute(bound, Map.of(column, wanted)));
                }
                search(filter.input(), column);
            }
            case Project project -> {
                Expression definition = Lineage.definition(project, column);
                if (definition instanceof Symbol source) {
                    search(project.input(), source);
                } else if (definition instanceof Literal constant
                        && constant.value() != null
                        && Types.isInteger(constant.type())) {
                    found.add(new Comparison(Operator.EQUAL, wanted, constant));
                }
            }
            case Join join -> {
                if (!join.kind().keepsUnmatchedLeft() && join.kind().returnsRightColumns()) {
                    search(join.right(), column);
                }
                if (!join.kind().keepsUnmatchedRight()) {
                    search(join.left(), column);
                }
            }
            case Aggregate _, Sort _, Limit _, Barrier _, Window _, MarkJoin _, Generate _ ->
                search(plan.inputs().getFirst(), column);
            default -> {}
        }
    }
}
