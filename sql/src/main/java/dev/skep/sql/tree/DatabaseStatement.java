package dev.skep.sql.tree;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Statements about databases. `SCHEMA` is another word for `DATABASE`.
public sealed interface DatabaseStatement extends Statement {
    record CreateDatabase(
            Identifier name,
            boolean ifNotExists,
            @Nullable String comment,
            @Nullable String location,
            @Nullable String managedLocation,
            Map<String, String> properties)
            implements DatabaseStatement {}

    record DropDatabase(Identifier name, boolean ifExists, boolean cascade) implements DatabaseStatement {}

    record Use(Identifier name) implements DatabaseStatement {}

    record SetDatabaseProperties(Identifier name, Map<String, String> properties) implements DatabaseStatement {}

    record SetDatabaseOwner(Identifier name, Owner owner) implements DatabaseStatement {}

    /// @param managed whether it is `SET MANAGEDLOCATION`
    record SetDatabaseLocation(Identifier name, String location, boolean managed) implements DatabaseStatement {}
}
