package dev.skep.core.vector;

import java.io.Serializable;

/// Inclusive bounds on the non-NULL values of a column whose layout is `LONG`. Empty when `min > max`.
public record LongRange(long min, long max) implements Serializable {
    public static final LongRange ALL = new LongRange(Long.MIN_VALUE, Long.MAX_VALUE);
    public static final LongRange EMPTY = new LongRange(Long.MAX_VALUE, Long.MIN_VALUE);

    public static LongRange of(LongVector vector) {
        return of(vector, 0, vector.size());
    }

    /// For a dictionary, that of all its entries.
    public static LongRange ofAny(Vector values) {
        return switch (values) {
            case ConstantVector constant -> ofAny(constant.value());
            case DictionaryVector coded -> ofAny(coded.dictionary());
            case FlatVector flat -> of((LongVector) flat);
        };
    }

    /// Of the rows from `from` up to `to`.
    public static LongRange of(LongVector vector, int from, int to) {
        long[] values = vector.values();
        boolean[] nulls = vector.nulls();
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        if (nulls == null) {
            for (int i = from; i < to; i++) {
                min = Math.min(min, values[i]);
                max = Math.max(max, values[i]);
            }
        } else {
            for (int i = from; i < to; i++) {
                if (!nulls[i]) {
                    min = Math.min(min, values[i]);
                    max = Math.max(max, values[i]);
                }
            }
        }
        return new LongRange(min, max);
    }

    public boolean isEmpty() {
        return min > max;
    }

    /// `max - min`, or `Long.MAX_VALUE` if that overflows; 0 when empty.
    public long span() {
        return isEmpty() ? 0 : max - min < 0 ? Long.MAX_VALUE : max - min;
    }

    public boolean overlaps(LongRange other) {
        return !intersect(other).isEmpty();
    }

    public LongRange intersect(LongRange other) {
        long least = Math.max(min, other.min);
        return new LongRange(least, Math.min(max, other.max));
    }

    public LongRange union(LongRange other) {
        return isEmpty()
                ? other
                : other.isEmpty() ? this : new LongRange(Math.min(min, other.min), Math.max(max, other.max));
    }
}
