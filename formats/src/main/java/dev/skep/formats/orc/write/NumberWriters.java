package dev.skep.formats.orc.write;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.WideVector;
import dev.skep.formats.serde.Integers;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.orc.OrcProto.Stream.Kind;

/// The writers of the types of fixed width.
final class NumberWriters {
    private NumberWriters() {}

    static ColumnWriter of(Type type, String path, WriteOptions options) {
        return switch (type) {
            case DecimalType decimal -> new Decimals(decimal, options);
            case PrimitiveType.BOOLEAN -> new Booleans(options);
            case PrimitiveType.FLOAT, PrimitiveType.DOUBLE -> new Reals(type, options);
            case PrimitiveType.TIMESTAMP, PrimitiveType.TIMESTAMP_LOCAL_TZ -> new Timestamps(type, path, options);
            default -> new Wholes(type, options);
        };
    }

    private static final class Booleans extends ColumnWriter {
        private final BitEncoder data = add(new BitEncoder(Kind.DATA, options));

        Booleans(WriteOptions options) {
            super(PrimitiveType.BOOLEAN, options);
        }

        @Override
        void writeValues(FlatVector values, Scratch scratch) {
            long[] flags = ((LongVector) values).values();
            statistics.addToSum(flags, values.size());
            for (int row = 0; row < values.size(); row++) {
                data.writeBit(flags[row] != 0);
            }
        }
    }

    /// Integers and dates.
    private static final class Wholes extends ColumnWriter {
        private final StreamWriter data = add(
                type == PrimitiveType.TINYINT
                        ? new ByteEncoder(Kind.DATA, options)
                        : new IntegerEncoder(Kind.DATA, true, options));

        Wholes(Type type, WriteOptions options) {
            super(type, options);
        }

        @Override
        void writeValues(FlatVector values, Scratch scratch) {
            LongVector numbers = (LongVector) values;
            statistics.widen(numbers);
            statistics.addToSum(numbers.values(), numbers.size());
            if (data instanceof IntegerEncoder integers) {
                integers.write(numbers.values(), numbers.size());
            } else {
                ((ByteEncoder) data).writeBytes(numbers);
            }
        }
    }

    private static final class Reals extends ColumnWriter {
        private final BytesBuilder data = add(new StreamWriter(Kind.DATA, options)).plain;

        Reals(Type type, WriteOptions options) {
            super(type, options);
        }

        @Override
        void writeValues(FlatVector values, Scratch scratch) {
            double[] reals = ((DoubleVector) values).values();
            int count = values.size();
            statistics.widen(values);
            statistics.addToSum(reals, count);
            int length = Math.multiplyExact(count, type == PrimitiveType.FLOAT ? Float.BYTES : Double.BYTES);
            ByteBuffer target =
                    ByteBuffer.wrap(data.room(length), data.position(), length).order(ByteOrder.LITTLE_ENDIAN);
            if (type == PrimitiveType.FLOAT) {
                for (int i = 0; i < count; i++) {
                    target.putFloat((float) reals[i]);
                }
            } else {
                target.asDoubleBuffer().put(reals, 0, count);
            }
            data.moveTo(data.position() + length);
        }
    }

    /// Every value has the type's scale.
    private static final class Decimals extends ColumnWriter {
        private final BytesBuilder digits = add(new StreamWriter(Kind.DATA, options)).plain;
        private final IntegerEncoder scales = add(new IntegerEncoder(Kind.SECONDARY, true, options));
        private final int scale;

        Decimals(DecimalType type, WriteOptions options) {
            super(type, options);
            this.scale = type.scale();
        }

        @Override
        void writeValues(FlatVector values, Scratch scratch) {
            int count = values.size();
            statistics.widen(values);
            if (values instanceof WideVector wide) {
                for (int row = 0; row < count; row++) {
                    writeWide(wide.high()[row], wide.low()[row]);
                }
            } else {
                long[] unscaled = ((LongVector) values).values();
                for (int row = 0; row < count; row++) {
                    Integers.writeZigzag(unscaled[row], digits);
                }
            }
            long[] same = scratch.longs(count);
            Arrays.fill(same, 0, count, scale);
            scales.write(same, count);
        }

        private void writeWide(long high, long low) {
            long top = (high << 1 | low >>> 63) ^ high >> 63;
            long bottom = low << 1 ^ high >> 63;
            while (top != 0) {
                digits.write((int) bottom | 0x80);
                bottom = bottom >>> 7 | top << 57;
                top >>>= 7;
            }
            Integers.writeVarint(bottom, digits);
        }
    }

    /// The seconds since 2015 began in UTC, and the nanoseconds.
    private static final class Timestamps extends ColumnWriter {
        private static final long START_OF_2015 = 1_420_070_400;

        /// Before 1970, the seconds are rounded up if the fraction is at least this.
        private static final long ROUNDED_UP_FROM_NANOS = 1_000_000;

        private final IntegerEncoder seconds = add(new IntegerEncoder(Kind.DATA, true, options));
        private final IntegerEncoder nanos = add(new IntegerEncoder(Kind.SECONDARY, false, options));
        private final String path;

        Timestamps(Type type, String path, WriteOptions options) {
            super(type, options);
            this.path = path;
        }

        @Override
        void writeValues(FlatVector values, Scratch scratch) {
            WideVector times = (WideVector) values;
            statistics.widen(times);
            long[] stored = scratch.longs(times.size());
            for (int row = 0; row < times.size(); row++) {
                long second = times.high()[row];
                boolean roundedUp = second < 0 && times.low()[row] >= ROUNDED_UP_FROM_NANOS;
                if (roundedUp && second == -1 && !options.lossy()) {
                    throw wouldReadLate();
                }
                stored[row] = second - START_OF_2015 + (roundedUp ? 1 : 0);
            }
            seconds.write(stored, times.size());
            for (int row = 0; row < times.size(); row++) {
                stored[row] = withoutZeros((int) times.low()[row]);
            }
            nanos.write(stored, times.size());
        }

        /// The low three bits say how many zeros were dropped, less one.
        private static long withoutZeros(int fraction) {
            if (fraction == 0 || fraction % 100 != 0) {
                return (long) fraction << 3;
            }
            int rest = fraction / 100;
            int dropped = 1;
            for (; rest % 10 == 0; rest /= 10) {
                dropped++;
            }
            return (long) rest << 3 | dropped;
        }

        private SkepException wouldReadLate() {
            return new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "Column " + path + " has a timestamp between 1969-12-31 23:59:59.001 and 1970, which ORC would"
                            + " read back a second late",
                    "Store the table as Parquet, or round such values to whole seconds.");
        }
    }
}
