package dev.skep.functions.aggregate;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Field;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.WideVector;
import dev.skep.functions.decimal.Decimals;
import dev.skep.functions.decimal.Int128;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Totals or means of integers and decimals.
///
/// A total is `carries * 2^64 + sums`, both signed, so only the final one has to fit its type and the order of the rows
/// never decides whether there is an error. `carries` exists only once a total has left the range of a `long`.
final class ExactSums implements Accumulator {
    private static final Type PARTIAL = new StructType(List.of(
            new Field("sum", new DecimalType(DecimalType.MAX_PRECISION, 0)), new Field("count", PrimitiveType.BIGINT)));
    /// A batch of values with at most this many bits adds up within a `long`.
    private static final int SAFE_BITS = Long.SIZE - 2 - Integer.numberOfTrailingZeros(Batch.MAX_ROWS);
    private static final int COUNT_BITS = Integer.numberOfTrailingZeros(Batch.MAX_ROWS) + 1;
    private static final int LANES = 4;
    private static final int ROWS_PER_PACKED_GROUP = 8 * LANES;
    /// Set in the count of a group whose total left even 128 bits.
    private static final long OVERFLOWED = Long.MIN_VALUE;

    private final int inputScale;
    private final Type resultType;
    private final boolean mean;
    private final boolean lenient;
    private long[] sums = {};
    private long[] counts = {};
    private long @Nullable [] carries;

    /// @param lenient whether a total that does not fit wraps around or, if decimal, is NULL
    ExactSums(Type inputType, Type resultType, boolean mean, boolean lenient) {
        this.inputScale = inputType instanceof DecimalType decimal ? decimal.scale() : 0;
        this.resultType = resultType;
        this.mean = mean;
        this.lenient = lenient;
    }

    @Override
    public Type partialType() {
        return PARTIAL;
    }

    @Override
    public void ensureGroups(int count) {
        sums = States.grown(sums, count);
        counts = States.grown(counts, count);
        carries = carries == null ? null : States.grown(carries, sums.length);
    }

