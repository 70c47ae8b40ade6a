package dev.skep.session;

import dev.skep.core.settings.Settings;
import dev.skep.session.acid.AutoCompactor;
import dev.skep.stages.cluster.ClusterSettings;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/// A process that does the compactions which an exiting shell found too large to wait for, and then ends.
///
/// Its work comes through standard input, since settings can hold secrets.
public final class DetachedCompactions {

    private record Work(String home, Map<String, String> settings, List<AutoCompactor.Job> jobs)
            implements Serializable {}

    private DetachedCompactions() {}

    /// Only Skep's own commands start processes. In a program that embeds Skep, a later write finds the work again.
    static void start(Path home, Settings settings, List<AutoCompactor.Job> jobs) {
        Path install = Installation.folder().orElse(null);
        if (jobs.isEmpty() || install == null) {
            return;
        }
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "--enable-native-access=ALL-UNNAMED",
                        "-D" + Installation.FOLDER_PROPERTY + "=" + install,
                        "-cp",
                        System.getProperty("java.class.path"),
                        DetachedCompactions.class.getName())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        try (ObjectOutputStream out = new ObjectOutputStream(command.start().getOutputStream())) {
            out.writeObject(new Work(home.toString(), Map.copyOf(settings.values()), jobs));
        } catch (IOException _) {
            // The statements have succeeded, and the next write finds the work again.
        }
    }

    /// Nobody would expect an application to start on the cluster after their shell has ended.
    private static AutoCompactor.Job withoutCluster(AutoCompactor.Job job) {
        Settings local = new Settings(job.settings()).with(ClusterSettings.ON_SPARK.key(), "local");
        return new AutoCompactor.Job(job.table(), job.values(), job.user(), job.checked(), local.values());
    }

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        Work work = (Work) new ObjectInputStream(System.in).readObject();
        if (Files.isDirectory(Path.of(work.home))) {
            try (Skep skep = Skep.open(Path.of(work.home), work.settings)) {
                work.jobs.forEach(job -> skep.compactor().run(withoutCluster(job)));
            }
        }
    }
}
