package dev.skep.functions.planned;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.functions.row.Scalar;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Period;

/// Makes the value of `INTERVAL (amount) unit`. Hive takes the amount as a number or as text.
public final class IntervalAmounts {
    private static final int MAX_DIGITS = 19;

    private IntervalAmounts() {}

    @Scalar(name = "$months", doc = "An interval of `amount` times `unit` months.", canFail = true)
    public static Period months(String amount, int unit) {
        try {
            return Period.ofMonths(Math.multiplyExact(number(amount).intValueExact(), unit))
                    .normalized();
        } catch (ArithmeticException | NumberFormatException e) {
            throw invalid(amount, "Years and months are whole numbers.").causedBy(e);
        }
    }

    @Scalar(name = "$seconds", doc = "An interval of `amount` times `unit` seconds.", canFail = true)
    public static Duration seconds(String amount, int unit) {
        try {
            BigDecimal seconds = number(amount).multiply(BigDecimal.valueOf(unit));
            BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
            return Duration.ofSeconds(
                    whole.longValueExact(),
                    seconds.subtract(whole).movePointRight(9).longValue());
        } catch (ArithmeticException | NumberFormatException e) {
            throw invalid(amount, "Write a number, as in INTERVAL 90 MINUTES.").causedBy(e);
        }
    }

    private static BigDecimal number(String text) {
        BigDecimal number = new BigDecimal(text.strip());
        if (Math.abs((long) number.precision() - number.scale()) > MAX_DIGITS) {
            throw new ArithmeticException("out of range");
        }
        return number;
    }

    private static SkepException invalid(String amount, String hint) {
        return new SkepException(ErrorCode.INVALID_VALUE, "'" + amount + "' is not an amount for an interval", hint);
    }
}
