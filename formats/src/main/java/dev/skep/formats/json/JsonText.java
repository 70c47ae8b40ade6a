package dev.skep.formats.json;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.JsonStrings;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.StructVector;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/// Writes values as JSON, spelled as Hive's `JsonSerDe` spells them.
public final class JsonText {
    private final BytesBuilder out;
    private final ValueFormatter formatter;
    private final boolean base64Binary;

    public JsonText(BytesBuilder out, ZoneId zone, boolean base64Binary) {
        this.out = out;
        this.formatter = new ValueFormatter(zone);
        this.base64Binary = base64Binary;
    }

    /// Fails for a type that JSON cannot hold.
    public static void checkType(Field column) {
        if (column.type() instanceof UnionType || (column.type() instanceof MapType map && Types.isNested(map.key()))) {
            throw SkepException.notSupported(
                    null, "The type " + column.type() + " of column " + column.name() + " in JSON or CSV");
        }
        Types.children(column.type()).forEach(child -> checkType(new Field(column.name(), child)));
    }

    public void write(Type type, FlatVector vector, int row) {
        if (vector.isNull(row)) {
            out.write("null");
        } else if (vector instanceof StructVector struct) {
            writeStruct((StructType) type, struct, row);
        } else if (vector instanceof ArrayVector arrays) {
            writeCollection(type, arrays, row);
        } else if (isBare(type, vector, row)) {
            writePlain(type, vector, row);
        } else {
            writeString(type, vector, row);
        }
    }

    /// The text of a value that is not nested, with no quotes or escapes.
    public void writePlain(Type type, FlatVector vector, int row) {
        if (type == PrimitiveType.BINARY && base64Binary) {
            BytesVector bytes = (BytesVector) vector;
            byte[] encoded = Base64.getEncoder()
                    .encode(Arrays.copyOfRange(bytes.data(), bytes.starts()[row], bytes.ends()[row]));
            out.write(encoded, 0, encoded.length);
        } else if (vector instanceof BytesVector texts) {
            out.write(texts.data(), texts.starts()[row], texts.ends()[row]);
            ValueFormatter.writePadding(type, texts, row, out);
        } else {
            formatter.write(type, vector, row, out);
        }
    }

    void writeName(String name) {
        out.write('"');
        int start = out.position();
        out.write(name);
        JsonStrings.escape(out, start);
        out.write("\":");
    }

    private static boolean isBare(Type type, FlatVector vector, int row) {
        return vector instanceof DoubleVector reals
                ? Double.isFinite(reals.values()[row])
                : type == PrimitiveType.BOOLEAN || Types.isNumeric(type);
    }

    private void writeString(Type type, FlatVector vector, int row) {
        out.write('"');
        int start = out.position();
        writePlain(type, vector, row);
        JsonStrings.escape(out, start);
        out.write('"');
    }

    private void writeStruct(StructType type, StructVector struct, int row) {
        out.write('{');
        for (int i = 0; i < type.fields().size(); i++) {
            if (i > 0) {
                out.write(',');
            }
            writeName(type.fields().get(i).name());
            write(type.fields().get(i).type(), struct.fields().get(i), row);
        }
        out.write('}');
    }

    private void writeCollection(Type type, ArrayVector arrays, int row) {
        out.write(type instanceof MapType ? '{' : '[');
        for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
            if (i > arrays.starts()[row]) {
                out.write(',');
            }
            if (type instanceof MapType map) {
                writeEntry(map, ((StructVector) arrays.elements()).fields(), i);
            } else {
                write(((ArrayType) type).element(), arrays.elements(), i);
            }
        }
        out.write(type instanceof MapType ? '}' : ']');
    }

    private void writeEntry(MapType type, List<FlatVector> entries, int entry) {
        if (entries.getFirst().isNull(entry)) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "Cannot write a map with a NULL key as JSON",
                    "Replace the key with coalesce(), or store the table as ORC.");
        }
        writeString(type.key(), entries.getFirst(), entry);
        out.write(':');
        write(type.value(), entries.getLast(), entry);
    }
}
