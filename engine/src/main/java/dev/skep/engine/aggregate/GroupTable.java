package dev.skep.engine.aggregate;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Batches;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Numbers the distinct rows of some key columns from 0. NULL equals NULL. For one thread.
///
/// While it can, it turns each row into one small integer, a digit for each key, and looks that up in an array or a
/// table of integers. When a value outgrows its digit, the index is rebuilt from the stored keys, with room to spare.
/// Keys that fit no such code are hashed and compared.
final class GroupTable {
    private static final long MOST_CODES = 1L << 62;
    private static final int MOST_GROUPS = 1 << 29;

    private final GroupKeys stored;
    private KeyDigit[] digits;
    private @Nullable CodeIndex codeIndex;
    private @Nullable HashedKeys hashedKeys;
    private long rowsSeen;

    GroupTable(List<Type> types) {
        stored = new GroupKeys(types);
        digits = new KeyDigit[types.size()];
        for (int k = 0; k < digits.length; k++) {
            Type type = types.get(k);
            digits[k] = type.layout() == Layout.LONG ? new RangeDigit() : new InternedDigit(type);
        }
    }

    int size() {
        return stored.size();
    }

    /// Each group's keys.
    FlatVector[] keys() {
        return stored.vectors();
    }

    long retainedBytes() {
        return stored.retainedBytes()
                + (codeIndex != null ? codeIndex.retainedBytes() : hashedKeys != null ? hashedKeys.retainedBytes() : 0);
    }

    /// Before the first row, says what values an integer key is likely to have, which spares rebuilding for them.
    void expect(int key, LongRange values) {
        if (!values.isEmpty()) {
            // The values just outside are likely too: they are those that a neighbouring morsel shares.
            ((RangeDigit) digits[key]).widen(new LongRange(values.min() - 1, values.max() + 1));
        }
    }

    /// The group of each row, adding those that are new.
    int[] assign(Vector[] keys, int count, Scratch scratch) {
        if (size() > MOST_GROUPS) {
            throw new SkepException(
                    ErrorCode.OUT_OF_MEMORY,
                    "One thread holds more than " + MOST_GROUPS + " groups",
                    "Lower skep.memory.limit, so that groups are spilled to disk sooner.");
        }
        rowsSeen += count;
        while (hashedKeys == null) {
            long[] codes = scratch.longs(count);
            if (encode(keys, count, codes, scratch) && codeIndex != null && codeIndex.hasRoom(count)) {
                int[] groups = scratch.ints(count);
                int[] newRows = scratch.ints(count);
                stored.append(keys, newRows, codeIndex.assign(codes, count, groups, newRows), scratch);
                return groups;
            }
            rebuild(count, scratch);
        }
        return hashedKeys.assign(keys, count, scratch);
    }

    /// False if a digit had to grow, which outdates all codes.
    private boolean encode(Vector[] keys, int count, long[] codes, Scratch scratch) {
        Arrays.fill(codes, 0, count, 0);
        boolean fit = true;
        for (int k = 0; k < digits.length; k++) {
            fit &= digits[k].append(keys[k], count, codes, scratch);
        }
        return fit;
    }

    private void rebuild(int incoming, Scratch scratch) {
        double codeCount = 1;
        for (KeyDigit digit : digits) {
            codeCount *= digit.radix();
        }
        codeIndex = null;
        if (codeCount > MOST_CODES) {
            digits = new KeyDigit[0];
            hashedKeys = new HashedKeys(stored, scratch);
            return;
        }
        CodeIndex index = CodeIndex.suiting(codeCount, size(), incoming, rowsSeen);
        Batches.forEach(size(), scratch, (from, count) -> {
            long[] codes = scratch.longs(count);
            encode(stored.slice(from, count, scratch), count, codes, scratch);
            index.assign(codes, count, scratch.ints(count), scratch.ints(count));
            return true;
        });
        codeIndex = index;
    }
}
