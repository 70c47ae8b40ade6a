package dev.skep.formats.parquet.write;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.value.HybridCalendar;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.WideVector;
import dev.skep.core.vector.Words;
import dev.skep.formats.encoding.Extremes;
import dev.skep.formats.parquet.Int96;
import dev.skep.formats.serde.StoredDecimals;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/// Turns one leaf's values into what the file stores: words, of which the lowest bytes count, or else byte arrays.
final class StoredForm {
    /// The bytes of a value, or 0 if each has its own length.
    final int width;

    private final String column;
    private final Type type;
    private final PrimitiveTypeName physical;
    private final WriteOptions options;

    StoredForm(String column, Type type, org.apache.parquet.schema.PrimitiveType leaf, WriteOptions options) {
        this.column = column;
        this.type = type;
        this.physical = leaf.getPrimitiveTypeName();
        this.options = options;
        this.width = switch (physical) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> Int96.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> leaf.getTypeLength();
            case BINARY -> 0;
        };
    }

    boolean isWords() {
        return width > 0 && width <= Long.BYTES;
    }

    /// The stored form of `values`, which are also counted in `statistics`.
    ///
    /// @param values at least one, none NULL, and not text
    FlatVector measure(FlatVector values, Statistics<?> statistics, Scratch scratch) {
        FlatVector meant = physical == PrimitiveTypeName.INT96
                ? inHivesUtc((WideVector) values, scratch)
                : values instanceof WideVector times && physical == PrimitiveTypeName.INT64
                        ? ticks(times, scratch)
                        : values;
        FlatVector stored = store(meant, scratch);
        FlatVector extremes = Extremes.of(meant);
        // parquet-java has its own rules for NaN, so it must see every one.
        boolean hasNaN = extremes instanceof DoubleVector reals && Double.isNaN(reals.values()[1]);
        update(statistics, hasNaN ? stored : store(extremes, scratch));
        return stored;
    }

    void update(Statistics<?> statistics, FlatVector stored) {
        for (int row = 0; row < stored.size(); row++) {
            if (stored instanceof BytesVector texts) {
                statistics.updateStats(
                        Binary.fromReusedByteArray(texts.data(), texts.starts()[row], texts.length(row)));
                continue;
            }
            long word = Ordering.low(stored, row);
            switch (physical) {
                case BOOLEAN -> statistics.updateStats(word != 0);
                case INT32 -> statistics.updateStats((int) word);
                case INT64 -> statistics.updateStats(word);
                case FLOAT -> statistics.updateStats(Float.intBitsToFloat((int) word));
                case DOUBLE -> statistics.updateStats(Double.longBitsToDouble(word));
                case FIXED_LEN_BYTE_ARRAY, INT96, BINARY ->
                    statistics.updateStats(Binary.fromConstantByteArray(bytes(word)));
            }
        }
    }

    byte[] bytes(long word) {
        byte[] bytes = new byte[Long.BYTES];
        Words.writeLong(bytes, 0, word);
        return Arrays.copyOf(bytes, width);
    }

    private FlatVector store(FlatVector values, Scratch scratch) {
        return switch (physical) {
            case BOOLEAN, INT32, INT64, BINARY -> values;
            case INT96 -> Int96.join((WideVector) values);
            case FLOAT, DOUBLE -> bits((DoubleVector) values, scratch);
            case FIXED_LEN_BYTE_ARRAY ->
                isWords() ? highestFirst((LongVector) values, scratch) : wideDecimals(values, scratch);
        };
    }

    private LongVector bits(DoubleVector vector, Scratch scratch) {
        double[] reals = vector.values();
        long[] words = scratch.longs(vector.size());
        for (int i = 0; i < vector.size(); i++) {
            words[i] = width == Long.BYTES ? Double.doubleToLongBits(reals[i]) : Float.floatToIntBits((float) reals[i]);
        }
        return new LongVector(vector.size(), words, null);
    }

    private LongVector highestFirst(LongVector decimals, Scratch scratch) {
        long[] unscaled = decimals.values();
        long[] words = scratch.longs(decimals.size());
        int unused = Long.SIZE - Byte.SIZE * width;
        for (int i = 0; i < decimals.size(); i++) {
            words[i] = Long.reverseBytes(unscaled[i] << unused);
        }
        return new LongVector(decimals.size(), words, null);
    }

    private BytesVector wideDecimals(FlatVector decimals, Scratch scratch) {
        BytesBuilder stored = BytesBuilder.inScratch(decimals.size(), width * decimals.size() + Long.BYTES, scratch);
        for (int row = 0; row < decimals.size(); row++) {
            StoredDecimals.write(decimals, row, width, stored);
            stored.endValue();
        }
        return stored.build();
    }

    /// As Hive writes them: shifted from the session's zone, in the calendar that turns Julian before 1582.
    private WideVector inHivesUtc(WideVector times, Scratch scratch) {
        ZoneRules zone = (type == PrimitiveType.TIMESTAMP ? options.zone() : ZoneOffset.UTC).getRules();
        boolean fixed = zone.isFixedOffset();
        ZoneOffset offset = zone.getOffset(Instant.EPOCH);
        long[] seconds = scratch.longs(times.size());
        for (int i = 0; i < times.size(); i++) {
            long wall = times.high()[i];
            offset = fixed ? offset : zone.getOffset(LocalDateTime.ofEpochSecond(wall, 0, ZoneOffset.UTC));
            seconds[i] = HybridCalendar.toHybridSeconds(wall - offset.getTotalSeconds());
        }
        return new WideVector(times.size(), seconds, times.low(), null);
    }

    private LongVector ticks(WideVector times, Scratch scratch) {
        long perSecond = options.ticksPerSecond();
        int nanosPerTick = (int) (1_000_000_000 / perSecond);
        long[] ticks = scratch.longs(times.size());
        try {
            for (int i = 0; i < times.size(); i++) {
                ticks[i] = Math.addExact(
                        Math.multiplyExact(times.high()[i], perSecond), (int) times.low()[i] / nanosPerTick);
            }
        } catch (ArithmeticException e) {
            throw new SkepException(
                            ErrorCode.INVALID_VALUE,
                            "Cannot write column " + column
                                    + " as Parquet: a count of nanoseconds holds only the years 1678 to 2261",
                            "SET hive.parquet.timestamp.time.unit=micros.")
                    .causedBy(e);
        }
        return new LongVector(times.size(), ticks, null);
    }
}
