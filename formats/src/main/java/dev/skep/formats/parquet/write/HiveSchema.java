package dev.skep.formats.parquet.write;

import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.apache.parquet.schema.Type.Repetition.REQUIRED;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Field;
import dev.skep.core.type.Layout;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import java.math.BigInteger;
import java.util.List;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/// Gives columns the Parquet types that Hive would.
public final class HiveSchema {
    private final String column;
    private final long ticks;

    private HiveSchema(String column, long ticks) {
        this.column = column;
        this.ticks = ticks;
    }

    /// @param ticksPerSecond of INT64 timestamps, or 0 for INT96 ones
    public static MessageType of(List<Field> columns, long ticksPerSecond) {
        return new MessageType(
                "hive_schema",
                Lists.map(
                        columns,
                        column -> new HiveSchema(column.name(), ticksPerSecond)
                                .field(column.name(), column.type(), OPTIONAL)));
    }

    private org.apache.parquet.schema.Type field(String name, Type type, Repetition presence) {
        return switch (type) {
            case ArrayType array ->
                Types.list(presence)
                        .element(field("element", array.element(), OPTIONAL))
                        .named(name);
            case MapType map ->
                Types.map(presence)
                        .key(field("key", map.key(), REQUIRED))
                        .value(field("value", map.value(), OPTIONAL))
                        .named(name);
            case StructType struct
            when !struct.fields().isEmpty() ->
                new GroupType(
                        presence,
                        name,
                        Lists.map(struct.fields(), member -> field(member.name(), member.type(), OPTIONAL)));
            default -> leaf(type, presence).named(name);
        };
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
}
