package dev.skep.metastore.rows;

import dev.skep.core.Lists;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.metastore.jdbc.Sql;
import dev.skep.metastore.rows.PartitionRows.Selection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// One revision of a table, with as much of its partitions as has been asked for. Used only within transactions
/// that have just seen this revision. Threads that ask at once may each load the same thing, but never wait.
final class TableSnapshot {
    /// Reading one partition by name costs about as much as reading this many in one sweep.
    private static final int SWEEP_ADVANTAGE = 2;

    private static final int ALWAYS_BY_NAME = 64;

    final TableRows.Version version;
    final Table table;
    private final Sql sql;
    private final PartitionRows rows;
    private final Map<String, Partition> partitionsByName = new ConcurrentHashMap<>();
    private final Map<String, List<Partition>> partitionsByPrefix = new ConcurrentHashMap<>();
    private volatile @Nullable List<List<String>> allValues;

    TableSnapshot(Sql sql, TableRows.Version version, Table table) {
        this.sql = sql;
        this.rows = new PartitionRows(sql);
        this.version = version;
        this.table = table;
    }

    List<List<String>> partitionValues() {
        List<List<String>> values = allValues;
        if (values == null) {
            values = List.copyOf(Lists.map(rows.names(table.id()), name -> List.copyOf(PartitionNames.values(name))));
            allValues = values;
        }
        return values;
    }

    List<Partition> partitionsStartingWith(List<String> leadingValues) {
        if (leadingValues.isEmpty()) {
            return withPrefix("");
        }
        if (leadingValues.size() == table.partitionKeys().size()) {
            return partitions(List.of(leadingValues));
        }
        return withPrefix(PartitionNames.name(table, leadingValues) + "/");
    }

    List<Partition> partitions(Collection<List<String>> wanted) {
        List<String> names = Lists.map(wanted, values -> PartitionNames.name(table, values));
        if (!partitionsByPrefix.containsKey("")) {
            List<String> unknown = Lists.filter(names, name -> !partitionsByName.containsKey(name));
            List<List<String>> values = allValues;
            if (unknown.size() > ALWAYS_BY_NAME && values != null && unknown.size() > values.size() / SWEEP_ADVANTAGE) {
                withPrefix("");
            } else {
                StorageRows storageRows = new StorageRows(sql);
                Selection.named(table.id(), unknown).forEach(selection -> load(selection, storageRows));
            }
        }
        List<Partition> found = new ArrayList<>();
        for (String name : names) {
            if (partitionsByName.get(name) instanceof Partition partition) {
                found.add(partition);
            }
        }
        return found;
    }

    private List<Partition> withPrefix(String prefix) {
        List<Partition> found = partitionsByPrefix.get(prefix);
        if (found == null) {
            found = load(Selection.startingWith(table.id(), prefix), new StorageRows(sql));
            if (!found.isEmpty() || prefix.isEmpty()) {
                partitionsByPrefix.put(prefix, found);
            }
        }
        return found;
    }

    private List<Partition> load(Selection selection, StorageRows storageRows) {
        Map<String, Partition> loaded = rows.read(selection, storageRows);
        partitionsByName.putAll(loaded);
        return List.copyOf(loaded.values());
    }
}
