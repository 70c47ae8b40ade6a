package dev.skep.functions.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.functions.AggregateFunction;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Percentiles and histograms. The forms with `WITHIN GROUP` take the fraction, the key, and the key's two flags.
@Declare(
        name = "percentile",
        usage = "percentile(number, fraction)",
        doc =
                "The exact percentile, between the two nearest values if it falls between them. `fraction` is a constant from 0 to 1, or an array of them for an array of results.")
@Declare(
        name = "percentile_cont",
        usage = "percentile_cont(number, fraction)",
        doc = "The same as `percentile`. Also `percentile_cont(fraction) WITHIN GROUP (ORDER BY number)`.")
@Declare(
        name = "percentile_disc",
        usage = "percentile_disc(number, fraction)",
        doc =
                "As `percentile_cont`, but the later of the two nearest values. That is Hive's rule, and is sometimes one value after the SQL standard's.")
@Declare(
        name = "percentile_approx",
        usage = "percentile_approx(number, fraction[, bins])",
        doc = "A percentile read from a histogram of at most `bins` bins, 10,000 if not given.")
@Declare(
        name = "histogram_numeric",
        usage = "histogram_numeric(number, bins)",
        doc = "A histogram whose bins follow the data: each one's centre `x` and height `y`.")
@Declare(
        name = "$percentile_cont_within_group",
        usage = "percentile_cont(fraction) WITHIN GROUP (ORDER BY number)",
        doc = "See `percentile_cont`.")
@Declare(
        name = "$percentile_disc_within_group",
        usage = "percentile_disc(fraction) WITHIN GROUP (ORDER BY number)",
        doc = "See `percentile_disc`.")
@Example(
        sql = "SELECT percentile(x, array(0, 0.5)) FROM (SELECT explode(array(1, 2, 4, 9)) AS x) t",
        result = "[1.0,3.0]")
@Example(
        sql = "SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY x) FROM (SELECT explode(array(1, 2)) AS x) t",
        result = "1.5")
@Example(sql = "SELECT percentile_disc(x, 0.5) FROM (SELECT explode(array(1, 2, 4, 9)) AS x) t", result = "4.0")
@Example(sql = "SELECT percentile_approx(x, 0.5) FROM (SELECT explode(array(1, 2, 4, 9)) AS x) t", result = "2.0")
@Example(
        sql = "SELECT histogram_numeric(x, 2) FROM (SELECT explode(array(1, 2, 9)) AS x) t",
        result = "[{\"x\":1.5,\"y\":2.0},{\"x\":9.0,\"y\":1.0}]")
public final class Percentiles implements AggregateFunction {
    private static final long USUAL_BINS = 10_000;
    private static final long MOST_BINS = 100_000_000;

    @Override
    public BoundFunction bind(CallSite call) {
        boolean withinGroup = isWithinGroup(call.name());
        if (withinGroup && call.arity() != 4) {
            throw call.wrongArguments("It takes one fraction, and one key in WITHIN GROUP.");
        } else if (withinGroup) {
            call.constant(2);
        } else {
            call.requireArity(2, call.name().equals("percentile_approx") ? 3 : 2);
        }
        int number = withinGroup ? 1 : 0;
        if (Coercions.numericType(call.type(number)).isEmpty() && call.type(number) != PrimitiveType.TIMESTAMP) {
            throw call.wrongArguments("It takes numbers.");
        }
        List<Type> parameters = new ArrayList<>(call.types());
        parameters.set(number, PrimitiveType.DOUBLE);
        if (call.name().equals("histogram_numeric") || call.arity() == 3) {
            long bins = call.constant(call.arity() - 1, Long.class, "a whole number");
            if (bins < 2 || bins > MOST_BINS) {
                throw call.wrongArguments("A histogram has from 2 to 100,000,000 bins.");
            }
        }
        if (call.name().equals("histogram_numeric")) {
            StructType bin =
                    new StructType(List.of(new Field("x", PrimitiveType.DOUBLE), new Field("y", PrimitiveType.DOUBLE)));
            return call.bound(new ArrayType(bin), parameters);
        }
        Object fractions = call.constant(1 - number);
        if (!(fractions instanceof List<?> list ? Lists.all(list, Percentiles::isFraction) : isFraction(fractions))) {
            throw call.wrongArguments("A fraction is a number from 0 to 1: the median is 0.5.");
        }
        return call.bound(
                fractions instanceof List ? new ArrayType(PrimitiveType.DOUBLE) : PrimitiveType.DOUBLE, parameters);
    }

    @Override
    public Accumulator accumulator(BoundFunction function, Environment environment) {
        Map<Integer, Object> constants = function.constants();
        boolean withinGroup = isWithinGroup(function.name());
        Object second = Objects.requireNonNull(constants.get(withinGroup ? 0 : 1));
        if (function.name().equals("histogram_numeric")) {
            return new Summaries(
                    function.resultType(), () -> new Histogram(((Number) second).intValue(), Histogram::bins));
        }
        if (function.name().equals("percentile_approx")) {
            int bins = ((Number) constants.getOrDefault(2, USUAL_BINS)).intValue();
            return new Summaries(
                    function.resultType(), () -> new Histogram(bins, histogram -> atEach(second, histogram::quantile)));
        }
        boolean discrete = function.name().contains("_disc");
        boolean descending = withinGroup && Boolean.TRUE.equals(constants.get(2));
        Function<AllNumbers, Object> answer =
                numbers -> atEach(second, fraction -> numbers.percentile(fraction, discrete, descending));
        Summaries summaries = new Summaries(function.resultType(), () -> new AllNumbers(answer));
        return !withinGroup
                ? summaries
                : new ForwardingAccumulator(summaries) {
                    @Override
                    public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
                        super.add(groups, count, new Vector[] {arguments[1]}, scratch);
                    }
                };
    }

    private static boolean isWithinGroup(String name) {
        return name.endsWith("_within_group");
    }

    private static boolean isFraction(@Nullable Object value) {
        return value instanceof Number number && number.doubleValue() >= 0 && number.doubleValue() <= 1;
    }

    private static Object atEach(Object fractions, DoubleUnaryOperator percentile) {
        return fractions instanceof List<?> list
                ? Lists.map(list, fraction -> atEach(fraction, percentile))
                : (Object) percentile.applyAsDouble(((Number) fractions).doubleValue());
    }
}
