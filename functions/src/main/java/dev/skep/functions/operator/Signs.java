package dev.skep.functions.operator;

import dev.skep.core.Environment;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.value.Calendar;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.WideVector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Integers;
import dev.skep.functions.Kernel;
import dev.skep.functions.Overflow;
import dev.skep.functions.VectorFunction;

/// The functions that keep a value's type and change at most its sign.
@Declare(name = "negative", usage = "negative(a)", doc = "The same as `-a`, for a number or an interval.")
@Example(sql = "negative(1.5)", result = "-1.5")
@Declare(name = "positive", usage = "positive(a)", doc = "The same as `+a`: the value itself.")
@Example(sql = "positive(-2)", result = "-2")
@Declare(name = "abs", usage = "abs(a)", doc = "A number without its sign.")
@Example(sql = "abs(-2.5)", result = "2.5")
public final class Signs implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, 1);
        boolean abs = call.name().equals("abs");
        Type given = call.type(0);
        if (!abs && (given == PrimitiveType.INTERVAL_YEAR_MONTH || given == PrimitiveType.INTERVAL_DAY_TIME)) {
            return call.bound(given, given);
        }
        Type type = Coercions.numericType(given).orElseThrow(() -> call.wrongArguments("It takes a number."));
        if (abs && (type == PrimitiveType.TINYINT || type == PrimitiveType.SMALLINT)) {
            type = PrimitiveType.INT;
        } else if (abs && type == PrimitiveType.FLOAT) {
            type = PrimitiveType.DOUBLE;
        }
        return call.bound(type, type)
                .failingIf(
                        Types.isInteger(type) && !call.name().equals("positive") && Overflow.fails(call.environment()));
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        return function.name().equals("positive")
                ? (arguments, _, _) -> arguments[0]
                : new Negation(function, function.name().equals("abs"));
    }

    private record Negation(BoundFunction function, boolean onlyNegatives) implements Kernel {
        @Override
        public Vector apply(Vector[] arguments, int size, Scratch scratch) {
            FlatVector values = arguments[0].flatten(scratch);
            if (values instanceof DoubleVector doubles) {
                double[] out = scratch.doubles(size);
                for (int i = 0; i < size; i++) {
                    out[i] = onlyNegatives ? Math.abs(doubles.values()[i]) : -doubles.values()[i];
                }
                return new DoubleVector(size, out, values.nulls());
            }
            if (values instanceof LongVector longs
                    && (function.resultType().layout() == Layout.LONG || longs.measureBits() < 63)) {
                return negateLongs(longs, size, scratch);
            }
            return negateWide(WideVector.of(values, scratch), size, scratch);
        }

        private Vector negateLongs(LongVector longs, int size, Scratch scratch) {
            int room = Integers.bits(function.resultType());
            long[] values = longs.values();
            long[] out = scratch.longs(size);
            for (int i = 0; i < size; i++) {
                out[i] = Integers.wrap(onlyNegatives ? Math.abs(values[i]) : -values[i], room);
            }
            for (int i = 0; function.canFail() && i < size; i++) {
                if (values[i] == -1L << room && !longs.isNull(i)) {
                    throw Overflow.error(function.name() + "(" + values[i] + ")", function.resultType());
                }
            }
            return new LongVector(size, out, longs.nulls());
        }

        private Vector negateWide(WideVector wide, int size, Scratch scratch) {
            boolean interval = function.resultType() == PrimitiveType.INTERVAL_DAY_TIME;
            long[] high = scratch.longs(size);
            long[] low = scratch.longs(size);
            for (int i = 0; i < size; i++) {
                high[i] = wide.high()[i];
                low[i] = wide.low()[i];
                if (!onlyNegatives || high[i] < 0) {
                    high[i] = low[i] == 0 ? -high[i] : ~high[i];
                    low[i] = interval && low[i] != 0 ? Calendar.NANOS_PER_SECOND - low[i] : -low[i];
                }
            }
            return new WideVector(size, high, low, wide.nulls());
        }
    }
}
