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
        Arrays.fill(fields, 0);
        int position = readable ? text.start() : -1;
        for (int i = 0; i < pieces.length && position >= 0; i++) {
            Piece piece = pieces[i];
            position = piece.names == null
                    ? readDigits(piece, text, position)
                    : readName(piece.field, piece.names, text, position);
        }
        boolean valid = position == text.end()
                && fields[YEAR] >= 1
                && fields[MONTH] >= 1
                && fields[MONTH] <= 12
                && fields[DAY] >= 1
                && fields[DAY] <= java.time.Month.of(fields[MONTH]).length(java.time.Year.isLeap(fields[YEAR]))
                && fields[HOUR] < 24
                && fields[MINUTE] < 60
                && fields[SECOND] < 60;
        return valid
                ? Calendar.epochDay(fields[YEAR], fields[MONTH], fields[DAY]) * Calendar.SECONDS_PER_DAY
                        + fields[HOUR] * 3600L
                        + fields[MINUTE] * 60L
                        + fields[SECOND]
                : UNREAD;
    }

    private int readDigits(Piece piece, Bytes text, int start) {
        int value = 0;
        for (int position = start; position < start + piece.digits; position++) {
            int digit = position < text.end() ? text.data()[position] - '0' : -1;
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = 10 * value + digit;
        }
        fields[piece.field] = value;
        return start + piece.digits;
    }

    private int readName(int field, byte[][] names, Bytes text, int start) {
        for (int value = 0; value < names.length; value++) {
            byte[] name = names[value];
            int same = 0;
            while (same < name.length && start + same < text.end() && text.data()[start + same] == name[same]) {
                same++;
            }
            if (same == name.length) {
                fields[field] = value;
                return start + same;
            }
        }
        return -1;
    }

    private static byte[][] names(String list) {
        return Arrays.stream(list.split(" ", -1))
                .map(name -> name.getBytes(StandardCharsets.US_ASCII))
                .toArray(byte[][]::new);
    }
}
