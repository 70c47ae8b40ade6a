package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.Refusals;
import dev.skep.session.settings.HiveSettings;
import dev.skep.sql.tree.TableStatement;
import dev.skep.tables.fs.Location;
import dev.skep.tables.layout.PartitionDiscovery;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// `MSCK`: compares a table's partitions with its folders, and adds or drops partitions to match.
public final class RepairTable {
    private final Execution execution;

    public RepairTable(Execution execution) {
        this.execution = execution;
    }

    public void run(TableStatement.RepairTable repair) {
        Table table = execution.storedTable(repair.name(), "MSCK");
        Catalog catalog = execution.catalog();
        PartitionSelection filter = new PartitionSelection(execution, table, repair.filter());
        PartitionDiscovery found = execution.consistently(() -> {
            // The folders of a commit that is under way are no partitions yet.
            execution.warehouse().log().touch(Location.parse(table.location()));
            return PartitionDiscovery.of(execution.warehouse().tableFiles(), catalog, table, execution.context());
        });
        reportStrays(table, found.strays());
        List<Partition> unregistered =
                Lists.filter(found.unregistered(), partition -> filter.matches(partition.values()));
        List<Partition> missing = Lists.filter(found.missing(), partition -> filter.matches(partition.values()));
        List<Partition> added = repair.repair() && repair.add() ? unregistered : List.of();
        List<Partition> dropped = repair.repair() && repair.drop() ? missing : List.of();
        if (!added.isEmpty() || !dropped.isEmpty()) {
            execution.commit(commit -> {
                commit.lock(table);
                commit.inCatalog(() -> {
                    // Another statement may have written a partition since the folders were listed.
                    Set<List<String>> known = new HashSet<>(catalog.partitionValues(table));
                    catalog.putPartitions(table, Lists.filter(added, partition -> !known.contains(partition.values())));
                    List<Partition> stillMissing = Lists.filter(
                            dropped, partition -> !execution.files().exists(Location.parse(partition.location())));
                    catalog.dropPartitions(table, Lists.map(stillMissing, Partition::values));
                });
            });
        }
        List<String> lines = new ArrayList<>();
        if (!unregistered.isEmpty()) {
            lines.add("Partitions not in metastore:\t" + String.join("\t", names(table, unregistered)));
        }
        if (!missing.isEmpty()) {
            lines.add("Partitions missing from filesystem:\t" + String.join("\t", names(table, missing)));
        }
        names(table, added).forEach(name -> lines.add("Repair: Added partition to metastore " + name));
        names(table, dropped).forEach(name -> lines.add("Repair: Dropped partition from metastore " + name));
        execution.results().list("result", lines);
    }

    private void reportStrays(Table table, List<Location> strays) {
        if (strays.isEmpty()) {
            return;
        }
        String example = strays.getFirst() + (strays.size() > 1 ? " and " + (strays.size() - 1) + " more" : "");
        String expected =
                String.join("/", Lists.map(table.partitionKeys(), key -> key.name() + "=<" + key.type() + ">"));
        if (execution.get(HiveSettings.MSCK_BAD_FOLDERS).equalsIgnoreCase("throw")) {
            throw Refusals.invalid(
                    null,
                    "The folder " + example + " cannot be a partition, whose name is " + expected,
                    "Rename it, or SET " + HiveSettings.MSCK_BAD_FOLDERS.key() + "=skip.");
        }
        execution.tell("Passed over " + example + ": not named " + expected);
    }

    private static List<String> names(Table table, List<Partition> partitions) {
        return Lists.map(partitions, partition -> table.name() + ":" + PartitionNames.name(table, partition.values()));
    }
}
