package dev.skep.tables.layout;

import dev.skep.core.vector.Batch;
import java.util.Arrays;
import java.util.List;

/// Chooses the partitions that a scan reads. It may be asked more than once.
public interface PartitionFilter {
    PartitionFilter ALL = (keys, rowsOut) -> {
        Arrays.setAll(rowsOut, row -> row);
        return keys.size();
    };

    /// Puts the rows to keep in `rowsOut`, in ascending order, and returns their number.
    ///
    /// @param keys a row for each of some partitions, and a typed column for each partition key
    int select(Batch keys, int[] rowsOut);

    /// Whether the test compares a key with the text `__HIVE_DEFAULT_PARTITION__`, as Hive's users do to find that
    /// partition. The key then has that text for a value, in place of NULL.
    default boolean namesDefaultPartition() {
        return false;
    }

    /// Values that the first keys must have, spelled as the metastore does. They are found by index, so that the
    /// other partitions cost nothing. Only STRING keys have just one spelling for each value.
    default List<String> leadingValues() {
        return List.of();
    }
}
