package dev.skep.formats.evolution;

import dev.skep.core.Environment;
import dev.skep.core.settings.Quirk;
import dev.skep.core.text.Texts;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.text.ValueParser;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.VarcharType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.DoubleBuilder;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.WideBuilder;
import dev.skep.core.vector.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// Turns values of the type that a file has into the type that its table has now. A value that does not fit is NULL.
/// For one thread.
public final class Conversion {
    /// Hive's readers each convert in their own way.
    public enum Dialect {
        /// A FLOAT counts as the DOUBLE that it widens to.
        ORC,
        /// A DECIMAL with a fraction is no integer.
        PARQUET,
        /// A DECIMAL keeps its zeros as text, and any text is a BOOLEAN. An integer is a TIMESTAMP's milliseconds,
        /// and a TIMESTAMP becomes a DECIMAL by way of a DOUBLE.
        TEXT
    }

    private final Type from;
    private final Type to;
    private final Dialect dialect;
    private final ZoneId zone;

    /// Whether a number that is too large for an integer type wraps or saturates, as in Java.
    private final boolean narrows;

    private final ValueParser parser;
    private final ValueFormatter formatter;
    private final BytesBuilder text = new BytesBuilder();
    private @Nullable FlatVector lastDictionary;
    private @Nullable FlatVector convertedDictionary;

    private Conversion(Type from, Type to, Dialect dialect, Environment environment) {
        this.dialect = dialect;
        this.from = from;
        this.to = to;
        this.zone = environment.zone();
        this.narrows = dialect == Dialect.TEXT && Types.isInteger(to) && environment.has(Quirk.WRAPPING_CAST);
        this.parser = new ValueParser(zone);
        this.formatter = new ValueFormatter(zone);
    }

    /// Null if values of `from` cannot be read as `to`. Nested types are matched by each format, member by member.
    public static @Nullable Conversion between(Type from, Type to, Dialect dialect, Environment environment) {
        boolean possible = !Types.isNested(from)
                && !Types.isNested(to)
                && (from.equals(to)
                        || from.layout() == Layout.BYTES
                        || to.layout() == Layout.BYTES
                        || (isTime(from) && isTime(to))
                        || (isCountable(from) && isCountable(to)));
        return possible ? new Conversion(from, to, dialect, environment) : null;
    }

    /// Whether every value of `from` is a value of `to`, stored alike.
    public static boolean keepsEveryValue(Type from, Type to) {
        if (from instanceof DecimalType narrow && to instanceof DecimalType wide) {
            return narrow.scale() == wide.scale() && narrow.precision() <= wide.precision();
        }
        if (from instanceof VarcharType(int shorter) && to instanceof VarcharType(int longer)) {
            return shorter <= longer;
        }
        if (Types.isInteger(from) && Types.isInteger(to)) {
            return ((PrimitiveType) from).compareTo((PrimitiveType) to) <= 0;
        }
        return from.equals(to)
                || (from.layout() == Layout.BYTES && (to == PrimitiveType.STRING || to == PrimitiveType.BINARY));
    }

    /// The vector must own its memory, and so will the result. A dictionary that comes again is converted once.
    public Vector apply(Vector vector) {
        if (keepsEveryValue(from, to) && !spellsBytes()) {
            return vector;
        }
        return switch (vector) {
            case FlatVector flat -> apply(flat);
            case ConstantVector constant -> new ConstantVector(constant.size(), apply(constant.value()));
            case DictionaryVector coded -> {
                if (convertedDictionary == null || coded.dictionary() != lastDictionary) {
                    lastDictionary = coded.dictionary();
                    convertedDictionary = apply(lastDictionary);
                }
                yield new DictionaryVector(coded.size(), convertedDictionary, coded.codes());
            }
        };
    }

    public FlatVector apply(FlatVector vector) {
        if (spellsBytes()) {
            return cut(spell((BytesVector) vector));
        }
        if (keepsEveryValue(from, to)) {
            return vector;
        }
        if (vector instanceof BytesVector texts && to.layout() == Layout.BYTES) {
            return cut(texts);
        }
        if (vector instanceof LongVector numbers && isExact(from) && isExact(to) && scale(to) >= scale(from)) {
            FlatVector rescaled = rescale(numbers);
            if (rescaled != null) {
                return rescaled;
            }
        }
        VectorBuilder out = VectorBuilder.of(to);
        out.reserve(vector.size());
        for (int row = 0; row < vector.size(); row++) {
            if (vector.isNull(row)) {
                out.appendNull();
            } else {
                convert(vector, row, out);
            }
        }
        return out.build();
    }

