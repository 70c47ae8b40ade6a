package dev.skep.bench.data;

import java.nio.file.Path;

/// A local path as each engine's SQL quotes it.
public final class Literals {
    private Literals() {}

    /// For Skep, Hive and Spark.
    public static String location(Path path) {
        return "'file://" + path.toString().replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    public static String forDuckDb(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
