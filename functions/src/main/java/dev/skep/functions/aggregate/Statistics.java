package dev.skep.functions.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.functions.AggregateFunction;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Spread, correlation and linear regression, which all follow from the same few moments.
@Declare(
        name = {"var_pop", "variance"},
        usage = "var_pop(x)",
        doc = "The variance of a whole population.")
@Declare(name = "var_samp", usage = "var_samp(x)", doc = "The variance estimated from a sample; NULL for one value.")
@Declare(
        name = {"stddev_pop", "stddev", "std"},
        usage = "stddev_pop(x)",
        doc = "The standard deviation of a whole population.")
@Declare(
        name = "stddev_samp",
        usage = "stddev_samp(x)",
        doc = "The standard deviation estimated from a sample; NULL for one value.")
@Declare(
        name = "covar_pop",
        usage = "covar_pop(y, x)",
        doc = "The covariance of a whole population. Like those below, it skips pairs with a NULL.")
@Declare(name = "covar_samp", usage = "covar_samp(y, x)", doc = "The covariance estimated from a sample.")
@Declare(name = "corr", usage = "corr(y, x)", doc = "Pearson's correlation; NULL if either does not vary.")
@Declare(name = "regr_count", usage = "regr_count(y, x)", doc = "The number of pairs without a NULL.")
@Declare(name = "regr_avgx", usage = "regr_avgx(y, x)", doc = "The mean of `x` in the pairs without a NULL.")
@Declare(name = "regr_avgy", usage = "regr_avgy(y, x)", doc = "The mean of `y` in the pairs without a NULL.")
@Declare(name = "regr_sxx", usage = "regr_sxx(y, x)", doc = "The sum of the squared deviations of `x`.")
@Declare(name = "regr_syy", usage = "regr_syy(y, x)", doc = "The sum of the squared deviations of `y`.")
@Declare(name = "regr_sxy", usage = "regr_sxy(y, x)", doc = "The sum of the products of the deviations.")
@Declare(name = "regr_slope", usage = "regr_slope(y, x)", doc = "The slope of the least-squares line.")
@Declare(name = "regr_intercept", usage = "regr_intercept(y, x)", doc = "Where the least-squares line crosses `x = 0`.")
@Declare(name = "regr_r2", usage = "regr_r2(y, x)", doc = "The share of the variance of `y` that the line explains.")
@Example(sql = "SELECT var_pop(x), var_samp(x) FROM (SELECT explode(array(1, 3)) AS x) t", result = "1.0\t2.0")
@Example(sql = "SELECT stddev_pop(x), stddev_samp(x) FROM (SELECT explode(array(5)) AS x) t", result = "0.0\tNULL")
@Example(
        sql =
                "SELECT covar_pop(2 * x, x), covar_samp(2 * x, x), round(corr(2 * x, x)) FROM (SELECT explode(array(1, 3)) AS x) t",
        result = "2.0\t4.0\t1.0")
@Example(
        sql =
                "SELECT regr_count(2 * x, x), regr_avgx(2 * x, x), regr_avgy(2 * x, x) FROM (SELECT explode(array(1, 3)) AS x) t",
        result = "2\t2.0\t4.0")
@Example(
        sql =
                "SELECT regr_sxx(2 * x, x), regr_syy(2 * x, x), regr_sxy(2 * x, x) FROM (SELECT explode(array(1, 3)) AS x) t",
        result = "2.0\t8.0\t4.0")
@Example(
        sql =
                "SELECT regr_slope(2 * x + 1, x), regr_intercept(2 * x + 1, x), regr_r2(2 * x, x) FROM (SELECT explode(array(1, 3)) AS x) t",
        result = "2.0\t1.0\t1.0")
public final class Statistics implements AggregateFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        int arity = call.name().startsWith("var") || call.name().startsWith("std") ? 1 : 2;
        call.requireArity(arity, arity);
        for (Type type : call.types()) {
            if (Coercions.numericType(type).isEmpty() && type != PrimitiveType.TIMESTAMP) {
                throw call.wrongArguments("It takes numbers.");
            }
        }
        int averaged = averagedArgument(call.name());
        if (averaged >= 0 && call.type(averaged) instanceof DecimalType decimal) {
            return call.bound(Sum.meanType(decimal), call.types());
        }
        return call.bound(
                call.name().equals("regr_count") ? PrimitiveType.BIGINT : PrimitiveType.DOUBLE,
                Collections.nCopies(arity, PrimitiveType.DOUBLE));
    }

    @Override
    public Accumulator accumulator(BoundFunction function, Environment environment) {
        if (!(function.resultType() instanceof DecimalType)) {
            return new Moments(function.resultType(), formula(function.name()));
        }
        int averaged = averagedArgument(function.name());
        Type input = function.parameterTypes().get(averaged);
        return new ForwardingAccumulator(
                new ExactSums(input, function.resultType(), true, environment.has(Quirk.OVERFLOW))) {
            @Override
            public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
                boolean[] unpaired = scratch.booleans(count);
                for (int i = 0; i < count; i++) {
                    unpaired[i] = arguments[0].isNull(i) || arguments[1].isNull(i);
                }
                super.add(
                        groups,
                        count,
                        new Vector[] {arguments[averaged].flatten(scratch).withNulls(unpaired)},
                        scratch);
            }
        };
    }

    /// Which argument the function is the mean of, which for a DECIMAL is exact; -1 for none.
    private static int averagedArgument(String name) {
        return List.of("regr_avgy", "regr_avgx").indexOf(name);
    }

    private static Function<Moments.Summary, @Nullable Number> formula(String name) {
        return switch (name) {
            case "var_pop" -> m -> m.count() < 1 ? null : m.xx() / m.count();
            case "var_samp" -> m -> m.count() < 2 ? null : m.xx() / (m.count() - 1);
            case "stddev_pop" -> m -> m.count() < 1 ? null : Math.sqrt(m.xx() / m.count());
            case "stddev_samp" -> m -> m.count() < 2 ? null : Math.sqrt(m.xx() / (m.count() - 1));
            case "covar_pop" -> m -> m.count() < 1 ? null : m.xy() / m.count();
            case "covar_samp" -> m -> m.count() < 2 ? null : m.xy() / (m.count() - 1);
            case "corr" -> m -> m.xx() == 0 || m.yy() == 0 ? null : m.xy() / Math.sqrt(m.yy()) / Math.sqrt(m.xx());
            case "regr_count" -> m -> (long) m.count();
            case "regr_avgx" -> m -> m.count() < 1 ? null : m.meanX();
            case "regr_avgy" -> m -> m.count() < 1 ? null : m.meanY();
            case "regr_sxx" -> m -> m.count() < 1 ? null : m.xx();
            case "regr_syy" -> m -> m.count() < 1 ? null : m.yy();
            case "regr_sxy" -> m -> m.count() < 1 ? null : m.xy();
            case "regr_slope" -> m -> m.xx() == 0 ? null : m.xy() / m.xx();
            case "regr_intercept" -> m -> m.xx() == 0 ? null : m.meanY() - m.xy() / m.xx() * m.meanX();
            default -> m -> m.xx() == 0 ? null : m.yy() == 0 ? 1 : m.xy() * m.xy() / m.yy() / m.xx();
        };
    }
}
