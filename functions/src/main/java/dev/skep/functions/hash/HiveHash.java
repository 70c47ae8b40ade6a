package dev.skep.functions.hash;

import dev.skep.core.type.ArrayType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.UnionType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.WideVector;
import dev.skep.core.vector.Words;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The hashes behind `hash`, `murmur_hash` and buckets, oddities included: other programs rely on the same values.
/// Several values combine as `31 * hash + next`, and NULL hashes to 0.
public enum HiveHash {
    /// Mostly Java's `hashCode`.
    VERSION_1,
    /// Mostly Murmur3 of the bytes that Hive stores.
    VERSION_2;

    private static final int MURMUR_SEED = 104_729;
    private static final int[] POWERS_OF_31 = new int[Long.BYTES + 1];

    /// What 128 more in each of eight bytes adds to their polynomial.
    private static final int RAISE = (int) (128L * (1 + 31) * (1 + 31 * 31) * (1 + 31 * 31 * 31 * 31));

    static {
        for (int i = 0; i < POWERS_OF_31.length; i++) {
            POWERS_OF_31[i] = i == 0 ? 1 : 31 * POWERS_OF_31[i - 1];
        }
    }

    /// @param bucketingVersion a table's `bucketing_version`
    public static HiveHash ofVersion(@Nullable String bucketingVersion) {
        return "2".equals(bucketingVersion) ? VERSION_2 : VERSION_1;
    }

    public int of(Type type, FlatVector vector, int row) {
        if (vector.isNull(row)) {
            return 0;
        }
        if (type instanceof DecimalType) {
            return ofDecimal((BigDecimal) Objects.requireNonNull(Values.get(type, vector, row)));
        }
        return switch (vector) {
            case LongVector longs -> ofLong(type, longs.values()[row]);
            case DoubleVector doubles -> ofDouble(type, doubles.values()[row]);
            case BytesVector bytes -> ofBytes(type, bytes.data(), bytes.starts()[row], bytes.ends()[row]);
            case WideVector wide -> ofTime(type, wide.high()[row], (int) wide.low()[row]);
            case ArrayVector arrays -> ofElements(type, arrays, row);
            case StructVector structs -> ofFields(type, structs, row);
        };
    }

    /// Writes [#of] each row to `hashes`, but anything for a NULL.
    void ofAll(Type type, FlatVector vector, int[] hashes) {
        int size = vector.size();
        if (vector instanceof BytesVector bytes) {
            for (int row = 0; row < size; row++) {
                hashes[row] = ofBytes(type, bytes.data(), bytes.starts()[row], bytes.ends()[row]);
            }
        } else if (vector instanceof LongVector longs && !(type instanceof DecimalType)) {
            for (int row = 0; row < size; row++) {
                hashes[row] = ofLong(type, longs.values()[row]);
            }
        } else {
            for (int row = 0; row < size; row++) {
                hashes[row] = of(type, vector, row);
            }
        }
    }

    /// As [#ofAll]. Hive hashes the moment at which its machine's clock shows a time, and the later one if there are
    /// two.
    void ofTimestamps(WideVector times, ZoneId zone, int[] hashes) {
        for (int row = 0; row < times.size(); row++) {
            long moment = LocalDateTime.ofEpochSecond(times.isNull(row) ? 0 : times.high()[row], 0, ZoneOffset.UTC)
                    .atZone(zone)
                    .withLaterOffsetAtOverlap()
                    .toEpochSecond();
            hashes[row] = ofTime(PrimitiveType.TIMESTAMP, moment, (int) times.low()[row]);
        }
    }

    private int ofLong(Type type, long value) {
        if (this == VERSION_1 || type == PrimitiveType.BOOLEAN || type == PrimitiveType.TINYINT) {
            return type == PrimitiveType.BIGINT ? Long.hashCode(value) : (int) value;
        }
        if (type == PrimitiveType.SMALLINT) {
            return finish(MURMUR_SEED ^ scramble((byte) (value >> 8) ^ (byte) value << 8), Short.BYTES);
        }
        return type == PrimitiveType.BIGINT ? murmurLong(value) : murmurInt((int) value);
    }

    /// Version 2 converts the number's bits, as an integer, to floating point once more.
    private int ofDouble(Type type, double value) {
        if (type == PrimitiveType.FLOAT) {
            int bits = Float.floatToIntBits((float) value);
            return this == VERSION_1 ? bits : murmurInt(Float.floatToIntBits((float) bits));
        }
        return this == VERSION_1
                ? Double.hashCode(value)
                : murmurLong(Double.doubleToLongBits((double) Double.doubleToLongBits(value)));
    }

    private int ofBytes(Type type, byte[] bytes, int from, int to) {
        return this == VERSION_2
                ? murmur(bytes, from, to)
                : polynomial(type == PrimitiveType.STRING ? 0 : 1, bytes, from, to);
    }

    /// `hash = 31 * hash + next` for each byte, taken as signed.
    private static int polynomial(int seed, byte[] bytes, int from, int to) {
        int hash = seed;
        int at = from;
        for (; to - at >= Long.BYTES; at += Long.BYTES) {
            hash = hash * POWERS_OF_31[Long.BYTES] + polynomial(Words.readLong(bytes, at));
        }
        // Zeros in front add nothing.
        return hash * POWERS_OF_31[to - at] + polynomial(Words.shortWord(bytes, at, to) << -((to - at) * Byte.SIZE));
    }

