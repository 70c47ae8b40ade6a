package dev.skep.functions.decimal;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Int128Test {
    private static final int ROUNDS = 20_000;
    private static final List<RoundingMode> MODES = List.of(
            RoundingMode.HALF_UP, RoundingMode.HALF_EVEN, RoundingMode.FLOOR, RoundingMode.CEILING, RoundingMode.DOWN);

    private final Random random = new Random(128);

    @Test
    void addsAndMultipliesOrReportsOverflow() {
        for (int i = 0; i < ROUNDS; i++) {
            BigInteger a = number(126);
            BigInteger b = number(126);
            Int128 other = of(b);
            Int128 sum = of(a);
            check(sum.add(other.high(), other.low()), sum, a.add(b));
            Int128 product = of(a);
            check(product.multiply(other.high(), other.low()), product, a.multiply(b));
        }
    }

    @Test
    void dividesWithOneRounding() {
        for (int i = 0; i < ROUNDS; i++) {
            BigInteger a = number(126);
            BigInteger b = number(random.nextBoolean() ? 63 : 126);
            int digits = random.nextInt(25);
            if (b.signum() != 0) {
                Int128 quotient = of(a);
                check(
                        quotient.shiftAndDivide(digits, of(b).high(), of(b).low()),
                        quotient,
                        new BigDecimal(a, -digits)
                                .divide(new BigDecimal(b), 0, RoundingMode.HALF_UP)
                                .toBigInteger());
            }
        }
    }

    @Test
    void roundsInEveryMode() {
        for (int i = 0; i < ROUNDS; i++) {
            BigInteger a = number(126);
            int digits = random.nextInt(42);
            RoundingMode mode = MODES.get(i % MODES.size());
            Int128 rounded = of(a);
            rounded.round(digits, mode);
            check(true, rounded, new BigDecimal(a, digits).setScale(0, mode).toBigInteger());
            assertThat(of(a).fits(digits % 38 + 1)).isEqualTo(new BigDecimal(a).precision() <= digits % 38 + 1);
        }
    }

    @Test
    void roundsDoublesAsTheyPrint() {
        for (int i = 0; i < ROUNDS; i++) {
            double value = new BigDecimal(number(60), random.nextInt(8)).doubleValue();
            int scale = random.nextInt(-3, 8);
            RoundingMode mode = MODES.get(i % MODES.size());
            Int128 rounded = new Int128();
            check(
                    rounded.setRounded(value, scale, mode),
                    rounded,
                    BigDecimal.valueOf(value).setScale(scale, mode).unscaledValue());
        }
    }

    /// Often next to a power of two or to five times a power of ten, where carries and halves are.
    private BigInteger number(int mostBits) {
        int bits = random.nextInt(mostBits + 1);
        BigInteger magnitude = switch (random.nextInt(4)) {
            case 0 -> BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.valueOf(random.nextInt(3)));
            case 1 ->
                BigInteger.TEN
                        .pow(bits / 4)
                        .multiply(BigInteger.valueOf(5L * random.nextInt(6)))
                        .add(BigInteger.valueOf(random.nextInt(-1, 2)));
            default -> new BigInteger(bits, random);
        };
        return random.nextBoolean() ? magnitude : magnitude.negate();
    }

    private static Int128 of(BigInteger number) {
        Int128 value = new Int128();
        value.set(number);
        return value;
    }

    private static void check(boolean fits, Int128 actual, BigInteger expected) {
        if (fits) {
            assertThat(actual.toBigDecimal(0).toBigInteger()).isEqualTo(expected);
        } else {
            assertThat(expected.abs().bitLength()).isGreaterThan(127);
        }
    }
}
