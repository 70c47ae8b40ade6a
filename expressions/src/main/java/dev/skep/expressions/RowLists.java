package dev.skep.expressions;

import dev.skep.core.vector.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Loops over ascending lists of row numbers. None branches on the data: each writes every row, and only advances
/// past those that it keeps.
final class RowLists {
    private RowLists() {}

    static int all(int size, int[] rows) {
        for (int i = 0; i < size; i++) {
            rows[i] = i;
        }
        return size;
    }

    /// `size` flags, all false.
    static boolean[] noFlags(int size, Scratch scratch) {
        boolean[] flags = scratch.booleans(size);
        Arrays.fill(flags, 0, size, false);
        return flags;
    }

    static boolean any(boolean[] flags, int size) {
        // A mask is all false if it starts so and equals itself shifted by one, which the JDK compares with SIMD.
        return size > 0 && (flags[0] || !Arrays.equals(flags, 0, size - 1, flags, 1, size));
    }

    static void flag(int[] rows, int count, boolean[] flags) {
        for (int i = 0; i < count; i++) {
            flags[rows[i]] = true;
        }
    }

    /// Lists the rows whose flag is `wanted`.
    static int where(boolean[] flags, boolean wanted, int size, int[] rows) {
        int flip = wanted ? 0 : 1;
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count] = i;
            count += bit(flags[i]) ^ flip;
        }
        return count;
    }

    /// Lists the rows below `size` that are not among the first `count` of `listed`.
    static int complement(int[] listed, int count, int size, int[] rows, Scratch scratch) {
        boolean[] flags = noFlags(size, scratch);
        flag(listed, count, flags);
        return where(flags, false, size, rows);
    }

    static int dropFlagged(int[] rows, int count, boolean @Nullable [] flags) {
        if (flags == null) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += bit(flags[row]) ^ 1;
        }
        return kept;
    }

    /// Turns `rows`, which count within the selection `outer`, into rows of the whole batch.
    static void lift(int[] rows, int count, int[] outer) {
        for (int i = 0; i < count; i++) {
            rows[i] = outer[rows[i]];
        }
    }

    /// The JIT compiles this to a conversion, not a jump.
    static int bit(boolean flag) {
        return flag ? 1 : 0;
    }
}
