package dev.skep.formats.serde;

import dev.skep.core.text.Texts;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.UnionType;
import dev.skep.core.type.VarcharType;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.DoubleBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.StructBuilder;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.WideBuilder;
import dev.skep.formats.Damage;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Reads what [LazyBinarySerde] describes.
final class LazyBinaryDecoder implements Serde.Decoder {
    private final List<Field> columns;
    private final List<Integer> wanted;

    /// By column, up to the last one wanted; null for those that are passed over.
    private final @Nullable VectorBuilder[] builders;

    LazyBinaryDecoder(List<Field> columns, List<Integer> wanted) {
        this.columns = columns;
        this.wanted = wanted;
        this.builders = new VectorBuilder[wanted.isEmpty() ? 0 : Collections.max(wanted) + 1];
    }

    @Override
    public void startChunk() {
        for (int field : wanted) {
            builders[field] = VectorBuilder.of(columns.get(field).type());
        }
    }

    @Override
    public void appendRows(byte[] data, int[] starts, int[] ends, int count, long position) {
        ByteCursor in = new ByteCursor(data, 0, 0);
        for (int row = 0; row < count; row++) {
            in.moveTo(starts[row], ends[row]);
            int present = 0;
            for (int i = 0; i < builders.length; i++) {
                present = nextPresence(in, i, present);
                VectorBuilder out = builders[i];
                if (out != null) {
                    readOptional((present & 1) != 0, columns.get(i).type(), in, out);
                } else if ((present & 1) != 0) {
                    skip(columns.get(i).type(), in);
                }
            }
        }
    }

    @Override
    public void appendFields(int column, byte[] data, int[] starts, int[] ends, int count, long position) {
        Type type = columns.get(wanted.get(column)).type();
        VectorBuilder out = builder(column);
        out.reserve(count);
        ByteCursor in = new ByteCursor(data, 0, 0);
        for (int row = 0; row < count; row++) {
            in.moveTo(starts[row], ends[row]);
            if (in.remaining() == 0) {
                out.appendNull();
            } else if (out instanceof BytesBuilder texts) {
                boolean empty = in.remaining() == 1
                        && data[starts[row]] == LazyBinarySerde.EMPTY_TEXT
                        && type != PrimitiveType.BINARY;
                readBytes(type, in, empty ? 0 : in.remaining(), texts);
            } else {
                readUnsized(type, in, out);
            }
        }
    }

    @Override
    public FlatVector finishChunk(int column) {
        return builder(column).build();
    }

    private VectorBuilder builder(int column) {
        return Objects.requireNonNull(builders[wanted.get(column)]);
    }

    /// The presence bits from that of `field` on. A row from before a column was added ends early.
    private static int nextPresence(ByteCursor in, int field, int before) {
        return field % 8 != 0 ? before >> 1 : in.remaining() > 0 ? in.readByte() : 0;
    }

    private static void readOptional(boolean present, Type type, ByteCursor in, VectorBuilder out) {
        if (!present) {
            out.appendNull();
        } else if (out instanceof BytesBuilder texts) {
            readBytes(type, in, in.readVLong(), texts);
        } else if (out instanceof ArrayBuilder || out instanceof StructBuilder) {
            int outerEnd = in.end();
            int start = in.take(in.readInt());
            int end = in.position();
            in.moveTo(start, end);
            readUnsized(type, in, out);
            in.moveTo(end, outerEnd);
        } else {
            readUnsized(type, in, out);
        }
    }

    private static void readBytes(Type type, ByteCursor in, long length, BytesBuilder out) {
        int start = in.take(length);
        out.appendBytes(in.data(), start, Texts.endAs(type, in.data(), start, in.position()));
    }

    private static void readUnsized(Type type, ByteCursor in, VectorBuilder out) {
        switch (type) {
            case PrimitiveType primitive -> readPrimitive(primitive, in, out);
            case DecimalType decimal -> {
                long scale = in.readVLong();
                StoredDecimals.append(decimal, in, in.readVLong(), scale, out);
            }
            case ArrayType array -> readArray(array, in, (ArrayBuilder) out);
            case MapType map -> readMap(map, in, (ArrayBuilder) out);
            case StructType struct -> readStruct(struct, in, (StructBuilder) out);
            case UnionType union -> readUnion(union, in, (StructBuilder) out);
            case CharType _, VarcharType _ -> throw new IllegalStateException("Text has a size");
        }
    }

