package dev.skep.formats.text;

import dev.skep.core.settings.Quirk;
import dev.skep.core.text.Texts;
import dev.skep.core.text.ValueParser;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Words;
import dev.skep.formats.ReadOptions;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Parses the types of fixed width in a table's [Notation]. It leaves a value where a `ValueParser` would.
public final class ScalarParser {
    private static final int SECONDS_PER_DAY = 86_400;
    private static final int DATE_LENGTH = 10;
    private static final int MOST_REMEMBERED_DATES = 1 << 14;

    private final Notation notation;
    private final ReadOptions options;
    private final ValueParser values;
    private final @Nullable TimestampFormats times;
    private final byte[] thousandsMark;
    /// A pattern is slow to apply, and a column has few different dates.
    private final Map<String, Long> knownDates = new HashMap<>();
    private final BytesBuilder respelled = new BytesBuilder();
    private long high;
    private long low;

    public ScalarParser(Notation notation, ReadOptions options) {
        this.notation = notation;
        this.options = options;
        this.values = ValueParser.forFiles(options.zone());
        this.times = notation.times();
        this.thousandsMark = notation.thousandsMark().getBytes(StandardCharsets.UTF_8);
    }

    public long high() {
        return high;
    }

    public long low() {
        return low;
    }

    public double real() {
        return values.real();
    }

    /// Whether `-12.5` and `2024-01-31` mean in a column of this type what they mean in Hive.
    boolean readsPlainSpelling(Type type) {
        return type == PrimitiveType.DATE
                ? notation.dateFormat().isEmpty()
                : Types.isInteger(type) || notation.decimalMark() == '.';
    }

    public boolean parse(Type type, byte[] data, int start, int end) {
        int from = notation.loose() ? Texts.trimStart(data, start, end) : start;
        int to = notation.loose() ? Texts.trimEnd(data, from, end) : end;
        if (type == PrimitiveType.BOOLEAN) {
            return parsePlain(type, data, from, to) || parseOtherBoolean(data, from, to);
        }
        if (type == PrimitiveType.TIMESTAMP || type == PrimitiveType.TIMESTAMP_LOCAL_TZ) {
            return parseByPattern(type, data, from, to)
                    || parsePlain(type, data, from, to)
                    || (notation.loose() && parseLooseTime(type, data, from, to));
        }
        if (type == PrimitiveType.DATE && notation.loose()) {
            return (!notation.dateFormat().isEmpty() && parseDateByPattern(data, from, to))
                    || parseIsoDate(data, from, to);
        }
        return notation.loose() && Types.isNumeric(type)
                ? parseNumber(type, data, from, to)
                : parsePlain(type, data, from, to);
    }

    private boolean parsePlain(Type type, byte[] data, int from, int to) {
        boolean parsed = values.parse(type, data, from, to);
        high = values.high();
        low = values.low();
        return parsed;
    }

    private boolean parseOtherBoolean(byte[] data, int from, int to) {
        if (to - from == 1 && (notation.loose() || options.shortBooleans())) {
            low = "Tt1".indexOf(data[from]) >= 0 ? 1 : 0;
            return low == 1 || "Ff0".indexOf(data[from]) >= 0;
        }
        String word = notation.loose() && to - from <= 3 ? text(data, from, to) : "";
        low = word.equalsIgnoreCase("yes") ? 1 : 0;
        return low == 1 || word.equalsIgnoreCase("no");
    }

    private boolean parseByPattern(Type type, byte[] data, int from, int to) {
        ZoneId zone = type == PrimitiveType.TIMESTAMP ? ZoneOffset.UTC : options.zone();
        Instant time = times == null ? null : times.parse(text(data, from, to), zone);
        if (time != null) {
            high = time.getEpochSecond();
            low = time.getNano();
            low -= options.quirks().contains(Quirk.FORMAT_MILLIS) ? low % 1_000_000 : 0;
        }
        return time != null;
    }

