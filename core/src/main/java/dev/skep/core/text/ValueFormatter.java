package dev.skep.core.text;

import static dev.skep.core.text.TimeScanner.SECONDS_PER_DAY;

import dev.skep.core.type.ArrayType;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.type.VarcharType;
import dev.skep.core.value.Calendar;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes values as Hive prints them. Each `write` method adds to the builder's open value and does not end it.
public final class ValueFormatter {
    /// The digits of the days from 1970 to 2059, filled in as they are met. Threads that race store the same word.
    private static final long[] COMMON_DATES = new long[1 << 15];

    /// The dashes in the word that holds `yyyy-mm-`.
    private static final long DASHES = (long) '-' << 32 | (long) '-' << 56;
    /// The colons in the word that holds `hh:mm:ss`.
    private static final long COLONS = (long) ':' << 16 | (long) ':' << 40;

    private static final long ZEROS = Words.repeat('0');

    /// The least number whose digits do not fit a word.
    private static final int NINE_DIGITS = 100_000_000;

    private static final int NANO_DIGITS = 9;
    private static final long FIRST_FOUR_DIGIT_DAY = -719_528;
    private static final long LAST_FOUR_DIGIT_DAY = 2_932_896;

    private final ZoneId zone;

    /// @param zone in which a TIMESTAMP WITH LOCAL TIME ZONE is shown
    public ValueFormatter(ZoneId zone) {
        this.zone = zone;
    }

    /// The text of a value as [Values] has it.
    public String format(Type type, @Nullable Object value) {
        return format(type, Values.vectorOf(type, value), 0);
    }

    public String format(Type type, FlatVector vector, int row) {
        BytesBuilder out = new BytesBuilder();
        write(type, vector, row, out);
        out.endValue();
        return out.build().string(0);
    }

    /// Any value as the shell shows it: `NULL`, a CHAR with its padding, a nested value much like JSON.
    public void write(Type type, FlatVector vector, int row, BytesBuilder out) {
        if (vector.isNull(row)) {
            out.write("NULL");
        } else if (vector instanceof BytesVector texts) {
            out.write(texts.data(), texts.starts()[row], texts.ends()[row]);
            writePadding(type, texts, row, out);
        } else if (type instanceof PrimitiveType primitive) {
            writePrimitive(primitive, vector, row, out);
        } else if (type instanceof DecimalType decimal) {
            writeDecimal(Ordering.high(vector, row), Ordering.low(vector, row), decimal.scale(), out);
        } else {
            writeMember(type, vector, row, out);
        }
    }

    public static void writeBoolean(boolean value, BytesBuilder out) {
        writeAscii(value ? "true" : "false", out);
    }

    public static void writeLong(long value, BytesBuilder out) {
        if (value >= 0) {
            writeDigits(value, 1, out);
        } else {
            writeDecimal(value, 0, out);
        }
    }

    public static void writeDouble(double value, BytesBuilder out) {
        if (!writeWhole(value, Double.PRECISION, out) && !writeShort(value, out)) {
            writeAscii(Double.toString(value), out);
        }
    }

    public static void writeFloat(float value, BytesBuilder out) {
        if (!writeWhole(value, Float.PRECISION, out)) {
            writeAscii(Float.toString(value), out);
        }
    }

    /// With exactly `scale` digits after the point.
    public static void writeDecimal(long unscaled, int scale, BytesBuilder out) {
        if (unscaled == Long.MIN_VALUE) {
            writeAscii(BigDecimal.valueOf(unscaled, scale).toPlainString(), out);
            return;
        }
        if (unscaled < 0) {
            out.write('-');
        }
        writeDigits(Math.abs(unscaled), scale + 1, out);
        if (scale > 0) {
            byte[] target = out.room(Long.BYTES);
            int point = out.position() - scale;
            if (scale <= Long.BYTES) {
                Words.writeLong(target, point + 1, Words.readLong(target, point));
            } else {
                System.arraycopy(target, point, target, point + 1, scale);
            }
            target[point] = '.';
            out.moveTo(out.position() + 1);
        }
    }

    public static void writeDecimal(long high, long low, int scale, BytesBuilder out) {
        if (high == low >> 63) {
            writeDecimal(low, scale, out);
        } else {
            writeAscii(new BigDecimal(Values.toBigInteger(high, low), scale).toPlainString(), out);
        }
    }

