package dev.skep.core;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/// Loads the plugins: folders of jars, each with libraries that must not meet Skep's own. Thread-safe.
public final class Plugins {
    /// The system property that names the folder with a folder for each plugin.
    public static final String FOLDER_PROPERTY = "skep.plugins";

    private static final Map<String, Object> LOADED = new HashMap<>();

    private Plugins() {}

    /// The plugin's one implementation of `service`.
    ///
    /// @param purpose what needs it, to begin the error's sentence if it is missing
    public static synchronized <T> T load(String name, Class<T> service, String purpose) {
        return service.cast(LOADED.computeIfAbsent(
                name,
                _ -> ServiceLoader.load(service, new Loader(name, jars(name)))
                        .findFirst()
                        .orElseThrow(() -> missing(name, purpose))));
    }

    private static SkepException missing(String name, String purpose) {
        return new SkepException(
                ErrorCode.NOT_SUPPORTED,
                purpose + " needs the " + name + " plugin, which is not installed",
                howToAdd(name));
    }

    private static String howToAdd(String name) {
        String installation = System.getProperty("skep.install");
        if (installation == null) {
            return "Build it, and name the folder above its jars in the system property " + FOLDER_PROPERTY + ".";
        }
        String skep = installation + "/bin/skep";
        String command = (skep.matches("[\\w/.-]+") ? skep : "'" + skep.replace("'", "'\\''") + "'") + " --add-plugin ";
        String packageName = System.getProperty("skep.package");
        return packageName == null
                ? "Run this once, and start Skep again: " + command + name
                : "Fetch its add-on archive from where you got Skep, run this once, and start Skep again: " + command
                        + packageName + "-" + name + ".tar.gz";
    }

    private static URL[] jars(String name) {
        String root = System.getProperty(FOLDER_PROPERTY);
        List<URL> jars = new ArrayList<>();
        if (root != null && Files.isDirectory(Path.of(root, name))) {
            try (Stream<Path> files = Files.list(Path.of(root, name))) {
                // The plugin's own jar comes first, so that it can replace a library's class.
                Comparator<Path> ownFirst = Comparator.comparing(
                        file -> !file.getFileName().toString().startsWith("skep-"));
                for (Path file : files.filter(path -> path.toString().endsWith(".jar"))
                        .sorted()
                        .sorted(ownFirst)
                        .toList()) {
                    jars.add(file.toUri().toURL());
                }
            } catch (IOException e) {
                throw new SkepException(ErrorCode.FILE_SYSTEM, "The plugin " + name + " cannot be read: " + e)
                        .causedBy(e);
            }
        }
        return jars.toArray(new URL[0]);
    }

    /// Sees the JDK, the plugin's jars and Skep's classes, but none of Skep's libraries.
    private static final class Loader extends URLClassLoader {
        Loader(String name, URL[] jars) {
            super(name, jars, ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            return name.startsWith("dev.skep.") && findResource(name.replace('.', '/') + ".class") == null
                    ? Plugins.class.getClassLoader().loadClass(name)
                    : super.findClass(name);
        }
    }
}
