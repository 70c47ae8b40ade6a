package dev.skep.functions.time;

import dev.skep.core.Environment;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Calendar;
import dev.skep.core.vector.WideVector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;

/// The start of the period that a time falls in.
@Declare(
        name = "floor_year",
        usage = "floor_year(time)",
        doc = "The start of the year. Also `FLOOR(time TO YEAR)`, and likewise for the other units.")
@Declare(name = "floor_quarter", usage = "floor_quarter(time)", doc = "The start of the quarter.")
@Declare(name = "floor_month", usage = "floor_month(time)", doc = "The start of the month.")
@Declare(name = "floor_week", usage = "floor_week(time)", doc = "The start of the week, which is on Monday.")
@Declare(name = "floor_day", usage = "floor_day(time)", doc = "The start of the day.")
@Declare(name = "floor_hour", usage = "floor_hour(time)", doc = "The start of the hour.")
@Declare(name = "floor_minute", usage = "floor_minute(time)", doc = "The start of the minute.")
@Declare(name = "floor_second", usage = "floor_second(time)", doc = "The time without its fraction of a second.")
@Example(sql = "floor_year(TIMESTAMP '2024-05-09 07:08:09')", result = "2024-01-01 00:00:00")
@Example(sql = "floor_quarter(TIMESTAMP '2024-05-09 07:08:09')", result = "2024-04-01 00:00:00")
@Example(sql = "floor_month(TIMESTAMP '2024-05-09 07:08:09')", result = "2024-05-01 00:00:00")
@Example(sql = "floor_week(TIMESTAMP '2024-05-09 07:08:09')", result = "2024-05-06 00:00:00")
@Example(sql = "floor_day(TIMESTAMP '2024-05-09 07:08:09')", result = "2024-05-09 00:00:00")
@Example(sql = "floor_hour(TIMESTAMP '2024-05-09 07:08:09')", result = "2024-05-09 07:00:00")
@Example(sql = "floor_minute(TIMESTAMP '2024-05-09 07:08:09')", result = "2024-05-09 07:08:00")
@Example(sql = "floor_second(TIMESTAMP '2024-05-09 07:08:09.5')", result = "2024-05-09 07:08:09")
public final class Floors implements VectorFunction {
    /// A number of months, or else of seconds.
    private enum Unit {
        YEAR(12, 0),
        QUARTER(3, 0),
        MONTH(1, 0),
        WEEK(0, 7 * Calendar.SECONDS_PER_DAY),
        DAY(0, Calendar.SECONDS_PER_DAY),
        HOUR(0, 3600),
        MINUTE(0, 60),
        SECOND(0, 1);

        final int months;
        final int seconds;

        Unit(int months, int seconds) {
            this.months = months;
            this.seconds = seconds;
        }
    }

    /// The Monday before 1970, from which all periods of a fixed length count.
    private static final long ORIGIN = -3L * Calendar.SECONDS_PER_DAY;

    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, 1);
        Type type = call.type(0) == PrimitiveType.TIMESTAMP_LOCAL_TZ ? call.type(0) : PrimitiveType.TIMESTAMP;
        if (!call.converts(0, type)) {
            throw call.wrongArguments("It takes a timestamp.");
        }
        return call.bound(type, type);
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        Unit unit = Unit.valueOf(function.name().substring("floor_".length()).toUpperCase(Locale.ROOT));
        ZoneId zone = function.resultType() == PrimitiveType.TIMESTAMP ? null : environment.zone();
        return (arguments, size, scratch) -> {
            WideVector times = (WideVector) arguments[0].flatten(scratch);
            long[] starts = scratch.longs(size);
            if (zone == null) {
                floorAll(unit, times.high(), size, starts);
            } else {
                for (int i = 0; i < size; i++) {
                    starts[i] = times.isNull(i) ? 0 : floor(unit, times.high()[i], zone);
                }
            }
            long[] nanos = scratch.longs(size);
            Arrays.fill(nanos, 0, size, 0);
            return new WideVector(size, starts, nanos, times.nulls());
        };
    }

    /// Keeps the offset where it can, so that each of the two hours of the night that clocks go back has its own start.
    private static long floor(Unit unit, long instant, ZoneId zone) {
        ZoneOffset offset = zone.getRules().getOffset(Instant.ofEpochSecond(instant));
        LocalDateTime start =
                LocalDateTime.ofEpochSecond(floor(unit, instant + offset.getTotalSeconds()), 0, ZoneOffset.UTC);
        return java.time.ZonedDateTime.ofLocal(start, zone, offset).toEpochSecond();
    }

    private static void floorAll(Unit unit, long[] seconds, int size, long[] starts) {
        if (unit.months == 0) {
            for (int i = 0; i < size; i++) {
                starts[i] = startOfSeconds(seconds[i], unit.seconds);
            }
        } else {
            for (int i = 0; i < size; i++) {
                starts[i] = startOfMonths(seconds[i], unit.months);
            }
        }
    }

    private static long floor(Unit unit, long seconds) {
        return unit.months == 0 ? startOfSeconds(seconds, unit.seconds) : startOfMonths(seconds, unit.months);
    }

    /// Floating-point division is exact enough for the seconds of any timestamp, and the JIT vectorizes it.
    private static long startOfSeconds(long seconds, double length) {
        return (long) (Math.floor((double) (seconds - ORIGIN) / length) * length) + ORIGIN;
    }

    private static long startOfMonths(long seconds, int months) {
        return Calendar.startOfMonths(Math.floorDiv(seconds, Calendar.SECONDS_PER_DAY), months)
                * Calendar.SECONDS_PER_DAY;
    }
}
