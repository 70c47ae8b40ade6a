package dev.skep.functions.string;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Types;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.functions.Example;
import dev.skep.functions.row.Parsed;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import dev.skep.functions.row.State;
import dev.skep.functions.row.Value;
import dev.skep.functions.row.ValueText;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.IllegalFormatException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Values laid out by a format, the same in every locale.
public final class Printing {
    private static final int MOST_PLACES = 1000;

    private Printing() {}

    @Scalar(name = "printf", doc = "The values laid out by a format of Java's `Formatter`.", canFail = true)
    @Example(sql = "printf('%s: %05.1f', 'fee', 2.25)", result = "fee: 002.3")
    public static void printf(
            @Parsed PrintFormat format,
            @State ValueText text,
            BytesBuilder out,
            @Sql("primitive") @Nullable Value... values) {
        if (!format.append(values, out)) {
            out.appendString(withFormatter(format.source(), text, values));
        }
    }

    private static String withFormatter(String format, ValueText text, @Nullable Value[] values) {
        @Nullable Object[] arguments = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            arguments[i] = values[i] instanceof Value value ? javaValue(value, text) : null;
        }
        try {
            return String.format(Locale.US, format, arguments);
        } catch (IllegalFormatException e) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "The format '" + format + "' does not fit its values: " + e.getMessage(),
                    "The conversion d takes an integer, f another number, and s anything.");
        }
    }

    @Scalar(
            name = "format_number",
            doc =
                    "`number` with commas between thousands and `places` decimals, or in a pattern of Java's `DecimalFormat`. Halves round to even.")
    @Example(sql = "format_number(12345.678, 2)", result = "12,345.68")
    public static void formatNumber(
            @Sql("primitive") Value number, long places, @State Places formats, BytesBuilder out) {
        if (places < 0) {
            return;
        }
        int kept = (int) Math.min(places, MOST_PLACES);
        if (number.type() == PrimitiveType.DOUBLE && FixedPoint.write(number.asDouble(), kept, true, out)) {
            out.endValue();
        } else {
            out.appendString(formats.of(kept).format(number));
        }
    }

    @Scalar(name = "format_number")
    @Example(sql = "format_number(0.256, '0.0%')", result = "25.6%")
    public static String formatNumber(@Sql("primitive") Value number, @Parsed NumberPattern pattern) {
        return pattern.format(number);
    }

    /// A pattern of `DecimalFormat`.
    public static final class NumberPattern {
        private final DecimalFormat format;

        public NumberPattern(String pattern) {
            try {
                format = new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.US));
            } catch (IllegalArgumentException e) {
                throw new SkepException(
                                ErrorCode.INVALID_VALUE,
                                "'" + pattern + "' is not a number pattern",
                                "An example is '#,##0.00'.")
                        .causedBy(e);
            }
        }

        private String format(Value number) {
            if (!Types.isNumeric(number.type())) {
                throw new SkepException(
                        ErrorCode.WRONG_ARGUMENTS,
                        "format_number cannot format a " + number.type(),
                        "CAST it to a number first.");
            }
            return format.format(number.toObject());
        }
    }

    /// The pattern for the number of places that was last asked for.
    public static final class Places {
        private @Nullable NumberPattern pattern;
        private int places;

        private NumberPattern of(int wanted) {
            if (pattern == null || places != wanted) {
                pattern = new NumberPattern("#,##0" + (wanted == 0 ? "" : "." + "0".repeat(wanted)));
                places = wanted;
            }
            return pattern;
        }
    }

    /// Narrow types stay narrow, because `%c` and `%x` depend on that.
    private static @Nullable Object javaValue(Value value, ValueText text) {
        return switch (value.type()) {
            case PrimitiveType.TINYINT -> (byte) value.asLong();
            case PrimitiveType.SMALLINT -> (short) value.asLong();
            case PrimitiveType.INT -> (int) value.asLong();
            case PrimitiveType.FLOAT -> (float) value.asDouble();
            case PrimitiveType.BIGINT, PrimitiveType.DOUBLE, PrimitiveType.BOOLEAN, PrimitiveType.DATE ->
                value.toObject();
            case DecimalType _ -> value.toObject();
            default -> text.of(value);
        };
    }
}