    private boolean parseDateByPattern(byte[] data, int from, int to) {
        String text = text(data, from, to);
        Long known = knownDates.get(text);
        if (known == null && !parseByPattern(PrimitiveType.TIMESTAMP, data, from, to)) {
            return false;
        }
        low = known != null ? known : Math.floorDiv(high, SECONDS_PER_DAY);
        if (known == null && knownDates.size() < MOST_REMEMBERED_DATES) {
            knownDates.put(text, low);
        }
        return true;
    }

    /// The year must have four digits, or 03-04-30 would be a day in the year 3.
    private boolean parseIsoDate(byte[] data, int from, int to) {
        return Words.indexOf(data, from, to, (byte) '-') == from + 4 && parsePlain(PrimitiveType.DATE, data, from, to);
    }

    /// A date alone, a time without seconds, or one with a zone, which a TIMESTAMP ignores as a cast does.
    private boolean parseLooseTime(Type type, byte[] data, int from, int to) {
        if (!parseIsoDate(data, from, to)) {
            return false;
        }
        if (to - from <= DATE_LENGTH) {
            high = low * SECONDS_PER_DAY;
            low = 0;
            return true;
        }
        int zone = from + DATE_LENGTH + 1;
        while (zone < to && ((data[zone] >= '0' && data[zone] <= ':') || data[zone] == '.')) {
            zone++;
        }
        respelled.moveTo(0);
        respelled.write(data, from, zone);
        respelled.write(zone - from == "yyyy-mm-dd hh:mm".length() ? ":00" : "");
        respelled.room(0)[DATE_LENGTH] = ' ';
        int clockEnd = respelled.position();
        boolean plain = zone == to || (zone == to - 1 && data[zone] == 'Z' && type == PrimitiveType.TIMESTAMP);
        if (!plain) {
            respelled.write(' ');
            respelled.write(data, Texts.trimStart(data, zone, to), to);
            if (!parsePlain(PrimitiveType.TIMESTAMP_LOCAL_TZ, respelled.room(0), 0, respelled.position())) {
                return false;
            }
        }
        return (!plain && type == PrimitiveType.TIMESTAMP_LOCAL_TZ) || parsePlain(type, respelled.room(0), 0, clockEnd);
    }

    private boolean parseNumber(Type type, byte[] data, int from, int to) {
        if (notation.decimalMark() == '.' && thousandsMark.length == 0) {
            return parsePlainNumber(type, data, from, to);
        }
        return respell(data, from, to) && parsePlainNumber(type, respelled.room(0), 0, respelled.position());
    }

    private boolean parsePlainNumber(Type type, byte[] data, int from, int to) {
        if (Types.isInteger(type) && !notation.dropsFractions()) {
            for (int i = Words.indexOf(data, from, to, (byte) '.') + 1; i < to; i++) {
                if (data[i] != '0') {
                    return false;
                }
            }
        }
        // Java would take 5d and 5f for numbers.
        return from < to
                && (data[to - 1] | ' ') != 'd'
                && (data[to - 1] | ' ') != 'f'
                && parsePlain(type, data, from, to);
    }

    /// Copies a number with a point and without groups. False if a mark stands where it cannot.
    private boolean respell(byte[] data, int from, int to) {
        respelled.moveTo(0);
        boolean inFraction = false;
        int position = from;
        while (position < to) {
            int markEnd = position + thousandsMark.length;
            if (markEnd > position
                    && markEnd <= to
                    && Arrays.equals(data, position, markEnd, thousandsMark, 0, thousandsMark.length)) {
                if (inFraction || position == from || digitsAt(data, markEnd, to) != 3) {
                    return false;
                }
                position = markEnd;
            } else if (data[position] == notation.decimalMark()) {
                inFraction = true;
                respelled.write('.');
                position++;
            } else if (data[position] == '.') {
                return false;
            } else {
                respelled.write(data[position++]);
            }
        }
        return true;
    }

    private static int digitsAt(byte[] data, int from, int to) {
        int end = from;
        while (end < to && data[end] >= '0' && data[end] <= '9') {
            end++;
        }
        return end - from;
    }

    private static String text(byte[] data, int from, int to) {
        return new String(data, from, to - from, StandardCharsets.UTF_8);
    }
}
