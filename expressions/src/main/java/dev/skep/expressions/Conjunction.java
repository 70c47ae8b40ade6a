package dev.skep.expressions;

import dev.skep.core.vector.Batch;
import java.util.Arrays;

/// Selects the rows that all terms select. Each term sees only the survivors of those before it, so the columns of
/// later terms are fetched for few rows, and the terms that drop most rows for their cost move to the front.
final class Conjunction implements Selector {
    private static final int BATCHES_BETWEEN_REORDERINGS = 32;

    /// What listing and fetching a row costs, which no term escapes. It also keeps noise in the timing of cheap terms
    /// from outweighing their selectivity.
    private static final double NANOS_TO_VISIT_ROW = 3;

    private static final class Term implements Comparable<Term> {
        final Selector selector;
        final boolean movable;
        long rowsIn;
        long rowsOut;

        /// The least seen, because a pause or a cold start only ever adds time.
        double nanosPerRow = Double.MAX_VALUE;

        double costOfDroppingRow = Double.MAX_VALUE;

        Term(Selector selector, boolean movable) {
            this.selector = selector;
            this.movable = movable;
        }

        int select(Batch batch, int[] rows) {
            long start = System.nanoTime();
            int count = selector.select(batch, rows);
            nanosPerRow = Math.min(nanosPerRow, (double) (System.nanoTime() - start) / batch.size());
            rowsIn += batch.size();
            rowsOut += count;
            return count;
        }

        void rate() {
            if (rowsIn > 0) {
                costOfDroppingRow = (nanosPerRow + NANOS_TO_VISIT_ROW) * rowsIn / (rowsIn - rowsOut + 1);
                rowsIn /= 2;
                rowsOut /= 2;
            }
        }

        @Override
        public int compareTo(Term other) {
            return Double.compare(costOfDroppingRow, other.costOfDroppingRow);
        }
    }

    private final Term[] terms;
    private int batchesUntilReordering = 2;

    /// @param movable for each term, whether it may run earlier or later; no term moves past one that may not
    Conjunction(Selector[] selectors, boolean[] movable) {
        terms = new Term[selectors.length];
        for (int i = 0; i < terms.length; i++) {
            terms[i] = new Term(selectors[i], movable[i]);
        }
    }

    @Override
    public int select(Batch batch, int[] rows) {
        if (batch.size() == 0) {
            return 0;
        }
        if (batchesUntilReordering-- == 0) {
            reorder();
        }
        int count = terms[0].select(batch, rows);
        int[] kept = batch.scratch().ints(count);
        Batch survivors = batch;
        for (int t = 1; t < terms.length && count > 0; t++) {
            if (count < survivors.size()) {
                survivors = batch.select(rows, count);
            }
            count = terms[t].select(survivors, kept);
            if (count < survivors.size()) {
                for (int i = 0; i < count; i++) {
                    rows[i] = rows[kept[i]];
                }
            }
        }
        return count;
    }

    private void reorder() {
        batchesUntilReordering = BATCHES_BETWEEN_REORDERINGS;
        int start = 0;
        for (int i = 0; i <= terms.length; i++) {
            if (i < terms.length && terms[i].movable) {
                terms[i].rate();
            } else {
                Arrays.sort(terms, start, i);
                start = i + 1;
            }
        }
    }
}
