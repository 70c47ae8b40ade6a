package dev.skep.metastore;

import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/// One partition of a table. Its storage may differ from the table's in columns, format and place.
///
/// @param values one for each partition key, as text; [PartitionNames#DEFAULT_VALUE] stands for NULL
public record Partition(List<String> values, Storage storage, Map<String, String> parameters, long createTime)
        implements Serializable {
    public Partition {
        values = List.copyOf(values);
        parameters = Parameters.copyOf(parameters);
    }

    /// A new partition in its usual folder, stored as the table is now.
    public static Partition of(Table table, List<String> values) {
        String folder = table.isView() ? "" : table.location() + "/" + PartitionNames.name(table, values);
        return new Partition(
                values,
                table.storage().withLocation(folder),
                Map.of(),
                Instant.now().getEpochSecond());
    }

    public String location() {
        return storage.location();
    }

    public Partition withValues(List<String> changed) {
        return new Partition(changed, storage, parameters, createTime);
    }

    public Partition withStorage(Storage changed) {
        return new Partition(values, changed, parameters, createTime);
    }

    public Partition withParameters(Map<String, String> changed) {
        return new Partition(values, storage, changed, createTime);
    }
}
