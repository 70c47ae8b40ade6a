package dev.skep.hiveudf;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.functions.CallSite;
import dev.skep.functions.user.UserFunction;
import java.lang.ref.Cleaner;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.jspecify.annotations.Nullable;

/// A user's class, and the door through which every call into it goes.
record UserClass(UserFunction function, Class<?> type, ClassLoader loader) {
    private static final Cleaner CLEANER = Cleaner.create();

    boolean is(Class<?> base) {
        return base.isAssignableFrom(type);
    }

    <T> T instantiate(Class<T> base) throws ReflectiveOperationException {
        Constructor<? extends T> constructor = type.asSubclass(base).getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    boolean isDeterministic() {
        UDFType declared = type.getAnnotation(UDFType.class);
        return declared == null || declared.deterministic() && !declared.stateful();
    }

    List<String> description(boolean extended) {
        Description declared = type.getAnnotation(Description.class);
        if (declared == null) {
            return List.of();
        }
        String text = extended ? declared.value() + "\n" + declared.extended() : declared.value();
        return text.replace("_FUNC_", function.name()).lines().toList();
    }

    /// Runs `work` with the user's jars in the thread's class loader, where Hive and libraries look for classes.
    <T> T run(Callable<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return work.call();
        } catch (SkepException e) {
            throw e;
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            throw failure(e);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /// As [#run], where the class may reject the arguments' types.
    <T> T bind(CallSite call, Callable<T> work) {
        return run(() -> {
            try {
                return work.call();
            } catch (UDFArgumentException e) {
                throw call.wrongArguments(
                        Objects.requireNonNullElse(e.getMessage(), e.toString()).strip());
            }
        });
    }

    /// Gives the session's settings to an instance, if it overrides the `configure` of `base`.
    static void configure(Object instance, Class<?> base, Environment environment, Consumer<MapredContext> configure)
            throws NoSuchMethodException {
        if (instance.getClass().getMethod("configure", MapredContext.class).getDeclaringClass() != base) {
            Configuration settings = new Configuration(false);
            environment.settings().values().forEach(settings::set);
            configure.accept(MapredContext.createDummy(settings));
        }
    }

    /// Kernels and accumulators are never told that their statement has ended.
    void closeAfter(Object owner, java.io.Closeable instance) {
        CLEANER.register(
                owner,
                () -> run(() -> {
                    instance.close();
                    return true;
                }));
    }

    static @Nullable String hintFor(Throwable cause) {
        return cause instanceof NoClassDefFoundError || cause instanceof ClassNotFoundException
                ? "Name the jar that has this class with ADD JAR, or with USING JAR."
                : null;
    }

    /// Hive and reflection wrap what the user's code threw, so the innermost exception says most.
    private SkepException failure(Throwable thrown) {
        Throwable cause = thrown;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String hint = hintFor(cause);
        if (hint == null) {
            hint = Arrays.stream(cause.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith(type.getName()))
                    .findFirst()
                    .map(frame -> "It was thrown at " + frame + ".")
                    .orElse(null);
        }
        return new SkepException(
                        ErrorCode.FUNCTION_FAILED,
                        "The function " + function.name() + " (" + type.getName() + ") failed: " + cause,
                        hint)
                .causedBy(thrown);
    }
}
