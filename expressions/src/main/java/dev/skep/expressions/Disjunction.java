package dev.skep.expressions;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;

/// Selects the rows that any term selects.
///
/// @param harmless for each term, whether it may also see rows that an earlier term has selected
record Disjunction(Selector[] terms, boolean[] harmless) implements Selector {
    @Override
    public int select(Batch batch, int[] rows) {
        int size = batch.size();
        Scratch scratch = batch.scratch();
        boolean[] selected = RowLists.noFlags(size, scratch);
        int[] hits = scratch.ints(size);
        Batch open = batch;
        int newHits = 0;
        for (int t = 0; t < terms.length && open.size() > 0; t++) {
            // Leaving out a few rows would cost more, in gathering columns again, than testing them.
            if (newHits > (harmless[t] ? open.size() / 2 : 0)) {
                open = batch.select(rows, RowLists.where(selected, false, size, rows));
                newHits = 0;
            }
            int count = terms[t].select(open, hits);
            if (open != batch) {
                RowLists.lift(hits, count, rows);
            }
            RowLists.flag(hits, count, selected);
            newHits += count;
        }
        return RowLists.where(selected, true, size, rows);
    }
}
