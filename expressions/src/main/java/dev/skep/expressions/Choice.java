package dev.skep.expressions;

import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;

/// `CASE`: each condition sees the rows that no earlier one took, and each result the rows that take it.
record Choice(Type type, Selector[] conditions, Evaluator[] results, Evaluator otherwise) implements Evaluator {
    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.size();
        Scratch scratch = batch.scratch();
        Patchwork patchwork = new Patchwork(type, size, scratch);
        boolean background = otherwise instanceof Leaves.LiteralValue;
        if (background) {
            patchwork.cover(otherwise.evaluate(batch));
        }
        boolean[] decided = RowLists.noFlags(size, scratch);
        int[] openRows = scratch.ints(size);
        int[] taken = scratch.ints(size);
        Batch open = batch;
        for (int i = 0; i < conditions.length && open.size() > 0; i++) {
            int count = conditions[i].select(open, taken);
            if (count == size) {
                return results[i].evaluate(batch);
            }
            if (count == 0) {
                continue;
            }
            if (open != batch) {
                RowLists.lift(taken, count, openRows);
            }
            Batch branch = results[i] instanceof Leaves.LiteralValue ? batch : batch.select(taken, count);
            patchwork.patch(taken, count, results[i].evaluate(branch));
            if (background && i == conditions.length - 1) {
                break;
            }
            RowLists.flag(taken, count, decided);
            open = batch.select(openRows, RowLists.where(decided, false, size, openRows));
            taken = scratch.ints(open.size());
        }
        if (!background && open == batch) {
            return otherwise.evaluate(batch);
        }
        if (!background && open.size() > 0) {
            patchwork.patch(openRows, open.size(), otherwise.evaluate(open));
        }
        return patchwork.finish();
    }
}
