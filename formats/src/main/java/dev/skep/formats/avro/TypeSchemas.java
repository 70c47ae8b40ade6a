package dev.skep.formats.avro;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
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
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;

/// The schema for a table that has only columns. As in Hive's, every value may be null.
final class TypeSchemas {
    private int records;

    private TypeSchemas() {}

    static Schema record(List<Field> columns) {
        TypeSchemas schemas = new TypeSchemas();
        List<Schema.Field> fields = Lists.map(columns, column -> {
            try {
                return schemas.field(column);
            } catch (AvroRuntimeException e) {
                throw new SkepException(
                                ErrorCode.INVALID_STATEMENT,
                                "Avro cannot hold the column " + column.name() + ": " + e.getMessage(),
                                "Change the column, or store the table as ORC.")
                        .causedBy(e);
            }
        });
        return Schema.createRecord("baseRecord", null, null, false, fields);
    }

    /// What Avro stores values of a type as, or `NULL` if it has no way.
    static Schema.Type kind(Type type) {
        return switch (type) {
            case PrimitiveType.BOOLEAN -> Schema.Type.BOOLEAN;
            case PrimitiveType.TINYINT, PrimitiveType.SMALLINT, PrimitiveType.INT, PrimitiveType.DATE ->
                Schema.Type.INT;
            case PrimitiveType.BIGINT, PrimitiveType.TIMESTAMP -> Schema.Type.LONG;
            case PrimitiveType.FLOAT -> Schema.Type.FLOAT;
            case PrimitiveType.DOUBLE -> Schema.Type.DOUBLE;
            case PrimitiveType.STRING -> Schema.Type.STRING;
            case PrimitiveType.BINARY -> Schema.Type.BYTES;
            case PrimitiveType _ -> Schema.Type.NULL;
            case CharType _, VarcharType _ -> Schema.Type.STRING;
            case DecimalType _ -> Schema.Type.BYTES;
            case ArrayType _ -> Schema.Type.ARRAY;
            case MapType _ -> Schema.Type.MAP;
            case StructType _ -> Schema.Type.RECORD;
            case UnionType _ -> Schema.Type.UNION;
        };
    }

    private Schema.Field field(Field field) {
        return new Schema.Field(field.name(), nullable(field.type()), null, JsonProperties.NULL_VALUE);
    }

    private Schema nullable(Type type) {
        Schema none = Schema.create(Schema.Type.NULL);
        if (type == PrimitiveType.VOID) {
            return none;
        }
        List<Type> alternatives = type instanceof UnionType union ? union.alternatives() : List.of(type);
        return Schema.createUnion(Lists.concat(List.of(none), Lists.map(alternatives, this::schema)));
    }

    private Schema schema(Type type) {
        return switch (type) {
            case PrimitiveType primitive -> primitive(primitive);
            case CharType(int length) -> with(logical(Schema.Type.STRING, "char"), "maxLength", length);
            case VarcharType(int length) -> with(logical(Schema.Type.STRING, "varchar"), "maxLength", length);
            case DecimalType(int precision, int scale) ->
                with(with(logical(Schema.Type.BYTES, "decimal"), "precision", precision), "scale", scale);
            case ArrayType array -> Schema.createArray(nullable(array.element()));
            case MapType map -> {
                if (!Types.isText(map.key())) {
                    throw new AvroRuntimeException("the keys of its maps can only be strings");
                }
                yield Schema.createMap(nullable(map.value()));
            }
            case StructType struct ->
                Schema.createRecord("record_" + records++, null, null, false, Lists.map(struct.fields(), this::field));
            case UnionType _ -> throw new AvroRuntimeException("a union cannot be an alternative of another");
        };
    }

    private static Schema primitive(PrimitiveType type) {
        return switch (type) {
            case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE, STRING, BINARY -> Schema.create(kind(type));
            case DATE -> logical(Schema.Type.INT, "date");
            case TIMESTAMP -> logical(Schema.Type.LONG, "timestamp-millis");
            case VOID, TIMESTAMP_LOCAL_TZ, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME ->
                throw new AvroRuntimeException("it has no " + type);
        };
    }

    private static Schema logical(Schema.Type stored, String name) {
        return with(Schema.create(stored), Schemas.LOGICAL_TYPE, name);
    }

    private static Schema with(Schema schema, String property, Object value) {
        schema.addProp(property, value);
        return schema;
    }
}
