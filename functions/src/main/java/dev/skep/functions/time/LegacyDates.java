package dev.skep.functions.time;

import dev.skep.core.value.HybridCalendar;
import dev.skep.core.vector.WideBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.row.Moment;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;

/// Repairs dates that were written in one calendar and read in the other.
public final class LegacyDates {
    private LegacyDates() {}

    @Scalar(
            name = "datetime_legacy_hybrid_calendar",
            returns = "date",
            doc = "The same day as the Julian calendar names it, if it is before 15 October 1582.")
    @Example(sql = "datetime_legacy_hybrid_calendar(DATE '1582-10-14')", result = "1582-10-04")
    public static long rename(@Sql("date") long date) {
        return HybridCalendar.toProlepticDays(date);
    }

    @Scalar(name = "datetime_legacy_hybrid_calendar", returns = "timestamp")
    public static void rename(Moment time, WideBuilder out) {
        out.appendWide(HybridCalendar.toProlepticSeconds(time.seconds()), time.nanos());
    }
}
