package dev.skep.spark.task;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.spark.SparkEnv;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/// What the tasks of one executor share.
final class ThisExecutor {
    /// What the heap has besides is for Spark's shuffle buffers and broadcasts, and for young objects.
    private static final double ENGINE_SHARE_OF_HEAP = 0.55;

    /// Under a `local` master the driver's own engine has the same heap.
    private static final double SHARE_OF_DRIVERS_HEAP = 0.2;

    /// Deep plans count on as much as a session's thread has.
    private static final long STACK_BYTES = 512L << 20;

    static final ExecutorService THREADS = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("skep-task")
            .daemon()
            .stackSize(STACK_BYTES)
            .factory());

    private static @Nullable Engine engine;
    private static @Nullable Installation installed;

    private ThisExecutor() {}

    static synchronized Engine engine(Installation installation) {
        if (engine == null || !installation.equals(installed)) {
            engine = load(installation);
            installed = installation;
        }
        return engine;
    }

    /// Spark deletes it with the application.
    static Path newFolder() {
        try {
            return Files.createTempDirectory(
                    Path.of(Utils.getLocalDir(SparkEnv.get().conf())), "skep");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Engine load(Installation installation) {
        Path root = installation.root().open();
        boolean inDriver = SparkEnv.get().executorId().equals("driver");
        if (!inDriver) {
            System.setProperty(
                    "skep.plugins", root.resolve(Installation.PLUGINS).toString());
        }
        URL[] urls = installation.classPath().stream()
                .map(entry -> url(root.resolve(entry)))
                .toArray(URL[]::new);
        Engine loaded = ServiceLoader.load(Engine.class, new EngineLoader(urls))
                .findFirst()
                .orElseThrow();
        double share = inDriver ? SHARE_OF_DRIVERS_HEAP : ENGINE_SHARE_OF_HEAP;
        loaded.open((long) (Runtime.getRuntime().maxMemory() * share), newFolder());
        return loaded;
    }

    private static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Sees the JDK, Skep with its own libraries, and of what Spark has loaded only this package.
    private static final class EngineLoader extends URLClassLoader {
        EngineLoader(URL[] urls) {
            super("skep", urls, ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            return name.startsWith(Engine.class.getPackageName() + ".")
                    ? Engine.class.getClassLoader().loadClass(name)
                    : super.findClass(name);
        }
    }
}
