package dev.skep.metastore;

import java.util.List;

/// A permanent function.
///
/// @param created seconds since 1970
/// @param jars the locations that `USING JAR` gave
public record StoredFunction(
        String database, String name, String className, Owner owner, long created, List<String> jars) {
    public String qualifiedName() {
        return database + "." + name;
    }
}
