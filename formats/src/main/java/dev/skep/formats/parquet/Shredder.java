package dev.skep.formats.parquet;

import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.apache.parquet.schema.Type.Repetition.REQUIRED;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.Words;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Field;
import dev.skep.core.type.Layout;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.value.HybridCalendar;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.WideVector;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/// Gives one column its Parquet type, the one that Hive would, and takes its values apart into leaves and levels.
final class Shredder {
    private static final int INT96_BYTES = 12;

    /// A field, with the numbers of the leaves at or below it.
    ///
    /// @param repetition the level at which an array's elements repeat
    private record Node(
            Type type,
            org.apache.parquet.schema.Type schema,
            List<Node> children,
            int firstLeaf,
            int endLeaf,
            int repetition) {}

    private final String column;
    private final WriteOptions options;
    private final Node root;
    private final byte[] buffer = new byte[2 * Long.BYTES];
    private final ByteBuffer bigEndian = ByteBuffer.wrap(buffer);
    private int leafCount;
    private ColumnWriter[] leaves = {};

    Shredder(Field column, WriteOptions options) {
        this.column = column.name();
        this.options = options;
        this.root = describe(column.name(), column.type(), OPTIONAL, 0);
    }

    org.apache.parquet.schema.Type schema() {
        return root.schema();
    }

    Type type() {
        return root.type();
    }

    void attach(List<ColumnWriter> writers) {
        leaves = writers.toArray(new ColumnWriter[0]);
    }

    void write(FlatVector values, ColumnWriteStore store) {
        boolean flat = root.children().isEmpty();
        for (int row = 0; row < values.size(); row++) {
            if (flat && !values.isNull(row)) {
                writeLeaf(root, values, row, 0, 1);
            } else {
                write(root, values, row, 0, 0);
            }
            store.endRecord();
        }
    }

    private Node describe(String name, Type type, Repetition presence, int repetition) {
        int firstLeaf = leafCount;
        List<Node> children = new ArrayList<>();
        org.apache.parquet.schema.Type schema = switch (type) {
            case ArrayType array -> {
                children.add(describe("element", array.element(), OPTIONAL, repetition + 1));
                yield Types.list(presence).element(children.getFirst().schema()).named(name);
            }
            case MapType map -> {
                children.add(describe("key", map.key(), REQUIRED, repetition + 1));
                children.add(describe("value", map.value(), OPTIONAL, repetition + 1));
                yield Types.map(presence)
                        .key(children.get(0).schema())
                        .value(children.get(1).schema())
                        .named(name);
            }
            case StructType struct
            when !struct.fields().isEmpty() -> {
                for (Field field : struct.fields()) {
                    children.add(describe(field.name(), field.type(), OPTIONAL, repetition));
                }
                yield new org.apache.parquet.schema.GroupType(presence, name, Lists.map(children, Node::schema));
            }
            default -> {
                leafCount++;
                yield leaf(type, presence).named(name);
            }
        };
        return new Node(type, schema, children, firstLeaf, leafCount, repetition + 1);
    }

    private Types.PrimitiveBuilder<org.apache.parquet.schema.PrimitiveType> leaf(Type type, Repetition presence) {
        if (type instanceof DecimalType(int precision, int scale)) {
            return Types.primitive(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, presence)
                    .length(BigInteger.TEN.pow(precision).bitLength() / 8 + 1)
                    .as(LogicalTypeAnnotation.decimalType(scale, precision));
        }
        PrimitiveType primitive = type instanceof PrimitiveType plain
                ? plain
                : type.layout() == Layout.BYTES ? PrimitiveType.STRING : PrimitiveType.VOID;
        long ticks = options.ticksPerSecond();
        PrimitiveTypeName stored = switch (primitive) {
            case BOOLEAN -> PrimitiveTypeName.BOOLEAN;
            case TINYINT, SMALLINT, INT, DATE -> PrimitiveTypeName.INT32;
            case BIGINT -> PrimitiveTypeName.INT64;
            case FLOAT -> PrimitiveTypeName.FLOAT;
            case DOUBLE -> PrimitiveTypeName.DOUBLE;
            case STRING, BINARY -> PrimitiveTypeName.BINARY;
            case TIMESTAMP, TIMESTAMP_LOCAL_TZ -> ticks == 0 ? PrimitiveTypeName.INT96 : PrimitiveTypeName.INT64;
            case VOID, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME ->
                throw new SkepException(
                        ErrorCode.NOT_SUPPORTED,
                        "Parquet cannot hold the type " + type + " of column " + column,
                        "Cast it to another type, or store the table as ORC.");
        };
        Types.PrimitiveBuilder<org.apache.parquet.schema.PrimitiveType> leaf = Types.primitive(stored, presence);
        TimeUnit unit = ticks == 1_000 ? TimeUnit.MILLIS : ticks == 1_000_000 ? TimeUnit.MICROS : TimeUnit.NANOS;
        return switch (primitive) {
            case TINYINT -> leaf.as(LogicalTypeAnnotation.intType(Byte.SIZE, true));
            case SMALLINT -> leaf.as(LogicalTypeAnnotation.intType(Short.SIZE, true));
            // Hive cannot read a column that declares parquet-java's newer default, IEEE 754 total order.
            case FLOAT, DOUBLE -> leaf.columnOrder(ColumnOrder.typeDefined());
            case DATE -> leaf.as(LogicalTypeAnnotation.dateType());
            case STRING -> leaf.as(LogicalTypeAnnotation.stringType());
            case TIMESTAMP, TIMESTAMP_LOCAL_TZ ->
                ticks == 0
                        ? leaf
                        : leaf.as(LogicalTypeAnnotation.timestampType(primitive != PrimitiveType.TIMESTAMP, unit));
            default -> leaf;
        };
    }

