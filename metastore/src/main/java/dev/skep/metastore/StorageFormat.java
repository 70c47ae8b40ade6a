package dev.skep.metastore;

import java.io.Serializable;
import java.util.Map;

/// The three Hive classes that name a file format, and the SerDe's properties such as `field.delim`.
public record StorageFormat(String serde, String inputFormat, String outputFormat, Map<String, String> properties)
        implements Serializable {
    /// What a view has.
    public static final StorageFormat NONE = new StorageFormat("", "", "", Map.of());

    public StorageFormat {
        properties = Parameters.copyOf(properties);
    }

    public StorageFormat withProperties(Map<String, String> changed) {
        return new StorageFormat(serde, inputFormat, outputFormat, changed);
    }
}
