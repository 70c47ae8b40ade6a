package dev.skep.functions.cast;

import static dev.skep.core.type.PrimitiveType.*;

import dev.skep.core.Environment;
import dev.skep.core.settings.Quirk;
import dev.skep.core.settings.Setting;
import dev.skep.core.text.ValueParser;
import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.functions.Coercions;
import dev.skep.functions.Kernel;
import dev.skep.functions.time.Zone;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Chooses the kernel for a pair of types that `Coercions.canCast` accepts.
public final class Casts {
    public static final Setting<Boolean> STRICT_TIMESTAMPS = Setting.flag(
            "hive.strict.timestamp.conversion",
            true,
            "Whether casts between numbers and dates or timestamps are refused.");

    public static final Setting<Boolean> INTEGERS_COUNT_SECONDS = Setting.flag(
            "hive.int.timestamp.conversion.in.seconds",
            false,
            "Whether an integer that is cast to TIMESTAMP counts seconds, not milliseconds.");

    public static final List<Setting<?>> SETTINGS = List.of(STRICT_TIMESTAMPS, INTEGERS_COUNT_SECONDS);

    private Casts() {}

    /// @param column null for `CAST`, where a value that does not fit becomes NULL; otherwise the column that the value
    ///     is stored in, and such a value is an error
    public static Kernel kernel(Type from, Type to, @Nullable String column, Environment environment) {
        return new CastKernel(conversion(from, to, column, environment));
    }

    /// Whether [#STRICT_TIMESTAMPS] is about this pair.
    public static boolean mixesNumbersAndTime(Type from, Type to) {
        return Types.isNumeric(from) && Coercions.isDateOrTime(to)
                || Coercions.isDateOrTime(from) && Types.isNumeric(to);
    }

    static Conversion conversion(Type from, Type to, @Nullable String column, Environment environment) {
        if (from.equals(to) || to == STRING && Types.isText(from)) {
            return Conversion.NONE;
        }
        if (from == VOID) {
            return new Conversion.ToNull(to);
        }
        if (Types.isNested(to)) {
            return NestedConversion.of(from, to, column, environment);
        }
        return column == null
                ? primitive(from, to, environment, environment.has(Quirk.WRAPPING_CAST))
                : new StoreConversion(from, to, column, environment);
    }

    /// @param wraps whether an integer that is too large wraps around, as in Hive, or becomes NULL
    static Conversion primitive(Type from, Type to, Environment environment, boolean wraps) {
        if (to.layout() == Layout.BYTES) {
            return new ToText(from, to, environment.zone());
        }
        if (from.layout() == Layout.BYTES) {
            return new FromText(to, new ValueParser(environment.zone()));
        }
        if (Coercions.isDateOrTime(from) && Coercions.isDateOrTime(to)) {
            return new BetweenTimes(from, to, new Zone(environment.zone()));
        }
        if (from == DATE) {
            return new Conversion.ToNull(to);
        }
        if (from == TIMESTAMP || to == TIMESTAMP) {
            boolean whole = Types.isInteger(from) || from == BOOLEAN;
            return new EpochSeconds(from, to, whole && !environment.settings().get(INTEGERS_COUNT_SECONDS));
        }
        return new BetweenNumbers(from, to, wraps);
    }

    private record CastKernel(Conversion conversion) implements Kernel {
        @Override
        public Vector apply(Vector[] arguments, int size, Scratch scratch) {
            return conversion == Conversion.NONE
                    ? arguments[0]
                    : conversion.apply(arguments[0].flatten(scratch), scratch);
        }
    }
}
