package dev.skep.functions.cast;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import java.time.ZoneId;

/// A cast into a table's column, which refuses every value that it would lose or cut.
final class StoreConversion implements Conversion {
    private static final int LONGEST_SHOWN = 100;

    private final Type from;
    private final Type to;
    private final String column;
    private final ZoneId zone;
    private final Conversion cast;

    /// For a target that is text: the whole text, before it is cut to length.
    private final Conversion spell;

    StoreConversion(Type from, Type to, String column, Environment environment) {
        this.from = from;
        this.to = to;
        this.column = column;
        this.zone = environment.zone();
        this.spell = Types.isText(to) ? new ToText(from, PrimitiveType.STRING, zone) : Conversion.NONE;
        this.cast = Casts.primitive(Types.isText(to) ? PrimitiveType.STRING : from, to, environment, false);
    }

    @Override
    public FlatVector apply(FlatVector values, Scratch scratch) {
        FlatVector whole = spell.apply(values, scratch);
        FlatVector stored = cast.apply(whole, scratch);
        for (int i = 0; stored != whole && i < values.size(); i++) {
            if (!values.isNull(i) && isLost(whole, stored, i)) {
                throw doesNotFit(values, i);
            }
        }
        return stored;
    }

    private boolean isLost(FlatVector whole, FlatVector stored, int row) {
        if (stored.isNull(row)) {
            return !(whole instanceof BytesVector texts && texts.length(row) == 0);
        }
        if (whole instanceof BytesVector texts && stored instanceof BytesVector cut && Types.isText(to)) {
            // Spaces at the end may go, as in standard SQL.
            for (int i = cut.ends()[row]; i < texts.ends()[row]; i++) {
                if (texts.data()[i] != ' ') {
                    return true;
                }
            }
        }
        return whole instanceof DoubleVector wide
                && stored instanceof DoubleVector narrow
                && Double.isFinite(wide.values()[row])
                && Double.isInfinite(narrow.values()[row]);
    }

    private SkepException doesNotFit(FlatVector values, int row) {
        String text = new ValueFormatter(zone).format(from, values, row);
        String shown = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
        return new SkepException(
                ErrorCode.INVALID_VALUE,
                "The value " + (Types.isText(from) ? "'" + shown + "'" : shown) + " does not fit column " + column
                        + " of type " + to,
                "CAST it to accept the loss, or SET skep.quirks=lossy_store to store what Hive would.");
    }
}
