package dev.skep.core.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Up to [#MAX_ROWS] rows on their way through one thread.
///
/// A column is a stored [Column] and a selection of its rows, fetched on first use. Filters and joins only narrow
/// selections, so a value is never touched if its row is dropped first, and every loop runs over dense vectors.
/// A batch lives in its [Scratch]: it is valid only during the call that delivers it.
public final class Batch {
    public static final int MAX_ROWS = 4096;

    /// The listed `rows` of a column or, without a list, those from `from` on. Columns that share one are narrowed
    /// once.
    private record Selection(int from, int @Nullable [] rows) {
        static final Selection ALL = new Selection(0, null);

        Selection narrow(Selection kept, int[] keptRows, int count, Scratch scratch) {
            if (rows != null) {
                return new Selection(0, Slots.gather(rows, keptRows, count, scratch));
            }
            if (from == 0) {
                return kept;
            }
            int[] shifted = scratch.ints(count);
            for (int i = 0; i < count; i++) {
                shifted[i] = keptRows[i] + from;
            }
            return new Selection(0, shifted);
        }
    }

    private final int size;
    private final Column[] columns;
    private final Selection[] selections;
    private final Scratch scratch;

    private Batch(int size, Column[] columns, Selection[] selections, Scratch scratch) {
        this.size = size;
        this.columns = columns;
        this.selections = selections;
        this.scratch = scratch;
    }

    public static Batch of(int size, Scratch scratch, Column... columns) {
        return slice(columns, 0, size, scratch);
    }

    /// The `size` rows of `columns` from row `from` on.
    public static Batch slice(Column[] columns, int from, int size, Scratch scratch) {
        return selecting(columns, from == 0 ? Selection.ALL : new Selection(from, null), size, scratch);
    }

    /// The first `size` of the listed `rows` of `columns`.
    public static Batch gather(Column[] columns, int[] rows, int size, Scratch scratch) {
        return selecting(columns, new Selection(0, rows), size, scratch);
    }

    private static Batch selecting(Column[] columns, Selection selection, int size, Scratch scratch) {
        Selection[] selections = new Selection[columns.length];
        Arrays.fill(selections, selection);
        Column[] own = new Column[columns.length];
        System.arraycopy(columns, 0, own, 0, columns.length);
        return new Batch(size, own, selections, scratch);
    }

    public int size() {
        return size;
    }

    public int columnCount() {
        return columns.length;
    }

    public Scratch scratch() {
        return scratch;
    }

    public Vector column(int index) {
        Column column = columns[index];
        Selection selection = selections[index];
        if (selection == Selection.ALL && column instanceof Vector vector && vector.size() == size) {
            return vector;
        }
        Vector fetched = selection.rows == null
                ? column.slice(selection.from, size, scratch)
                : column.gather(selection.rows, size, scratch);
        columns[index] = fetched;
        selections[index] = Selection.ALL;
        return fetched;
    }

    public FlatVector flat(int index) {
        return column(index).flatten(scratch);
    }

    /// The first `count` of the listed `rows` of this batch, which may repeat and come in any order.
    public Batch select(int[] rows, int count) {
        Selection kept = new Selection(0, rows);
        Selection[] narrowed = new Selection[columns.length];
        for (int i = 0; i < narrowed.length; i++) {
            int twin = i - 1;
            while (twin >= 0 && selections[twin] != selections[i]) {
                twin--;
            }
            narrowed[i] = twin >= 0 ? narrowed[twin] : selections[i].narrow(kept, rows, count, scratch);
        }
        return new Batch(count, columns.clone(), narrowed, scratch);
    }

    /// The listed columns of this batch, still unfetched.
    public Batch project(int[] indexes) {
        Column[] kept = new Column[indexes.length];
        Selection[] keptSelections = new Selection[indexes.length];
        for (int i = 0; i < indexes.length; i++) {
            kept[i] = columns[indexes[i]];
            keptSelections[i] = selections[indexes[i]];
        }
        return new Batch(size, kept, keptSelections, scratch);
    }

    /// This batch's columns followed by those of `right`, which has as many rows.
    public Batch beside(Batch right) {
        int width = columns.length + right.columns.length;
        Column[] both = Arrays.copyOf(columns, width);
        Selection[] bothSelections = Arrays.copyOf(selections, width);
        System.arraycopy(right.columns, 0, both, columns.length, right.columns.length);
        System.arraycopy(right.selections, 0, bothSelections, columns.length, right.columns.length);
        return new Batch(size, both, bothSelections, scratch);
    }
}
