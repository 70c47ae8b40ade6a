package dev.skep.engine.scan;

import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.expressions.ExpressionCompiler;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import java.util.List;

/// Delivers literal rows.
public record ValuesOperator(Plan.Values values, Execution execution) implements Operator {
    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        Column[] columns = new Column[values.outputs().size()];
        for (int i = 0; i < columns.length; i++) {
            Type type = values.outputs().get(i).type();
            VectorBuilder builder = VectorBuilder.of(type);
            for (List<Expression> row : values.rows()) {
                Expression.Literal value = row.get(i) instanceof Expression.Literal literal
                        ? literal
                        : ExpressionCompiler.evaluateConstant(row.get(i), execution.environment());
                Values.append(type, builder, value.value());
            }
            columns[i] = builder.build();
        }
        return execution.run(
                1, 0, (_, sink, scratch) -> sink.pushAll(columns, values.rows().size(), scratch), receiver);
    }
}