    /// Without zeros at the end of the fraction, as in a cast to STRING.
    public static void writeTrimmedDecimal(long high, long low, int scale, BytesBuilder out) {
        writeDecimal(high, low, scale, out);
        if (scale > 0) {
            trimFraction(out);
        }
    }

    public static void writeDate(long days, BytesBuilder out) {
        if (days < FIRST_FOUR_DIGIT_DAY || days > LAST_FOUR_DIGIT_DAY) {
            writeAscii(LocalDate.ofEpochDay(days).toString(), out);
            return;
        }
        boolean common = days >= 0 && days < COMMON_DATES.length;
        long digits = common ? COMMON_DATES[(int) days] : 0;
        if (digits == 0) {
            digits = dateDigits((int) days);
            if (common) {
                COMMON_DATES[(int) days] = digits;
            }
        }
        byte[] target = out.room(10);
        int start = out.position();
        Words.writeLong(target, start, (digits & 0xFFFF_FFFFL) | (digits & 0xFFFF_0000_0000L) << 8 | DASHES);
        target[start + 8] = (byte) (digits >>> 48);
        target[start + 9] = (byte) (digits >>> 56);
        out.moveTo(start + 10);
    }

    /// `yyyymmdd`.
    private static long dateDigits(int days) {
        int year = Calendar.year(days);
        return digitPair(year / 100)
                | digitPair(year % 100) << 16
                | digitPair(Calendar.month(days)) << 32
                | digitPair(Calendar.dayOfMonth(days)) << 48;
    }

    /// The two digits of a number below 100, the first in the lower byte.
    private static long digitPair(int value) {
        int tens = value * 103 >>> 10;
        return 0x3030 + tens + ((value - 10L * tens) << 8);
    }

    public static void writeTimestamp(long seconds, int nanos, BytesBuilder out) {
        writeDate(Math.floorDiv(seconds, SECONDS_PER_DAY), out);
        writeTime((int) Math.floorMod(seconds, SECONDS_PER_DAY), nanos > 0, nanos, out);
        if (nanos > 0) {
            trimFraction(out);
        }
    }

    public static void writeInstant(long seconds, int nanos, ZoneId zone, BytesBuilder out) {
        ZonedDateTime time = Instant.ofEpochSecond(seconds).atZone(zone);
        writeTimestamp(seconds + time.getOffset().getTotalSeconds(), nanos, out);
        writeAscii(nanos == 0 ? ".0 " : " ", out);
        writeAscii(zone.getId(), out);
    }

    public static void writeYearMonth(long months, BytesBuilder out) {
        writeAscii(months < 0 ? "-" : "", out);
        writeLong(Math.abs(months) / 12, out);
        out.write('-');
        writeLong(Math.abs(months) % 12, out);
    }

    public static void writeDayTime(long seconds, int nanos, BytesBuilder out) {
        Duration span = Duration.ofSeconds(seconds, nanos).abs();
        writeAscii(seconds < 0 ? "-" : "", out);
        writeLong(span.toDays(), out);
        writeTime((int) (span.toSeconds() % SECONDS_PER_DAY), true, span.toNanosPart(), out);
    }

    /// The spaces that bring a CHAR to its length; nothing for other types.
    public static void writePadding(Type type, BytesVector texts, int row, BytesBuilder out) {
        if (type instanceof CharType(int length)) {
            for (int i = Texts.countCharacters(texts.data(), texts.starts()[row], texts.ends()[row]); i < length; i++) {
                out.write(' ');
            }
        }
    }

    private void writePrimitive(PrimitiveType type, FlatVector vector, int row, BytesBuilder out) {
        switch (type) {
            case VOID -> out.write("NULL");
            case BOOLEAN -> writeBoolean(Ordering.low(vector, row) != 0, out);
            case TINYINT, SMALLINT, INT, BIGINT -> writeLong(Ordering.low(vector, row), out);
            case FLOAT -> writeFloat((float) ((DoubleVector) vector).values()[row], out);
            case DOUBLE -> writeDouble(((DoubleVector) vector).values()[row], out);
            case DATE -> writeDate(Ordering.low(vector, row), out);
            case TIMESTAMP -> writeTimestamp(Ordering.high(vector, row), (int) Ordering.low(vector, row), out);
            case TIMESTAMP_LOCAL_TZ ->
                writeInstant(Ordering.high(vector, row), (int) Ordering.low(vector, row), zone, out);
            case INTERVAL_YEAR_MONTH -> writeYearMonth(Ordering.low(vector, row), out);
            case INTERVAL_DAY_TIME -> writeDayTime(Ordering.high(vector, row), (int) Ordering.low(vector, row), out);
            case STRING, BINARY -> throw new IllegalArgumentException(type + " needs no formatting");
        }
    }

