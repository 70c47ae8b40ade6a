package dev.skep.core.text;

import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import org.jspecify.annotations.Nullable;

/// The values of one vector as [ValueFormatter] writes them, for a loop that goes from column to column within each
/// row.
/// It looks at the type once, and so spares each value the calls whose targets vary.
public final class ColumnText {
    private enum Kind {
        TEXT,
        INTEGER,
        DECIMAL,
        DOUBLE,
        DATE,
        TIMESTAMP,
        OTHER
    }

    private final ValueFormatter formatter;
    private final Type type;
    private final FlatVector vector;
    private final boolean @Nullable [] nulls;
    private final Kind kind;
    private final boolean numberOrBoolean;
    private final boolean anyCharacters;

    public ColumnText(ValueFormatter formatter, Type type, FlatVector vector) {
        this.formatter = formatter;
        this.type = type;
        this.vector = vector;
        this.nulls = vector.nulls();
        this.kind = kindOf(type, vector);
        this.numberOrBoolean = Types.isNumeric(type) || type == PrimitiveType.BOOLEAN;
        this.anyCharacters = Types.isText(type) || type == PrimitiveType.BINARY || Types.isNested(type);
    }

    private static Kind kindOf(Type type, FlatVector vector) {
        if (vector instanceof BytesVector) {
            return type instanceof CharType ? Kind.OTHER : Kind.TEXT;
        }
        return switch (type) {
            case PrimitiveType.TINYINT, PrimitiveType.SMALLINT, PrimitiveType.INT, PrimitiveType.BIGINT -> Kind.INTEGER;
            case PrimitiveType.DOUBLE -> Kind.DOUBLE;
            case PrimitiveType.DATE -> Kind.DATE;
            case PrimitiveType.TIMESTAMP -> Kind.TIMESTAMP;
            case DecimalType _ when vector instanceof LongVector -> Kind.DECIMAL;
            default -> Kind.OTHER;
        };
    }

    public Type type() {
        return type;
    }

    public FlatVector vector() {
        return vector;
    }

    public boolean isNull(int row) {
        return (nulls != null && nulls[row]) || type == PrimitiveType.VOID;
    }

    /// Whether the values hold what users wrote. Others have only letters, digits, blanks and `+-.:/_`.
    public boolean holdsAnyCharacters() {
        return anyCharacters;
    }

    /// Whether JSON has the value without quotes.
    public boolean isBareInJson(int row) {
        return numberOrBoolean && !(vector instanceof DoubleVector reals && !Double.isFinite(reals.values()[row]));
    }

    /// Adds a value that is not NULL to the builder's open value.
    public void write(int row, BytesBuilder out) {
        switch (kind) {
            case TEXT -> {
                BytesVector texts = (BytesVector) vector;
                out.write(texts.data(), texts.starts()[row], texts.ends()[row]);
            }
            case INTEGER -> ValueFormatter.writeLong(((LongVector) vector).values()[row], out);
            case DECIMAL ->
                ValueFormatter.writeDecimal(((LongVector) vector).values()[row], ((DecimalType) type).scale(), out);
            case DOUBLE -> ValueFormatter.writeDouble(((DoubleVector) vector).values()[row], out);
            case DATE -> ValueFormatter.writeDate(((LongVector) vector).values()[row], out);
            case TIMESTAMP ->
                ValueFormatter.writeTimestamp(Ordering.high(vector, row), (int) Ordering.low(vector, row), out);
            case OTHER -> formatter.write(type, vector, row, out);
        }
    }
}
