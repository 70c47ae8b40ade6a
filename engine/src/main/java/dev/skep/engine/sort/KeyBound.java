package dev.skep.engine.sort;

import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.Flags;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.WideVector;
import dev.skep.plan.SortKey;
import java.util.Arrays;

/// A quick pass over one sort key, which drops most of the rows that come after a given value.
final class KeyBound {
    private KeyBound() {}

    /// Lists at least the rows that do not come after the one value of `last`, and returns their number.
    static int notAfter(SortKey key, FlatVector values, FlatVector last, int[] rows, Scratch scratch) {
        int size = values.size();
        int sign = key.descending() ? -1 : 1;
        byte[] flags = scratch.flags(size);
        Arrays.fill(flags, 0, size, (byte) (last.isNull(0) && key.nullsFirst() ? 0 : 1));
        if (!last.isNull(0)) {
            flagValues(values, last, sign, flags);
        }
        for (int i = 0; values.mayHaveNulls() && key.nullsFirst() && i < size; i++) {
            flags[i] = values.isNull(i) ? 1 : flags[i];
        }
        return Flags.list(flags, size, rows);
    }

    private static void flagValues(FlatVector values, FlatVector last, int sign, byte[] flags) {
        int size = values.size();
        switch (values) {
            case LongVector longs
            when last instanceof LongVector bound ->
                flagUpTo(longs.values(), size, bound.values()[0], sign >> 1, flags);
            case WideVector wide
            when last instanceof WideVector bound -> flagUpTo(wide.high(), size, bound.high()[0], sign >> 1, flags);
            case DoubleVector doubles -> {
                double most = ((DoubleVector) last).values()[0] * sign;
                for (int i = 0; i < size; i++) {
                    flags[i] = (byte) (doubles.values()[i] * sign > most ? 0 : 1);
                }
            }
            case BytesVector strings -> {
                for (int i = 0; i < size; i++) {
                    flags[i] = (byte) (Ordering.compareBytes(strings, i, (BytesVector) last, 0) * sign > 0 ? 0 : 1);
                }
            }
            default -> {}
        }
    }

    private static void flagUpTo(long[] values, int size, long bound, long flip, byte[] flags) {
        long most = bound ^ flip;
        for (int i = 0; i < size; i++) {
            flags[i] = (byte) ((values[i] ^ flip) <= most ? 1 : 0);
        }
    }
}