    /// A value as it looks inside a nested one.
    private void writeMember(Type type, FlatVector vector, int row, BytesBuilder out) {
        if (vector.isNull(row)) {
            writeAscii("null", out);
            return;
        }
        switch (type) {
            case ArrayType array -> writeArray(array, (ArrayVector) vector, row, out);
            case MapType map -> writeMap(map, (ArrayVector) vector, row, out);
            case StructType struct -> writeStruct(struct, (StructVector) vector, row, out);
            case UnionType union -> writeUnion(union, (StructVector) vector, row, out);
            case DecimalType decimal ->
                writeTrimmedDecimal(Ordering.high(vector, row), Ordering.low(vector, row), decimal.scale(), out);
            case PrimitiveType _, CharType _, VarcharType _ -> {
                if (Types.isText(type)) {
                    writeQuoted(type, (BytesVector) vector, row, out);
                    return;
                }
                boolean quoted = type == PrimitiveType.DATE
                        || type == PrimitiveType.TIMESTAMP
                        || type == PrimitiveType.TIMESTAMP_LOCAL_TZ;
                writeAscii(quoted ? "\"" : "", out);
                write(type, vector, row, out);
                writeAscii(quoted ? "\"" : "", out);
            }
        }
    }

    private void writeArray(ArrayType type, ArrayVector arrays, int row, BytesBuilder out) {
        out.write('[');
        for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
            writeAscii(i > arrays.starts()[row] ? "," : "", out);
            writeMember(type.element(), arrays.elements(), i, out);
        }
        out.write(']');
    }

    private void writeMap(MapType type, ArrayVector maps, int row, BytesBuilder out) {
        List<FlatVector> sides = ((StructVector) maps.elements()).fields();
        out.write('{');
        for (int i = maps.starts()[row]; i < maps.ends()[row]; i++) {
            writeAscii(i > maps.starts()[row] ? "," : "", out);
            writeMember(type.key(), sides.get(0), i, out);
            out.write(':');
            writeMember(type.value(), sides.get(1), i, out);
        }
        out.write('}');
    }

    private void writeStruct(StructType type, StructVector structs, int row, BytesBuilder out) {
        out.write('{');
        for (int i = 0; i < type.fields().size(); i++) {
            writeAscii(i > 0 ? ",\"" : "\"", out);
            out.write(type.fields().get(i).name());
            writeAscii("\":", out);
            writeMember(type.fields().get(i).type(), structs.fields().get(i), row, out);
        }
        out.write('}');
    }

    private void writeUnion(UnionType type, StructVector unions, int row, BytesBuilder out) {
        int tag = (int) Ordering.low(unions.fields().getFirst(), row);
        out.write('{');
        writeLong(tag, out);
        out.write(':');
        writeMember(type.alternatives().get(tag), unions.fields().get(tag + 1), row, out);
        out.write('}');
    }

    private static void writeQuoted(Type type, BytesVector texts, int row, BytesBuilder out) {
        out.write('"');
        for (int i = texts.starts()[row]; i < texts.ends()[row]; i++) {
            int next = texts.data()[i] & 0xFF;
            int escape = "\"\\\b\f\n\r\t".indexOf(next);
            if (escape >= 0) {
                out.write('\\');
                out.write("\"\\bfnrt".charAt(escape));
            } else if (next < ' ') {
                writeAscii("\\u00" + HexFormat.of().toHexDigits((byte) next), out);
            } else {
                out.write(next);
            }
        }
        writePadding(type, texts, row, out);
        out.write('"');
    }

    /// Writes a number that Java shows with no exponent, if eight places after the point are enough for it. That
    /// makes 15 digits at most, and no two such decimals are read as one double, so Java would find the same.
    private static boolean writeShort(double value, BytesBuilder out) {
        double magnitude = Math.abs(value);
        long unscaled = (long) (magnitude * NINE_DIGITS + 0.5);
        if (magnitude < 1e-3 || magnitude >= 1e7 || (double) unscaled / NINE_DIGITS != magnitude) {
            return false;
        }
        if (value < 0) {
            out.write('-');
        }
        writeDigits(unscaled / NINE_DIGITS, 1, out);
        out.write('.');
        long fraction = eightDigits((int) (unscaled % NINE_DIGITS));
        Words.writeLong(out.room(Long.BYTES), out.position(), fraction | ZEROS);
        out.moveTo(out.position() + Long.BYTES - (Long.numberOfLeadingZeros(fraction) >>> 3));
        return true;
    }

    /// Writes a whole number below 2^63 as Java did before version 19, and so as Hive does: a large one can have a
    /// digit more than it needs. False for any other value.
    private static boolean writeWhole(double value, int precisionBits, BytesBuilder out) {
        long whole = (long) value;
        if (whole == 0 || (double) whole != value || Math.abs(value) >= 0x1p63) {
            return false;
        }
        if (Math.abs(whole) < 10_000_000) {
            writeDecimal(whole * 10, 1, out);
            return true;
        }
        int doubtfulBits = Math.max(0, Math.getExponent(value) - precisionBits - 1);
        int exponent = doubtfulBits * 1233 >> 12; // times log10(2)
        long unit = Math.powExact(10L, exponent);
        long digits = (Math.abs(whole) + unit / 2) / unit;
        int places = 0;
        for (long rest = digits; rest >= 10; rest /= 10) {
            places++;
        }
        exponent += places;
        for (; places > 1 && digits % 10 == 0; places--) {
            digits /= 10;
        }
        writeDecimal(whole < 0 ? -digits : digits, places, out);
        out.write('E');
        writeLong(exponent, out);
        return true;
    }

    private static void writeTime(int secondOfDay, boolean withFraction, int nanos, BytesBuilder out) {
        out.write(' ');
        long digits = digitPair(secondOfDay / 3600)
                | digitPair(secondOfDay / 60 % 60) << 24
                | digitPair(secondOfDay % 60) << 48;
        Words.writeLong(out.room(Long.BYTES), out.position(), digits | COLONS);
        out.moveTo(out.position() + Long.BYTES);
        if (withFraction) {
            out.write('.');
            writeDigits(nanos, NANO_DIGITS, out);
        }
    }

    /// Writes a number that is not negative, after as many zeros as bring it to `width` digits.
    private static void writeDigits(long value, int width, BytesBuilder out) {
        if (value < NINE_DIGITS && width <= Long.BYTES) {
            writeWordOfDigits((int) value, width, out);
            return;
        }
        long upper = value / NINE_DIGITS;
        int upperWidth = Math.max(1, width - Long.BYTES);
        if (upper < NINE_DIGITS && upperWidth <= Long.BYTES) {
            writeWordOfDigits((int) upper, upperWidth, out);
        } else {
            writeDigits(upper, upperWidth, out);
        }
        writeWordOfDigits((int) (value - upper * NINE_DIGITS), Long.BYTES, out);
    }

    private static void writeWordOfDigits(int value, int width, BytesBuilder out) {
        long digits = eightDigits(value);
        int unwanted = Math.min(Long.numberOfTrailingZeros(digits) >>> 3, Long.BYTES - width);
        Words.writeLong(out.room(Long.BYTES), out.position(), (digits | ZEROS) >>> unwanted * Byte.SIZE);
        out.moveTo(out.position() + Long.BYTES - unwanted);
    }

    /// A digit from 0 to 9 in each byte, the first in the lowest. Each step halves all groups of digits at once, and
    /// divides by multiplying.
    private static long eightDigits(int value) {
        long fours = value / 10_000 | (long) (value % 10_000) << 32;
        long hundreds = fours * 10_486 >>> 20 & 0x7F_0000_007FL;
        long pairs = hundreds | (fours - 100 * hundreds) << 16;
        long tens = pairs * 103 >>> 10 & 0x000F_000F_000F_000FL;
        return tens | (pairs - 10 * tens) << 8;
    }

    /// Takes back the zeros that end the fraction just written, and its point if nothing is left of it.
    private static void trimFraction(BytesBuilder out) {
        byte[] written = out.room(0);
        int end = out.position();
        while (written[end - 1] == '0') {
            end--;
        }
        out.moveTo(written[end - 1] == '.' ? end - 1 : end);
    }

    private static void writeAscii(String text, BytesBuilder out) {
        byte[] target = out.room(text.length());
        int start = out.position();
        for (int i = 0; i < text.length(); i++) {
            target[start + i] = (byte) text.charAt(i);
        }
        out.moveTo(start + text.length());
    }
}
