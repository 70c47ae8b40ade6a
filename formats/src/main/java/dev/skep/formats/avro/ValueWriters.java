package dev.skep.formats.avro;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.StructVector;
import dev.skep.formats.Damage;
import dev.skep.formats.evolution.Conversion;
import dev.skep.formats.serde.Integers;
import dev.skep.formats.serde.StoredDecimals;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;

/// Builds the writer of one column. A value that the schema cannot take is an error.
final class ValueWriters {
    interface ValueWriter {
        void write(FlatVector vector, int row);
    }

    private final String column;
    private final BytesBuilder out;

    ValueWriters(String column, BytesBuilder out) {
        this.column = column;
        this.out = out;
    }

    ValueWriter of(Type type, Schema schema) {
        ValueWriter nulls = nulls(schema);
        List<Schema> alternatives = Schemas.alternatives(schema);
        ValueWriter values;
        if (type == PrimitiveType.VOID) {
            return nulls;
        } else if (type instanceof UnionType union && union.alternatives().size() == alternatives.size()) {
            values = union(union, schema, nulls);
        } else if (alternatives.size() == 1) {
            values = branch(type, alternatives.getFirst(), schema);
        } else {
            throw mismatch(type, schema);
        }
        return (vector, row) -> (vector.isNull(row) ? nulls : values).write(vector, row);
    }

    private ValueWriter nulls(Schema schema) {
        if (schema.getType() == Schema.Type.NULL) {
            return (_, _) -> {};
        }
        Integer index = schema.isUnion() ? schema.getIndexNamed(Schema.Type.NULL.getName()) : null;
        return (_, _) -> {
            if (index == null) {
                throw refuse("NULL", "its type is not a union with \"null\"");
            }
            Integers.writeZigzag(index, out);
        };
    }

    /// Avro has one null for all of a union's alternatives.
    private ValueWriter union(UnionType type, Schema schema, ValueWriter nulls) {
        List<Schema> alternatives = Schemas.alternatives(schema);
        ValueWriter[] writers = new ValueWriter[alternatives.size()];
        Arrays.setAll(writers, tag -> branch(type.alternatives().get(tag), alternatives.get(tag), schema));
        return (vector, row) -> {
            List<FlatVector> members = ((StructVector) vector).fields();
            int tag = (int) Ordering.low(members.getFirst(), row);
            FlatVector member = members.get(tag + 1);
            (member.isNull(row) ? nulls : writers[tag]).write(member, row);
        };
    }

    private ValueWriter branch(Type type, Schema branch, Schema whole) {
        ValueWriter values = present(type, branch);
        if (!whole.isUnion()) {
            return values;
        }
        int index = whole.getTypes().indexOf(branch);
        return (vector, row) -> {
            Integers.writeZigzag(index, out);
            values.write(vector, row);
        };
    }

    private ValueWriter present(Type type, Schema schema) {
        if (!suits(type, schema)) {
            throw mismatch(type, schema);
        }
        return switch (schema.getType()) {
            case BOOLEAN -> (vector, row) -> out.write((int) Ordering.low(vector, row));
            case INT, LONG ->
                type == PrimitiveType.TIMESTAMP
                        ? (vector, row) -> Integers.writeZigzag(
                                Ordering.high(vector, row) * 1000 + Ordering.low(vector, row) / 1_000_000, out)
                        : (vector, row) -> Integers.writeZigzag(Ordering.low(vector, row), out);
            case FLOAT ->
                (vector, row) ->
                        Integers.writeInt(Integer.reverseBytes(Float.floatToIntBits((float) real(vector, row))), out);
            case DOUBLE ->
                (vector, row) -> Integers.writeFixed(
                        Long.reverseBytes(Double.doubleToLongBits(real(vector, row))), Long.BYTES, out);
            case STRING, BYTES -> type instanceof DecimalType ? this::writeDecimal : this::writeBytes;
            case FIXED -> (vector, row) -> writeFixed((BytesVector) vector, row, schema.getFixedSize());
            case ENUM -> (vector, row) -> writeSymbol(vector, row, schema);
            case ARRAY -> items(of(((ArrayType) type).element(), schema.getElementType()));
            case MAP ->
                items(members(List.of(
                        of(((MapType) type).key(), Schema.create(Schema.Type.STRING)),
                        of(((MapType) type).value(), schema.getValueType()))));
            case RECORD ->
                members(Lists.map(
                        schema.getFields(),
                        field ->
                                of(((StructType) type).fields().get(field.pos()).type(), field.schema())));
            case NULL, UNION -> throw mismatch(type, schema);
        };
    }

    /// A table's columns come from its schema and always suit it, but those of a query may not.
    private static boolean suits(Type type, Schema schema) {
        return switch (schema.getType()) {
            case ARRAY, MAP -> TypeSchemas.kind(type) == schema.getType();
            case RECORD ->
                type instanceof StructType struct
                        && struct.fields().size() == schema.getFields().size();
            case STRING, ENUM -> Types.isText(type);
            case DOUBLE -> Types.isFloatingPoint(type);
            default -> Conversion.keepsEveryValue(type, SchemaTypes.of(schema));
        };
    }

    private static double real(FlatVector vector, int row) {
        return ((DoubleVector) vector).values()[row];
    }

    private void writeDecimal(FlatVector vector, int row) {
        int length = StoredDecimals.length(vector, row);
        Integers.writeZigzag(length, out);
        StoredDecimals.write(vector, row, length, out);
    }

    private void writeBytes(FlatVector vector, int row) {
        BytesVector texts = (BytesVector) vector;
        Integers.writeZigzag((long) texts.ends()[row] - texts.starts()[row], out);
        out.write(texts.data(), texts.starts()[row], texts.ends()[row]);
    }

    private void writeFixed(BytesVector bytes, int row, int size) {
        int length = bytes.ends()[row] - bytes.starts()[row];
        if (length != size) {
            throw refuse(length + " bytes", "its fixed size is " + size);
        }
        out.write(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
    }

    private void writeSymbol(FlatVector vector, int row, Schema schema) {
        String symbol = String.valueOf(Values.get(PrimitiveType.STRING, vector, row));
        if (!schema.hasEnumSymbol(symbol)) {
            throw refuse(Damage.quote(symbol), "the symbols of its enum are " + schema.getEnumSymbols());
        }
        Integers.writeZigzag(schema.getEnumOrdinal(symbol), out);
    }

    private ValueWriter items(ValueWriter item) {
        return (vector, row) -> {
            ArrayVector arrays = (ArrayVector) vector;
            if (arrays.length(row) > 0) {
                Integers.writeZigzag(arrays.length(row), out);
            }
            for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
                item.write(arrays.elements(), i);
            }
            Integers.writeZigzag(0, out);
        };
    }

    private static ValueWriter members(List<ValueWriter> writers) {
        return (vector, row) -> {
            for (int i = 0; i < writers.size(); i++) {
                writers.get(i).write(((StructVector) vector).fields().get(i), row);
            }
        };
    }

    private SkepException refuse(String value, String reason) {
        return new SkepException(
                ErrorCode.INVALID_VALUE,
                "Cannot write " + value + " to the Avro field " + column + ": " + reason,
                "Change the value, or the table's schema.");
    }

    private SkepException mismatch(Type type, Schema schema) {
        return new SkepException(
                ErrorCode.INVALID_STATEMENT,
                "Cannot write " + type + " values as " + Schemas.describe(schema) + " to the Avro field " + column,
                "CAST them to the type that the table's schema has.");
    }
}
