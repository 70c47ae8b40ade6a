package dev.skep.core.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Slices and gathers of the primitive arrays inside vectors. A slice from the start shares its array.
public final class Slots {
    private Slots() {}

    public static long[] slice(long[] values, int from, int count, Scratch scratch) {
        return from == 0 ? values : copy(values, from, scratch.longs(count), count);
    }

    public static int[] slice(int[] values, int from, int count, Scratch scratch) {
        return from == 0 ? values : copy(values, from, scratch.ints(count), count);
    }

    public static double[] slice(double[] values, int from, int count, Scratch scratch) {
        return from == 0 ? values : copy(values, from, scratch.doubles(count), count);
    }

    public static boolean @Nullable [] slice(boolean @Nullable [] nulls, int from, int count, Scratch scratch) {
        return nulls == null || from == 0 ? nulls : copy(nulls, from, scratch.booleans(count), count);
    }

    public static long[] gather(long[] values, int[] rows, int count, Scratch scratch) {
        long[] out = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            out[i] = values[rows[i]];
        }
        return out;
    }

    public static int[] gather(int[] values, int[] rows, int count, Scratch scratch) {
        int[] out = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            out[i] = values[rows[i]];
        }
        return out;
    }

    public static double[] gather(double[] values, int[] rows, int count, Scratch scratch) {
        double[] out = scratch.doubles(count);
        for (int i = 0; i < count; i++) {
            out[i] = values[rows[i]];
        }
        return out;
    }

    /// Null when none of the gathered rows is NULL.
    public static boolean @Nullable [] gather(boolean @Nullable [] nulls, int[] rows, int count, Scratch scratch) {
        if (nulls == null) {
            return null;
        }
        boolean[] out = scratch.booleans(count);
        boolean any = false;
        for (int i = 0; i < count; i++) {
            out[i] = nulls[rows[i]];
            any |= out[i];
        }
        return any ? out : null;
    }

    /// The rows that are NULL in either mask.
    public static boolean @Nullable [] either(
            boolean @Nullable [] first, boolean @Nullable [] second, int count, Scratch scratch) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        boolean[] out = scratch.booleans(count);
        for (int i = 0; i < count; i++) {
            out[i] = first[i] | second[i];
        }
        return out;
    }

    /// The rows that are NULL in any of `vectors`.
    public static boolean @Nullable [] anyNull(Vector[] vectors, int count, Scratch scratch) {
        boolean[] nulls = null;
        for (Vector vector : vectors) {
            nulls = vector.mayHaveNulls()
                    ? either(nulls, vector.flatten(scratch).nulls(), count, scratch)
                    : nulls;
        }
        return nulls;
    }

    /// `from`, `from + 1` and so on.
    public static int[] sequence(int from, int count, Scratch scratch) {
        int[] out = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            out[i] = from + i;
        }
        return out;
    }

    /// `value`, `count` times.
    public static int[] repeat(int value, int count, Scratch scratch) {
        int[] out = scratch.ints(count);
        Arrays.fill(out, 0, count, value);
        return out;
    }

    public static boolean @Nullable [] copy(boolean @Nullable [] nulls, int count) {
        return nulls == null ? null : Arrays.copyOf(nulls, count);
    }

    static long bytes(boolean @Nullable [] nulls) {
        return nulls == null ? 0 : nulls.length;
    }

    private static <T> T copy(T source, int from, T target, int count) {
        System.arraycopy(source, from, target, 0, count);
        return target;
    }
}
