package dev.skep.formats.avro;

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
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.avro.Schema;

/// The SQL types that Hive derives from an Avro schema.
final class SchemaTypes {
    /// A few named records can stand for very many members.
    private static final int MOST_MEMBERS = 100_000;

    private final Set<String> openRecords = new HashSet<>();
    private int members;

    private SchemaTypes() {}

    static List<AvroFormat.Column> columns(Schema record) {
        List<Field> fields = new SchemaTypes().struct(record).fields();
        return Lists.map(record.getFields(), field -> new AvroFormat.Column(fields.get(field.pos()), field.doc()));
    }

    static Type of(Schema schema) {
        return new SchemaTypes().type(schema);
    }

    private Type type(Schema schema) {
        if (++members > MOST_MEMBERS) {
            throw Schemas.invalid("has more than 100,000 members");
        }
        String logical = Schemas.logicalType(schema);
        return switch (schema.getType()) {
            case NULL -> PrimitiveType.VOID;
            case BOOLEAN -> PrimitiveType.BOOLEAN;
            case INT -> logical.equals("date") ? PrimitiveType.DATE : PrimitiveType.INT;
            case LONG -> logical.equals("timestamp-millis") ? PrimitiveType.TIMESTAMP : PrimitiveType.BIGINT;
            case FLOAT -> PrimitiveType.FLOAT;
            case DOUBLE -> PrimitiveType.DOUBLE;
            case ENUM -> PrimitiveType.STRING;
            case STRING ->
                switch (logical) {
                    case "char" -> new CharType(Schemas.number(schema, "maxLength", 0));
                    case "varchar" -> new VarcharType(Schemas.number(schema, "maxLength", 0));
                    default -> PrimitiveType.STRING;
                };
            case BYTES -> Schemas.isDecimal(schema) ? decimal(schema) : PrimitiveType.BINARY;
            case FIXED -> PrimitiveType.BINARY;
            case ARRAY -> new ArrayType(type(schema.getElementType()));
            case MAP -> new MapType(PrimitiveType.STRING, type(schema.getValueType()));
            case RECORD -> struct(schema);
            case UNION -> {
                List<Type> alternatives = Lists.map(Schemas.alternatives(schema), this::type);
                if (alternatives.isEmpty()) {
                    yield PrimitiveType.VOID;
                }
                yield alternatives.size() == 1 && schema.getTypes().size() == 2
                        ? alternatives.getFirst()
                        : new UnionType(alternatives);
            }
        };
    }

    private static DecimalType decimal(Schema schema) {
        return new DecimalType(Schemas.number(schema, "precision", 0), Schemas.number(schema, "scale", 0));
    }

    private StructType struct(Schema record) {
        if (!openRecords.add(record.getFullName())) {
            throw Schemas.invalid(
                    "has a record that contains itself, " + record.getFullName() + ", which no SQL type can");
        }
        List<Field> fields = Lists.map(
                record.getFields(), field -> new Field(field.name().toLowerCase(Locale.ROOT), type(field.schema())));
        openRecords.remove(record.getFullName());
        return new StructType(fields);
    }
}
