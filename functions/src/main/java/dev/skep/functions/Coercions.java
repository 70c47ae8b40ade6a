package dev.skep.functions;

import static dev.skep.core.type.PrimitiveType.*;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.type.VarcharType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Hive's rules for which types turn into which.
public final class Coercions {
    /// The [#cost] of a conversion that only `CAST` makes.
    public static final int EXPLICIT = 100;

    public static final int IMPOSSIBLE = 1000;

    /// What a string or a floating-point number becomes where a DECIMAL is needed.
    private static final DecimalType DEFAULT_DECIMAL = new DecimalType(38, 18);

    private enum Purpose {
        BRANCHES,
        UNION,
        COMPARISON
    }

    private Coercions() {}

    /// The type of a `CASE`, `coalesce` or `array` that has operands of both types.
    public static Optional<Type> commonType(Type a, Type b) {
        return Optional.ofNullable(common(a, b, Purpose.BRANCHES));
    }

    /// @throws SkepException if there is none
    public static Type commonType(List<Type> types) {
        Type all = VOID;
        for (Type type : types) {
            Type wider = common(all, type, Purpose.BRANCHES);
            if (wider == null) {
                throw new SkepException(
                        ErrorCode.WRONG_ARGUMENTS,
                        "Values of types " + all + " and " + type + " cannot be mixed",
                        "Cast them to one type.");
            }
            all = wider;
        }
        return all;
    }

    /// The type of a column of a set operation. Numbers, text and dates do not mix there.
    public static Optional<Type> unionType(Type a, Type b) {
        return Optional.ofNullable(common(a, b, Purpose.UNION));
    }

    /// The type in which Hive compares two values. `Typing.compare` refines this where it would lose digits.
    public static Optional<Type> comparisonType(Type a, Type b) {
        return Optional.ofNullable(common(a, b, Purpose.COMPARISON));
    }

    /// Whether `CAST` accepts the pair. The same pairs may be stored in a column.
    public static boolean canCast(Type from, Type to) {
        if (from.equals(to) || from == VOID) {
            return true;
        }
        if (Types.isNested(from) || Types.isNested(to)) {
            if (!sameShape(from, to)) {
                return false;
            }
            List<Type> sources = Types.children(from);
            List<Type> targets = Types.children(to);
            for (int i = 0; i < sources.size(); i++) {
                if (!canCast(sources.get(i), targets.get(i))) {
                    return false;
                }
            }
            return true;
        }
        if (Types.isText(from) || Types.isText(to)) {
            return to != VOID;
        }
        return isDateOrTime(from) && isDateOrTime(to)
                || isCountable(from) && isCountable(to)
                || from == DATE && isCountable(to);
    }

    /// How far an argument of type `from` is from a parameter of type `to`; the nearest overload wins.
    public static int cost(Type from, Type to) {
        if (from.equals(to)) {
            return 0;
        }
        if (!canCast(from, to)) {
            return IMPOSSIBLE;
        }
        if (from == VOID || Types.isText(from) && Types.isText(to)) {
            return 1;
        }
        if (Types.isNested(from)) {
            List<Type> sources = Types.children(from);
            List<Type> targets = Types.children(to);
            int most = 0;
            for (int i = 0; i < sources.size(); i++) {
                most = Math.max(most, cost(sources.get(i), targets.get(i)));
            }
            return most;
        }
        if (Types.isNumeric(from) && Types.isNumeric(to)) {
            return rank(to) >= rank(from) ? rank(to) - rank(from) : EXPLICIT;
        }
        if (isDateOrTime(from) && isDateOrTime(to)) {
            return rank(to) > rank(from) ? rank(to) - rank(from) : 5 + rank(from) - rank(to);
        }
        if (Types.isText(to)) {
            return from == BINARY || from == BOOLEAN ? 20 : 10;
        }
        if (Types.isText(from)) {
            return to == DOUBLE ? 10 : to instanceof DecimalType ? 11 : isDateOrTime(to) ? 12 : EXPLICIT;
        }
        return EXPLICIT;
    }

    /// The narrowest DECIMAL that holds every value of an exact numeric type.
    public static DecimalType asDecimal(Type type) {
        return switch (type) {
            case DecimalType decimal -> decimal;
            case VOID, BOOLEAN -> new DecimalType(1, 0);
            case TINYINT -> new DecimalType(3, 0);
            case SMALLINT -> new DecimalType(5, 0);
            case INT -> new DecimalType(10, 0);
            case BIGINT -> new DecimalType(19, 0);
            default -> DEFAULT_DECIMAL;
        };
    }

