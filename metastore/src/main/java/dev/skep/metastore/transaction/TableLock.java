package dev.skep.metastore.transaction;

import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import java.util.List;

/// What a transaction asks of a table. Readers ask for nothing.
///
/// @param partition the name of a partition, or its first parts; empty for the whole table
public record TableLock(long tableId, String database, String table, String partition, Mode mode) {
    /// By Hive's names.
    public enum Mode {
        /// Adds rows.
        SHARED_WRITE,
        /// Updates or deletes rows, so it must see what every earlier such writer did.
        EXCL_WRITE,
        /// Replaces or removes files.
        EXCLUSIVE,
        /// Keeps out other compactions only: one that an overwrite overtakes gives up.
        COMPACTION;

        boolean conflictsWith(Mode other) {
            if (this == COMPACTION || other == COMPACTION) {
                return this == other;
            }
            return this == EXCLUSIVE || other == EXCLUSIVE || (this == EXCL_WRITE && other == EXCL_WRITE);
        }
    }

    public static TableLock of(Table table, List<String> leadingValues, Mode mode) {
        return new TableLock(
                table.id(),
                table.database(),
                table.name(),
                leadingValues.isEmpty() ? "" : PartitionNames.name(table, leadingValues),
                mode);
    }

    public boolean conflictsWith(TableLock other) {
        return tableId == other.tableId
                && mode.conflictsWith(other.mode)
                && (covers(other.partition) || other.covers(partition));
    }

    /// Whether the holder of this has no need of `other`.
    public boolean includes(TableLock other) {
        boolean stronger = mode != Mode.COMPACTION && mode.compareTo(other.mode) > 0;
        return tableId == other.tableId && (mode == other.mode || stronger) && covers(other.partition);
    }

    private boolean covers(String name) {
        return partition.isEmpty() || name.equals(partition) || name.startsWith(partition + "/");
    }
}
