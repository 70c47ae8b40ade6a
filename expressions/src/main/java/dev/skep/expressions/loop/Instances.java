package dev.skep.expressions.loop;

import dev.skep.core.Environment;
import dev.skep.functions.BoundFunction;
import java.lang.constant.ClassDesc;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Makes the objects that a method asks for with `@State` and `@Parsed`.
final class Instances {
    private Instances() {}

    static Class<?> load(ClassDesc type) {
        try {
            return Class.forName(type.packageName() + "." + type.displayName());
        } catch (ClassNotFoundException e) {
            throw new LinkageError(type.displayName(), e);
        }
    }

    static Object state(ClassDesc type, BoundFunction function, Environment environment) {
        Constructor<?> informed = constructor(type, BoundFunction.class, Environment.class);
        return informed != null ? make(type, informed, function, environment) : make(type, constructor(type));
    }

    static Function<String, Object> parser(ClassDesc type, Environment environment) {
        Constructor<?> informed = constructor(type, String.class, Environment.class);
        Constructor<?> plain = constructor(type, String.class);
        return text -> informed != null ? make(type, informed, text, environment) : make(type, plain, text);
    }

    private static @Nullable Constructor<?> constructor(ClassDesc type, Class<?>... parameters) {
        for (Constructor<?> constructor : load(type).getConstructors()) {
            if (Arrays.equals(constructor.getParameterTypes(), parameters)) {
                return constructor;
            }
        }
        return null;
    }

    private static Object make(ClassDesc type, @Nullable Constructor<?> constructor, Object... arguments) {
        if (constructor == null) {
            throw new LinkageError(type.displayName() + " lacks the public constructor that its annotation needs");
        }
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            if (e instanceof InvocationTargetException && e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            throw new LinkageError(type.displayName(), e);
        }
    }
}