    @Override
    public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
        FlatVector input = arguments[0].flatten(scratch);
        boolean[] nulls = input.nulls();
        if (input instanceof LongVector longs
                && nulls == null
                && sums.length <= count / ROWS_PER_PACKED_GROUP
                && longs.measureBits() <= SAFE_BITS - COUNT_BITS + 1) {
            addPacked(groups, count, longs.values(), scratch.longs(count));
            return;
        }
        if (input instanceof LongVector longs) {
            long[] values = longs.values();
            long[] seen = counts;
            for (int i = 0; i < count; i++) {
                if (nulls == null || !nulls[i]) {
                    addLong(groups[i], values[i]);
                    seen[groups[i]]++;
                }
            }
            return;
        }
        WideVector wide = (WideVector) input;
        for (int i = 0; i < count; i++) {
            if (nulls == null || !nulls[i]) {
                addWide(groups[i], wide.high()[i], wide.low()[i]);
                counts[groups[i]]++;
            }
        }
    }

    @Override
    public void addToGroup(int group, int count, Vector[] arguments, Scratch scratch) {
        if (!(arguments[0].flatten(scratch) instanceof LongVector longs) || longs.measureBits() > SAFE_BITS) {
            Accumulator.super.addToGroup(group, count, arguments, scratch);
            return;
        }
        long[] values = longs.values();
        boolean[] nulls = longs.nulls();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += values[i];
        }
        for (int i = 0; nulls != null && i < count; i++) {
            sum -= nulls[i] ? values[i] : 0;
        }
        addLong(group, sum);
        counts[group] += States.countPresent(nulls, count);
    }

    @Override
    public void merge(int[] groups, int count, FlatVector partials, Scratch scratch) {
        List<FlatVector> fields = ((StructVector) partials).fields();
        FlatVector totals = fields.get(0);
        long[] moreCounts = ((LongVector) fields.get(1)).values();
        for (int i = 0; i < count; i++) {
            int group = groups[i];
            addWide(group, Ordering.high(totals, i), Ordering.low(totals, i));
            counts[group] = (counts[group] + (moreCounts[i] & ~OVERFLOWED)) | (moreCounts[i] & OVERFLOWED);
        }
    }

    @Override
    public FlatVector partials(int from, int count, Scratch scratch) {
        return new StructVector(
                count,
                List.of(
                        totals(from, count, scratch),
                        new LongVector(count, Slots.slice(counts, from, count, scratch), null)),
                null);
    }

    @Override
    public FlatVector results(int from, int count, Scratch scratch) {
        FlatVector totals = totals(from, count, scratch).withNulls(States.empty(counts, from, count, scratch));
        if (resultType == PrimitiveType.DOUBLE) {
            double[] means = scratch.doubles(count);
            Int128 total = new Int128();
            for (int i = 0; i < count; i++) {
                means[i] = total.set(totals, i).toDouble(0) / Math.max(1, counts[from + i]);
            }
            return new DoubleVector(count, means, totals.nulls());
        }
        if (resultType instanceof DecimalType decimal) {
            return !mean
                            && totals instanceof LongVector longs
                            && (decimal.layout() == Layout.WIDE
                                    || Decimals.bitsFit(longs.measureBits(), decimal.precision()))
                    ? totals
                    : decimalResults(totals, from, decimal);
        }
        if (totals instanceof WideVector wide) {
            if (!(wide.narrowed() instanceof LongVector) && !lenient) {
                throw overflow();
            }
            return new LongVector(count, wide.low(), wide.nulls());
        }
        return totals;
    }

    @Override
    public long retainedBytes() {
        return (carries == null ? 16L : 24L) * sums.length;
    }

    /// With few groups, a batch is first added up in words that hold a sum above its count, neither checked. Each
    /// group has several, so that a row need not wait for the store of the one before it.
    private void addPacked(int[] groups, int count, long[] values, long[] packed) {
        Arrays.fill(packed, 0, LANES * sums.length, 0);
        int i = 0;
        for (; i + LANES <= count; i += LANES) {
            packed[LANES * groups[i]] += (values[i] << COUNT_BITS) + 1;
            packed[LANES * groups[i + 1] + 1] += (values[i + 1] << COUNT_BITS) + 1;
            packed[LANES * groups[i + 2] + 2] += (values[i + 2] << COUNT_BITS) + 1;
            packed[LANES * groups[i + 3] + 3] += (values[i + 3] << COUNT_BITS) + 1;
        }
        for (; i < count; i++) {
            packed[LANES * groups[i]] += (values[i] << COUNT_BITS) + 1;
        }
        for (int word = 0; word < LANES * sums.length; word++) {
            addLong(word / LANES, packed[word] >> COUNT_BITS);
            counts[word / LANES] += packed[word] & ((1 << COUNT_BITS) - 1);
        }
    }

    private void addLong(int group, long value) {
        long before = sums[group];
        long after = before + value;
        sums[group] = after;
        if (((before ^ after) & (value ^ after)) < 0) {
            carry(group, value < 0 ? -1 : 1);
        }
    }

    private void addWide(int group, long high, long low) {
        addLong(group, low);
        if (high != low >> 63) {
            carry(group, high - (low >> 63));
        }
    }

    private void carry(int group, long amount) {
        if (carries == null) {
            carries = new long[sums.length];
        }
        long before = carries[group];
        long after = before + amount;
        carries[group] = after;
        if (((before ^ after) & (amount ^ after)) < 0) {
            counts[group] |= OVERFLOWED;
        }
    }

    private FlatVector totals(int from, int count, Scratch scratch) {
        long[] low = Slots.slice(sums, from, count, scratch);
        if (carries == null) {
            return new LongVector(count, low, null);
        }
        long[] high = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            high[i] = carries[from + i] + (low[i] >> 63);
        }
        return new WideVector(count, high, low, null);
    }

    private FlatVector decimalResults(FlatVector totals, int from, DecimalType type) {
        VectorBuilder results = VectorBuilder.of(type);
        results.reserve(totals.size());
        Int128 value = new Int128();
        for (int i = 0; i < totals.size(); i++) {
            long seen = counts[from + i];
            value.set(totals, i);
            if (seen > 0
                    && (!mean || value.shiftAndDivide(type.scale() - inputScale, 0, seen))
                    && value.fits(type.precision())) {
                value.appendTo(results);
            } else if (seen == 0 || lenient) {
                results.appendNull();
            } else {
                throw overflow();
            }
        }
        return results.build();
    }

    private SkepException overflow() {
        return new SkepException(
                ErrorCode.OVERFLOW,
                "Overflow: a sum does not fit " + resultType,
                "Cast the values to a wider DECIMAL, or to DOUBLE, before adding them up.");
    }
}
