package dev.skep.planner.optimizer.logic;

import dev.skep.core.Lists;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Call;
import dev.skep.plan.Expression.Cast;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Generate;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;

/// Says which expressions a rewrite may move.
public final class Safety {
    private Safety() {}

    /// Whether some row could raise an error.
    public static boolean canFail(Expression expression) {
        return Expressions.contains(expression, Safety::failsItself);
    }

    /// Whether it may be computed for any rows, any number of times.
    public static boolean isMovable(Expression expression) {
        return !Expressions.contains(
                expression,
                part -> failsItself(part)
                        || part instanceof Call call && !call.function().deterministic());
    }

    /// Whether it may be computed for rows that its author must not see. It calls no function, since even one that
    /// cannot fail could show a value by the time or the memory that it takes.
    public static boolean isLeakproof(Expression expression) {
        return switch (expression) {
            case Symbol _, Literal _ -> true;
            case Cast cast ->
                cast.column() == null && CastUnwrapper.isLossless(cast) && cast.operand() instanceof Symbol;
            case Expression.Comparison _,
                    Expression.In _,
                    Expression.IsNull _,
                    Expression.Not _,
                    Expression.And _,
                    Expression.Or _ -> Lists.all(Expressions.children(expression), Safety::isLeakproof);
            default -> false;
        };
    }

    public static boolean hasSubquery(Expression expression) {
        return Expressions.contains(expression, part -> Plans.queryOf(part) != null);
    }

    /// Whether two runs of `plan` must compute the same values.
    public static boolean isDeterministic(Plan plan) {
        boolean[] deterministic = {true};
        Plans.forEachNode(plan, node -> {
            deterministic[0] &= Lists.all(Plans.expressions(node), Expressions::isDeterministic)
                    && !(node instanceof Plan.Transform)
                    && !(node instanceof Generate generate
                            && !generate.function().deterministic());
        });
        return deterministic[0];
    }

    public static int size(Expression expression) {
        int size = 1;
        for (Expression child : Expressions.children(expression)) {
            size += size(child);
        }
        return size;
    }

    static boolean failsItself(Expression part) {
        return part instanceof Call call
                ? call.function().canFail()
                : part instanceof Cast cast ? cast.column() != null : Plans.queryOf(part) != null;
    }
}
