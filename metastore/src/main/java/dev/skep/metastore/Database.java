package dev.skep.metastore;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A namespace of tables. Here and in the other records, names are in lower case and times are seconds since 1970.
///
/// @param location the folder under which new tables are made
/// @param managedLocation where managed tables are made instead, if it is stated
public record Database(
        String name,
        @Nullable String comment,
        String location,
        @Nullable String managedLocation,
        Owner owner,
        Map<String, String> parameters)
        implements Serializable {
    public static final String DEFAULT = "default";

    public Database {
        parameters = Parameters.copyOf(parameters);
    }
}
