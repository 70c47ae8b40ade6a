package dev.skep.functions.operator;

import static dev.skep.core.type.PrimitiveType.*;

import dev.skep.core.Environment;
import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.value.Calendar;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.WideVector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Kernel;
import dev.skep.functions.NullMask;
import dev.skep.functions.Operand;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Adds and subtracts dates, timestamps and intervals.
final class TimeArithmetic implements Kernel {
    private final int sign;
    private final Type type;

    /// Whether the amount comes first, as in `INTERVAL '1' DAY + date`.
    private final boolean swapped;

    private final Type amountType;
    private final ZoneId zone;

    TimeArithmetic(Operation operation, BoundFunction function, Environment environment) {
        this.sign = operation == Operation.ADD ? 1 : -1;
        this.type = function.resultType();
        this.swapped = Coercions.isDateOrTime(type) && function.parameterTypes().getFirst() != type;
        this.amountType = function.parameterTypes().get(swapped ? 0 : 1);
        this.zone = environment.zone();
    }

    static boolean concerns(Type type) {
        return Coercions.isDateOrTime(type) || type == INTERVAL_YEAR_MONTH || type == INTERVAL_DAY_TIME;
    }

    static BoundFunction bind(Operation operation, CallSite call) {
        Type left = call.type(0) == VOID ? call.type(1) : call.type(0);
        Type right = call.type(1) == VOID ? (Coercions.isDateOrTime(left) ? INTERVAL_DAY_TIME : left) : call.type(1);
        if (operation == Operation.ADD || operation == Operation.SUBTRACT) {
            if (left == right && !Coercions.isDateOrTime(left)) {
                return call.bound(left, left, left);
            }
            if (operation == Operation.SUBTRACT && Coercions.isDateOrTime(left) && Coercions.isDateOrTime(right)) {
                Type common = Coercions.commonType(List.of(left, right, TIMESTAMP));
                return call.bound(INTERVAL_DAY_TIME, common, common);
            }
            if (moved(left, right) instanceof Type point) {
                return call.bound(point, point, right);
            }
            if (operation == Operation.ADD && moved(right, left) instanceof Type point) {
                return call.bound(point, left, point);
            }
        }
        throw call.wrongArguments("Add or subtract an interval, such as INTERVAL '1' DAY.");
    }

    /// The type of a `point` in time that is moved by an `amount`.
    private static @Nullable Type moved(Type point, Type amount) {
        if (!Coercions.isDateOrTime(point)) {
            return null;
        }
        if (amount == INTERVAL_DAY_TIME) {
            return point == DATE ? TIMESTAMP : point;
        }
        return amount == INTERVAL_YEAR_MONTH || point == DATE && Types.isInteger(amount) ? point : null;
    }

    @Override
    public Vector apply(Vector[] arguments, int size, Scratch scratch) {
        Operand start = Operand.of(arguments[swapped ? 1 : 0], scratch);
        Operand amount = Operand.of(arguments[swapped ? 0 : 1], scratch);
        NullMask nulls = NullMask.ofEither(start, amount, size, scratch);
        long[] low = scratch.longs(size);
        if (type.layout() == Layout.LONG) {
            boolean addsMonths = type == DATE && amountType == INTERVAL_YEAR_MONTH;
            for (int i = 0; i < size; i++) {
                long step = sign * amount.low(i);
                low[i] = addsMonths ? Calendar.plusMonths(start.low(i), step) : start.low(i) + step;
                if (low[i] != (int) low[i]) {
                    low[i] = 0;
                    nulls.add(i);
                }
            }
            return new LongVector(size, low, nulls.array());
        }
        long[] high = scratch.longs(size);
        for (int i = 0; i < size; i++) {
            if (amountType == INTERVAL_YEAR_MONTH) {
                high[i] = nulls.has(i) ? 0 : plusMonths(start.high(i), sign * amount.low(i));
                low[i] = start.low(i);
            } else {
                long nanos = start.low(i) + sign * amount.low(i);
                high[i] = start.high(i) + sign * amount.high(i) + Math.floorDiv(nanos, Calendar.NANOS_PER_SECOND);
                low[i] = Math.floorMod(nanos, Calendar.NANOS_PER_SECOND);
            }
            if (!Calendar.holdsSecond(high[i])) {
                high[i] = 0;
                nulls.add(i);
            }
        }
        return new WideVector(size, high, low, nulls.array());
    }

    private long plusMonths(long seconds, long months) {
        if (type == TIMESTAMP_LOCAL_TZ) {
            return Instant.ofEpochSecond(seconds)
                    .atZone(zone)
                    .plusMonths(months)
                    .toEpochSecond();
        }
        long day = Math.floorDiv(seconds, Calendar.SECONDS_PER_DAY);
        return seconds + (Calendar.plusMonths(day, months) - day) * Calendar.SECONDS_PER_DAY;
    }
}
