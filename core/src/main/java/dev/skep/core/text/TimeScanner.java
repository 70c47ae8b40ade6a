package dev.skep.core.text;

import dev.skep.core.value.Calendar;
import dev.skep.core.vector.Words;
import java.nio.charset.StandardCharsets;

/// Takes dates, times and intervals off the front of a text, piece by piece. A piece that is not there gives [#ABSENT].
final class TimeScanner {
    static final long ABSENT = Long.MIN_VALUE;
    static final long SECONDS_PER_DAY = 86_400;

    private static final int[] DAYS_IN_MONTH = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

    private byte[] bytes = {};
    private int position;
    private int end;

    /// Starts on a text, without the blanks around it.
    void start(byte[] text, int from, int to) {
        if (bytes != text) {
            bytes = text;
        }
        position = Texts.trimStart(text, from, to);
        end = Texts.trimEnd(text, position, to);
    }

    boolean atEnd() {
        return position == end;
    }

    boolean take(char expected) {
        boolean found = position < end && bytes[position] == expected;
        position += found ? 1 : 0;
        return found;
    }

    /// -1 for a minus sign, otherwise 1.
    int sign() {
        return !take('+') && take('-') ? -1 : 1;
    }

    String rest() {
        return new String(bytes, position, end - position, StandardCharsets.ISO_8859_1).strip();
    }

    /// A run of one to `mostDigits` digits whose value is at most `largest`; otherwise -1.
    int number(int mostDigits, int largest) {
        int first = position;
        long value = 0;
        while (position < end && position - first <= mostDigits && bytes[position] >= '0' && bytes[position] <= '9') {
            value = value * 10 + (bytes[position++] - '0');
        }
        return position == first || position - first > mostDigits || value > largest ? -1 : (int) value;
    }

    /// `y-m-d`, as days since 1970.
    long date() {
        boolean negative = take('-');
        int year = number(10, 9999);
        int month = year >= 0 && take('-') ? number(2, 12) : -1;
        int day = month >= 0 && take('-') ? number(2, 31) : -1;
        return day < 0 ? ABSENT : epochDay(negative ? -year : year, month, day);
    }

    /// `h:m:s`, as seconds.
    long time(boolean secondsOptional) {
        int hour = number(2, 23);
        int minute = hour >= 0 && take(':') ? number(2, 59) : -1;
        int second = minute < 0 ? -1 : take(':') ? number(2, 59) : secondsOptional && atEnd() ? 0 : -1;
        return second < 0 ? ABSENT : hour * 3600L + minute * 60L + second;
    }

    /// An optional point and digits, as nanoseconds. Digits past the ninth are dropped or refused.
    long fraction(boolean anyLength) {
        if (!take('.')) {
            return 0;
        }
        int first = position;
        long nanos = 0;
        for (int unit = 100_000_000; position < end && bytes[position] >= '0' && bytes[position] <= '9'; unit /= 10) {
            nanos += (long) unit * (bytes[position++] - '0');
        }
        return position == first || (position - first > 9 && !anyLength) ? ABSENT : nanos;
    }

    /// Exactly `yyyy-mm-dd`, all ten bytes checked and converted together.
    static long plainDate(byte[] bytes, int from) {
        long head = Words.readLong(bytes, from) ^ 0x2D30_302D_3030_3030L;
        long tail = (Words.readLong(bytes, from + 2) >>> 48) ^ 0x3030;
        long tooLarge = ((head + 0x7F76_767F_7676_7676L) | head | (tail + 0x7676) | tail) & 0x8080_8080_8080_8080L;
        if (tooLarge != 0) {
            return ABSENT;
        }
        long pairs = head * 10 + (head >>> 8);
        int year = (int) ((pairs & 0xFF) * 100 + (pairs >>> 16 & 0xFF));
        return epochDay(year, (int) (pairs >>> 40 & 0xFF), (int) ((tail & 0xFF) * 10 + (tail >>> 8)));
    }

    private static long epochDay(int year, int month, int day) {
        if (month < 1 || month > 12 || day < 1) {
            return ABSENT;
        }
        int pastLength = day - DAYS_IN_MONTH[month - 1];
        if (pastLength > 0 && !(month == 2 && pastLength == 1 && java.time.Year.isLeap(year))) {
            return ABSENT;
        }
        return Calendar.epochDay(year, month, day);
    }
}
