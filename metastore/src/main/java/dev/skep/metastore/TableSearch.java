package dev.skep.metastore;

import dev.skep.metastore.access.Principal;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// One page of the stored tables and views whose names hold some text, in the order of database and name.
///
/// @param database null for all
/// @param part in lower case; empty for all
/// @param viewers a table counts only if one of these owns it or has a grant on it; null if every table counts
public record TableSearch(
        @Nullable String database, String part, @Nullable Set<Principal> viewers, int offset, int limit) {
    /// A table that was found.
    public record Match(String database, String name, TableType type) {}
}
