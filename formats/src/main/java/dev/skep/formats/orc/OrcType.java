package dev.skep.formats.orc;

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
import dev.skep.core.type.UnionType;
import dev.skep.core.type.VarcharType;
import dev.skep.formats.InputFile;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto;

/// A node of a file's schema.
///
/// @param column its number in pre-order, by which streams and statistics name it
/// @param type what its values decode to
/// @param names those of its children, if it is a struct
record OrcType(int column, Type type, List<OrcType> children, List<String> names) {
    static final int MAX_DEPTH = 200;

    /// Hive 0.11 wrote decimals with no precision.
    private static final DecimalType UNBOUNDED_DECIMAL = new DecimalType(38, 18);

    /// The root of the schema that a footer lists.
    static OrcType parse(List<OrcProto.Type> types, InputFile file) {
        OrcType root = new Parser(types, file).parse(0, 0);
        if (!(root.type instanceof StructType)) {
            throw file.damaged("it holds values of type " + root.type + " rather than rows");
        }
        return root;
    }

    private static final class Parser {
        private final List<OrcProto.Type> types;
        private final InputFile file;
        private int nextColumn;

        Parser(List<OrcProto.Type> types, InputFile file) {
            this.types = types;
            this.file = file;
        }

        OrcType parse(int column, int depth) {
            if (column != nextColumn++ || column >= types.size()) {
                throw malformed();
            }
            if (depth > MAX_DEPTH) {
                throw new SkepException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "Cannot read " + file.name() + ": its types nest more than " + MAX_DEPTH + " deep");
            }
            OrcProto.Type stored = types.get(column);
            List<OrcType> children = new ArrayList<>();
            for (int child : stored.getSubtypesList()) {
                children.add(parse(child, depth + 1));
            }
            List<String> names = List.copyOf(stored.getFieldNamesList());
            return new OrcType(column, typeOf(stored, children, names), children, names);
        }

        private Type typeOf(OrcProto.Type stored, List<OrcType> children, List<String> names) {
            List<Type> members = children.stream().map(OrcType::type).toList();
            return switch (stored.getKind()) {
                case BOOLEAN -> PrimitiveType.BOOLEAN;
                case BYTE -> PrimitiveType.TINYINT;
                case SHORT -> PrimitiveType.SMALLINT;
                case INT -> PrimitiveType.INT;
                case LONG -> PrimitiveType.BIGINT;
                case FLOAT -> PrimitiveType.FLOAT;
                case DOUBLE -> PrimitiveType.DOUBLE;
                case STRING -> PrimitiveType.STRING;
                case VARCHAR -> {
                    int length = stored.getMaximumLength();
                    yield length >= 1 && length <= VarcharType.MAX_LENGTH
                            ? new VarcharType(length)
                            : PrimitiveType.STRING;
                }
                case CHAR -> {
                    int length = stored.getMaximumLength();
                    yield length >= 1 && length <= CharType.MAX_LENGTH ? new CharType(length) : PrimitiveType.STRING;
                }
                case BINARY, GEOMETRY, GEOGRAPHY -> PrimitiveType.BINARY;
                case DATE -> PrimitiveType.DATE;
                case TIMESTAMP -> PrimitiveType.TIMESTAMP;
                case TIMESTAMP_INSTANT -> PrimitiveType.TIMESTAMP_LOCAL_TZ;
                case DECIMAL -> decimal(stored.getPrecision(), stored.getScale());
                case LIST -> new ArrayType(exactly(1, members).getFirst());
                case MAP -> new MapType(exactly(2, members).getFirst(), members.getLast());
                case UNION -> new UnionType(members);
                case STRUCT -> {
                    List<Field> fields = new ArrayList<>();
                    for (Type member : exactly(names.size(), members)) {
                        fields.add(new Field(names.get(fields.size()), member));
                    }
                    yield new StructType(fields);
                }
            };
        }

        private DecimalType decimal(int precision, int scale) {
            if (precision == 0) {
                return UNBOUNDED_DECIMAL;
            }
            if (precision < 0 || precision > DecimalType.MAX_PRECISION || scale < 0 || scale > precision) {
                throw malformed();
            }
            return new DecimalType(precision, scale);
        }

        private List<Type> exactly(int count, List<Type> members) {
            if (members.size() != count) {
                throw malformed();
            }
            return members;
        }

        private SkepException malformed() {
            return file.damaged("its schema is malformed");
        }
    }
}