    /// The usual change of a number's type, in bulk. Null if some value needs a closer look.
    private @Nullable FlatVector rescale(LongVector numbers) {
        int places = scale(to) - scale(from);
        if (places > DecimalType.MAX_LONG_PRECISION) {
            return null;
        }
        long factor = Math.powExact(10L, places);
        long largest = to instanceof DecimalType decimal
                ? Math.powExact(10L, Math.min(decimal.precision(), DecimalType.MAX_LONG_PRECISION)) - 1
                : switch ((PrimitiveType) to) {
                    case TINYINT -> Byte.MAX_VALUE;
                    case SMALLINT -> Short.MAX_VALUE;
                    case INT -> Integer.MAX_VALUE;
                    default -> Long.MAX_VALUE;
                };
        LongRange range = LongRange.of(numbers);
        if (range.min() < -largest / factor || range.max() > largest / factor) {
            return null;
        }
        long[] values = new long[numbers.size()];
        for (int row = 0; row < values.length; row++) {
            values[row] = numbers.values()[row] * factor;
        }
        return new LongVector(values.length, values, numbers.nulls());
    }

    private BytesVector cut(BytesVector texts) {
        int[] ends = new int[texts.size()];
        for (int row = 0; row < ends.length; row++) {
            ends[row] = Texts.endAs(to, texts.data(), texts.starts()[row], texts.ends()[row]);
        }
        return new BytesVector(texts.size(), texts.data(), texts.starts(), ends, texts.nulls());
    }

    private void convert(FlatVector vector, int row, VectorBuilder out) {
        if (vector instanceof BytesVector texts && dialect == Dialect.TEXT && to == PrimitiveType.BOOLEAN) {
            ((LongBuilder) out).appendLong(ValueParser.countsAsTrue(texts, row) ? 1 : 0);
        } else if (vector instanceof BytesVector texts) {
            parser.append(to, texts.data(), texts.starts()[row], texts.ends()[row], out);
        } else if (narrows && !(from instanceof DecimalType)) {
            ((LongBuilder) out).appendLong(narrow(vector, row));
        } else if (isTime(from) && isTime(to)) {
            convertTime(vector, row, out);
        } else if (vector instanceof DoubleVector reals && to.layout() != Layout.BYTES) {
            convertReal(reals.values()[row], out);
        } else if (to == PrimitiveType.BOOLEAN) {
            ((LongBuilder) out).appendLong((Ordering.high(vector, row) | Ordering.low(vector, row)) != 0 ? 1 : 0);
        } else {
            writeText(vector, row);
            appendText(out);
        }
    }

    private long narrow(FlatVector vector, int row) {
        long value;
        if (vector instanceof DoubleVector reals) {
            value = to == PrimitiveType.BIGINT ? (long) reals.values()[row] : (int) reals.values()[row];
        } else {
            value = isTimestamp(from) ? Ordering.high(vector, row) : Ordering.low(vector, row);
        }
        return switch ((PrimitiveType) to) {
            case TINYINT -> (byte) value;
            case SMALLINT -> (short) value;
            case INT -> (int) value;
            default -> value;
        };
    }

    /// Text is the common ground of exact numbers: parsing it checks the range and rounds.
    private void writeText(FlatVector vector, int row) {
        if (to.layout() == Layout.BYTES) {
            if (from instanceof DecimalType decimal && dialect != Dialect.TEXT) {
                ValueFormatter.writeTrimmedDecimal(
                        Ordering.high(vector, row), Ordering.low(vector, row), decimal.scale(), text);
            } else if (from == PrimitiveType.BOOLEAN) {
                text.write(Ordering.low(vector, row) != 0 ? "TRUE" : "FALSE");
            } else {
                formatter.write(
                        isShortFloat() || from != PrimitiveType.FLOAT ? from : PrimitiveType.DOUBLE, vector, row, text);
            }
        } else if (isTimestamp(from) && dialect == Dialect.TEXT && to instanceof DecimalType) {
            text.write(Double.toString(Ordering.high(vector, row) + Ordering.low(vector, row) / 1e9));
        } else if (isTimestamp(from)) {
            BigDecimal fraction = BigDecimal.valueOf(Ordering.low(vector, row), 9);
            text.write(
                    BigDecimal.valueOf(Ordering.high(vector, row)).add(fraction).toPlainString());
        } else {
            boolean millis = dialect == Dialect.TEXT && isTimestamp(to) && !(from instanceof DecimalType);
            ValueFormatter.writeTrimmedDecimal(
                    Ordering.high(vector, row), Ordering.low(vector, row), millis ? 3 : scale(from), text);
        }
    }

