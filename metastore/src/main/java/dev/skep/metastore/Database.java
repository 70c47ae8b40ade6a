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

    public Database withLocations(String changed, @Nullable String managed) {
        return new Database(name, comment, changed, managed, owner, parameters);
    }

    public Database withOwner(Owner changed) {
        return new Database(name, comment, location, managedLocation, changed, parameters);
    }

    public Database withParameters(Map<String, String> changed) {
        return new Database(name, comment, location, managedLocation, owner, changed);
    }
}
