package dev.skep.hadoop;

import dev.skep.core.error.Causes;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Secrets;
import dev.skep.tables.fs.Location;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/// Hadoop's client for one store. Every call to it goes through [#call].
final class Client {
    /// Where Skep's defaults differ from Hadoop's.
    private static final Map<String, String> DEFAULTS = Map.of(
            // Temporary tables are dropped while the process exits.
            "fs.automatic.close", "false",
            // Skep reads ahead by itself, knowing which columns it needs.
            "fs.s3a.input.stream.type", "classic",
            // Blocks that are located later are looked up by the file's name, which may be another file's by then.
            "dfs.client.read.prefetch.size", Long.toString(1L << 50));

    private final FileSystem hadoop;
    private final Map<String, String> secrets;

    /// Something to ask of Hadoop.
    interface Call<T extends @Nullable Object> {
        T on(FileSystem hadoop) throws IOException;
    }

    /// The same, with no answer.
    interface Task {
        void on(FileSystem hadoop) throws IOException;
    }

    private interface Attempt<T extends @Nullable Object> {
        T make() throws IOException;
    }

    private Client(FileSystem hadoop, Map<String, String> secrets) {
        this.hadoop = hadoop;
        this.secrets = secrets;
    }

    static Client connect(Location root, List<java.nio.file.Path> siteFiles, Map<String, String> settings) {
        if (root.authority().isEmpty()) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    "A location on " + root.scheme() + ":// must name its store",
                    "Write s3a://bucket/path, abfs://container@account.dfs.core.windows.net/path or hdfs://host/path.");
        }
        Map<String, String> secrets = new HashMap<>(System.getenv());
        secrets.putAll(settings);
        FileSystem hadoop = guarded("reach", root, secrets, () -> {
            Configuration configuration = configure(siteFiles, settings);
            configuration.forEach(entry -> {
                if (Secrets.isSecret(entry.getKey())) {
                    secrets.put(entry.getKey(), configuration.get(entry.getKey(), ""));
                }
            });
            UserGroupInformation.setConfiguration(configuration);
            return FileSystem.newInstance(path(root).toUri(), configuration);
        });
        return new Client(hadoop, secrets);
    }

    private static Configuration configure(List<java.nio.file.Path> siteFiles, Map<String, String> settings)
            throws IOException {
        Configuration defaults = new Configuration(false);
        DEFAULTS.forEach(defaults::set);
        Configuration configuration = new Configuration();
        configuration.addResource(defaults);
        for (java.nio.file.Path file : siteFiles) {
            configuration.addResource(file.toUri().toURL());
        }
        settings.forEach(configuration::set);
        return configuration;
    }

    /// S3A is the one S3 client that Hadoop has left, so it serves `s3://` and `s3n://` too.
    static Path path(Location location) {
        String scheme = location.scheme().startsWith("s3") ? "s3a" : location.scheme();
        return new Path(scheme, location.authority(), location.path());
    }

    /// @param action a verb, such as `read`
    <T extends @Nullable Object> T call(String action, Object subject, Call<T> call) {
        return guarded(action, subject, secrets, () -> call.on(hadoop));
    }

    void run(String action, Object subject, Task task) {
        call(action, subject, given -> {
            task.on(given);
            return true;
        });
    }

    /// Hadoop finds its parts through the thread's class loader. Its exceptions can quote credentials, so only their
    /// masked text leaves here, and never the exceptions themselves.
    @SuppressWarnings("UnusedException")
    private static <T extends @Nullable Object> T guarded(
            String action, Object subject, Map<String, String> secrets, Attempt<T> attempt) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(Client.class.getClassLoader());
        try {
            return attempt.make();
        } catch (SkepException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    "Cannot " + action + " " + subject + ": " + Secrets.mask(reason(e), secrets),
                    e instanceof FileNotFoundException || !action.matches("reach|look at|list")
                            ? null
                            : "The store's address and credentials come from core-site.xml in HADOOP_CONF_DIR, or SET.");
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private static String reason(Throwable failure) {
        for (Throwable cause : Causes.of(failure)) {
            if (cause instanceof UnknownHostException) {
                return "Unknown host " + Causes.firstLine(cause);
            }
        }
        return Causes.describe(failure).replaceAll("\\b([a-z0-9]+\\.)+[\\w$]+Exception: ", "");
    }
}
