package dev.skep.engine.pipeline;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Rows held for random access, one vector to a column.
///
/// @param columns each is flat, or a dictionary if all of its pages were
public record Rows(int size, Vector[] columns) {
    private static final int MOST_ROWS = 1 << 30;

    /// Joins `pages` end to end, the columns in parallel.
    public static Rows concatenate(List<Page> pages, List<Type> types, Execution execution) {
        int size = checkedSize(pages);
        Vector[] columns = new Vector[types.size()];
        execution.forEach(
                columns.length, size, (i, scratch) -> columns[i] = concatenate(pages, i, types.get(i), scratch));
        return new Rows(size, columns);
    }

    /// Joins `pages` end to end, on this thread.
    public static Rows concatenate(List<Page> pages, List<Type> types, Scratch scratch) {
        Vector[] columns = new Vector[types.size()];
        Arrays.setAll(columns, i -> concatenate(pages, i, types.get(i), scratch));
        return new Rows(checkedSize(pages), columns);
    }

    private static Vector concatenate(List<Page> pages, int column, Type type, Scratch scratch) {
        int size = checkedSize(pages);
        if (pages.size() == 1) {
            return pages.getFirst().columns()[column];
        }
        Vector coded = type.layout() == Layout.BYTES ? mergeDictionaries(pages, column, type, size) : null;
        if (coded != null) {
            return coded;
        }
        VectorBuilder builder = VectorBuilder.of(type);
        builder.reserve(size);
        if (builder instanceof BytesBuilder strings) {
            strings.room(textBytes(pages, column));
        }
        long mark = scratch.mark();
        int bits = 0;
        for (Page page : pages) {
            FlatVector values = page.columns()[column].flatten(scratch);
            builder.appendAll(values);
            bits = Math.max(bits, values instanceof LongVector longs ? longs.measureBits() : LongVector.UNKNOWN_BITS);
            scratch.reset(mark);
        }
        FlatVector built = builder.build();
        return built instanceof LongVector longs ? new LongVector(size, longs.values(), longs.nulls(), bits) : built;
    }

    private static int checkedSize(List<Page> pages) {
        long size = Page.rowCount(pages);
        if (size > MOST_ROWS) {
            throw new SkepException(
                    ErrorCode.OUT_OF_MEMORY,
                    "A join, sort or window would hold more than " + MOST_ROWS + " rows",
                    "Filter the rows earlier.");
        }
        return (int) size;
    }

    private static int textBytes(List<Page> pages, int column) {
        long bytes = Long.BYTES;
        for (Page page : pages) {
            bytes += page.columns()[column] instanceof BytesVector strings ? strings.data().length : 0;
        }
        return (int) Math.min(bytes, Integer.MAX_VALUE);
    }

    /// Null unless most rows are coded, and the dictionaries together are smaller than the rows.
    private static @Nullable Vector mergeDictionaries(List<Page> pages, int column, Type type, int size) {
        IdentityHashMap<FlatVector, Integer> offsets = new IdentityHashMap<>();
        List<FlatVector> dictionaries = new ArrayList<>();
        long entries = 0;
        for (Page page : pages) {
            FlatVector dictionary = entriesOf(page.columns()[column]);
            if (offsets.putIfAbsent(dictionary, (int) entries) == null) {
                dictionaries.add(dictionary);
                entries += dictionary.size();
            }
            if (entries >= size / 2) {
                return null;
            }
        }
        VectorBuilder merged = VectorBuilder.of(type);
        dictionaries.forEach(merged::appendAll);
        int[] codes = new int[size];
        int row = 0;
        for (Page page : pages) {
            Vector vector = page.columns()[column];
            int offset = Objects.requireNonNull(offsets.get(entriesOf(vector)));
            int[] own = vector instanceof DictionaryVector coded
                    ? coded.codes()
                    : Slots.sequence(0, page.size(), Scratch.HEAP);
            for (int i = 0; i < page.size(); i++) {
                codes[row + i] = offset + own[i];
            }
            row += page.size();
        }
        return new DictionaryVector(size, merged.build(), codes);
    }

    private static FlatVector entriesOf(Vector vector) {
        return vector instanceof DictionaryVector coded ? coded.dictionary() : (FlatVector) vector;
    }
}
