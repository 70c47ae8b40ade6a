package dev.skep.functions.math;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.LongBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.decimal.Int128;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import dev.skep.functions.row.State;
import dev.skep.functions.row.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/// Signs, factorials, buckets and random numbers.
public final class Numbers {
    private static final int LARGEST_FACTORIAL = 20;

    private Numbers() {}

    @Scalar(name = "sign", doc = "-1, 0 or 1, as a number is negative, zero or positive.")
    @Example(sql = "sign(-7)", result = "-1.0")
    public static double sign(long x) {
        return Long.signum(x);
    }

    @Scalar(name = "sign")
    public static int sign(@Sql("decimal") Value x, @State Int128 unscaled) {
        return unscaled.set(x.vector(), x.row()).signum();
    }

    @Scalar(name = "sign")
    public static double sign(double x) {
        return Math.abs(x) > 0 ? Math.copySign(1, x) : 0;
    }

    @Scalar(name = "factorial", doc = "The product of the integers from 1 to `n`; NULL unless `n` is between 0 and 20.")
    @Example(sql = "factorial(5)", result = "120")
    public static void factorial(int n, LongBuilder out) {
        if (n >= 0 && n <= LARGEST_FACTORIAL) {
            long product = 1;
            for (int factor = 2; factor <= n; factor++) {
                product *= factor;
            }
            out.appendLong(product);
        }
    }

    @Scalar(
            name = "width_bucket",
            canFail = true,
            doc =
                    "Which of `count` equal parts of the way from `start` to `end` holds `x`, counting from 1. It is 0 before `start`, and `count + 1` from `end` on.")
    @Example(sql = "width_bucket(5, 0, 10, 4)", result = "3")
    public static int widthBucket(BigDecimal x, BigDecimal start, BigDecimal end, int count) {
        requireBuckets(start.compareTo(end) != 0, count);
        BigDecimal before = x.subtract(start)
                .multiply(BigDecimal.valueOf(count))
                .divide(end.subtract(start), 0, RoundingMode.FLOOR);
        return bucket(before.doubleValue(), count);
    }

    @Scalar(name = "width_bucket", canFail = true)
    public static int widthBucket(double x, double start, double end, int count) {
        requireBuckets(start != end, count);
        return bucket(Math.floor(count * (x - start) / (end - start)), count);
    }

    @Scalar(
            name = "rand",
            deterministic = false,
            doc = "A random number from 0 up to 1. A seed fixes the sequence that each thread draws from.")
    @Example(sql = "rand() < 1", result = "true")
    public static double rand() {
        return java.util.concurrent.ThreadLocalRandom.current().nextDouble();
    }

    @Scalar(name = "rand", deterministic = false)
    @Example(sql = "round(rand(1), 4)", result = "0.7309")
    public static double rand(@Nullable Long seed, @State Sequence sequence) {
        if (sequence.random == null) {
            sequence.random = new Random(seed == null ? 0 : seed);
        }
        return sequence.random.nextDouble();
    }

    /// Random numbers from the first seed that comes. The generator is the one that Hive uses.
    public static final class Sequence {
        private @Nullable Random random;
    }

    private static int bucket(double bucketsBefore, int count) {
        return (int) Math.clamp(bucketsBefore + 1, 0, count + 1.0);
    }

    private static void requireBuckets(boolean hasWidth, int count) {
        if (!hasWidth || count <= 0) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE, "width_bucket needs two different bounds and at least one bucket");
        }
    }
}
