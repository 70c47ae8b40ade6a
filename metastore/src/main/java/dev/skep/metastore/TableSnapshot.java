package dev.skep.metastore;

import dev.skep.core.Lists;
import dev.skep.metastore.PartitionRows.Range;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One revision of a table, with as much of its partitions as has been asked for. Used only within a transaction
/// that has just seen this revision.
final class TableSnapshot {
    /// Reading one partition by name costs about as much as reading this many in one sweep.
    private static final int SWEEP_ADVANTAGE = 5;

    private static final int ALWAYS_BY_NAME = 64;

    final TableRows.Version version;
    final Table table;
    private final Sql sql;
    private final PartitionRows rows;
    private final Map<String, Partition> partitionsByName = new HashMap<>();
    private @Nullable List<Partition> allPartitions;
    private @Nullable List<List<String>> allValues;

    TableSnapshot(Sql sql, TableRows.Version version, Table table) {
        this.sql = sql;
        this.rows = new PartitionRows(sql);
        this.version = version;
        this.table = table;
    }

    List<List<String>> partitionValues() {
        if (allValues == null) {
            allValues =
                    List.copyOf(Lists.map(rows.names(table.id()), name -> List.copyOf(PartitionNames.values(name))));
        }
        return allValues;
    }

    List<Partition> partitionsStartingWith(List<String> leadingValues) {
        if (leadingValues.isEmpty()) {
            return allPartitions();
        }
        if (leadingValues.size() == table.partitionKeys().size()) {
            return partitions(List.of(leadingValues));
        }
        return load(
                Range.startingWith(table.id(), PartitionNames.name(table, leadingValues) + "/"), new StorageRows(sql));
    }

    List<Partition> partitions(Collection<List<String>> wanted) {
        if (wanted.size() > ALWAYS_BY_NAME && wanted.size() > partitionValues().size() / SWEEP_ADVANTAGE) {
            allPartitions();
        }
        StorageRows storageRows = new StorageRows(sql);
        List<Partition> found = new ArrayList<>();
        for (List<String> values : wanted) {
            String name = PartitionNames.name(table, values);
            Partition known = partitionsByName.get(name);
            if (known != null) {
                found.add(known);
            } else if (allPartitions == null) {
                found.addAll(load(Range.only(table.id(), name), storageRows));
            }
        }
        return found;
    }

    private List<Partition> allPartitions() {
        if (allPartitions == null) {
            allPartitions = load(Range.startingWith(table.id(), ""), new StorageRows(sql));
        }
        return allPartitions;
    }

    private List<Partition> load(Range range, StorageRows storageRows) {
        Map<String, Partition> loaded = rows.read(range, storageRows);
        partitionsByName.putAll(loaded);
        return List.copyOf(loaded.values());
    }
}
