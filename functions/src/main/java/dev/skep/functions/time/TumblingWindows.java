package dev.skep.functions.time;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.WideBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.row.Moment;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;

/// Cuts time into periods of any fixed length.
public final class TumblingWindows {
    private static final Moment EPOCH = new Moment();

    private TumblingWindows() {}

    @Scalar(
            name = "tumbling_window",
            returns = "timestamp",
            canFail = true,
            doc =
                    "The start of the period that `time` falls in, when periods of `length` follow each other from `origin`, or from 1970.")
    @Example(
            sql = "tumbling_window(TIMESTAMP '2024-05-09 07:08:09', INTERVAL '5' MINUTE)",
            result = "2024-05-09 07:05:00")
    public static void start(Moment time, @Sql("interval_day_time") Moment length, WideBuilder out) {
        start(time, length, EPOCH, out);
    }

    @Scalar(name = "tumbling_window", returns = "timestamp", canFail = true)
    public static void start(Moment time, @Sql("interval_day_time") Moment length, Moment origin, WideBuilder out) {
        long period = UnixTime.milliseconds(length);
        if (period <= 0 || length.nanos() % 1_000_000 != 0) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "The length of a tumbling window must be a positive number of whole milliseconds");
        }
        long start = UnixTime.milliseconds(time)
                - Math.floorMod(UnixTime.milliseconds(time) - UnixTime.milliseconds(origin), period);
        out.appendWide(Math.floorDiv(start, 1000), Math.floorMod(start, 1000) * 1_000_000L);
    }
}
