package dev.skep.expressions;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/// Computes an expression of one column on the entries of that column's dictionary, and keeps the outcome for as long
/// as batches bring the same dictionary.
abstract sealed class PerEntry<T> {
    final int position;
    private @Nullable FlatVector dictionary;
    private long rowsSeen;
    private @Nullable T outcome;

    private PerEntry(int position) {
        this.position = position;
    }

    abstract T compute(Batch entries);

    /// Null until the dictionary has served enough rows to be worth going through.
    final @Nullable T outcomeFor(DictionaryVector coded) {
        FlatVector entries = coded.dictionary();
        if (entries != dictionary) {
            dictionary = entries;
            rowsSeen = 0;
            outcome = null;
        }
        rowsSeen += coded.size();
        if (outcome == null && 2 * rowsSeen >= entries.size()) {
            outcome = compute(Batch.of(entries.size(), Scratch.HEAP, entries));
        }
        return outcome;
    }

    static final class Values extends PerEntry<FlatVector> implements Evaluator {
        private final Evaluator inner;

        Values(int position, Evaluator inner) {
            super(position);
            this.inner = inner;
        }

        @Override
        FlatVector compute(Batch entries) {
            return inner.evaluate(entries).flatten(Scratch.HEAP);
        }

        @Override
        public Vector evaluate(Batch batch) {
            Vector column = batch.column(position);
            if (column instanceof DictionaryVector coded && outcomeFor(coded) instanceof FlatVector results) {
                return results instanceof BytesVector
                        ? new DictionaryVector(batch.size(), results, coded.codes())
                        : results.gather(coded.codes(), batch.size(), batch.scratch());
            }
            return inner.evaluate(Batch.of(batch.size(), batch.scratch(), column));
        }
    }

    static final class Rows extends PerEntry<byte[]> implements Selector {
        private final Selector inner;

        Rows(int position, Selector inner) {
            super(position);
            this.inner = inner;
        }

        @Override
        byte[] compute(Batch entries) {
            int[] rows = new int[entries.size()];
            int count = inner.select(entries, rows);
            byte[] kept = new byte[entries.size()];
            for (int i = 0; i < count; i++) {
                kept[rows[i]] = 1;
            }
            return kept;
        }

        @Override
        public int select(Batch batch, int[] rows) {
            Vector column = batch.column(position);
            if (column instanceof DictionaryVector coded && outcomeFor(coded) instanceof byte[] kept) {
                return select(coded.codes(), batch.size(), kept, rows);
            }
            return inner.select(Batch.of(batch.size(), batch.scratch(), column), rows);
        }

        private static int select(int[] codes, int size, byte[] kept, int[] rows) {
            int count = 0;
            for (int i = 0; i < size; i++) {
                rows[count] = i;
                count += kept[codes[i]];
            }
            return count;
        }
    }
}
