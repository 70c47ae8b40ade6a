package dev.skep.spark.task;

import java.io.Serializable;
import java.util.List;

/// A copy of Skep for executors to load.
///
/// @param root a folder
/// @param classPath jars and folders within it, in order
public record Installation(Parcel root, List<String> classPath) implements Serializable {
    /// The folder within `root` that has a folder for each plugin.
    public static final String PLUGINS = "plugins";
}
