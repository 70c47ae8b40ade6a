package dev.skep.functions.aggregate;

import dev.skep.core.vector.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Helpers for accumulators' arrays.
final class States {
    private States() {}

    static long[] grown(long[] states, int length) {
        return length <= states.length ? states : Arrays.copyOf(states, Math.max(length, 2 * states.length));
    }

    static int[] grown(int[] states, int length) {
        return length <= states.length ? states : Arrays.copyOf(states, Math.max(length, 2 * states.length));
    }

    static double[] grown(double[] states, int length) {
        return length <= states.length ? states : Arrays.copyOf(states, Math.max(length, 2 * states.length));
    }

    static int countPresent(boolean @Nullable [] nulls, int count) {
        int present = count;
        for (int i = 0; nulls != null && i < count; i++) {
            present -= nulls[i] ? 1 : 0;
        }
        return present;
    }

    /// The NULL mask of the groups that have seen no value.
    static boolean @Nullable [] empty(long[] counts, int from, int count, Scratch scratch) {
        boolean[] nulls = scratch.booleans(count);
        boolean any = false;
        for (int i = 0; i < count; i++) {
            nulls[i] = counts[from + i] == 0;
            any |= nulls[i];
        }
        return any ? nulls : null;
    }
}
