package dev.skep.engine.pipeline;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.expressions.Evaluator;
import dev.skep.expressions.ExpressionCompiler;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/// Computes a list of expressions over one worker's batches. Columns that are only passed on stay unfetched.
public final class Projector {
    private final Evaluator[] evaluators;
    /// Each output's place among the input's columns followed by the computed ones.
    private final int[] places;

    public Projector(List<? extends Expression> expressions, List<Symbol> layout, Environment environment) {
        this(expressions, columnsOf(layout), layout.size(), environment);
    }

    /// For one of many projectors over the same input.
    ///
    /// @param columns from [#columnsOf]
    /// @param width the number of the input's columns
    public Projector(
            List<? extends Expression> expressions,
            Map<Expression, Integer> columns,
            int width,
            Environment environment) {
        Map<Expression, Integer> known = new HashMap<>();
        List<Evaluator> computed = new ArrayList<>();
        places = new int[expressions.size()];
        for (int i = 0; i < places.length; i++) {
            Expression expression = expressions.get(i);
            Integer place = expression instanceof Symbol ? columns.get(expression) : known.get(expression);
            if (place == null) {
                place = width + computed.size();
                computed.add(ExpressionCompiler.compile(
                        expression, symbol -> columns.getOrDefault(symbol, -1), environment));
                if (Expressions.isDeterministic(expression)) {
                    known.put(expression, place);
                }
            }
            places[i] = place;
        }
        evaluators = computed.toArray(new Evaluator[0]);
    }

    public static Map<Expression, Integer> columnsOf(List<Symbol> layout) {
        Map<Expression, Integer> columns = HashMap.newHashMap(layout.size());
        for (int i = 0; i < layout.size(); i++) {
            columns.put(layout.get(i), i);
        }
        return columns;
    }

    public Batch project(Batch input) {
        if (evaluators.length == 0) {
            return input.project(places);
        }
        Vector[] computed = new Vector[evaluators.length];
        for (int i = 0; i < computed.length; i++) {
            computed[i] = evaluators[i].evaluate(input);
        }
        return input.beside(Batch.of(input.size(), input.scratch(), computed)).project(places);
    }

    public Vector[] evaluate(Batch input) {
        Vector[] vectors = new Vector[places.length];
        for (int i = 0; i < vectors.length; i++) {
            int computed = places[i] - input.columnCount();
            vectors[i] = computed < 0 ? input.column(places[i]) : evaluators[computed].evaluate(input);
        }
        return vectors;
    }

    /// The value of `expression` in each of `size` stored rows, which `rows` gives as a batch from a start and a count.
    public static FlatVector evaluateAll(
            Expression expression,
            List<Symbol> layout,
            Environment environment,
            int size,
            Scratch scratch,
            BiFunction<Integer, Integer, Batch> rows) {
        Evaluator evaluator = ExpressionCompiler.compile(expression, layout, environment);
        VectorBuilder values = VectorBuilder.of(expression.type());
        values.reserve(size);
        Batches.forEach(size, scratch, (from, count) -> {
            values.appendAll(evaluator.evaluate(rows.apply(from, count)).flatten(scratch));
            return true;
        });
        return values.build();
    }

    public static List<Type> typesOf(List<? extends Expression> expressions) {
        return Lists.map(expressions, Expression::type);
    }
}