    /// What arithmetic treats a value of `type` as: itself if numeric, DOUBLE if text or NULL.
    public static Optional<Type> numericType(Type type) {
        return Types.isNumeric(type)
                ? Optional.of(type)
                : Types.isText(type) || type == VOID ? Optional.of(DOUBLE) : Optional.empty();
    }

    public static boolean isDateOrTime(Type type) {
        return type == DATE || type == TIMESTAMP || type == TIMESTAMP_LOCAL_TZ;
    }

    private static boolean isCountable(Type type) {
        return Types.isNumeric(type) || type == BOOLEAN || type == TIMESTAMP;
    }

    private static @Nullable Type common(Type a, Type b, Purpose purpose) {
        if (a.equals(b) || b == VOID) {
            return a;
        }
        if (a == VOID) {
            return b;
        }
        if (Types.isNested(a) || Types.isNested(b)) {
            return sameShape(a, b) ? commonNested(a, b, purpose) : null;
        }
        if (Types.isText(a) && Types.isText(b)) {
            return commonText(a, b);
        }
        if (Types.isNumeric(a) && Types.isNumeric(b) || isDateOrTime(a) && isDateOrTime(b)) {
            Type wider = rank(a) >= rank(b) ? a : b;
            return wider instanceof DecimalType ? commonDecimal(asDecimal(a), asDecimal(b)) : wider;
        }
        Type besideText = Types.isText(a) ? b : Types.isText(b) ? a : null;
        return switch (purpose) {
            case UNION -> null;
            case BRANCHES ->
                besideText != null && (Types.isNumeric(besideText) || isDateOrTime(besideText)) ? STRING : null;
            case COMPARISON -> {
                if (besideText != null) {
                    yield Types.isNumeric(besideText) || besideText == BOOLEAN ? DOUBLE : besideText;
                }
                yield isCountable(a) && isCountable(b) ? DOUBLE : null;
            }
        };
    }

    private static Type commonText(Type a, Type b) {
        if (a instanceof CharType(int first) && b instanceof CharType(int second)) {
            return first >= second ? a : b;
        }
        if (a instanceof VarcharType(int first) && b instanceof VarcharType(int second)) {
            return first >= second ? a : b;
        }
        return STRING;
    }

    /// Past 38 digits, those after the point give way.
    private static DecimalType commonDecimal(DecimalType a, DecimalType b) {
        int wholeDigits = Math.max(a.precision() - a.scale(), b.precision() - b.scale());
        int scale = Math.min(Math.max(a.scale(), b.scale()), DecimalType.MAX_PRECISION - wholeDigits);
        return new DecimalType(wholeDigits + scale, scale);
    }

    private static @Nullable Type commonNested(Type a, Type b, Purpose purpose) {
        List<Type> firsts = Types.children(a);
        List<Type> seconds = Types.children(b);
        List<Type> children = new ArrayList<>();
        for (int i = 0; i < firsts.size(); i++) {
            Type child = common(firsts.get(i), seconds.get(i), purpose);
            if (child == null) {
                return null;
            }
            children.add(child);
        }
        return switch (a) {
            case MapType _ -> {
                List<Type> sides = Types.children(children.getFirst());
                yield new MapType(sides.get(0), sides.get(1));
            }
            case StructType struct -> {
                List<Field> fields = new ArrayList<>();
                for (Field field : struct.fields()) {
                    fields.add(new Field(field.name(), children.get(fields.size())));
                }
                yield new StructType(fields);
            }
            case UnionType _ -> new UnionType(children.subList(1, children.size()));
            default -> new ArrayType(children.getFirst());
        };
    }

    private static boolean sameShape(Type a, Type b) {
        return a.getClass() == b.getClass()
                && Types.children(a).size() == Types.children(b).size();
    }

    /// Orders the numeric types, and the date and time types, from narrow to wide.
    private static int rank(Type type) {
        return switch (type) {
            case TINYINT, DATE -> 0;
            case SMALLINT, TIMESTAMP -> 1;
            case INT, TIMESTAMP_LOCAL_TZ -> 2;
            case BIGINT -> 3;
            case DecimalType _ -> 4;
            case FLOAT -> 5;
            default -> 6;
        };
    }
}
