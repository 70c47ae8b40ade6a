package dev.skep.sql.tree;

import dev.skep.core.error.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Where one branch of an `INSERT` sends its rows.
public sealed interface Destination {
    /// @param columns the column list; empty when there is none
    record IntoTable(
            TableName table,
            @Nullable PartitionSpec partition,
            List<Identifier> columns,
            boolean overwrite,
            boolean ifNotExists)
            implements Destination {}

    record IntoDirectory(
            String path,
            boolean local,
            @Nullable RowFormat rowFormat,
            @Nullable StoredAs storedAs,
            Position position) implements Destination {}
}
