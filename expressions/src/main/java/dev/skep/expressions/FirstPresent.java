package dev.skep.expressions;

import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;

/// `coalesce`: each operand sees the rows for which all earlier ones are NULL.
record FirstPresent(Type type, Evaluator[] operands) implements Evaluator {
    @Override
    public Vector evaluate(Batch batch) {
        Scratch scratch = batch.scratch();
        Vector latest = operands[0].evaluate(batch);
        Patchwork patchwork = new Patchwork(type, batch.size(), scratch);
        patchwork.cover(latest);
        int[] rows = null;
        for (int i = 1; i < operands.length && latest.mayHaveNulls(); i++) {
            boolean[] nulls = latest.flatten(scratch).nulls();
            int[] missing = scratch.ints(latest.size());
            int count = nulls == null ? 0 : RowLists.where(nulls, true, latest.size(), missing);
            if (count == 0) {
                break;
            }
            if (rows != null) {
                RowLists.lift(missing, count, rows);
            }
            rows = missing;
            latest = operands[i].evaluate(batch.select(rows, count));
            patchwork.patch(rows, count, latest);
        }
        return patchwork.finish();
    }
}
