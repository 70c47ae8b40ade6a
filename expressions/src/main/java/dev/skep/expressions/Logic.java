package dev.skep.expressions;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// `AND`, `OR` and `NOT` as values, in three-valued logic.
final class Logic {
    private Logic() {}

    /// @param decisive the value of one term that settles the answer: true for `OR`
    record Junction(Evaluator[] terms, boolean decisive) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch) {
            int size = batch.size();
            Scratch scratch = batch.scratch();
            long settled = decisive ? 1 : 0;
            long[] answers = scratch.longs(size);
            Arrays.fill(answers, 0, size, settled);
            boolean[] nulls = null;
            int[] rows = Slots.sequence(0, size, scratch);
            int count = size;
            Batch open = batch;
            for (int t = 0; t < terms.length && count > 0; t++) {
                if (count < open.size()) {
                    open = batch.select(rows, count);
                }
                LongVector term = (LongVector) terms[t].evaluate(open).flatten(scratch);
                if (nulls == null && term.mayHaveNulls()) {
                    nulls = RowLists.noFlags(size, scratch);
                }
                count = keepOpen(term, settled, rows, count, nulls);
            }
            for (int i = 0; i < count; i++) {
                answers[rows[i]] = settled ^ 1;
            }
            return new LongVector(size, answers, nulls, 1);
        }

        private static int keepOpen(LongVector term, long settled, int[] rows, int count, boolean @Nullable [] nulls) {
            long[] values = term.values();
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int row = rows[i];
                int open = term.isNull(i) ? 1 : (int) (values[i] ^ settled);
                if (nulls != null) {
                    nulls[row] = term.isNull(i) || nulls[row] && open != 0;
                }
                rows[kept] = row;
                kept += open;
            }
            return kept;
        }
    }

    record Negation(Evaluator operand) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch) {
            LongVector input = (LongVector) operand.evaluate(batch).flatten(batch.scratch());
            long[] values = input.values();
            long[] answers = batch.scratch().longs(batch.size());
            for (int i = 0; i < batch.size(); i++) {
                answers[i] = ~values[i] & 1;
            }
            return new LongVector(batch.size(), answers, input.nulls(), 1);
        }
    }
}
