package dev.skep.formats.serde;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.type.VarcharType;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.StructVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/// Writes what [LazyBinarySerde] describes.
final class LazyBinaryEncoder implements Serde.Encoder {
    private final List<Field> columns;
    private final boolean strict;
    private final BytesBuilder out;
    private final BytesBuilder padding = new BytesBuilder();

    LazyBinaryEncoder(List<Field> columns, Environment environment, BytesBuilder out) {
        this.columns = columns;
        this.strict = !environment.has(Quirk.LOSSY_STORE);
        this.out = out;
    }

    @Override
    public void writeRow(FlatVector[] vectors, int row) {
        writeFields(columns, Arrays.asList(vectors), row);
    }

    @Override
    public void writeField(int column, FlatVector vector, int row) {
        if (vector.isNull(row)) {
            return;
        }
        Field field = columns.get(column);
        int start = out.position();
        writeUnsized(field.type(), vector, row);
        if (out.position() > start) {
            return;
        }
        if (field.type() == PrimitiveType.STRING) {
            out.write(LazyBinarySerde.EMPTY_TEXT);
        } else if (strict) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "Cannot write column " + field.name() + " to an RCFile: an empty " + field.type()
                            + " would read back as NULL",
                    "Store the table as ORC, or SET skep.quirks=lossy_store to write NULL as Hive does.");
        }
    }

    private void writeFields(List<Field> fields, List<FlatVector> vectors, int row) {
        int bits = 0;
        for (int i = 0; i < fields.size(); i++) {
            if (i % 8 == 0) {
                bits = reserve(1);
            }
            writeOptional(fields.get(i).type(), vectors.get(i), row, bits, i % 8);
        }
    }

    /// Writes a value unless it is NULL, and sets its `bit` among the presence bits that start at `bits`.
    private void writeOptional(Type type, FlatVector vector, int row, int bits, int bit) {
        if (!vector.isNull(row)) {
            out.room(0)[bits + bit / 8] |= (byte) (1 << bit % 8);
            writeSized(type, vector, row);
        }
    }

    private void writeSized(Type type, FlatVector vector, int row) {
        if (vector instanceof BytesVector texts) {
            padding.moveTo(0);
            ValueFormatter.writePadding(type, texts, row, padding);
            Integers.writeVLong((long) texts.ends()[row] - texts.starts()[row] + padding.position(), out);
        }
        if (!Types.isNested(type)) {
            writeUnsized(type, vector, row);
            return;
        }
        int size = reserve(Integer.BYTES);
        writeUnsized(type, vector, row);
        ByteBuffer.wrap(out.room(0)).putInt(size, out.position() - size - Integer.BYTES);
    }

    private void writeUnsized(Type type, FlatVector vector, int row) {
        switch (type) {
            case PrimitiveType primitive -> writePrimitive(primitive, vector, row);
            case CharType _, VarcharType _ -> writeBytes(type, (BytesVector) vector, row);
            case DecimalType decimal -> {
                int length = StoredDecimals.length(vector, row);
                Integers.writeVLong(decimal.scale(), out);
                Integers.writeVLong(length, out);
                StoredDecimals.write(vector, row, length, out);
            }
            case ArrayType array -> writeArray(array, (ArrayVector) vector, row);
            case MapType map -> writeMap(map, (ArrayVector) vector, row);
            case StructType struct -> writeFields(struct.fields(), ((StructVector) vector).fields(), row);
            case UnionType union -> {
                List<FlatVector> members = ((StructVector) vector).fields();
                int tag = (int) Ordering.low(members.getFirst(), row);
                out.write(tag);
                if (!members.get(tag + 1).isNull(row)) {
                    writeSized(union.alternatives().get(tag), members.get(tag + 1), row);
                }
            }
        }
    }

    private void writePrimitive(PrimitiveType type, FlatVector vector, int row) {
        switch (type) {
            case VOID -> {}
            case BOOLEAN, TINYINT -> out.write((int) Ordering.low(vector, row));
            case SMALLINT -> Integers.writeFixed(Ordering.low(vector, row), Short.BYTES, out);
            case INT, BIGINT, DATE, INTERVAL_YEAR_MONTH -> Integers.writeVLong(Ordering.low(vector, row), out);
            case FLOAT -> Integers.writeInt(Float.floatToIntBits((float) ((DoubleVector) vector).values()[row]), out);
            case DOUBLE ->
                Integers.writeFixed(Double.doubleToLongBits(((DoubleVector) vector).values()[row]), Long.BYTES, out);
            case STRING, BINARY -> writeBytes(type, (BytesVector) vector, row);
            case TIMESTAMP, TIMESTAMP_LOCAL_TZ -> writeTimestamp(Ordering.high(vector, row), Ordering.low(vector, row));
            case INTERVAL_DAY_TIME -> {
                // In Hive the two parts have the same sign.
                int carry = Ordering.high(vector, row) < 0 && Ordering.low(vector, row) > 0 ? 1 : 0;
                Integers.writeVLong(Ordering.high(vector, row) + carry, out);
                Integers.writeVLong(Ordering.low(vector, row) - carry * 1_000_000_000L, out);
            }
        }
    }

    private void writeBytes(Type type, BytesVector texts, int row) {
        out.write(texts.data(), texts.starts()[row], texts.ends()[row]);
        ValueFormatter.writePadding(type, texts, row, out);
    }

    private void writeTimestamp(long seconds, long nanos) {
        long fraction = LazyBinarySerde.reverseNanos(nanos);
        long upperSeconds = seconds >> 31;
        boolean more = fraction != 0 || upperSeconds != 0;
        Integers.writeInt(more ? (int) seconds | Integer.MIN_VALUE : (int) seconds, out);
        if (upperSeconds != 0) {
            Integers.writeVLong(~fraction, out);
            Integers.writeVLong(upperSeconds, out);
        } else if (more) {
            Integers.writeVLong(fraction, out);
        }
    }

    private void writeArray(ArrayType type, ArrayVector arrays, int row) {
        int count = arrays.length(row);
        Integers.writeVLong(count, out);
        int bits = reserve(Math.ceilDiv(count, 8));
        for (int i = 0; i < count; i++) {
            writeOptional(type.element(), arrays.elements(), arrays.starts()[row] + i, bits, i);
        }
    }

    private void writeMap(MapType type, ArrayVector maps, int row) {
        List<FlatVector> entries = ((StructVector) maps.elements()).fields();
        int count = maps.length(row);
        Integers.writeVLong(count, out);
        int bits = reserve(Math.ceilDiv(count, 4));
        for (int i = 0; i < count; i++) {
            writeOptional(type.key(), entries.get(0), maps.starts()[row] + i, bits, 2 * i);
            writeOptional(type.value(), entries.get(1), maps.starts()[row] + i, bits, 2 * i + 1);
        }
    }

    /// Appends `count` zeros, to be filled in later, and returns their position.
    private int reserve(int count) {
        int start = out.position();
        Arrays.fill(out.room(count), start, start + count, (byte) 0);
        out.moveTo(start + count);
        return start;
    }
}
