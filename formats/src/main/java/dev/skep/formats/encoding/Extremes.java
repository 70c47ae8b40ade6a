package dev.skep.formats.encoding;

import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.WideVector;
import dev.skep.core.vector.Words;

/// Finds the least and the greatest of some values, for a file's statistics.
public final class Extremes {
    private Extremes() {}

    /// These two as a vector, which may share the text of `values`. NaN is the greatest number.
    ///
    /// @param values at least one, none NULL, and not nested
    public static FlatVector of(FlatVector values) {
        return switch (values) {
            case LongVector numbers -> {
                LongRange range = LongRange.of(numbers);
                yield new LongVector(2, new long[] {range.min(), range.max()}, null);
            }
            case DoubleVector reals -> ofReals(reals.values(), reals.size());
            case WideVector wide -> ofWide(wide);
            case BytesVector texts -> ofTexts(texts);
            case ArrayVector _, StructVector _ -> throw new IllegalArgumentException("Nested values have no bounds");
        };
    }

    private static FlatVector ofReals(double[] values, int count) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            long word = Ordering.sortable(values[i]);
            least = Math.min(least, word);
            greatest = Math.max(greatest, word);
        }
        return new DoubleVector(2, new double[] {Ordering.fromSortable(least), Ordering.fromSortable(greatest)}, null);
    }

    private static FlatVector ofWide(WideVector values) {
        long[] high = values.high();
        long[] low = values.low();
        int least = 0;
        int greatest = 0;
        for (int row = 1; row < values.size(); row++) {
            least = Ordering.compareWide(high[row], low[row], high[least], low[least]) < 0 ? row : least;
            greatest = Ordering.compareWide(high[row], low[row], high[greatest], low[greatest]) > 0 ? row : greatest;
        }
        return values.gather(new int[] {least, greatest}, 2, Scratch.HEAP);
    }

    /// Most texts are ruled out by their first bytes.
    private static FlatVector ofTexts(BytesVector texts) {
        int least = 0;
        int greatest = 0;
        long leastHead = head(texts, 0);
        long greatestHead = leastHead;
        for (int row = 1; row < texts.size(); row++) {
            long head = head(texts, row);
            if (head <= leastHead && Ordering.compareBytes(texts, row, texts, least) < 0) {
                least = row;
                leastHead = head;
            } else if (head >= greatestHead && Ordering.compareBytes(texts, row, texts, greatest) > 0) {
                greatest = row;
                greatestHead = head;
            }
        }
        return texts.gather(new int[] {least, greatest}, 2, Scratch.HEAP);
    }

    /// The first seven bytes, as a number that orders as they do.
    private static long head(BytesVector texts, int row) {
        int start = texts.starts()[row];
        return Long.reverseBytes(Words.shortWord(texts.data(), start, start + Math.min(texts.length(row), 7))) >>> 8;
    }
}
