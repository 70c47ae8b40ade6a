package dev.skep.engine.join;

import dev.skep.core.Lists;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Rows;
import dev.skep.engine.spill.HeldRows;
import dev.skep.plan.Expression;
import dev.skep.plan.Symbol;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/// The right input of a join, held in memory. After its last row comes one of NULLs, for outer joins to point at.
final class BuildSide {
    /// Strings that serve as their own dictionary, so that later operators work on each only once.
    private record SelfCoded(BytesVector strings) implements Column {
        @Override
        public int size() {
            return strings.size();
        }

        @Override
        public Vector slice(int from, int count, Scratch scratch) {
            return strings.slice(from, count, scratch);
        }

        @Override
        public Vector gather(int[] rows, int count, Scratch scratch) {
            return new DictionaryVector(count, strings, rows);
        }

        @Override
        public long retainedBytes() {
            return strings.retainedBytes();
        }
    }

    private final List<Symbol> layout;
    private final Execution execution;

    private final Column[] columns;
    private final int size;

    BuildSide(HeldRows held, List<Symbol> layout, boolean withNullRow, Execution execution) {
        this.layout = layout;
        this.execution = execution;

        Rows rows = held.concatenate(withNullRow ? List.of(new Page(1, nullRow(layout))) : List.of());
        size = rows.size() - (withNullRow ? 1 : 0);
        columns = new Column[layout.size()];
        Arrays.setAll(
                columns,
                i -> rows.columns()[i] instanceof BytesVector strings ? new SelfCoded(strings) : rows.columns()[i]);
    }

    static Vector[] nullRow(List<Symbol> layout) {
        return Lists.map(layout, symbol -> Values.vectorOf(symbol.type(), null)).toArray(new Vector[0]);
    }

    Execution execution() {
        return execution;
    }

    List<Symbol> layout() {
        return layout;
    }

    /// The number of real rows, which is also the number of the row of NULLs.
    int size() {
        return size;
    }

    Batch gather(int[] rows, int count, Scratch scratch) {
        return Batch.gather(columns, rows, count, scratch);
    }

    /// The value of each of `expressions` for every row.
    FlatVector[] evaluate(List<Expression> expressions, Scratch scratch) {
        Map<Expression, Integer> places = Projector.columnsOf(layout);
        FlatVector[] values = new FlatVector[expressions.size()];
        for (int i = 0; i < values.length; i++) {
            int column = places.getOrDefault(expressions.get(i), -1);
            values[i] = column >= 0
                    ? columns[column].slice(0, size, Scratch.HEAP).flatten(Scratch.HEAP)
                    : compute(expressions.get(i), scratch);
        }
        return values;
    }

    private FlatVector compute(Expression expression, Scratch scratch) {
        return Projector.evaluateAll(
                expression,
                layout,
                execution.environment(),
                size,
                scratch,
                (from, count) -> Batch.slice(columns, from, count, scratch));
    }
}
