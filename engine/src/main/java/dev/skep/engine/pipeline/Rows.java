package dev.skep.engine.pipeline;

import dev.skep.core.Lists;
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
/// @param columns each is flat, or a dictionary if most of its pages were
public record Rows(int size, Vector[] columns) {
    private static final int MOST_ROWS = 1 << 30;

    /// The `size` rows of a page from `from` on.
    record Stretch(Vector[] columns, int from, int size) {}

    /// Joins `pages` end to end, the columns in parallel.
    public static Rows concatenate(List<Page> pages, List<Type> types, Execution execution) {
        List<Stretch> stretches = whole(pages);
        int size = checkedSize(stretches);
        Vector[] columns = new Vector[types.size()];
        execution.forEach(
                columns.length,
                size,
                (i, scratch) -> columns[i] = concatenate(stretches, size, i, types.get(i), scratch));
        return new Rows(size, columns);
    }

    /// Joins `pages` end to end, on this thread.
    public static Rows concatenate(List<Page> pages, List<Type> types, Scratch scratch) {
        return ofStretches(whole(pages), types, scratch);
    }

    static Rows ofStretches(List<Stretch> stretches, List<Type> types, Scratch scratch) {
        int size = checkedSize(stretches);
        Vector[] columns = new Vector[types.size()];
        Arrays.setAll(columns, i -> concatenate(stretches, size, i, types.get(i), scratch));
        return new Rows(size, columns);
    }

    private static List<Stretch> whole(List<Page> pages) {
        return Lists.map(pages, page -> new Stretch(page.columns(), 0, page.size()));
    }

    private static Vector concatenate(List<Stretch> stretches, int size, int column, Type type, Scratch scratch) {
        if (stretches.size() == 1 && stretches.getFirst().columns[column].size() == size) {
            return stretches.getFirst().columns[column];
        }
        Vector coded = type.layout() == Layout.BYTES ? mergeDictionaries(stretches, column, type, size) : null;
        if (coded != null) {
            return coded;
        }
        VectorBuilder builder = VectorBuilder.of(type);
        builder.reserve(size);
        if (builder instanceof BytesBuilder strings) {
            strings.room(textBytes(stretches, column));
        }
        long mark = scratch.mark();
        int bits = 0;
        for (Stretch stretch : stretches) {
            Vector vector = stretch.columns[column];
            if (vector instanceof FlatVector flat) {
                builder.appendRange(flat, stretch.from, stretch.size);
            } else {
                builder.appendAll(
                        vector.slice(stretch.from, stretch.size, scratch).flatten(scratch));
                scratch.reset(mark);
            }
            bits = Math.max(bits, vector instanceof LongVector longs ? longs.bits() : LongVector.UNKNOWN_BITS);
        }
        FlatVector built = builder.build();
        if (built instanceof LongVector longs) {
            return new LongVector(
                    size, longs.values(), longs.nulls(), bits < LongVector.UNKNOWN_BITS ? bits : longs.measureBits());
        }
        return built;
    }

    private static int checkedSize(List<Stretch> stretches) {
        long size = 0;
        for (Stretch stretch : stretches) {
            size += stretch.size;
        }
        if (size > MOST_ROWS) {
            throw new SkepException(
                    ErrorCode.OUT_OF_MEMORY,
                    "A join, sort or window would hold more than " + MOST_ROWS + " rows",
                    "Filter the rows earlier.");
        }
        return (int) size;
    }

    /// A guess, which is exact for the strings of a page: they lie end to end.
    private static int textBytes(List<Stretch> stretches, int column) {
        long bytes = 2 * Long.BYTES;
        for (Stretch stretch : stretches) {
            if (stretch.size > 0 && stretch.columns[column] instanceof BytesVector strings) {
                bytes += Math.max(0, strings.ends()[stretch.from + stretch.size - 1] - strings.starts()[stretch.from]);
            }
        }
        return (int) Math.min(bytes, Integer.MAX_VALUE);
    }

    /// Null unless most rows are coded, and they have one dictionary or several that are smaller than the rows.
    private static @Nullable Vector mergeDictionaries(List<Stretch> stretches, int column, Type type, int size) {
        IdentityHashMap<FlatVector, Integer> offsets = new IdentityHashMap<>();
        List<FlatVector> dictionaries = new ArrayList<>();
        long entries = 0;
        boolean allCoded = true;
        for (Stretch stretch : stretches) {
            FlatVector dictionary = entriesOf(stretch.columns[column]);
            if (offsets.putIfAbsent(dictionary, (int) entries) == null) {
                dictionaries.add(dictionary);
                entries += dictionary.size();
            }
            allCoded &= stretch.columns[column] instanceof DictionaryVector;
            if (entries >= size / 2 && !(allCoded && dictionaries.size() == 1)) {
                return null;
            }
        }
        int[] codes = new int[size];
        int row = 0;
        for (Stretch stretch : stretches) {
            Vector vector = stretch.columns[column];
            int offset = Objects.requireNonNull(offsets.get(entriesOf(vector)));
            int[] own = vector instanceof DictionaryVector coded
                    ? coded.codes()
                    : Slots.sequence(0, vector.size(), Scratch.HEAP);
            for (int i = 0; i < stretch.size; i++) {
                codes[row + i] = offset + own[stretch.from + i];
            }
            row += stretch.size;
        }
        if (allCoded && dictionaries.size() == 1) {
            return new DictionaryVector(size, dictionaries.getFirst(), codes);
        }
        VectorBuilder merged = VectorBuilder.of(type);
        dictionaries.forEach(merged::appendAll);
        return new DictionaryVector(size, merged.build(), codes);
    }

    private static FlatVector entriesOf(Vector vector) {
        return vector instanceof DictionaryVector coded ? coded.dictionary() : (FlatVector) vector;
    }
}
