package dev.skep.hiveudf;

import dev.skep.core.Lists;
import dev.skep.core.text.Texts;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.DoubleBuilder;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.StructBuilder;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.WideBuilder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveIntervalDayTimeObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveIntervalYearMonthObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.TimestampLocalTZObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/// Copies what a function returned, in whatever form its inspector describes, to the end of a vector.
@FunctionalInterface
interface ResultWriter {
    void writePresent(Object value, VectorBuilder out);

    default void write(@Nullable Object value, VectorBuilder out) {
        if (value == null) {
            out.appendNull();
        } else {
            writePresent(value, out);
        }
    }

    static ResultWriter of(ObjectInspector inspector) {
        return switch (inspector.getCategory()) {
            case PRIMITIVE -> primitive((PrimitiveObjectInspector) inspector);
            case LIST -> list((ListObjectInspector) inspector);
            case MAP -> map((MapObjectInspector) inspector);
            case STRUCT -> struct((StructObjectInspector) inspector);
            case UNION -> union((UnionObjectInspector) inspector);
        };
    }

    private static ResultWriter primitive(PrimitiveObjectInspector from) {
        Type type = HiveTypes.of(from);
        return switch (from.getPrimitiveCategory()) {
            case VOID, UNKNOWN -> (_, out) -> out.appendNull();
            case BOOLEAN, BYTE, SHORT, INT, LONG ->
                (value, out) -> ((LongBuilder) out).appendLong(PrimitiveObjectInspectorUtils.getLong(value, from));
            case FLOAT, DOUBLE ->
                (value, out) ->
                        ((DoubleBuilder) out).appendDouble(PrimitiveObjectInspectorUtils.getDouble(value, from));
            case STRING ->
                (value, out) -> {
                    Text text = ((StringObjectInspector) from).getPrimitiveWritableObject(value);
                    ((BytesBuilder) out).appendBytes(text.getBytes(), 0, text.getLength());
                };
            case CHAR, VARCHAR ->
                (value, out) -> {
                    byte[] text =
                            PrimitiveObjectInspectorUtils.getString(value, from).getBytes(StandardCharsets.UTF_8);
                    ((BytesBuilder) out).appendBytes(text, 0, Texts.endAs(type, text, 0, text.length));
                };
            case BINARY ->
                (value, out) -> {
                    BytesWritable bytes = PrimitiveObjectInspectorUtils.getBinary(value, from);
                    ((BytesBuilder) out).appendBytes(bytes.getBytes(), 0, bytes.getLength());
                };
            case DECIMAL ->
                (value, out) -> {
                    HiveDecimal fitted = HiveDecimal.enforcePrecisionScale(
                            PrimitiveObjectInspectorUtils.getHiveDecimal(value, from), from.precision(), from.scale());
                    Values.append(type, out, fitted == null ? null : fitted.bigDecimalValue());
                };
            case DATE ->
                (value, out) -> ((LongBuilder) out)
                        .appendLong(PrimitiveObjectInspectorUtils.getDate(value, from)
                                .toEpochDay());
            case TIMESTAMP ->
                (value, out) -> {
                    Timestamp time = PrimitiveObjectInspectorUtils.getTimestamp(value, from);
                    ((WideBuilder) out).appendWide(time.toEpochSecond(), time.getNanos());
                };
            case TIMESTAMPLOCALTZ ->
                (value, out) -> Values.append(
                        type,
                        out,
                        ((TimestampLocalTZObjectInspector) from)
                                .getPrimitiveJavaObject(value)
                                .toInstant());
            case INTERVAL_YEAR_MONTH ->
                (value, out) -> ((LongBuilder) out)
                        .appendLong(((HiveIntervalYearMonthObjectInspector) from)
                                .getPrimitiveJavaObject(value)
                                .getTotalMonths());
            case INTERVAL_DAY_TIME ->
                (value, out) -> {
                    HiveIntervalDayTime span =
                            ((HiveIntervalDayTimeObjectInspector) from).getPrimitiveJavaObject(value);
                    Values.append(type, out, Duration.ofSeconds(span.getTotalSeconds(), span.getNanos()));
                };
        };
    }

    private static ResultWriter list(ListObjectInspector from) {
        ResultWriter element = of(from.getListElementObjectInspector());
        return (value, out) -> {
            ArrayBuilder array = (ArrayBuilder) out;
            for (Object item : from.getList(value)) {
                element.write(item, array.elements());
            }
            array.endArray();
        };
    }

    private static ResultWriter map(MapObjectInspector from) {
        ResultWriter keys = of(from.getMapKeyObjectInspector());
        ResultWriter values = of(from.getMapValueObjectInspector());
        return (value, out) -> {
            ArrayBuilder array = (ArrayBuilder) out;
            StructBuilder entries = (StructBuilder) array.elements();
            for (Map.Entry<?, ?> entry : from.getMap(value).entrySet()) {
                keys.write(entry.getKey(), entries.field(0));
                values.write(entry.getValue(), entries.field(1));
                entries.endStruct();
            }
            array.endArray();
        };
    }

    private static ResultWriter struct(StructObjectInspector from) {
        List<StructField> fields = List.copyOf(from.getAllStructFieldRefs());
        List<ResultWriter> members = Lists.map(fields, field -> of(field.getFieldObjectInspector()));
        return (value, out) -> {
            StructBuilder struct = (StructBuilder) out;
            for (int i = 0; i < fields.size(); i++) {
                members.get(i).write(from.getStructFieldData(value, fields.get(i)), struct.field(i));
            }
            struct.endStruct();
        };
    }

    private static ResultWriter union(UnionObjectInspector from) {
        List<ResultWriter> alternatives = Lists.map(from.getObjectInspectors(), ResultWriter::of);
        return (value, out) -> {
            StructBuilder union = (StructBuilder) out;
            int tag = from.getTag(value);
            ((LongBuilder) union.field(0)).appendLong(tag);
            alternatives.get(tag).write(from.getField(value), union.field(tag + 1));
            union.endStruct();
        };
    }
}
