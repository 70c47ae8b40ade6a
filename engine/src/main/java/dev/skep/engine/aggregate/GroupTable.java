package dev.skep.engine.aggregate;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Batches;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Numbers the distinct rows of some key columns from 0. NULL equals NULL. For one thread.
///
/// Keys that are not integers are first replaced by numbers, which for a single key are those of its groups. A single
/// integer key starts as a [RisingKey]. Otherwise, while it can, the table turns each row into one code, a digit for
/// each key, and looks that up in an array or a table of integers. When a value outgrows its digit, the index is
/// rebuilt from the stored keys, with room to spare. Keys that fit no such code are hashed and compared.
public final class GroupTable {

    private static final int MOST_GROUPS = 1 << 28;
    private static final int GROUPS_PER_VARIED_VALUE = 4;
    /// How many slots of an array index each row pays for.
    private static final int SLOTS_PER_ROW = 8;
    private static final int SLOTS_PER_UNSPLIT_ROW = 64;

    private final GroupKeys stored;
    private final @Nullable Interner[] interners;
    private final RangeDigit[] digits;
    private @Nullable RisingKey rising;
    private @Nullable CodeIndex codeIndex;
    private @Nullable HashedKeys hashedKeys;
    private final @Nullable Interner onlyKey;
    private long rowsSeen;
    private int slotsPerRow = SLOTS_PER_ROW;

    public GroupTable(List<Type> types) {
        stored = new GroupKeys(Collections.nCopies(types.size(), PrimitiveType.BIGINT));
        interners = new Interner[types.size()];
        digits = new RangeDigit[types.size()];
        for (int k = 0; k < digits.length; k++) {
            interners[k] = types.get(k).layout() == Layout.LONG ? null : new Interner(types.get(k));
            digits[k] = new RangeDigit();
        }
        onlyKey = interners.length == 1 ? interners[0] : null;
        rising = interners.length == 1 && onlyKey == null ? new RisingKey() : null;
    }

    int size() {
        return onlyKey != null ? onlyKey.values().size() : stored.size();
    }

    /// Each group's keys.
    Column[] keys() {
        if (onlyKey != null) {
            return new Column[] {onlyKey.values()};
        }
        Column[] keys = new Column[interners.length];
        for (int k = 0; k < keys.length; k++) {
            LongVector numbers = (LongVector) stored.vectors()[k];
            keys[k] = interners[k] instanceof Interner interner ? interner.decode(numbers) : numbers;
        }
        return keys;
    }

    long retainedBytes() {
        long bytes =
                codeIndex != null ? codeIndex.retainedBytes() : hashedKeys != null ? hashedKeys.retainedBytes() : 0;
        for (Interner interner : interners) {
            bytes += interner == null ? 0 : interner.retainedBytes();
        }
        return bytes + stored.retainedBytes();
    }

    /// The part of this table in which keys are found by hashing and comparing them. Looking up a code is cheaper
    /// than setting its row aside, however large the index.
    long searchedBytes() {
        return rising != null
                ? 0
                : retainedBytes() - (codeIndex != null ? codeIndex.retainedBytes() + stored.retainedBytes() : 0);
    }

    /// The place of a key that is not an integer and has a value for every few groups, or -1.
    int mostVariedKey() {
        int most = -1;
        int mostValues = size() / GROUPS_PER_VARIED_VALUE;
        for (int k = 0; k < interners.length; k++) {
            if (interners[k] instanceof Interner interner && interner.values().size() > mostValues) {
                most = k;
                mostValues = interner.values().size();
            }
        }
        return most;
    }

    /// Says that this is a worker's one table, and not one of many parts, so that an array is worth its memory sooner.
    void expectAllKeys() {
        slotsPerRow = SLOTS_PER_UNSPLIT_ROW;
    }

    /// Before the first row, says what values an integer key is likely to have, which spares rebuilding for them.
    void expect(int key, LongRange values) {
        if (!values.isEmpty()) {
            // The values just outside are likely too: they are those that a neighbouring morsel shares.
            digits[key].widen(new LongRange(values.min() - 1, values.max() + 1));
        }
    }

    /// The group of each row, adding those that are new.
    public int[] assign(Vector[] values, int count, Scratch scratch) {
        if (size() > MOST_GROUPS) {
            throw new SkepException(
                    ErrorCode.OUT_OF_MEMORY,
                    "One thread holds more than " + MOST_GROUPS + " groups",
                    "Lower skep.memory.limit, so that groups are spilled to disk sooner.");
        }
        if (onlyKey != null) {
            return onlyKey.numbers(values[0], count, scratch);
        }
        rowsSeen += count;
        if (rising != null) {
            LongVector key = (LongVector) values[0].flatten(scratch);
            if (!key.mayHaveNulls() && rising.accepts(key.values(), count)) {
                int[] groups = scratch.ints(count);
                int[] newRows = scratch.ints(count);
                stored.append(
                        new Vector[] {key}, newRows, rising.assign(key.values(), count, groups, newRows), scratch);
                return groups;
            }
            rising = null;
            digits[0].widen(LongRange.of((LongVector) stored.vectors()[0]));
        }
        Vector[] keys = new Vector[values.length];
        for (int k = 0; k < keys.length; k++) {
            keys[k] =
                    interners[k] instanceof Interner interner ? interner.encode(values[k], count, scratch) : values[k];
        }
        while (hashedKeys == null) {
            long[] codes = scratch.longs(count);
            if (encodeForIndex(keys, count, codes, scratch)
                    && codeIndex != null
                    && !codeIndex.isOutgrown(codeCount(), paidSlots())) {
                int[] groups = scratch.ints(count);
                int[] newRows = scratch.ints(count);
                stored.append(keys, newRows, codeIndex.assign(codes, count, groups, newRows), scratch);
                return groups;
            }
            rebuild(scratch);
        }
        return hashedKeys.assign(keys, count, scratch);
    }

    /// False if the index must be rebuilt. A single key that only rises, as ids do, keeps its codes and their hashes.
    private boolean encodeForIndex(Vector[] keys, int count, long[] codes, Scratch scratch) {
        long origin = digits.length == 1 && codeIndex instanceof CodeIndex.Hashed ? digits[0].origin() : Long.MIN_VALUE;
        return encode(keys, count, codes, scratch)
                || (origin != Long.MIN_VALUE && digits[0].origin() == origin && encode(keys, count, codes, scratch));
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

    private long paidSlots() {
        return slotsPerRow * rowsSeen + SLOTS_PER_ROW * Batch.MAX_ROWS;
    }

    private double codeCount() {
        double count = 1;
        for (RangeDigit digit : digits) {
            count *= digit.radix();
        }
        return count;
    }

    private void rebuild(Scratch scratch) {
        codeIndex = null;
        if (codeCount() > RangeDigit.MOST_CODES) {
            hashedKeys = new HashedKeys(stored, scratch);
            return;
        }
        CodeIndex index = CodeIndex.suiting(codeCount(), size(), paidSlots());
        Batches.forEach(size(), scratch, (from, count) -> {
            long[] codes = scratch.longs(count);
            encode(stored.slice(from, count, scratch), count, codes, scratch);
            index.assign(codes, count, scratch.ints(count), scratch.ints(count));
            return true;
        });
        codeIndex = index;
    }
}