    private static void readPrimitive(PrimitiveType type, ByteCursor in, VectorBuilder out) {
        switch (type) {
            case VOID -> out.appendNull();
            case BOOLEAN -> ((LongBuilder) out).appendLong(in.readByte() != 0 ? 1 : 0);
            case TINYINT -> ((LongBuilder) out).appendLong(in.readByte());
            case SMALLINT -> ((LongBuilder) out).appendLong(in.readByte() << 8 | (in.readByte() & 0xFF));
            case INT, INTERVAL_YEAR_MONTH -> {
                int value = (int) in.readVLong();
                ((LongBuilder) out).appendLong(value);
            }
            case BIGINT -> ((LongBuilder) out).appendLong(in.readVLong());
            case DATE -> {
                long days = in.readVLong();
                Damage.unless(StoredTimes.isDate(days), "a date is out of range");
                ((LongBuilder) out).appendLong(days);
            }
            case FLOAT -> ((DoubleBuilder) out).appendDouble(Float.intBitsToFloat(in.readInt()));
            case DOUBLE -> ((DoubleBuilder) out).appendDouble(Double.longBitsToDouble(in.readLong()));
            case TIMESTAMP, TIMESTAMP_LOCAL_TZ -> readTimestamp(in, (WideBuilder) out);
            case INTERVAL_DAY_TIME -> {
                long seconds = in.readVLong();
                long nanos = in.readVLong();
                ((WideBuilder) out)
                        .appendWide(seconds + Math.floorDiv(nanos, 1_000_000_000), Math.floorMod(nanos, 1_000_000_000));
            }
            case STRING, BINARY -> throw new IllegalStateException("Text has a size");
        }
    }

    /// The low 31 bits of the seconds under a flag for nanoseconds, whose sign is the flag for the other bits.
    private static void readTimestamp(ByteCursor in, WideBuilder out) {
        int first = in.readInt();
        long fraction = first < 0 ? in.readVLong() : 0;
        long seconds = (first & Integer.MAX_VALUE) | (fraction < 0 ? in.readVLong() << 31 : 0);
        Damage.unless(StoredTimes.isTime(seconds), "a timestamp is out of range");
        out.appendWide(seconds, fraction == 0 ? 0 : LazyBinarySerde.reverseNanos(fraction < 0 ? ~fraction : fraction));
    }

    private static void readArray(ArrayType type, ByteCursor in, ArrayBuilder out) {
        int count = readCount(in);
        int bits = in.take(Math.ceilDiv(count, 8));
        for (int i = 0; i < count; i++) {
            readOptional((in.data()[bits + i / 8] >> i % 8 & 1) != 0, type.element(), in, out.elements());
        }
        out.endArray();
    }

    /// An entry whose key is NULL is left out.
    private static void readMap(MapType type, ByteCursor in, ArrayBuilder out) {
        StructBuilder entries = (StructBuilder) out.elements();
        int count = readCount(in);
        int bits = in.take(Math.ceilDiv(count, 4));
        for (int i = 0; i < count; i++) {
            int present = in.data()[bits + i / 4] >> i % 4 * 2;
            if ((present & 1) != 0) {
                readOptional(true, type.key(), in, entries.field(0));
                readOptional((present & 2) != 0, type.value(), in, entries.field(1));
                entries.endStruct();
            } else if ((present & 2) != 0) {
                skip(type.value(), in);
            }
        }
        out.endArray();
    }

    private static int readCount(ByteCursor in) {
        long count = in.readVLong();
        Damage.unless(count >= 0 && count <= Integer.MAX_VALUE, "an array or a map has an impossible size");
        return (int) count;
    }

    private static void readStruct(StructType type, ByteCursor in, StructBuilder out) {
        int present = 0;
        for (int i = 0; i < type.fields().size(); i++) {
            present = nextPresence(in, i, present);
            readOptional((present & 1) != 0, type.fields().get(i).type(), in, out.field(i));
        }
        out.endStruct();
    }

    private static void readUnion(UnionType type, ByteCursor in, StructBuilder out) {
        int tag = in.readByte() & 0xFF;
        Damage.unless(tag < type.alternatives().size(), "a union has a tag that its type lacks");
        ((LongBuilder) out.field(0)).appendLong(tag);
        readOptional(in.remaining() > 0, type.alternatives().get(tag), in, out.field(tag + 1));
        out.endStruct();
    }

    private static void skip(Type type, ByteCursor in) {
        switch (type) {
            case PrimitiveType primitive -> skipPrimitive(primitive, in);
            case DecimalType _ -> {
                in.readVLong();
                in.take(in.readVLong());
            }
            case CharType _, VarcharType _ -> in.take(in.readVLong());
            case ArrayType _, MapType _, StructType _, UnionType _ -> in.take(in.readInt());
        }
    }

    private static void skipPrimitive(PrimitiveType type, ByteCursor in) {
        switch (type) {
            case VOID -> {}
            case BOOLEAN, TINYINT -> in.take(1);
            case SMALLINT -> in.take(Short.BYTES);
            case FLOAT -> in.take(Float.BYTES);
            case DOUBLE -> in.take(Double.BYTES);
            case INT, BIGINT, DATE, INTERVAL_YEAR_MONTH -> in.readVLong();
            case STRING, BINARY -> in.take(in.readVLong());
            case TIMESTAMP, TIMESTAMP_LOCAL_TZ -> {
                if (in.readInt() < 0 && in.readVLong() < 0) {
                    in.readVLong();
                }
            }
            case INTERVAL_DAY_TIME -> {
                in.readVLong();
                in.readVLong();
            }
        }
    }
}