    /// Of eight bytes: in pairs, then fours, side by side in one word. Each is raised by 128, so that none borrows.
    private static int polynomial(long word) {
        long raised = word ^ 0x8080808080808080L;
        long pairs = (raised & 0x00FF00FF00FF00FFL) * 31 + (raised >>> 8 & 0x00FF00FF00FF00FFL);
        long fours = (pairs & 0x0000FFFF0000FFFFL) * (31 * 31) + (pairs >>> 16 & 0x0000FFFF0000FFFFL);
        return (int) fours * (31 * 31 * 31 * 31) + (int) (fours >>> 32) - RAISE;
    }

    private int ofDecimal(BigDecimal value) {
        BigDecimal trimmed = value.stripTrailingZeros();
        trimmed = trimmed.setScale(Math.max(0, trimmed.scale()));
        return this == VERSION_1
                ? trimmed.hashCode()
                : murmur(trimmed.unscaledValue().toByteArray());
    }

    private int ofTime(Type type, long seconds, int nanos) {
        if (type == PrimitiveType.INTERVAL_DAY_TIME) {
            // Hive gives both parts the interval's sign.
            boolean borrow = seconds < 0 && nanos > 0;
            long whole = borrow ? seconds + 1 : seconds;
            int hash = (17 * 37 + (int) (whole ^ whole >> 32)) * 37 + (borrow ? nanos - 1_000_000_000 : nanos);
            return this == VERSION_1 ? hash : murmurInt(hash);
        }
        return this == VERSION_1 ? Long.hashCode(seconds << 30 | nanos) : murmur(storedTimestamp(seconds, nanos));
    }

    /// 31 bits of seconds; then, if need be, the fraction's digits in reverse and the rest of the seconds.
    private static byte[] storedTimestamp(long seconds, int nanos) {
        boolean moreSeconds = seconds >> 31 != 0;
        int reversed = 0;
        for (int digit = 0, rest = nanos; digit < 9; digit++, rest /= 10) {
            reversed = reversed * 10 + rest % 10;
        }
        boolean more = moreSeconds || nanos != 0;
        ByteBuffer out =
                ByteBuffer.allocate(18).putInt((int) seconds & Integer.MAX_VALUE | (more ? Integer.MIN_VALUE : 0));
        if (more) {
            putHadoopNumber(moreSeconds ? ~reversed : reversed, out);
        }
        if (moreSeconds) {
            putHadoopNumber(seconds >> 31, out);
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    private static void putHadoopNumber(long value, ByteBuffer out) {
        if (value >= -112 && value <= 127) {
            out.put((byte) value);
            return;
        }
        long magnitude = value < 0 ? ~value : value;
        int length = Long.BYTES - Long.numberOfLeadingZeros(magnitude) / Byte.SIZE;
        out.put((byte) ((value < 0 ? -120 : -112) - length));
        for (int i = length - 1; i >= 0; i--) {
            out.put((byte) (magnitude >> i * Byte.SIZE));
        }
    }

    private int ofElements(Type type, ArrayVector arrays, int row) {
        int hash = 0;
        for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
            if (type instanceof MapType map) {
                List<FlatVector> sides = ((StructVector) arrays.elements()).fields();
                hash += of(map.key(), sides.get(0), i) ^ VERSION_1.of(map.value(), sides.get(1), i);
            } else {
                hash = 31 * hash + of(((ArrayType) type).element(), arrays.elements(), i);
            }
        }
        return hash;
    }

    private int ofFields(Type type, StructVector structs, int row) {
        List<FlatVector> fields = structs.fields();
        if (type instanceof UnionType union) {
            int tag = (int) Ordering.low(fields.getFirst(), row);
            return of(union.alternatives().get(tag), fields.get(tag + 1), row);
        }
        int hash = 0;
        for (int i = 0; i < fields.size(); i++) {
            hash = 31 * hash + of(((StructType) type).fields().get(i).type(), fields.get(i), row);
        }
        return hash;
    }

    private static int murmurInt(int value) {
        return finish(mix(MURMUR_SEED, Integer.reverseBytes(value)), Integer.BYTES);
    }

    private static int murmurLong(long value) {
        int upper = mix(MURMUR_SEED, Integer.reverseBytes((int) (value >>> 32)));
        return finish(mix(upper, Integer.reverseBytes((int) value)), Long.BYTES);
    }

    private static int murmur(byte[] bytes) {
        return murmur(bytes, 0, bytes.length);
    }

    /// Murmur3's 32-bit hash, except that the last few bytes count as signed.
    private static int murmur(byte[] bytes, int from, int to) {
        int hash = MURMUR_SEED;
        int at = from;
        for (; at + Integer.BYTES <= to; at += Integer.BYTES) {
            hash = mix(hash, Words.readInt(bytes, at));
        }
        int rest = (int) Words.shortWord(bytes, at, to);
        int tail = (byte) rest ^ (byte) (rest >>> 8) << 8 ^ (byte) (rest >>> 16) << 16;
        return finish(hash ^ scramble(tail), to - from);
    }

    private static int scramble(int block) {
        return Integer.rotateLeft(block * 0xCC9E2D51, 15) * 0x1B873593;
    }

    private static int mix(int hash, int block) {
        return Integer.rotateLeft(hash ^ scramble(block), 13) * 5 + 0xE6546B64;
    }

    private static int finish(int hash, int length) {
        int mixed = hash ^ length;
        mixed = (mixed ^ mixed >>> 16) * 0x85EBCA6B;
        mixed = (mixed ^ mixed >>> 13) * 0xC2B2AE35;
        return mixed ^ mixed >>> 16;
    }
}
