package dev.skep.tables.trash;

import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.Location;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What one statement took from one table or directory, with all that is needed to put it back.
///
/// @param table as it was just before; null for a directory
/// @param partitions as they were just before; those that the statement made are not among them
public record TrashEntry(
        Cause cause, String user, @Nullable Table table, List<Partition> partitions, List<Folder> folders) {
    /// Stored by name.
    public enum Cause {
        DROP,
        DROP_PARTITION,
        TRUNCATE,
        OVERWRITE,
        /// A file or folder that was deleted by its path.
        DELETE,
        /// The files that `RESTORE TABLE` took out.
        RESTORE
    }

    /// @param values of the partition whose folder it was; none for the table's
    /// @param place the folder in the trash that has its contents; null if it had none
    /// @param written the files that the statement put there, each name with its identity
    public record Folder(
            List<String> values,
            Location location,
            @Nullable Location place,
            long bytes,
            Map<String, Long> written) {}

    public long bytes() {
        long bytes = 0;
        for (Folder folder : folders) {
            bytes += folder.bytes();
        }
        return bytes;
    }
}
