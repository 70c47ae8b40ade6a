package dev.skep.engine.join;

import dev.skep.core.type.Layout;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.KeyEquality;
import dev.skep.plan.Expression;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds the build rows whose keys equal a probe row's. Immutable once built.
///
/// The keys of a row become one 64-bit code: the key itself, several integer keys side by side, or else a hash, after
/// which the keys are compared.
final class JoinTable implements ChainTable {
    private final List<Expression> probeKeys;
    private final KeySet[] keys;
    private final FlatVector[] keyValues;
    /// For each key, whether a NULL in it matches nothing.
    private final boolean[] rejectsNull;

    private final boolean hashed;
    private final RowIndex index;
    private final int @Nullable [] next;
    /// Whether two different keys share a hash, so that every row of a chain must be compared, not just the first.
    private final boolean collides;

    /// @param excluded the rows to leave out
    JoinTable(BuildSide build, JoinCondition condition, boolean @Nullable [] excluded, Scratch scratch) {
        int size = build.size();
        probeKeys = condition.leftKeys();
        keyValues = build.evaluate(condition.rightKeys(), scratch);
        keys = new KeySet[keyValues.length];
        rejectsNull = new boolean[keys.length];
        boolean[] skipped = excluded;
        boolean integers = true;
        double combinations = 1;
        for (int k = 0; k < keys.length; k++) {
            boolean integer = condition.rightKeys().get(k).type().layout() == Layout.LONG;
            keys[k] = new KeySet(keyValues[k], integer, build.execution());
            rejectsNull[k] = !condition.nullSafe().get(k) || !keyValues[k].mayHaveNulls();
            skipped = rejectsNull[k] ? Slots.either(skipped, keyValues[k].nulls(), size, Scratch.HEAP) : skipped;
            integers &= integer && rejectsNull[k];
            combinations *= keys[k].range().span() + 1.0;
        }
        hashed = !integers || keys.length > 1 && combinations > 0x1p62;
        KeySet codeSet = keys.length == 1 && rejectsNull[0] && excluded == null
                ? keys[0]
                : new KeySet(
                        new LongVector(size, codes(keyValues, size, Scratch.HEAP), skipped), true, build.execution());
        long[] codes = codeSet.codes();
        index = RowIndex.suiting(codeSet);
        next = index.link(codes, skipped, size, build.execution());
        collides = hashed && next != null && hasCollision(next);
    }

    /// The values of key `k`; null if NULL is one that can match.
    @Nullable
    KeySet keySet(int k) {
        return rejectsNull[k] ? keys[k] : null;
    }

    @Override
    public List<Expression> probeKeys() {
        return probeKeys;
    }

    @Override
    public int @Nullable [] next() {
        return next;
    }

    @Override
    public boolean collides() {
        return collides;
    }

    @Override
    public Chains find(Vector[] probeKeys, int count, Scratch scratch) {
        int[] probeRows = scratch.ints(count);
        int[] buildRows = scratch.ints(count);
        return new Chains(findChains(probeKeys, count, probeRows, buildRows, scratch), probeRows, buildRows, null);
    }

    private int findChains(Vector[] probeKeys, int count, int[] probeRows, int[] buildRows, Scratch scratch) {
        int found = index.find(codes(probeKeys, count, scratch), count, probeRows, buildRows, scratch);
        if (hashed) {
            return collides ? found : keepEqual(probeKeys, probeRows, buildRows, found, scratch);
        }
        for (Vector key : probeKeys) {
            if (key.mayHaveNulls()) {
                found = drop(
                        Slots.gather(key.flatten(scratch).nulls(), probeRows, found, scratch),
                        probeRows,
                        buildRows,
                        found);
            }
        }
        return found;
    }

    /// Keeps the pairs whose keys are equal, and returns their number.
    int keepEqual(Vector[] probeKeys, int[] probeRows, int[] buildRows, int count, Scratch scratch) {
        Vector[] paired = new Vector[probeKeys.length];
        for (int k = 0; k < paired.length; k++) {
            paired[k] = probeKeys[k].gather(probeRows, count, scratch);
        }
        return drop(KeyEquality.differences(paired, keyValues, buildRows, count, scratch), probeRows, buildRows, count);
    }

    private static int drop(boolean @Nullable [] unwanted, int[] probeRows, int[] buildRows, int count) {
        if (unwanted == null) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            probeRows[kept] = probeRows[i];
            buildRows[kept] = buildRows[i];
            kept += unwanted[i] ? 0 : 1;
        }
        return kept;
    }

    private long[] codes(Vector[] values, int count, Scratch scratch) {
        if (hashed) {
            return Hashing.ofRows(values, count, scratch);
        }
        if (values.length == 1) {
            return ((LongVector) values[0].flatten(scratch)).values();
        }
        long[] codes = scratch.longs(count);
        Arrays.fill(codes, 0, count, 0);
        for (int k = 0; k < values.length; k++) {
            appendDigit(((LongVector) values[k].flatten(scratch)).values(), keys[k].range(), codes, count);
        }
        return codes;
    }

    /// Adds one key as the next digit of each code. A value outside `range` makes the code -1 for good.
    private static void appendDigit(long[] values, LongRange range, long[] codes, int count) {
        long min = range.min();
        long span = range.span();
        for (int i = 0; i < count; i++) {
            long digit = values[i] - min;
            long invalid = (digit | (span - digit) | codes[i]) >> 63;
            codes[i] = (codes[i] * (span + 1) + digit) | invalid;
        }
    }

    private boolean hasCollision(int[] links) {
        for (FlatVector values : keyValues) {
            for (int row = 0; row < links.length; row++) {
                if (links[row] >= 0 && Ordering.compare(values, row, values, links[row]) != 0) {
                    return true;
                }
            }
        }
        return false;
    }
}
