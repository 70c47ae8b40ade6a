package dev.skep.formats.parquet;

import dev.skep.core.settings.Quirk;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.value.HybridCalendar;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.WideVector;
import dev.skep.core.vector.Words;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.Damage;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.evolution.Clock;
import dev.skep.formats.evolution.Conversion;
import dev.skep.formats.skipping.BloomFilter;
import dev.skep.formats.skipping.Bounds;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.jspecify.annotations.Nullable;

/// What a leaf's stored values stand for: their SQL type, and how to make a vector of that type from them.
///
/// @param ordered whether the footer's bounds and count of NULLs also hold for the results
record Meaning(SchemaElement leaf, Type type, UnaryOperator<FlatVector> decode, boolean ordered) {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    /// @param wanted the table's type, which decides what the file leaves open
    static Meaning of(SchemaElement leaf, Type wanted, Provenance provenance, ReadOptions options) {
        LogicalType logical = Objects.requireNonNullElseGet(leaf.getLogicalType(), LogicalType::new);
        if (logical.isSetUNKNOWN()) {
            return new Meaning(leaf, wanted, stored -> nulls(wanted, stored.size()), false);
        }
        boolean decimal = logical.isSetDECIMAL() || leaf.getConverted_type() == ConvertedType.DECIMAL;
        boolean instants = wanted == PrimitiveType.TIMESTAMP_LOCAL_TZ;
        return switch (Damage.required(leaf.getType())) {
            case BOOLEAN -> asStored(leaf, PrimitiveType.BOOLEAN);
            case FLOAT -> asStored(leaf, PrimitiveType.FLOAT);
            case DOUBLE -> asStored(leaf, PrimitiveType.DOUBLE);
            case INT32, INT64 ->
                decimal
                        ? asStored(leaf, decimalType(leaf, logical))
                        : ofInteger(leaf, logical, wanted, provenance, options);
            case INT96 -> timestamps(leaf, 0, provenance.int96Clock(options), instants);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
                if (decimal) {
                    DecimalType type = decimalType(leaf, logical);
                    yield new Meaning(leaf, type, stored -> decimals((BytesVector) stored, type), true);
                }
                if (logical.isSetFLOAT16() && leaf.getType_length() == Short.BYTES) {
                    yield new Meaning(leaf, PrimitiveType.FLOAT, stored -> halfFloats((BytesVector) stored), false);
                }
                if (logical.isSetUUID() && leaf.getType_length() == 2 * Long.BYTES && Types.isText(wanted)) {
                    yield new Meaning(leaf, PrimitiveType.STRING, stored -> uuids((BytesVector) stored), false);
                }
                yield asStored(leaf, PrimitiveType.STRING);
            }
        };
    }

    /// The stored vector's arrays may be reused for the result.
    FlatVector apply(FlatVector stored) {
        return decode.apply(stored);
    }

    ColumnStatistics statistics(Footer.Chunk chunk, Type wanted) {
        FlatVector bounds = ordered && type.layout() == Layout.LONG ? bounds(chunk) : null;
        LongRange range = bounds instanceof LongVector longs && !longs.mayHaveNulls()
                ? new LongRange(longs.values()[0], longs.values()[1])
                : null;
        boolean mayBeRebased =
                type == PrimitiveType.DATE && range != null && range.min() < HybridCalendar.SWITCH_DAY + 10;
        long nulls = ordered && Conversion.keepsEveryValue(type, wanted) ? chunk.nulls() : -1;
        if (type.layout() != Layout.LONG) {
            return new ColumnStatistics(null, otherBounds(chunk, wanted), nulls);
        }
        return new ColumnStatistics(
                range == null || range.isEmpty() || mayBeRebased || !Conversion.keepsEveryValue(type, wanted)
                        ? null
                        : range,
                nulls);
    }

    /// The filter of integers or texts, if the table reads them as they are stored.
    BloomFilter bloomFilter(InputFile file, Footer.Chunk chunk, Type wanted) {
        if (isPlainText(wanted)) {
            return SplitBlockFilter.read(file, chunk.bloomFilter(), 0);
        }
        if (!ordered || !isInteger() || wanted.layout() != Layout.LONG || !Conversion.keepsEveryValue(type, wanted)) {
            return BloomFilter.NONE;
        }
        BloomFilter filter = SplitBlockFilter.read(file, chunk.bloomFilter(), new StoredValues(leaf).width);
        return type == PrimitiveType.DATE ? filter.ofDates() : filter;
    }

    private boolean isInteger() {
        return leaf.getType() == org.apache.parquet.format.Type.INT32
                || leaf.getType() == org.apache.parquet.format.Type.INT64;
    }

    private boolean isPlainText(Type wanted) {
        return ordered
                && type == PrimitiveType.STRING
                && leaf.getConverted_type() != ConvertedType.INTERVAL
                && (wanted == PrimitiveType.STRING || wanted == PrimitiveType.BINARY);
    }

    /// Bounds on the values that are not held in a `long`.
    private @Nullable FlatVector otherBounds(Footer.Chunk chunk, Type wanted) {
        if (isPlainText(wanted)) {
            return chunk.min() == null || chunk.max() == null ? null : Bounds.ofBytes(chunk.min(), chunk.max());
        }
        if (!type.equals(wanted)) {
            return null;
        }
        if (ordered && type instanceof DecimalType) {
            FlatVector decimals = bounds(chunk);
            return decimals != null && Ordering.compare(decimals, 0, decimals, 1) <= 0 ? decimals : null;
        }
        if (ordered && bounds(chunk) instanceof DoubleVector reals) {
            return Bounds.ofReals(reals.values()[0], reals.values()[1]);
        }
        boolean ticks = isInteger() && (type == PrimitiveType.TIMESTAMP || type == PrimitiveType.TIMESTAMP_LOCAL_TZ);
        return ticks && bounds(chunk) instanceof WideVector times && !times.mayHaveNulls()
                ? Bounds.ofTimes(times.high()[0], times.high()[1])
                : null;
    }

    private @Nullable FlatVector bounds(Footer.Chunk chunk) {
        StoredValues stored = new StoredValues(leaf);
        for (byte[] bound : Arrays.asList(chunk.min(), chunk.max())) {
            if (bound == null || stored.width == 0 || bound.length != stored.width) {
                return null;
            }
            new PlainDecoder(bound, 0, bound.length).read(1, stored);
        }
        return apply(stored.take());
    }

    private static Meaning asStored(SchemaElement leaf, Type type) {
        return new Meaning(leaf, type, UnaryOperator.identity(), true);
    }

    private static Meaning ofInteger(
            SchemaElement leaf, LogicalType logical, Type wanted, Provenance provenance, ReadOptions options) {
        ConvertedType converted = leaf.getConverted_type();
        boolean wide = leaf.getType() == org.apache.parquet.format.Type.INT64;
        boolean plain = converted == null && !logical.isSet();
        if (!wide
                && !Types.isNumeric(wanted)
                && (logical.isSetDATE()
                        || converted == ConvertedType.DATE
                        || (plain && wanted == PrimitiveType.DATE))) {
            return provenance.hasHybridDates(options)
                    ? new Meaning(leaf, PrimitiveType.DATE, stored -> rebaseDays((LongVector) stored), true)
                    : asStored(leaf, PrimitiveType.DATE);
        }
        long ticks = ticksPerSecond(logical, converted);
        if (wide && ticks > 0 && !Types.isNumeric(wanted)) {
            boolean utc = !logical.isSetTIMESTAMP() || logical.getTIMESTAMP().isIsAdjustedToUTC();
            Clock clock =
                    utc ? provenance.int64Clock(options) : new Clock(ZoneOffset.UTC, ZoneOffset.UTC, false, false);
            return timestamps(leaf, ticks, clock, utc && wanted == PrimitiveType.TIMESTAMP_LOCAL_TZ);
        }
        int bits = logical.isSetINTEGER() ? logical.getINTEGER().getBitWidth() : bits(converted);
        boolean unsigned = logical.isSetINTEGER()
                ? !logical.getINTEGER().isIsSigned()
                : converted != null && converted.name().startsWith("UINT");
        if (unsigned && options.has(Quirk.PARQUET_UNSIGNED)) {
            return new Meaning(leaf, PrimitiveType.BIGINT, stored -> withoutNegatives((LongVector) stored), false);
        }
        if (unsigned && wide) {
            return new Meaning(leaf, new DecimalType(20, 0), stored -> unsignedLongs((LongVector) stored), false);
        }
        if (unsigned) {
            return new Meaning(leaf, PrimitiveType.BIGINT, stored -> unsignedInts((LongVector) stored), false);
        }
        Type narrow = bits == 8 ? PrimitiveType.TINYINT : bits == 16 ? PrimitiveType.SMALLINT : PrimitiveType.INT;
        return asStored(leaf, wide ? PrimitiveType.BIGINT : narrow);
    }

    private static int bits(@Nullable ConvertedType converted) {
        return converted == ConvertedType.INT_8 ? 8 : converted == ConvertedType.INT_16 ? 16 : 32;
    }

    /// 0 if the leaf is no timestamp.
    private static long ticksPerSecond(LogicalType logical, @Nullable ConvertedType converted) {
        if (logical.isSetTIMESTAMP()) {
            TimeUnit unit = Damage.required(logical.getTIMESTAMP().getUnit());
            return unit.isSetMILLIS() ? 1_000 : unit.isSetMICROS() ? 1_000_000 : NANOS_PER_SECOND;
        }
        return converted == ConvertedType.TIMESTAMP_MILLIS
                ? 1_000
                : converted == ConvertedType.TIMESTAMP_MICROS ? 1_000_000 : 0;
    }

    private static DecimalType decimalType(SchemaElement leaf, LogicalType logical) {
        int precision = logical.isSetDECIMAL() ? logical.getDECIMAL().getPrecision() : leaf.getPrecision();
        int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : leaf.getScale();
        Damage.unless(
                precision > 0 && scale >= 0 && scale <= precision && precision <= DecimalType.MAX_PRECISION,
                "the type is decimal(" + precision + "," + scale + "), which Hive does not have");
        return new DecimalType(precision, scale);
    }

    /// @param ticks to the second, or 0 for INT96: nanoseconds of the day, then the Julian day
    private static Meaning timestamps(SchemaElement leaf, long ticks, Clock clock, boolean instants) {
        UnaryOperator<FlatVector> decode = stored -> {
            WideVector times = ticks == 0 ? Int96.split((BytesVector) stored) : splitTicks((LongVector) stored, ticks);
            long[] seconds = times.high();
            for (int i = 0; i < times.size(); i++) {
                seconds[i] = instants ? clock.instant(seconds[i]) : clock.wallTime(seconds[i]);
            }
            return times;
        };
        return new Meaning(leaf, instants ? PrimitiveType.TIMESTAMP_LOCAL_TZ : PrimitiveType.TIMESTAMP, decode, false);
    }

    private static WideVector splitTicks(LongVector stored, long ticks) {
        long[] seconds = new long[stored.size()];
        long[] nanos = stored.values();
        long nanosPerTick = NANOS_PER_SECOND / ticks;
        for (int i = 0; i < seconds.length; i++) {
            seconds[i] = Math.floorDiv(nanos[i], ticks);
            nanos[i] = (nanos[i] - seconds[i] * ticks) * nanosPerTick;
        }
        return new WideVector(seconds.length, seconds, nanos, null);
    }

    private static LongVector rebaseDays(LongVector stored) {
        long[] days = stored.values();
        for (int i = 0; i < stored.size(); i++) {
            days[i] = HybridCalendar.toProlepticDays(days[i]);
        }
        return new LongVector(stored.size(), days, null, Integer.SIZE);
    }

    private static LongVector unsignedInts(LongVector stored) {
        long[] values = stored.values();
        for (int i = 0; i < stored.size(); i++) {
            values[i] &= 0xFFFF_FFFFL;
        }
        return new LongVector(stored.size(), values, null, Integer.SIZE);
    }

    private static LongVector withoutNegatives(LongVector stored) {
        boolean[] nulls = new boolean[stored.size()];
        for (int i = 0; i < nulls.length; i++) {
            nulls[i] = stored.values()[i] < 0;
        }
        return stored.withNulls(nulls);
    }

    private static FlatVector unsignedLongs(LongVector stored) {
        return new WideVector(stored.size(), new long[stored.size()], stored.values(), null).narrowed();
    }

    /// Each is in two's complement, highest byte first. Any bytes before the last 16 only repeat the sign.
    private static FlatVector decimals(BytesVector stored, DecimalType type) {
        byte[] data = stored.data();
        int[] starts = stored.starts();
        int[] ends = stored.ends();
        long[] low = new long[stored.size()];
        for (int i = 0; i < low.length; i++) {
            low[i] = lastWord(data, starts[i], ends[i]);
        }
        if (type.layout() == Layout.LONG) {
            return new LongVector(low.length, low, null);
        }
        long[] high = new long[low.length];
        for (int i = 0; i < low.length; i++) {
            high[i] =
                    ends[i] - starts[i] <= Long.BYTES ? low[i] >> 63 : lastWord(data, starts[i], ends[i] - Long.BYTES);
        }
        return new WideVector(low.length, high, low, null).narrowed();
    }

    private static long lastWord(byte[] data, int from, int to) {
        int length = Math.min(to - from, Long.BYTES);
        return length == 0 ? 0 : Long.reverseBytes(Words.readLong(data, to - length)) >> (Long.SIZE - 8 * length);
    }

    private static FlatVector halfFloats(BytesVector stored) {
        double[] values = new double[stored.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = Float.float16ToFloat((short) Words.readInt(stored.data(), stored.starts()[i]));
        }
        return new DoubleVector(values.length, values, null);
    }

    private static FlatVector uuids(BytesVector stored) {
        BytesBuilder texts = new BytesBuilder();
        ByteBuffer data = ByteBuffer.wrap(stored.data());
        for (int i = 0; i < stored.size(); i++) {
            int start = stored.starts()[i];
            texts.appendString(new UUID(data.getLong(start), data.getLong(start + Long.BYTES)).toString());
        }
        return texts.build();
    }

    private static FlatVector nulls(Type type, int count) {
        return new ConstantVector(count, Values.vectorOf(type, null)).flatten(Scratch.HEAP);
    }
}
