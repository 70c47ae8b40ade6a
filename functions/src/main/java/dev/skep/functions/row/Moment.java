package dev.skep.functions.row;

import dev.skep.core.value.Calendar;

/// A view of one timestamp or day-time interval. It moves on to the next row after the call, so never keep it.
public final class Moment {
    private long seconds;
    private int nanos;

    public Moment point(long wholeSeconds, long nanosOfSecond) {
        seconds = wholeSeconds;
        nanos = (int) nanosOfSecond;
        return this;
    }

    /// Rounded down, so that [#nanos] is never negative.
    public long seconds() {
        return seconds;
    }

    public int nanos() {
        return nanos;
    }

    public long epochDay() {
        return Math.floorDiv(seconds, Calendar.SECONDS_PER_DAY);
    }

    public int secondOfDay() {
        return Math.floorMod(seconds, Calendar.SECONDS_PER_DAY);
    }
}
