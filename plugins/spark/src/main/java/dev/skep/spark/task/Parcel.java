package dev.skep.spark.task;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkFiles;
import org.jspecify.annotations.Nullable;

/// A file or folder of the driver's, as an executor finds it.
///
/// @param tar the name of the application's file that holds it; null if executors share the driver's disk
/// @param path within that, or else on the disk
public record Parcel(@Nullable String tar, String path) implements Serializable {
    private static final Map<String, Path> UNPACKED = new ConcurrentHashMap<>();

    Path open() {
        return tar == null
                ? Path.of(path)
                : UNPACKED.computeIfAbsent(tar, Parcel::unpack).resolve(path);
    }

    private static Path unpack(String name) {
        Path folder = ThisExecutor.newFolder();
        Tar.run("--no-same-owner", "-xf", SparkFiles.get(name), "-C", folder.toString());
        return folder;
    }
}
