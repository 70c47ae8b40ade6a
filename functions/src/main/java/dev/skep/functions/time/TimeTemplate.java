package dev.skep.functions.time;

import dev.skep.core.value.Calendar;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.row.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Writes and reads the usual patterns of `DateTimeFormatter` on bytes, with no object for each row. For one thread.
final class TimeTemplate {
    static final long UNREAD = Long.MIN_VALUE;

    private static final byte[][] MONTHS = names("- Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec");
    private static final byte[][] FULL_MONTHS =
            names("- January February March April May June July August September October November December");
    private static final byte[][] WEEKDAYS = names("Thu Fri Sat Sun Mon Tue Wed");
    private static final byte[][] FULL_WEEKDAYS = names("Thursday Friday Saturday Sunday Monday Tuesday Wednesday");
    private static final byte[][] HALVES = names("AM PM");

    private static final int SHORTEST_NAME = 3;
    private static final byte[] MONTH_BY_LETTERS = new byte[64];

    static {
        for (byte month = 1; month < MONTHS.length; month++) {
            MONTH_BY_LETTERS[lettersSlot(MONTHS[month], 0)] = month;
        }
    }

    private static final int YEAR = 0;
    private static final int MONTH = 1;
    private static final int DAY = 2;
    private static final int HOUR = 3;
    private static final int MINUTE = 4;
    private static final int SECOND = 5;
    private static final int MILLISECOND = 6;
    private static final int CLOCK_HOUR = 7;
    private static final int HALF = 8;
    private static final int WEEKDAY = 9;
    /// Always 0, so that it picks the only name of a literal.
    private static final int LITERAL = 10;

    /// A field as one of `names`, or else as `digits` digits; 1 stands for as many as it takes.
    private record Piece(int field, int digits, byte @Nullable [][] names) {}

    private final Piece[] pieces;
    private final boolean readable;
    private final int[] fields = new int[LITERAL + 1];

    // Where things lie in a text that is read, with a month's name counted as one byte.
    private final int[] places = new int[LITERAL + 1];
    /// Each is a place, and below it the byte that must be there.
    private final int[] literals;
    /// Without a month's name.
    private final int width;

    private final byte @Nullable [][] monthNames;

    private TimeTemplate(List<Piece> pieces) {
        this.pieces = pieces.toArray(new Piece[0]);
        // Reading needs the fields from the year down, each once, and each of a fixed width.
        int[] used = pieces.stream()
                .mapToInt(Piece::field)
                .filter(field -> field != LITERAL)
                .sorted()
                .toArray();
        readable = used.length > DAY
                && used.length <= MILLISECOND + 1
                && Arrays.equals(used, IntStream.range(0, used.length).toArray())
                && pieces.stream().allMatch(piece -> piece.digits != 1 && (piece.field != YEAR || piece.digits == 4));
        Arrays.fill(places, -1);
        IntStream.Builder found = IntStream.builder();
        byte[][] months = null;
        int place = 0;
        for (Piece piece : pieces) {
            places[piece.field] = place;
            if (piece.field == LITERAL && piece.names != null) {
                found.add(place << Byte.SIZE | piece.names[0][0]);
            }
            months = piece.field == MONTH ? piece.names : months;
            place += Math.max(1, piece.digits);
        }
        literals = found.build().toArray();
        monthNames = months;
        width = months == null ? place : place - 1;
    }

    /// Null for a pattern that needs the formatter.
    static @Nullable TimeTemplate of(String pattern) {
        List<Piece> pieces = new ArrayList<>();
        for (int start = 0, end; start < pattern.length(); start = end) {
            char first = pattern.charAt(start);
            end = start + 1;
            while (end < pattern.length() && Character.isLetter(first) && pattern.charAt(end) == first) {
                end++;
            }
            end = pattern.startsWith("'T'", start) && !pattern.startsWith("'T''", start) ? start + 3 : end;
            Piece piece = piece(pattern.substring(start, end));
            if (piece == null) {
                return null;
            }
            pieces.add(piece);
        }
        return new TimeTemplate(pieces);
    }

    private static @Nullable Piece piece(String letters) {
        return switch (letters) {
            case "yyyy", "uuuu", "yy" -> new Piece(YEAR, letters.length(), null);
            case "M", "MM" -> new Piece(MONTH, letters.length(), null);
            case "MMM" -> new Piece(MONTH, 0, MONTHS);
            case "MMMM" -> new Piece(MONTH, 0, FULL_MONTHS);
            case "d", "dd" -> new Piece(DAY, letters.length(), null);
            case "H", "HH" -> new Piece(HOUR, letters.length(), null);
            case "h", "hh" -> new Piece(CLOCK_HOUR, letters.length(), null);
            case "m", "mm" -> new Piece(MINUTE, letters.length(), null);
            case "s", "ss" -> new Piece(SECOND, letters.length(), null);
            case "SSS" -> new Piece(MILLISECOND, 3, null);
            case "a" -> new Piece(HALF, 0, HALVES);
            case "E", "EE", "EEE" -> new Piece(WEEKDAY, 0, WEEKDAYS);
            case "EEEE" -> new Piece(WEEKDAY, 0, FULL_WEEKDAYS);
            case "-", "/", ":", ".", ",", " ", "_", "'T'" ->
                new Piece(LITERAL, 0, new byte[][] {letters.replace("'", "").getBytes(StandardCharsets.US_ASCII)});
            default -> null;
        };
    }

