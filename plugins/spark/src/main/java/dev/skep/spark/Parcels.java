package dev.skep.spark;

import dev.skep.core.Lists;
import dev.skep.core.Plugins;
import dev.skep.spark.task.Installation;
import dev.skep.spark.task.Parcel;
import dev.skep.spark.task.Tar;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;

/// Sends the driver's files to executors, each version of a file once. Thread-safe.
final class Parcels {
    private record Version(Path path, long files, long bytes, Instant latest) {}

    private final SparkContext spark;
    private final Path folder;
    private final boolean sharedDisk;
    private final Map<Version, Parcel> sent = new HashMap<>();

    /// @param folder keeps what was sent, for executors that start later
    Parcels(SparkContext spark, Path folder, boolean sharedDisk) {
        this.spark = spark;
        this.folder = folder;
        this.sharedDisk = sharedDisk;
    }

    /// This process's class path, and its plugins but for Spark's own jars.
    Installation ofSkep() throws IOException {
        Path root = Files.createDirectory(folder.resolve("skep"));
        List<String> classPath = new ArrayList<>();
        List<Path> entries =
                Lists.map(List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)), Path::of);
        // An empty entry would be the whole working folder.
        for (Path entry : Lists.concat(entries, List.of(Folders.pluginJar()))) {
            if (!entry.toString().isEmpty() && Files.exists(entry)) {
                classPath.add(classPath.size() + "-" + entry.getFileName());
                Files.createSymbolicLink(root.resolve(classPath.getLast()), entry.toAbsolutePath());
            }
        }
        Path plugins = Files.createDirectory(root.resolve(Installation.PLUGINS));
        for (String name : List.of("hadoop", "hive-udf")) {
            Path plugin = Path.of(System.getProperty(Plugins.FOLDER_PROPERTY), name);
            if (Files.isDirectory(plugin)) {
                Files.createSymbolicLink(plugins.resolve(name), plugin.toAbsolutePath());
            }
        }
        return new Installation(sharedDisk ? new Parcel(null, root.toString()) : send(root, "-chf"), classPath);
    }

    synchronized Parcel of(Path file) {
        if (sharedDisk) {
            return new Parcel(null, file.toString());
        }
        try {
            return sent.computeIfAbsent(version(file), _ -> send(file, Files.isDirectory(file) ? "-cf" : "-chf"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// @param mode `tar`'s flags, in which `h` follows links
    private Parcel send(Path file, String mode) {
        // Spark would itself unpack a file whose name ends in .tar, and all of them into one folder.
        Path tar = folder.resolve("skep-" + UUID.randomUUID());
        String name = "./" + file.getFileName() + (Files.isDirectory(file) ? "/." : "");
        Tar.run(mode, tar.toString(), "-C", String.valueOf(file.toAbsolutePath().getParent()), name);
        spark.addFile(tar.toUri().toString());
        return new Parcel(tar.getFileName().toString(), file.getFileName().toString());
    }

    private static Version version(Path file) throws IOException {
        long files = 0;
        long bytes = 0;
        Instant latest = Instant.MIN;
        try (Stream<Path> all = Files.walk(file.toRealPath())) {
            for (Path entry : all.toList()) {
                BasicFileAttributes attributes =
                        Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                Instant modified = attributes.lastModifiedTime().toInstant();
                files++;
                bytes += attributes.size();
                latest = modified.isAfter(latest) ? modified : latest;
            }
        }
        return new Version(file, files, bytes, latest);
    }
}