    private void appendText(VectorBuilder out) {
        byte[] bytes = text.room(0);
        int end = text.position();
        text.moveTo(0);
        if (dialect == Dialect.PARQUET && Types.isInteger(to) && Words.indexOf(bytes, 0, end, (byte) '.') < end) {
            out.appendNull();
        } else if (!isTimestamp(to)) {
            parser.append(to, bytes, 0, end, out);
        } else if (parser.parseDecimal(bytes, 0, end, 20, 9)) {
            Instant time = Instant.EPOCH.plus(secondsOf(Values.toBigInteger(parser.high(), parser.low())));
            ((WideBuilder) out).appendWide(time.getEpochSecond(), time.getNano());
        } else {
            out.appendNull();
        }
    }

    private static Duration secondsOf(BigInteger nanos) {
        BigInteger[] parts = nanos.divideAndRemainder(BigInteger.valueOf(1_000_000_000));
        return Duration.ofSeconds(parts[0].longValue(), parts[1].longValue());
    }

    private void convertReal(double value, VectorBuilder out) {
        if (out instanceof DoubleBuilder reals) {
            reals.appendDouble(to == PrimitiveType.FLOAT ? (float) value : value);
        } else if (to == PrimitiveType.BOOLEAN) {
            ((LongBuilder) out).appendLong(value != 0 ? 1 : 0);
        } else if (!Types.isInteger(to)) {
            text.write(isShortFloat() ? Float.toString((float) value) : Double.toString(value));
            appendText(out);
        } else if (value >= -0x1p63 && value < 0x1p63) {
            ValueFormatter.writeLong((long) value, text);
            appendText(out);
        } else {
            out.appendNull();
        }
    }

    private void convertTime(FlatVector vector, int row, VectorBuilder out) {
        boolean fromDate = from == PrimitiveType.DATE;
        long seconds = fromDate ? Ordering.low(vector, row) * 86_400 : Ordering.high(vector, row);
        if (from == PrimitiveType.TIMESTAMP_LOCAL_TZ) {
            seconds += zone.getRules().getOffset(Instant.ofEpochSecond(seconds)).getTotalSeconds();
        } else if (to == PrimitiveType.TIMESTAMP_LOCAL_TZ) {
            seconds = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC)
                    .atZone(zone)
                    .toEpochSecond();
        }
        if (out instanceof WideBuilder times) {
            times.appendWide(seconds, fromDate ? 0 : Ordering.low(vector, row));
        } else {
            ((LongBuilder) out).appendLong(Math.floorDiv(seconds, 86_400));
        }
    }

    /// ORC's readers show BINARY as text in hexadecimal pairs.
    private boolean spellsBytes() {
        return dialect == Dialect.ORC && from == PrimitiveType.BINARY && Types.isText(to);
    }

    private static BytesVector spell(BytesVector bytes) {
        HexFormat pairs = HexFormat.ofDelimiter(" ");
        BytesBuilder out = new BytesBuilder();
        for (int row = 0; row < bytes.size(); row++) {
            out.appendString(
                    bytes.isNull(row) ? "" : pairs.formatHex(bytes.data(), bytes.starts()[row], bytes.ends()[row]));
        }
        return out.build().withNulls(bytes.nulls());
    }

    private boolean isShortFloat() {
        return from == PrimitiveType.FLOAT && dialect != Dialect.ORC;
    }

    private static int scale(Type type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    private static boolean isExact(Type type) {
        return Types.isInteger(type) || type instanceof DecimalType;
    }

    private static boolean isTimestamp(Type type) {
        return type == PrimitiveType.TIMESTAMP || type == PrimitiveType.TIMESTAMP_LOCAL_TZ;
    }

    private static boolean isTime(Type type) {
        return type == PrimitiveType.DATE || isTimestamp(type);
    }

    /// Timestamps count as seconds since 1970.
    private static boolean isCountable(Type type) {
        return Types.isNumeric(type) || type == PrimitiveType.BOOLEAN || isTimestamp(type);
    }
}