    /// False, with nothing appended, outside the years 1 to 9999.
    boolean append(long wallClock, int nanos, BytesBuilder out) {
        long day = Math.floorDiv(wallClock, Calendar.SECONDS_PER_DAY);
        int second = Math.floorMod(wallClock, Calendar.SECONDS_PER_DAY);
        fields[YEAR] = Calendar.year(day);
        if (fields[YEAR] < 1 || fields[YEAR] > 9999) {
            return false;
        }
        fields[MONTH] = Calendar.month(day);
        fields[DAY] = Calendar.dayOfMonth(day);
        fields[HOUR] = second / 3600;
        fields[MINUTE] = second / 60 % 60;
        fields[SECOND] = second % 60;
        fields[MILLISECOND] = nanos / 1_000_000;
        fields[CLOCK_HOUR] = (fields[HOUR] + 11) % 12 + 1;
        fields[HALF] = fields[HOUR] / 12;
        fields[WEEKDAY] = Math.floorMod(day, 7);
        byte[] target = out.room(pieces.length * "September".length());
        int position = out.position();
        for (Piece piece : pieces) {
            position = write(piece, fields[piece.field], target, position);
        }
        out.moveTo(position);
        out.endValue();
        return true;
    }

    private static int write(Piece piece, int value, byte[] target, int start) {
        int position = start;
        if (piece.names != null) {
            for (byte letter : piece.names[value]) {
                target[position++] = letter;
            }
            return position;
        }
        if (piece.digits > 3) {
            target[position++] = (byte) ('0' + value / 1000);
        }
        if (piece.digits > 2) {
            target[position++] = (byte) ('0' + value / 100 % 10);
        }
        if (piece.digits > 1 || value > 9) {
            target[position++] = (byte) ('0' + value / 10 % 10);
        }
        target[position] = (byte) ('0' + value % 10);
        return position + 1;
    }

    /// The wall-clock seconds of a plainly valid time. All else is [#UNREAD], for the formatter to judge.
    long read(Bytes text) {
        int nameLength = text.length() - width;
        if (!readable || (monthNames == null ? nameLength != 0 : nameLength < SHORTEST_NAME)) {
            return UNREAD;
        }
        byte[] data = text.data();
        int start = text.start();
        int mismatch = 0;
        for (int literal : literals) {
            mismatch |= data[start + moved(literal >> Byte.SIZE, nameLength)] ^ (byte) literal;
        }
        int yearAt = start + moved(places[YEAR], nameLength);
        int year = 100 * twoDigits(data, yearAt) + twoDigits(data, yearAt + 2);
        int month = monthNames == null
                ? twoDigits(data, start + places[MONTH])
                : monthNamed(monthNames, data, start + places[MONTH], nameLength);
        int day = number(DAY, text, nameLength);
        int hour = number(HOUR, text, nameLength);
        int minute = number(MINUTE, text, nameLength);
        int second = number(SECOND, text, nameLength);
        if (places[MILLISECOND] >= 0) {
            int at = start + moved(places[MILLISECOND], nameLength);
            mismatch |= (twoDigits(data, at) | twoDigits(data, at + 1)) >>> 31;
        }
        boolean valid = mismatch == 0
                && (year - 1 | month - 1 | day - 1 | hour | minute | second) >= 0
                && (12 - month | 23 - hour | 59 - minute | 59 - second) >= 0
                && (day <= 28 || day <= java.time.Month.of(month).length(java.time.Year.isLeap(year)));
        return valid
                ? Calendar.epochDay(year, month, day) * Calendar.SECONDS_PER_DAY + hour * 3600L + minute * 60L + second
                : UNREAD;
    }

    /// What follows the month's name lies later by the length of that.
    private int moved(int place, int nameLength) {
        return place > places[MONTH] ? place + nameLength - (monthNames == null ? 0 : 1) : place;
    }

    /// 0 for a field that the pattern lacks.
    private int number(int field, Bytes text, int nameLength) {
        return places[field] < 0 ? 0 : twoDigits(text.data(), text.start() + moved(places[field], nameLength));
    }

    /// Far below zero if they are none.
    private static int twoDigits(byte[] data, int at) {
        int tens = data[at] - '0';
        int ones = data[at + 1] - '0';
        return (tens | ones | 9 - tens | 9 - ones) < 0 ? -10_000 : 10 * tens + ones;
    }

    /// 0 if it is none.
    private static int monthNamed(byte[][] names, byte[] data, int at, int length) {
        int month = MONTH_BY_LETTERS[lettersSlot(data, at)];
        return Arrays.equals(names[month], 0, names[month].length, data, at, at + length) ? month : 0;
    }

    /// The second and third letters of the months all have different sums.
    private static int lettersSlot(byte[] name, int at) {
        return (name[at + 1] + name[at + 2]) & (MONTH_BY_LETTERS.length - 1);
    }

    private static byte[][] names(String list) {
        return Arrays.stream(list.split(" ", -1))
                .map(name -> name.getBytes(StandardCharsets.US_ASCII))
                .toArray(byte[][]::new);
    }
}
