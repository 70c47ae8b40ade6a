package dev.skep.expressions;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;

/// The evaluators that only hand over values which are there already.
final class Leaves {
    private Leaves() {}

    record ColumnValue(int position) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch) {
            return batch.column(position);
        }
    }

    record LiteralValue(FlatVector value) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch) {
            return new ConstantVector(batch.size(), value);
        }
    }

    record FieldValue(Evaluator struct, int index) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch) {
            StructVector structs = (StructVector) struct.evaluate(batch).flatten(batch.scratch());
            FlatVector field = structs.fields().get(index).slice(0, batch.size(), batch.scratch());
            return field.withNulls(Slots.either(structs.nulls(), field.nulls(), batch.size(), batch.scratch()));
        }
    }
}
