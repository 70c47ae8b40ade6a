package dev.skep.formats.orc.write;

import dev.skep.core.Lists;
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
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Type.Kind;

/// The nodes of a file's schema, in pre-order: their types, and how the footer lists them.
record Schema(List<Type> types, List<OrcProto.Type.Builder> messages) {
    static Schema of(StructType row) {
        Schema schema = new Schema(new ArrayList<>(), new ArrayList<>());
        schema.add(row);
        return schema;
    }

    static List<Type> members(Type type) {
        return switch (type) {
            case MapType map -> List.of(map.key(), map.value());
            case UnionType union -> union.alternatives();
            default -> Types.children(type);
        };
    }

    private void add(Type type) {
        OrcProto.Type.Builder message = describe(type);
        types.add(type);
        messages.add(message);
        for (Type member : members(type)) {
            message.addSubtypes(types.size());
            add(member);
        }
    }

    private static OrcProto.Type.Builder describe(Type type) {
        OrcProto.Type.Builder message = OrcProto.Type.newBuilder();
        return switch (type) {
            case PrimitiveType primitive -> message.setKind(kind(primitive));
            case DecimalType(int precision, int scale) ->
                message.setKind(Kind.DECIMAL).setPrecision(precision).setScale(scale);
            case CharType(int length) -> message.setKind(Kind.CHAR).setMaximumLength(length);
            case VarcharType(int length) -> message.setKind(Kind.VARCHAR).setMaximumLength(length);
            case ArrayType _ -> message.setKind(Kind.LIST);
            case MapType _ -> message.setKind(Kind.MAP);
            case UnionType _ -> message.setKind(Kind.UNION);
            case StructType struct ->
                message.setKind(Kind.STRUCT).addAllFieldNames(Lists.map(struct.fields(), Field::name));
        };
    }

    private static Kind kind(PrimitiveType type) {
        return switch (type) {
            case BOOLEAN -> Kind.BOOLEAN;
            case TINYINT -> Kind.BYTE;
            case SMALLINT -> Kind.SHORT;
            case INT -> Kind.INT;
            case BIGINT -> Kind.LONG;
            case FLOAT -> Kind.FLOAT;
            case DOUBLE -> Kind.DOUBLE;
            case STRING -> Kind.STRING;
            case BINARY -> Kind.BINARY;
            case DATE -> Kind.DATE;
            case TIMESTAMP -> Kind.TIMESTAMP;
            case TIMESTAMP_LOCAL_TZ -> Kind.TIMESTAMP_INSTANT;
            case VOID, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME ->
                throw SkepException.notSupported(null, "Storing type " + type + " in ORC");
        };
    }
}
