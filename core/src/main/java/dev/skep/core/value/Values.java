package dev.skep.core.value;

import dev.skep.core.type.ArrayType;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.type.VarcharType;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.DoubleBuilder;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.StructBuilder;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.WideBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Moves single values between vectors and Java objects, all of which are serializable.
///
/// | Type | Object |
/// |---|---|
/// | BOOLEAN; every integer; FLOAT and DOUBLE | `Boolean`; `Long`; `Double` |
/// | DECIMAL | `BigDecimal` with the type's scale |
/// | Text; BINARY | `String`; [Binary] |
/// | DATE; TIMESTAMP; WITH LOCAL TIME ZONE | `LocalDate`; `LocalDateTime`; `Instant` |
/// | Year-month and day-time intervals | `Period`; `Duration` |
/// | ARRAY and STRUCT; MAP; UNIONTYPE | `List`; `Map`; [Tagged] |
public final class Values {
    private Values() {}

    public static @Nullable Object get(Type type, Vector vector, int row) {
        return switch (vector) {
            case ConstantVector constant -> get(type, constant.value(), 0);
            case DictionaryVector coded -> get(type, coded.dictionary(), coded.codes()[row]);
            case FlatVector flat -> flat.isNull(row) ? null : getPresent(type, flat, row);
        };
    }

    /// A vector of one row.
    public static FlatVector vectorOf(Type type, @Nullable Object value) {
        VectorBuilder builder = VectorBuilder.of(type);
        append(type, builder, value);
        return builder.build();
    }

    public static void append(Type type, VectorBuilder builder, @Nullable Object value) {
        switch (value) {
            case null -> builder.appendNull();
            case Boolean flag -> ((LongBuilder) builder).appendLong(flag ? 1 : 0);
            case Long number -> ((LongBuilder) builder).appendLong(number);
            case Double number -> ((DoubleBuilder) builder).appendDouble(number);
            case BigDecimal number ->
                appendUnscaled(
                        builder,
                        number.setScale(((DecimalType) type).scale(), RoundingMode.HALF_UP)
                                .unscaledValue());
            case String text -> ((BytesBuilder) builder).appendString(text);
            case Binary(byte[] bytes) -> ((BytesBuilder) builder).appendBytes(bytes, 0, bytes.length);
            case LocalDate date -> ((LongBuilder) builder).appendLong(date.toEpochDay());
            case LocalDateTime time -> append(type, builder, time.toInstant(ZoneOffset.UTC));
            case Instant time -> ((WideBuilder) builder).appendWide(time.getEpochSecond(), time.getNano());
            case Period months -> ((LongBuilder) builder).appendLong(months.toTotalMonths());
            case Duration span -> append(type, builder, Instant.EPOCH.plus(span));
            case List<?> items -> appendList(type, builder, items);
            case Map<?, ?> entries ->
                appendList(
                        type,
                        builder,
                        entries.entrySet().stream()
                                .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                                .toList());
            case Tagged(int tag, Object member) -> {
                StructBuilder union = (StructBuilder) builder;
                ((LongBuilder) union.field(0)).appendLong(tag);
                append(((UnionType) type).alternatives().get(tag), union.field(tag + 1), member);
                union.endStruct();
            }
            default -> throw new IllegalArgumentException("Not a SQL value: " + value.getClass());
        }
    }

    /// The integer whose two's complement is these 128 bits.
    public static BigInteger toBigInteger(long high, long low) {
        return high == low >> 63
                ? BigInteger.valueOf(low)
                : new BigInteger(
                        ByteBuffer.allocate(16).putLong(high).putLong(low).array());
    }

    private static void appendUnscaled(VectorBuilder builder, BigInteger unscaled) {
        if (builder instanceof WideBuilder wide) {
            wide.appendWide(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
        } else {
            ((LongBuilder) builder).appendLong(unscaled.longValueExact());
        }
    }

    private static void appendList(Type type, VectorBuilder builder, List<?> items) {
        List<Type> children = Types.children(type);
        if (builder instanceof ArrayBuilder array) {
            for (Object item : items) {
                append(children.getFirst(), array.elements(), item);
            }
            array.endArray();
            return;
        }
        StructBuilder struct = (StructBuilder) builder;
        for (int i = 0; i < items.size(); i++) {
            append(children.get(i), struct.field(i), items.get(i));
        }
        struct.endStruct();
    }

    private static @Nullable Object getPresent(Type type, FlatVector vector, int row) {
        return switch (type) {
            case PrimitiveType primitive -> getPrimitive(primitive, vector, row);
            case DecimalType decimal ->
                new BigDecimal(toBigInteger(Ordering.high(vector, row), Ordering.low(vector, row)), decimal.scale());
            case CharType _, VarcharType _ -> ((BytesVector) vector).string(row);
            case ArrayType array -> {
                ArrayVector arrays = (ArrayVector) vector;
                List<@Nullable Object> items = new ArrayList<>();
                for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
                    items.add(get(array.element(), arrays.elements(), i));
                }
                yield items;
            }
            case MapType map -> {
                ArrayVector maps = (ArrayVector) vector;
                List<FlatVector> sides = ((StructVector) maps.elements()).fields();
                Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
                for (int i = maps.starts()[row]; i < maps.ends()[row]; i++) {
                    entries.put(get(map.key(), sides.get(0), i), get(map.value(), sides.get(1), i));
                }
                yield entries;
            }
            case StructType struct -> {
                List<@Nullable Object> fields = new ArrayList<>();
                for (int i = 0; i < struct.fields().size(); i++) {
                    fields.add(get(
                            struct.fields().get(i).type(),
                            ((StructVector) vector).fields().get(i),
                            row));
                }
                yield fields;
            }
            case UnionType union -> {
                List<FlatVector> fields = ((StructVector) vector).fields();
                int tag = (int) Ordering.low(fields.getFirst(), row);
                yield new Tagged(tag, get(union.alternatives().get(tag), fields.get(tag + 1), row));
            }
        };
    }

    private static @Nullable Object getPrimitive(PrimitiveType type, FlatVector vector, int row) {
        return switch (type) {
            case VOID -> null;
            case BOOLEAN -> Ordering.low(vector, row) != 0;
            case TINYINT, SMALLINT, INT, BIGINT -> Ordering.low(vector, row);
            case FLOAT, DOUBLE -> ((DoubleVector) vector).values()[row];
            case STRING -> ((BytesVector) vector).string(row);
            case BINARY -> {
                BytesVector bytes = (BytesVector) vector;
                yield new Binary(Arrays.copyOfRange(bytes.data(), bytes.starts()[row], bytes.ends()[row]));
            }
            case DATE -> LocalDate.ofEpochDay(Ordering.low(vector, row));
            case TIMESTAMP ->
                LocalDateTime.ofEpochSecond(
                        Ordering.high(vector, row), (int) Ordering.low(vector, row), ZoneOffset.UTC);
            case TIMESTAMP_LOCAL_TZ -> Instant.ofEpochSecond(Ordering.high(vector, row), Ordering.low(vector, row));
            case INTERVAL_YEAR_MONTH ->
                Period.ofMonths((int) Ordering.low(vector, row)).normalized();
            case INTERVAL_DAY_TIME -> Duration.ofSeconds(Ordering.high(vector, row), Ordering.low(vector, row));
        };
    }
}
