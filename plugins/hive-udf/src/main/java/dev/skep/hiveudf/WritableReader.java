package dev.skep.hiveudf;

import dev.skep.core.Lists;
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
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.StructVector;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalDayTimeWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalYearMonthWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampLocalTZWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector.StandardUnion;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/// Reads a vector's rows as Hive's standard writable objects. Each is new, so a function may keep or change it.
@FunctionalInterface
interface WritableReader {
    Object readPresent(FlatVector vector, int row);

    default @Nullable Object read(FlatVector vector, int row) {
        return vector.isNull(row) ? null : readPresent(vector, row);
    }

    static WritableReader of(Type type, ZoneId zone) {
        return switch (type) {
            case PrimitiveType primitive -> primitive(primitive, zone);
            case DecimalType _ ->
                (vector, row) ->
                        new HiveDecimalWritable(HiveDecimal.create((BigDecimal) Values.get(type, vector, row)));
            case CharType(int length) ->
                (vector, row) -> new HiveCharWritable(new HiveChar(((BytesVector) vector).string(row), length));
            case VarcharType(int length) ->
                (vector, row) -> new HiveVarcharWritable(new HiveVarchar(((BytesVector) vector).string(row), length));
            case ArrayType(Type element) -> list(of(element, zone));
            case MapType(Type key, Type value) -> map(of(key, zone), of(value, zone));
            case StructType(List<Field> fields) -> struct(Lists.map(fields, field -> of(field.type(), zone)));
            case UnionType(List<Type> alternatives) -> union(Lists.map(alternatives, each -> of(each, zone)));
        };
    }

    private static WritableReader primitive(PrimitiveType type, ZoneId zone) {
        return switch (type) {
            case VOID -> (_, _) -> org.apache.hadoop.io.NullWritable.get();
            case BOOLEAN -> (vector, row) -> new BooleanWritable(Ordering.low(vector, row) != 0);
            case TINYINT -> (vector, row) -> new ByteWritable((byte) Ordering.low(vector, row));
            case SMALLINT -> (vector, row) -> new ShortWritable((short) Ordering.low(vector, row));
            case INT -> (vector, row) -> new IntWritable((int) Ordering.low(vector, row));
            case BIGINT -> (vector, row) -> new LongWritable(Ordering.low(vector, row));
            case FLOAT -> (vector, row) -> new FloatWritable((float) ((DoubleVector) vector).values()[row]);
            case DOUBLE -> (vector, row) -> new DoubleWritable(((DoubleVector) vector).values()[row]);
            case STRING -> (vector, row) -> new Text(bytes(vector, row));
            case BINARY -> (vector, row) -> new BytesWritable(bytes(vector, row));
            case DATE -> (vector, row) -> new DateWritableV2(Date.ofEpochDay((int) Ordering.low(vector, row)));
            case TIMESTAMP ->
                (vector, row) -> new TimestampWritableV2(
                        Timestamp.ofEpochSecond(Ordering.high(vector, row), (int) Ordering.low(vector, row)));
            case TIMESTAMP_LOCAL_TZ ->
                (vector, row) -> new TimestampLocalTZWritable(
                        new TimestampTZ(Ordering.high(vector, row), (int) Ordering.low(vector, row), zone));
            case INTERVAL_YEAR_MONTH ->
                (vector, row) ->
                        new HiveIntervalYearMonthWritable(new HiveIntervalYearMonth((int) Ordering.low(vector, row)));
            case INTERVAL_DAY_TIME ->
                (vector, row) -> new HiveIntervalDayTimeWritable(
                        new HiveIntervalDayTime(Ordering.high(vector, row), (int) Ordering.low(vector, row)));
        };
    }

    static byte[] bytes(FlatVector vector, int row) {
        BytesVector bytes = (BytesVector) vector;
        return Arrays.copyOfRange(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
    }

    private static WritableReader list(WritableReader element) {
        return (vector, row) -> {
            ArrayVector arrays = (ArrayVector) vector;
            List<@Nullable Object> items = new ArrayList<>();
            for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
                items.add(element.read(arrays.elements(), i));
            }
            return items;
        };
    }

    private static WritableReader map(WritableReader key, WritableReader value) {
        return (vector, row) -> {
            ArrayVector maps = (ArrayVector) vector;
            List<FlatVector> sides = ((StructVector) maps.elements()).fields();
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (int i = maps.starts()[row]; i < maps.ends()[row]; i++) {
                entries.put(key.read(sides.get(0), i), value.read(sides.get(1), i));
            }
            return entries;
        };
    }

    private static WritableReader struct(List<WritableReader> members) {
        return (vector, row) -> {
            List<@Nullable Object> values = new ArrayList<>(members.size());
            for (int i = 0; i < members.size(); i++) {
                values.add(members.get(i).read(((StructVector) vector).fields().get(i), row));
            }
            return values;
        };
    }

    private static WritableReader union(List<WritableReader> alternatives) {
        return (vector, row) -> {
            List<FlatVector> fields = ((StructVector) vector).fields();
            int tag = (int) Ordering.low(fields.getFirst(), row);
            return new StandardUnion((byte) tag, alternatives.get(tag).read(fields.get(tag + 1), row));
        };
    }
}
