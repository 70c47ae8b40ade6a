package dev.skep.engine.aggregate;

import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The number of a value among the few that its key has had. A dictionary's entries are looked up once each.
final class InternedDigit implements KeyDigit {
    /// With more values than this, hashing whole rows is quicker than hashing a column and then the code.
    private static final int MOST_VALUES = 1 << 15;

    private final GroupKeys values;
    private final HashedKeys numbers;
    private int radix = 1;
    private @Nullable FlatVector dictionary;
    private int[] entryDigits = {};

    InternedDigit(Type type) {
        values = new GroupKeys(List.of(type));
        numbers = new HashedKeys(values, Scratch.HEAP);
    }

    @Override
    public double radix() {
        return radix > MOST_VALUES ? Double.POSITIVE_INFINITY : radix;
    }

    @Override
    public boolean append(Vector vector, int count, long[] codes, Scratch scratch) {
        long base = radix;
        if (vector instanceof DictionaryVector coded && learn(coded.dictionary(), count, scratch)) {
            int[] entries = coded.codes();
            int[] digits = entryDigits;
            for (int i = 0; i < count; i++) {
                codes[i] = codes[i] * base + digits[entries[i]];
            }
        } else {
            int[] digits = numbers.assign(new Vector[] {vector}, count, scratch);
            for (int i = 0; i < count; i++) {
                codes[i] = codes[i] * base + digits[i];
            }
        }
        if (values.size() > radix) {
            radix = Math.max(2 * radix, values.size());
            return false;
        }
        return true;
    }

    /// Looks up the entries of a new dictionary, unless they are many beside the rows.
    private boolean learn(FlatVector entries, int rows, Scratch scratch) {
        if (entries != dictionary && entries.size() <= Math.min(Batch.MAX_ROWS, 8 * rows)) {
            dictionary = entries;
            entryDigits =
                    Arrays.copyOf(numbers.assign(new Vector[] {entries}, entries.size(), scratch), entries.size());
        }
        return entries == dictionary;
    }
}
