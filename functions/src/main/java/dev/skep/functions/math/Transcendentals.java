package dev.skep.functions.math;

import dev.skep.core.vector.DoubleBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.row.Scalar;

/// Powers and trigonometry. As in Hive, most give NULL outside their domain.
public final class Transcendentals {

    private Transcendentals() {}

    @Scalar(name = "e", doc = "The base of the natural logarithm.")
    @Example(sql = "e()", result = "2.718281828459045")
    public static double e() {
        return Math.E;
    }

    @Scalar(name = "pi", doc = "The ratio of a circle's circumference to its diameter.")
    @Example(sql = "pi()", result = "3.141592653589793")
    public static double pi() {
        return Math.PI;
    }

    @Scalar(
            name = {"power", "pow"},
            doc = "`base` raised to `exponent`.")
    @Example(sql = "power(2, 10)", result = "1024.0")
    public static double power(double base, double exponent) {
        return Math.pow(base, exponent);
    }

    @Scalar(name = "exp", doc = "e raised to `x`.")
    @Example(sql = "exp(0)", result = "1.0")
    public static double exp(double x) {
        return Math.exp(x);
    }

    @Scalar(name = "sqrt", doc = "The square root; NULL for a negative number.")
    @Example(sql = "sqrt(2.25)", result = "1.5")
    public static void sqrt(double x, DoubleBuilder out) {
        appendUnless(x < 0, Math.sqrt(x), out);
    }

    @Scalar(name = "cbrt", doc = "The cube root.")
    @Example(sql = "cbrt(-27)", result = "-3.0")
    public static double cbrt(double x) {
        return Math.cbrt(x);
    }

    @Scalar(name = "sin", doc = "The sine of an angle in radians.")
    @Example(sql = "sin(0)", result = "0.0")
    public static double sin(double x) {
        return Math.sin(x);
    }

    @Scalar(name = "cos", doc = "The cosine of an angle in radians.")
    @Example(sql = "cos(0)", result = "1.0")
    public static double cos(double x) {
        return Math.cos(x);
    }

    @Scalar(name = "tan", doc = "The tangent of an angle in radians.")
    @Example(sql = "tan(0)", result = "0.0")
    public static double tan(double x) {
        return Math.tan(x);
    }

    @Scalar(name = "asin", doc = "The angle whose sine is `x`; NULL unless `x` is between -1 and 1.")
    @Example(sql = "asin(1)", result = "1.5707963267948966")
    public static void asin(double x, DoubleBuilder out) {
        appendUnless(Math.abs(x) > 1, Math.asin(x), out);
    }

    @Scalar(name = "acos", doc = "The angle whose cosine is `x`; NULL unless `x` is between -1 and 1.")
    @Example(sql = "acos(1)", result = "0.0")
    public static void acos(double x, DoubleBuilder out) {
        appendUnless(Math.abs(x) > 1, Math.acos(x), out);
    }

    @Scalar(name = "atan", doc = "The angle whose tangent is `x`.")
    @Example(sql = "atan(1)", result = "0.7853981633974483")
    public static double atan(double x) {
        return Math.atan(x);
    }

    @Scalar(name = "sinh", doc = "The hyperbolic sine.")
    @Example(sql = "sinh(0)", result = "0.0")
    public static double sinh(double x) {
        return Math.sinh(x);
    }

    @Scalar(name = "cosh", doc = "The hyperbolic cosine.")
    @Example(sql = "cosh(0)", result = "1.0")
    public static double cosh(double x) {
        return Math.cosh(x);
    }

    @Scalar(name = "tanh", doc = "The hyperbolic tangent.")
    @Example(sql = "tanh(100)", result = "1.0")
    public static double tanh(double x) {
        return Math.tanh(x);
    }

    @Scalar(name = "degrees", doc = "An angle in radians, as degrees.")
    @Example(sql = "degrees(pi())", result = "180.0")
    public static double degrees(double x) {
        return Math.toDegrees(x);
    }

    @Scalar(name = "radians", doc = "An angle in degrees, as radians.")
    @Example(sql = "radians(180)", result = "3.141592653589793")
    public static double radians(double x) {
        return Math.toRadians(x);
    }

    private static void appendUnless(boolean undefined, double value, DoubleBuilder out) {
        if (!undefined) {
            out.appendDouble(value);
        }
    }
}
