package dev.skep.web.results;

import dev.skep.core.text.ColumnText;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.StructVector;
import dev.skep.formats.json.JsonText;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/// Values as the text that the API and the downloads give: exact, with BINARY as Base64 and nested ones as JSON.
/// For one thread.
public final class Cells {
    private final BytesBuilder out = new BytesBuilder();
    private final JsonText json;
    private final ValueFormatter formatter;

    public Cells(ZoneId zone) {
        json = new JsonText(out, zone, true);
        formatter = new ValueFormatter(zone);
    }

    /// Whether the column is BINARY or nested. The others are spelled as the shell prints them.
    static boolean differsFromTheShell(ColumnText column) {
        return column.type() == PrimitiveType.BINARY
                || column.vector() instanceof ArrayVector
                || column.vector() instanceof StructVector;
    }

    public @Nullable String text(Type type, FlatVector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        write(type, vector, row);
        return new String(bytes(), 0, length(), StandardCharsets.UTF_8);
    }

    /// Leaves the text of a value that is not NULL in [#bytes].
    public void write(Type type, FlatVector vector, int row) {
        out.moveTo(0);
        if (!Types.isNested(type)) {
            json.writePlain(type, vector, row);
        } else if (fitsJson(type, vector, row)) {
            json.write(type, vector, row);
        } else {
            formatter.write(type, vector, row, out);
        }
    }

    /// Leaves any value in [#bytes] as JSON. One that JSON cannot hold is a string of what the shell prints.
    void writeJson(Type type, FlatVector vector, int row) {
        if (fitsJson(type, vector, row)) {
            out.moveTo(0);
            json.write(type, vector, row);
        } else {
            writeJson(PrimitiveType.STRING, Values.vectorOf(PrimitiveType.STRING, text(type, vector, row)), 0);
        }
    }

    public byte[] bytes() {
        return out.room(0);
    }

    public int length() {
        return out.position();
    }

    /// JSON has no unions, and no keys that are NULL or nested.
    private static boolean fitsJson(Type type, FlatVector vector, int row) {
        if (!Types.isNested(type) || vector.isNull(row)) {
            return true;
        }
        boolean fits = !(type instanceof UnionType);
        if (type instanceof StructType struct && vector instanceof StructVector members) {
            for (int i = 0; i < struct.fields().size(); i++) {
                fits &= fitsJson(struct.fields().get(i).type(), members.fields().get(i), row);
            }
        } else if (vector instanceof ArrayVector arrays) {
            for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
                if (type instanceof MapType map && arrays.elements() instanceof StructVector entries) {
                    fits &= !Types.isNested(map.key())
                            && !entries.fields().getFirst().isNull(i)
                            && fitsJson(map.value(), entries.fields().getLast(), i);
                } else {
                    fits &= fitsJson(((ArrayType) type).element(), arrays.elements(), i);
                }
            }
        }
        return fits;
    }
}
