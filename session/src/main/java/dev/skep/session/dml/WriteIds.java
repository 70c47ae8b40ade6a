package dev.skep.session.dml;

import dev.skep.functions.context.SurrogateKeys;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.tables.write.FileTarget;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/// Gives the calls of `surrogate_key` in one statement's plans the write ids of the tables that they write.
public final class WriteIds {
    private final AtomicLong count = new AtomicLong();
    private final boolean onlyWrite;

    /// @param onlyWrite false if a shared subplan may feed several tables, and so has no one write id
    WriteIds(boolean onlyWrite) {
        this.onlyWrite = onlyWrite;
    }

    public static boolean isCall(Expression expression) {
        return expression instanceof Expression.Call call
                && call.function().name().equals(SurrogateKeys.NAME);
    }

    Plan supply(Plan rows, FileTarget target) {
        return target.writeId() == 0
                ? rows
                : supply(rows, new SurrogateKeys.Source(target.writeId(), count, 1), new HashMap<>());
    }

    private Plan supply(Plan plan, SurrogateKeys.Source source, Map<Integer, Plan> done) {
        UnaryOperator<Plan> below = input -> supply(input, source, done);
        if (plan instanceof Plan.Shared shared) {
            return onlyWrite ? Plans.mapShared(shared, done, below) : shared;
        }
        return Plans.mapExpressions(Plans.mapInputs(plan, below), expression -> supply(expression, source));
    }

    private static Expression supply(Expression expression, SurrogateKeys.Source source) {
        return expression instanceof Expression.Call call && isCall(call)
                ? new Expression.Call(SurrogateKeys.from(source, call.function()), call.arguments())
                : Expressions.mapChildren(expression, child -> supply(child, source));
    }
}
