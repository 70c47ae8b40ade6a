package dev.skep.core.vector;

import java.util.Arrays;

/// The total order of values that sorting, grouping and nested comparisons share.
///
/// NULL comes first and equals NULL; NaN comes last and equals NaN; the two zeros are equal.
public final class Ordering {
    private Ordering() {}

    public static int compare(FlatVector a, int rowA, FlatVector b, int rowB) {

        // Small enough to be inlined, so that the commonest case costs no call.
        return a instanceof LongVector x && b instanceof LongVector y && x.nulls() == null && y.nulls() == null
                ? Long.compare(x.values()[rowA], y.values()[rowB])
                : compare(a, rowA, b, rowB, false);
    }

    /// The same order but for NULLs, which may come last instead, at every depth.
    public static int compare(FlatVector a, int rowA, FlatVector b, int rowB, boolean nullsLast) {
        if (a.isNull(rowA) || b.isNull(rowB)) {
            return Boolean.compare(a.isNull(rowA) == nullsLast, b.isNull(rowB) == nullsLast);
        }
        return switch (a) {
            case LongVector longs
            when b instanceof LongVector others -> Long.compare(longs.values()[rowA], others.values()[rowB]);
            case LongVector _, WideVector _ -> compareWide(high(a, rowA), low(a, rowA), high(b, rowB), low(b, rowB));
            case DoubleVector doubles -> compareDoubles(doubles.values()[rowA], ((DoubleVector) b).values()[rowB]);
            case BytesVector bytes -> compareBytes(bytes, rowA, (BytesVector) b, rowB);
            case ArrayVector arrays -> compareArrays(arrays, rowA, (ArrayVector) b, rowB, nullsLast);
            case StructVector structs -> compareStructs(structs, rowA, (StructVector) b, rowB, nullsLast);
        };
    }

    public static int compareDoubles(double a, double b) {
        return Double.compare(a + 0.0, b + 0.0);
    }

    /// A word that is ordered, as a signed integer, as `value` is; the negative zero comes before the positive one.
    public static long sortable(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }

    public static double fromSortable(long word) {
        return Double.longBitsToDouble(word ^ ((word >> 63) & Long.MAX_VALUE));
    }

    public static int compareWide(long highA, long lowA, long highB, long lowB) {
        return highA != highB ? Long.compare(highA, highB) : Long.compareUnsigned(lowA, lowB);
    }

    public static int compareBytes(BytesVector a, int rowA, BytesVector b, int rowB) {
        return Arrays.compareUnsigned(
                a.data(), a.starts()[rowA], a.ends()[rowA], b.data(), b.starts()[rowB], b.ends()[rowB]);
    }

    public static boolean equalBytes(BytesVector a, int rowA, BytesVector b, int rowB) {
        int startA = a.starts()[rowA];
        int endA = a.ends()[rowA];
        int startB = b.starts()[rowB];
        int endB = b.ends()[rowB];
        if (endA - startA != endB - startB) {
            return false;
        }
        return endA - startA < Long.BYTES
                ? Words.shortWord(a.data(), startA, endA) == Words.shortWord(b.data(), startB, endB)
                : Arrays.equals(a.data(), startA, endA, b.data(), startB, endB);
    }

    /// The upper word of a value in a wide or a long vector.
    public static long high(FlatVector vector, int row) {
        return vector instanceof WideVector wide ? wide.high()[row] : ((LongVector) vector).values()[row] >> 63;
    }

    /// The lower word of a value in a wide or a long vector.
    public static long low(FlatVector vector, int row) {
        return vector instanceof WideVector wide ? wide.low()[row] : ((LongVector) vector).values()[row];
    }

    private static int compareArrays(ArrayVector a, int rowA, ArrayVector b, int rowB, boolean nullsLast) {
        int shared = Math.min(a.length(rowA), b.length(rowB));
        for (int i = 0; i < shared; i++) {
            int order = compare(a.elements(), a.starts()[rowA] + i, b.elements(), b.starts()[rowB] + i, nullsLast);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(a.length(rowA), b.length(rowB));
    }

    private static int compareStructs(StructVector a, int rowA, StructVector b, int rowB, boolean nullsLast) {
        for (int i = 0; i < a.fields().size(); i++) {
            int order = compare(a.fields().get(i), rowA, b.fields().get(i), rowB, nullsLast);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }
}
