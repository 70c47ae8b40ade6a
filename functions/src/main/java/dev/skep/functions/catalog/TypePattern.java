package dev.skep.functions.catalog;

import dev.skep.core.type.ArrayType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.functions.Coercions;
import java.util.Map;
import java.util.Optional;

/// A set of types, as [Sql] writes it.
sealed interface TypePattern {
    record Exact(Type type) implements TypePattern {}

    record Variable(String name) implements TypePattern {}

    /// As a result, it is the type of the first argument that matched it.
    record AnyDecimal() implements TypePattern {}

    record Any(boolean nested) implements TypePattern {}

    record ArrayOf(TypePattern element) implements TypePattern {}

    record MapOf(TypePattern key, TypePattern value) implements TypePattern {}

    String DECIMAL = "decimal";

    static TypePattern parse(String pattern) {
        String text = pattern.strip();
        if (text.startsWith("array<")) {
            return new ArrayOf(parse(text.substring("array<".length(), text.length() - 1)));
        }
        if (text.startsWith("map<")) {
            int comma = text.indexOf(',');
            return new MapOf(
                    parse(text.substring("map<".length(), comma)), parse(text.substring(comma + 1, text.length() - 1)));
        }
        for (PrimitiveType type : PrimitiveType.values()) {
            if (type.toString().equals(text)) {
                return new Exact(type);
            }
        }
        return switch (text) {
            case DECIMAL -> new AnyDecimal();
            case "any" -> new Any(true);
            case "primitive" -> new Any(false);
            default -> {
                if (text.length() != 1) {
                    throw new IllegalArgumentException("Not a type pattern: " + text);
                }
                yield new Variable(text);
            }
        };
    }

    /// Widens `variables` to cover `type`; false if its shape does not fit.
    default boolean collect(Type type, Map<String, Type> variables) {
        return type == PrimitiveType.VOID
                || switch (this) {
                    case Exact _ -> true;
                    case Any any -> any.nested() || !Types.isNested(type);
                    case AnyDecimal _ -> {
                        variables.putIfAbsent(DECIMAL, Coercions.asDecimal(type));
                        yield type instanceof DecimalType || Types.isInteger(type);
                    }
                    case Variable variable -> {
                        Optional<Type> common =
                                Coercions.commonType(variables.getOrDefault(variable.name(), type), type);
                        variables.put(variable.name(), common.orElse(type));
                        yield common.isPresent();
                    }
                    case ArrayOf pattern ->
                        type instanceof ArrayType array && pattern.element().collect(array.element(), variables);
                    case MapOf pattern ->
                        type instanceof MapType map
                                && pattern.key().collect(map.key(), variables)
                                && pattern.value().collect(map.value(), variables);
                };
    }

    /// The member of this set that an argument of `type` becomes.
    default Type resolve(Type type, Map<String, Type> variables) {
        return switch (this) {
            case Exact exact -> exact.type();
            case Any _ -> type;
            case AnyDecimal _ ->
                Coercions.asDecimal(type == PrimitiveType.VOID ? variables.getOrDefault(DECIMAL, type) : type);
            case Variable variable -> variables.getOrDefault(variable.name(), PrimitiveType.VOID);
            case ArrayOf pattern ->
                new ArrayType(
                        pattern.element().resolve(type instanceof ArrayType array ? array.element() : type, variables));
            case MapOf pattern ->
                new MapType(
                        pattern.key().resolve(type instanceof MapType map ? map.key() : type, variables),
                        pattern.value().resolve(type instanceof MapType map ? map.value() : type, variables));
        };
    }
}
