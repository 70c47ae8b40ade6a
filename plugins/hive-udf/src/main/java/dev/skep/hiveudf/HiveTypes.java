package dev.skep.hiveudf;

import dev.skep.core.Lists;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.TypeParser;
import dev.skep.core.type.UnionType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TimestampLocalTZTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.hive.serde2.typeinfo.UnionTypeInfo;

/// Translates types between Skep and Hive.
final class HiveTypes {
    private HiveTypes() {}

    static TypeInfo toHive(Type type, ZoneId zone) {
        return switch (type) {
            case ArrayType(Type element) -> TypeInfoFactory.getListTypeInfo(toHive(element, zone));
            case MapType(Type key, Type value) ->
                TypeInfoFactory.getMapTypeInfo(toHive(key, zone), toHive(value, zone));
            case StructType(List<Field> fields) ->
                TypeInfoFactory.getStructTypeInfo(
                        Lists.map(fields, Field::name), Lists.map(fields, field -> toHive(field.type(), zone)));
            case UnionType(List<Type> alternatives) ->
                TypeInfoFactory.getUnionTypeInfo(Lists.map(alternatives, each -> toHive(each, zone)));
            case PrimitiveType.TIMESTAMP_LOCAL_TZ -> new TimestampLocalTZTypeInfo(zone.getId());
            default -> TypeInfoFactory.getPrimitiveTypeInfo(type.toString());
        };
    }

    static Type of(ObjectInspector inspector) {
        return fromHive(TypeInfoUtils.getTypeInfoFromObjectInspector(inspector));
    }

    private static Type fromHive(TypeInfo type) {
        return switch (type) {
            case ListTypeInfo list -> new ArrayType(fromHive(list.getListElementTypeInfo()));
            case MapTypeInfo map -> new MapType(fromHive(map.getMapKeyTypeInfo()), fromHive(map.getMapValueTypeInfo()));
            case StructTypeInfo struct -> {
                List<Field> fields = new ArrayList<>();
                for (TypeInfo member : struct.getAllStructFieldTypeInfos()) {
                    fields.add(new Field(struct.getAllStructFieldNames().get(fields.size()), fromHive(member)));
                }
                yield new StructType(fields);
            }
            case UnionTypeInfo union ->
                new UnionType(Lists.map(union.getAllUnionObjectTypeInfos(), HiveTypes::fromHive));
            case TimestampLocalTZTypeInfo _ -> PrimitiveType.TIMESTAMP_LOCAL_TZ;
            default ->
                type.equals(TypeInfoFactory.voidTypeInfo) ? PrimitiveType.VOID : TypeParser.parse(type.getTypeName());
        };
    }
}
