package dev.skep.functions.context;

import dev.skep.core.Environment;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Definition;
import dev.skep.functions.Example;
import dev.skep.functions.row.Constant;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import dev.skep.functions.row.State;
import dev.skep.functions.row.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Calls methods of the classes that [JavaMethod] allows.
public final class JavaCalls {
    private JavaCalls() {}

    @Scalar(
            name = {"reflect", "java_method"},
            deterministic = false,
            canFail = true,
            doc =
                    "What a Java method returns, as text; NULL if it throws. The class must be `String`, `Math`, `StrictMath`, a primitive's box, `UUID`, `Objects`, `Pattern`, `URLEncoder` or `URLDecoder`, or be in the environment variable `SKEP_REFLECT_CLASSES`, a list with commas.")
    @Example(sql = "reflect('java.net.URLDecoder', 'decode', 'a%20b', 'UTF-8')", result = "a b")
    public static @Nullable String reflect(
            String className, String method, @State Lookup lookup, @Sql("primitive") @Nullable Value... arguments) {
        Object result = lookup.find(className, method).call(null, arguments);
        return result == null ? null : result.toString();
    }

    @Scalar(
            name = "reflect2",
            types = OnValue.class,
            deterministic = false,
            doc =
                    "What a method of `value` as a Java object returns, in that method's type; NULL if it throws. Decimals, dates and timestamps are `BigDecimal`, `LocalDate` and `LocalDateTime`.")
    @Example(sql = "reflect2('gull', 'indexOf', 'l')", result = "2")
    public static void reflectOn(
            @Sql("primitive") Value value,
            @Constant String method,
            @State Lookup lookup,
            VectorBuilder out,
            @Sql("primitive") @Nullable Value... arguments) {
        Object result = lookup.findOnValue(method).call(JavaMethod.toJava(value), arguments);
        Values.append(
                lookup.function.resultType(),
                out,
                switch (result) {
                    case null -> null;
                    case Float number -> number.doubleValue();
                    case Byte _, Short _, Integer _ -> ((Number) result).longValue();
                    case Character letter -> letter.toString();
                    default -> result;
                });
    }

    /// Chooses the types of `reflect2`.
    public static final class OnValue implements Definition {
        @Override
        public BoundFunction bind(CallSite call) {
            JavaMethod method = JavaMethod.onValue(call.constant(1, String.class, "a method's name"), call.types());
            return call.bound(
                    method.resultType()
                            .orElseThrow(() -> call.wrongArguments(
                                    "The method must return a string, number, boolean, date or timestamp.")),
                    call.types());
        }
    }

    /// The method last called. As in Hive, `reflect` looks for one only when a row needs it.
    public static final class Lookup {
        private final BoundFunction function;
        private String lastClass = "";
        private String lastName = "";
        private @Nullable JavaMethod last;

        public Lookup(BoundFunction function, Environment environment) {
            this.function = function;
        }

        private JavaMethod find(String className, String name) {
            if (last == null || !className.equals(lastClass) || !name.equals(lastName)) {
                List<Type> types = function.parameterTypes();
                last = JavaMethod.inClass(className, name, types.subList(2, types.size()));
                lastClass = className;
                lastName = name;
            }
            return last;
        }

        private JavaMethod findOnValue(String name) {
            if (last == null) {
                last = JavaMethod.onValue(name, function.parameterTypes());
            }
            return last;
        }
    }
}
