package dev.skep.functions.aggregate;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.WideVector;
import dev.skep.core.vector.Words;
import java.util.Arrays;

/// One word for each value, by which most lose a contest for the greatest or least without being compared whole.
///
/// A value whose head is less than another's is worse than it. Equal heads tell nothing. A NULL has the least head.
final class Heads {
    private Heads() {}

    /// @param flip 0 if the greatest is best, and -1 if the least is
    static long[] of(Type type, FlatVector values, int count, long flip, Scratch scratch) {
        long[] heads = scratch.longs(count);
        fill(type, values, count, flip, heads);
        return heads;
    }

    private static void fill(Type type, FlatVector values, int count, long flip, long[] heads) {
        switch (values) {
            case LongVector longs -> ofWords(longs.values(), type instanceof DecimalType ? 1 : 0, count, flip, heads);
            case WideVector wide when type instanceof DecimalType -> ofDecimals(wide, count, flip, heads);
            case WideVector wide -> ofWords(wide.high(), 0, count, flip, heads);
            case DoubleVector doubles -> ofDoubles(doubles.values(), count, flip, heads);
            case BytesVector strings -> ofStrings(strings, count, flip, heads);
            case StructVector structs
            when !structs.fields().isEmpty() ->
                fill(Types.children(type).getFirst(), structs.fields().getFirst(), count, flip, heads);
            case StructVector _, ArrayVector _ -> Arrays.fill(heads, 0, count, 0);
        }
        boolean[] nulls = values.nulls();
        for (int i = 0; nulls != null && i < count; i++) {
            heads[i] = nulls[i] ? Long.MIN_VALUE : heads[i];
        }
    }

    private static void ofWords(long[] words, int shift, int count, long flip, long[] heads) {
        for (int i = 0; i < count; i++) {
            heads[i] = (words[i] >> shift) ^ flip;
        }
    }

    /// A decimal has one head however it is stored. Those that fit a `long` take the middle half of all heads, and the
    /// others lie beyond them by their upper word.
    private static void ofDecimals(WideVector wide, int count, long flip, long[] heads) {
        long[] high = wide.high();
        long[] low = wide.low();
        for (int i = 0; i < count; i++) {
            long excess = high[i] ^ (low[i] >> 63);
            long isWide = (excess | -excess) >> 63;
            long beyond = (high[i] >> 1) ^ (1L << 62);
            heads[i] = ((beyond & isWide) | ((low[i] >> 1) & ~isWide)) ^ flip;
        }
    }

    private static void ofDoubles(double[] values, int count, long flip, long[] heads) {
        for (int i = 0; i < count; i++) {
            heads[i] = Ordering.sortable(values[i] + 0.0) ^ flip;
        }
    }

    private static void ofStrings(BytesVector strings, int count, long flip, long[] heads) {
        byte[] data = strings.data();
        int[] starts = strings.starts();
        int[] ends = strings.ends();
        for (int i = 0; i < count; i++) {
            long word = ends[i] - starts[i] < Long.BYTES
                    ? Words.shortWord(data, starts[i], ends[i])
                    : Words.readLong(data, starts[i]);
            heads[i] = Long.reverseBytes(word) ^ Long.MIN_VALUE ^ flip;
        }
    }
}
