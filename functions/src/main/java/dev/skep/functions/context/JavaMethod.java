package dev.skep.functions.context;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.VarcharType;
import dev.skep.functions.row.Value;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A public method that a query may call.
///
/// Any class at all would give a query the rights of Skep's process. So only classes that compute are allowed, and
/// those that whoever starts Skep lists in an environment variable, which no `SET` can change.
final class JavaMethod {
    private static final String VARIABLE = "SKEP_REFLECT_CLASSES";

    private static final Set<String> HARMLESS = Set.of(
            "java.lang.String",
            "java.lang.Math",
            "java.lang.StrictMath",
            "java.lang.Boolean",
            "java.lang.Character",
            "java.lang.Byte",
            "java.lang.Short",
            "java.lang.Integer",
            "java.lang.Long",
            "java.lang.Float",
            "java.lang.Double",
            "java.util.UUID",
            "java.util.Objects",
            "java.util.regex.Pattern",
            "java.net.URLEncoder",
            "java.net.URLDecoder");

    /// The methods of those classes that reach beyond their arguments: three read system properties.
    private static final Set<String> REACHING = Set.of("getBoolean", "getInteger", "getLong", "intern");

    private static final Map<Type, Class<?>> CLASSES = Map.of(
            PrimitiveType.BOOLEAN,
            Boolean.class,
            PrimitiveType.TINYINT,
            Byte.class,
            PrimitiveType.SMALLINT,
            Short.class,
            PrimitiveType.INT,
            Integer.class,
            PrimitiveType.BIGINT,
            Long.class,
            PrimitiveType.FLOAT,
            Float.class,
            PrimitiveType.DOUBLE,
            Double.class,
            PrimitiveType.STRING,
            String.class,
            PrimitiveType.DATE,
            LocalDate.class,
            PrimitiveType.TIMESTAMP,
            LocalDateTime.class);

    private final Method method;
    private final @Nullable Object instance;

    private JavaMethod(Method method, @Nullable Object instance) {
        this.method = method;
        this.instance = instance;
    }

    /// A method that is not static is called on an object made without arguments.
    static JavaMethod inClass(String className, String name, List<Type> arguments) {
        String listed = Objects.requireNonNullElse(System.getenv(VARIABLE), "");
        if (!HARMLESS.contains(className)
                && !Lists.map(List.of(listed.split(",", -1)), String::strip).contains(className)) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "A query may not call the class " + className,
                    "Whoever starts Skep can allow it in the environment variable " + VARIABLE + ".");
        }
        try {
            Class<?> owner = Class.forName(className);
            Method method = find(owner, name, arguments);
            return new JavaMethod(
                    method,
                    Modifier.isStatic(method.getModifiers())
                            ? null
                            : owner.getConstructor().newInstance());
        } catch (ReflectiveOperationException e) {
            throw new SkepException(
                            ErrorCode.INVALID_VALUE,
                            "Cannot load the class " + className + ", or make an object of it without arguments")
                    .causedBy(e);
        }
    }

    /// @param types of the value, of the method's name, and then of its arguments
    static JavaMethod onValue(String name, List<Type> types) {
        return new JavaMethod(find(classOf(types.getFirst()), name, types.subList(2, types.size())), null);
    }

    static @Nullable Object toJava(@Nullable Value value) {
        return value == null
                ? null
                : switch (value.type()) {
                    case PrimitiveType.TINYINT -> (Object) (byte) value.asLong();
                    case PrimitiveType.SMALLINT -> (Object) (short) value.asLong();
                    case PrimitiveType.INT -> (Object) (int) value.asLong();
                    case PrimitiveType.FLOAT -> (Object) (float) value.asDouble();
                    case PrimitiveType.BINARY -> value.asBytes().toArray();
                    default -> value.toObject();
                };
    }

    Optional<Type> resultType() {
        Class<?> result = method.getReturnType() == char.class ? String.class : boxed(method.getReturnType());
        return CLASSES.keySet().stream()
                .filter(type -> CLASSES.get(type) == result)
                .findFirst();
    }

    /// Null if the method throws, or a NULL meets a primitive parameter.
    @Nullable
    Object call(@Nullable Object receiver, @Nullable Value[] arguments) {
        @Nullable Object[] objects = new Object[arguments.length];
        for (int i = 0; i < objects.length; i++) {
            objects[i] = toJava(arguments[i]);
        }
        try {
            return method.invoke(receiver == null ? instance : receiver, objects);
        } catch (InvocationTargetException | IllegalArgumentException _) {
            return null;
        } catch (IllegalAccessException e) {
            throw new SkepException(ErrorCode.INVALID_VALUE, "Cannot call " + method).causedBy(e);
        }
    }

    /// Of the overloads that fit, the one with the most parameters of exactly the arguments' classes.
    private static Method find(Class<?> owner, String name, List<Type> types) {
        List<Class<?>> classes = Lists.map(types, JavaMethod::classOf);
        return Arrays.stream(owner.getMethods())
                .filter(method -> method.getName().equals(name) && isAllowed(method) && looseness(method, classes) >= 0)
                .min(Comparator.<Method>comparingInt(method -> looseness(method, classes))
                        .thenComparing(Method::toString))
                .orElseThrow(() -> new SkepException(
                        ErrorCode.WRONG_ARGUMENTS,
                        owner.getName() + " has no method " + name + "("
                                + String.join(", ", Lists.map(classes, Class::getSimpleName))
                                + ") that a query may call",
                        "CAST each argument to the type of its parameter."));
    }

    private static boolean isAllowed(Method method) {
        Class<?> owner = method.getDeclaringClass();
        return owner != Object.class
                && !method.isBridge()
                && !(HARMLESS.contains(owner.getName()) && REACHING.contains(method.getName()));
    }

    /// How many parameters are wider than their arguments; negative if they do not fit.
    private static int looseness(Method method, List<Class<?>> arguments) {
        Class<?>[] parameters = method.getParameterTypes();
        int wider = parameters.length == arguments.size() ? 0 : -1;
        for (int i = 0; wider >= 0 && i < parameters.length; i++) {
            Class<?> argument = arguments.get(i);
            if (boxed(parameters[i]) != argument) {
                wider = argument == Void.class || parameters[i].isAssignableFrom(argument) ? wider + 1 : -1;
            }
        }
        return wider;
    }

    private static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    private static Class<?> classOf(Type type) {
        return switch (type) {
            case DecimalType _ -> BigDecimal.class;
            case CharType _, VarcharType _ -> String.class;
            case PrimitiveType.BINARY -> byte[].class;
            case PrimitiveType.VOID -> Void.class;
            default -> CLASSES.getOrDefault(type, Object.class);
        };
    }
}
