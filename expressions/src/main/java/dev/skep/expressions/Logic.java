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

    /// A term sees only the rows that those before it leave open, unless it is cheaper to compute than to pick them.
    ///
    /// @param cheap for each term, whether it is computed for all rows
    /// @param decisive the value of one term that settles the answer: true for `OR`
    record Junction(Evaluator[] terms, boolean[] cheap, boolean decisive) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch) {
            int size = batch.size();
            Scratch scratch = batch.scratch();
            long flip = decisive ? 0 : 1;
            long[] settled = scratch.longs(size);
            Arrays.fill(settled, 0, size, 0);
            boolean[] metNull = null;
            int[] rows = scratch.ints(size);
            for (int t = 0; t < terms.length; t++) {
                int count = t == 0 || cheap[t] ? size : listOpen(settled, size, rows);
                if (count == 0) {
                    break;
                }
                LongVector term = (LongVector) terms[t].evaluate(count == size ? batch : batch.select(rows, count))
                        .flatten(scratch);
                if (count == size) {
                    settleAll(term, flip, settled);
                    metNull = Slots.either(metNull, term.nulls(), size, scratch);
                } else {
                    boolean[] nulls = term.mayHaveNulls() ? RowLists.noFlags(size, scratch) : null;
                    settle(term, flip, rows, settled, nulls);
                    metNull = Slots.either(metNull, nulls, size, scratch);
                }
            }
            boolean[] unknown = metNull == null ? null : unsettled(metNull, settled, size, scratch);
            for (int i = 0; i < size; i++) {
                settled[i] ^= flip;
            }
            return new LongVector(size, settled, unknown, 1);
        }

        private static int listOpen(long[] settled, int size, int[] rows) {
            int count = 0;
            for (int i = 0; i < size; i++) {
                rows[count] = i;
                count += (int) settled[i] ^ 1;
            }
            return count;
        }

        private static void settleAll(LongVector term, long flip, long[] settled) {
            long[] values = term.values();
            boolean[] nulls = term.nulls();
            for (int i = 0; i < term.size(); i++) {
                settled[i] |= (values[i] ^ flip) & (nulls == null ? 1 : RowLists.bit(nulls[i]) ^ 1);
            }
        }

        private static void settle(LongVector term, long flip, int[] rows, long[] settled, boolean @Nullable [] nulls) {
            for (int i = 0; i < term.size(); i++) {
                settled[rows[i]] = (term.values()[i] ^ flip) & (RowLists.bit(term.isNull(i)) ^ 1);
                if (nulls != null) {
                    nulls[rows[i]] = term.isNull(i);
                }
            }
        }

        private static boolean[] unsettled(boolean[] flags, long[] settled, int size, Scratch scratch) {
            boolean[] out = scratch.booleans(size);
            for (int i = 0; i < size; i++) {
                out[i] = (RowLists.bit(flags[i]) & ~settled[i]) != 0;
            }
            return out;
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