    /// @param definition the level of the field's parent
    private void write(Node node, FlatVector values, int row, int repetition, int definition) {
        boolean required = node.schema().isRepetition(REQUIRED);
        int defined = definition + (required ? 0 : 1);
        if (values.isNull(row)) {
            if (required) {
                throw new SkepException(
                        ErrorCode.INVALID_VALUE,
                        "Cannot write column " + column + " as Parquet: a map has a NULL key",
                        "Replace the key with coalesce(), or store the table as ORC.");
            }
            writeAbsent(node, repetition, definition);
        } else if (values instanceof StructVector structs) {
            writeMembers(node, structs, row, repetition, defined);
        } else if (values instanceof ArrayVector arrays) {
            if (arrays.length(row) == 0) {
                writeAbsent(node, repetition, defined);
            }
            for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
                int level = i == arrays.starts()[row] ? repetition : node.repetition();
                if (node.type() instanceof MapType) {
                    writeMembers(node, (StructVector) arrays.elements(), i, level, defined + 1);
                } else {
                    write(node.children().getFirst(), arrays.elements(), i, level, defined + 1);
                }
            }
        } else {
            writeLeaf(node, values, row, repetition, defined);
        }
    }

    private void writeMembers(Node node, StructVector structs, int row, int repetition, int definition) {
        for (int i = 0; i < node.children().size(); i++) {
            write(node.children().get(i), structs.fields().get(i), row, repetition, definition);
        }
    }

    private void writeAbsent(Node node, int repetition, int definition) {
        for (int leaf = node.firstLeaf(); leaf < node.endLeaf(); leaf++) {
            leaves[leaf].writeNull(repetition, definition);
        }
    }

    private void writeLeaf(Node node, FlatVector values, int row, int repetition, int definition) {
        ColumnWriter out = leaves[node.firstLeaf()];
        Type type = node.type();
        if (values instanceof BytesVector texts) {
            out.write(
                    Binary.fromReusedByteArray(texts.data(), texts.starts()[row], texts.length(row)),
                    repetition,
                    definition);
        } else if (values instanceof DoubleVector reals) {
            if (type == PrimitiveType.FLOAT) {
                out.write((float) reals.values()[row], repetition, definition);
            } else {
                out.write(reals.values()[row], repetition, definition);
            }
        } else if (type instanceof DecimalType) {
            int length = node.schema().asPrimitiveType().getTypeLength();
            bigEndian.putLong(0, Ordering.high(values, row)).putLong(Long.BYTES, Ordering.low(values, row));
            out.write(Binary.fromReusedByteArray(buffer, buffer.length - length, length), repetition, definition);
        } else if (values instanceof WideVector times) {
            if (options.ticksPerSecond() == 0) {
                out.write(int96(type, times.high()[row], times.low()[row]), repetition, definition);
            } else {
                out.write(ticks(times.high()[row], times.low()[row]), repetition, definition);
            }
        } else if (type == PrimitiveType.BIGINT) {
            out.write(Ordering.low(values, row), repetition, definition);
        } else if (type == PrimitiveType.BOOLEAN) {
            out.write(Ordering.low(values, row) != 0, repetition, definition);
        } else {
            out.write((int) Ordering.low(values, row), repetition, definition);
        }
    }

    /// As Hive writes it: shifted from the session's zone to UTC, in the calendar that turns Julian before 1582.
    private Binary int96(Type type, long seconds, long nanos) {
        long utc = HybridCalendar.toHybridSeconds(
                type == PrimitiveType.TIMESTAMP
                        ? LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC)
                                .atZone(options.zone())
                                .toEpochSecond()
                        : seconds);
        Words.writeLong(buffer, 0, Math.floorMod(utc, Meaning.SECONDS_PER_DAY) * Meaning.NANOS_PER_SECOND + nanos);
        Words.writeLong(buffer, Long.BYTES, Math.floorDiv(utc, Meaning.SECONDS_PER_DAY) + Meaning.JULIAN_DAY_OF_1970);
        return Binary.fromReusedByteArray(buffer, 0, INT96_BYTES);
    }

    private long ticks(long seconds, long nanos) {
        long perSecond = options.ticksPerSecond();
        try {
            return Math.addExact(
                    Math.multiplyExact(seconds, perSecond), nanos / (Meaning.NANOS_PER_SECOND / perSecond));
        } catch (ArithmeticException e) {
            throw new SkepException(
                            ErrorCode.INVALID_VALUE,
                            "Cannot write column " + column
                                    + " as Parquet: a count of nanoseconds holds only the years 1678 to 2261",
                            "SET hive.parquet.timestamp.time.unit=micros.")
                    .causedBy(e);
        }
    }
}
