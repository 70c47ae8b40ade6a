package dev.skep.spark.task;

import java.util.function.Supplier;

/// Spark and Hadoop find their parts, such as codecs, through the class loader of the thread that calls them.
public final class ContextLoader {
    private ContextLoader() {}

    public static <T> T with(ClassLoader loader, Supplier<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return work.get();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
