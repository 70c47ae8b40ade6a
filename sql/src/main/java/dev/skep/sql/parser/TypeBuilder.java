package dev.skep.sql.parser;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.error.Spelling;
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
import dev.skep.sql.parser.HiveQlParser.*;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/// Builds types.
final class TypeBuilder {
    private static final List<String> NAMES = List.of(
            "tinyint",
            "smallint",
            "int",
            "bigint",
            "boolean",
            "float",
            "double",
            "decimal",
            "string",
            "varchar",
            "char",
            "binary",
            "date",
            "timestamp",
            "array",
            "map",
            "struct",
            "uniontype");

    private TypeBuilder() {}

    static Type type(TypeContext rule) {
        try {
            return build(rule);
        } catch (SkepException e) {
            throw e.at(Positions.of(rule));
        }
    }

    private static Type build(TypeContext rule) {
        return switch (rule.name.getText().toLowerCase(Locale.ROOT)) {
            case "boolean" -> PrimitiveType.BOOLEAN;
            case "tinyint" -> PrimitiveType.TINYINT;
            case "smallint" -> PrimitiveType.SMALLINT;
            case "int", "integer" -> PrimitiveType.INT;
            case "bigint" -> PrimitiveType.BIGINT;
            case "float", "real" -> PrimitiveType.FLOAT;
            case "double" -> PrimitiveType.DOUBLE;
            case "string" -> PrimitiveType.STRING;
            case "binary" -> PrimitiveType.BINARY;
            case "date" -> PrimitiveType.DATE;
            case "timestamp" -> rule.LOCAL() == null ? PrimitiveType.TIMESTAMP : PrimitiveType.TIMESTAMP_LOCAL_TZ;
            case "timestamplocaltz" -> PrimitiveType.TIMESTAMP_LOCAL_TZ;
            case "interval_year_month" -> PrimitiveType.INTERVAL_YEAR_MONTH;
            case "interval_day_time" -> PrimitiveType.INTERVAL_DAY_TIME;
            case "decimal", "dec", "numeric" -> new DecimalType(number(rule.NUMBER(0), 10), number(rule.NUMBER(1), 0));
            case "char" -> new CharType(Literals.smallNumber(rule.NUMBER(0)));
            case "varchar" -> new VarcharType(Literals.smallNumber(rule.NUMBER(0)));
            case "array" -> new ArrayType(type(rule.type(0)));
            case "map" -> map(rule);
            case "struct" -> struct(rule);
            case "uniontype" -> new UnionType(Lists.map(rule.type(), TypeBuilder::type));
            default -> throw unknown(rule);
        };
    }

    private static int number(@Nullable TerminalNode node, int otherwise) {
        return node == null ? otherwise : Literals.smallNumber(node);
    }

    private static Type map(TypeContext rule) {
        Type key = type(rule.type(0));
        if (Types.isNested(key)) {
            throw SyntaxErrors.at(
                    Positions.of(rule.type(0)),
                    "a map's key cannot be " + key,
                    "Keys have a primitive type, such as STRING or INT.");
        }
        return new MapType(key, type(rule.type(1)));
    }

    private static Type struct(TypeContext rule) {
        List<Field> fields = new ArrayList<>();
        for (StructFieldContext field : rule.structField()) {
            fields.add(new Field(Names.identifier(field.identifier()).text(), type(field.type())));
        }
        return new StructType(fields);
    }

    private static SkepException unknown(TypeContext rule) {
        String name = rule.name.getText();
        String hint = switch (name.toLowerCase(Locale.ROOT)) {
            case "text", "varchar2", "nvarchar", "clob" -> "Use STRING.";
            case "datetime" -> "Use TIMESTAMP.";
            case "long" -> "Use BIGINT.";
            case "bool" -> "Use BOOLEAN.";
            case "number" -> "Use DECIMAL(precision, scale) or DOUBLE.";
            default -> Spelling.hint(name, NAMES, "The types are " + String.join(", ", NAMES) + ".");
        };
        return SyntaxErrors.at(Positions.of(rule.name), "there is no type '" + name + "'", hint);
    }
}
