package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.session.dml.Inserts;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.Refusals;
import dev.skep.session.run.SqlQuoting;
import dev.skep.session.settings.HiveSettings;
import dev.skep.sql.tree.Alteration;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.PartitionSpec;
import dev.skep.tables.fs.Location;
import dev.skep.tables.layout.FileSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Adds, drops and merges the partitions of one table.
final class PartitionChanges {
    private final Execution execution;
    private final Catalog catalog;
    private final Table table;

    PartitionChanges(Execution execution, Table table) {
        this.execution = execution;
        this.catalog = execution.catalog();
        this.table = table;
    }

    void add(Alteration.AddPartitions add) {
        Map<List<String>, Partition> wanted = new LinkedHashMap<>();
        for (Alteration.NewPartition clause : add.partitions()) {
            Partition partition = define(clause);
            if (wanted.putIfAbsent(partition.values(), partition) != null && !add.ifNotExists()) {
                throw exists(table, partition.values());
            }
        }
        add(wanted, add.ifNotExists());
    }

    /// Returns those that were new.
    List<Partition> add(Map<List<String>, Partition> wanted, boolean ifNotExists) {
        leaveOutExisting(wanted, ifNotExists);
        execution.commit(commit -> {
            commit.lock(table);
            if (!table.isView()) {
                commit.createFolders(
                        table, Lists.map(wanted.values(), partition -> Location.parse(partition.location())));
            }
            commit.inCatalog(() -> {
                leaveOutExisting(wanted, ifNotExists);
                catalog.putPartitions(table, wanted.values());
            });
        });
        return List.copyOf(wanted.values());
    }

    void drop(Alteration.DropPartitions drop) {
        Set<List<String>> dropped = new LinkedHashSet<>();
        for (PartitionSpec spec : drop.partitions()) {
            PartitionSelection selection = new PartitionSelection(execution, table, spec);
            boolean mayBeMissing = drop.ifExists() || execution.get(HiveSettings.DROP_IGNORES_MISSING);
            dropped.addAll(
                    mayBeMissing ? selection.matchingValues() : Lists.map(selection.atLeastOne(), Partition::values));
        }
        execution.commit(commit -> commit.dropPartitions(table, List.copyOf(dropped), drop.purge()));
        dropped.forEach(values -> execution.mention("Dropped the partition " + PartitionNames.name(table, values)));
    }

    void archive(Alteration.Archive statement) {
        if (!execution.get(HiveSettings.ARCHIVE)) {
            throw Refusals.invalid(
                    null, "Archiving methods are currently disabled", "SET " + HiveSettings.ARCHIVE.key() + "=true.");
        }
        if (!table.ownsFiles() || table.temporary() || Acidity.of(table) != Acidity.NONE) {
            throw Refusals.invalid(
                    null,
                    "Only a table that owns its files, and is neither temporary nor transactional, can be archived");
        }
        if (statement.partitions().size() != 1) {
            throw Refusals.invalid(null, "ARCHIVE and UNARCHIVE take one PARTITION clause");
        }
        List<String> values =
                new PartitionSelection(execution, table, statement.partitions().getFirst()).staticValues();
        if (values.isEmpty()) {
            throw Refusals.invalid(
                    statement.partitions().getFirst().position(), "The first partition column needs a value");
        }
        execution.commit(commit -> commit.archive(table, values, statement.undo()));
    }

    /// Writes a table or partition again, into as few files as it needs.
    void concatenate(@Nullable PartitionSpec spec) {
        if (!table.ownsFiles()) {
            throw Refusals.invalid(
                    null,
                    "CONCATENATE would replace the files of the external table " + table.qualifiedName(),
                    "Set its property '" + Parameters.EXTERNAL_PURGE + "' to true if they are Skep's to change.");
        }
        PartitionSelection selection = new PartitionSelection(execution, table, spec);
        String columns = SqlQuoting.names(Lists.map(table.columns(), TableColumn::name));
        rewrite(selection, table.isPartitioned() ? List.of(selection.one()) : List.of(), columns, "CONCATENATE");
    }

    /// Makes every value of some columns NULL. As in Hive, this is for RCFiles alone.
    void truncateColumns(@Nullable PartitionSpec spec, List<Identifier> names) {
        Set<String> emptied = new HashSet<>();
        for (Identifier name : names) {
            emptied.add(table.columns()
                    .get(Refusals.requireColumn(table.columns(), name))
                    .name());
            if (table.storage().bucketing().columns().contains(name.name())
                    || table.storage().skew().columns().contains(name.name())) {
                throw Refusals.invalid(
                        name.position(), "Cannot truncate " + name + ", by which the table is clustered or skewed");
            }
        }
        if (!table.storage().format().inputFormat().endsWith(".RCFileInputFormat")) {
            throw Refusals.invalid(
                    null,
                    "Only the columns of an RCFILE table can be truncated",
                    "INSERT OVERWRITE can write the table again with NULL in those columns.");
        }
        String columns = String.join(
                ", ",
                Lists.map(
                        table.columns(),
                        column -> emptied.contains(column.name()) ? "NULL" : SqlQuoting.name(column.name())));
        PartitionSelection selection = new PartitionSelection(execution, table, spec);
        rewrite(selection, selection.atLeastOne(), columns, "TRUNCATE");
    }

    /// Replaces the rows of the table, or of some partitions, with `columns` of them, unless it is written meanwhile.
    private void rewrite(PartitionSelection selection, List<Partition> partitions, String columns, String command) {
        Set<List<String>> wanted = table.isPartitioned()
                ? new LinkedHashSet<>(Lists.map(partitions, Partition::values))
                : Set.of(List.of());
        execution.commit(commit -> {
            commit.inCatalog(() -> {
                boolean unchanged = table.isPartitioned()
                        ? catalog.partitions(table, wanted).equals(partitions)
                        : catalog.reload(table).equals(Optional.of(table));
                if (!unchanged) {
                    throw Refusals.invalid(
                            null,
                            table.qualifiedName() + " was written to while its files were being rewritten",
                            "Nothing was changed. Run " + command + " again.");
                }
            });
            FileSet listed = selection.files();
            for (FileSet.Folder folder :
                    Lists.filter(listed.folders(), each -> wanted.contains(each.partitionValues()))) {
                FileSet files = new FileSet(table, List.of(folder), listed.listedAt());
                new Inserts(execution).rewrite(commit, files, columns);
            }
        });
    }

    static void checkAbsent(Catalog catalog, Table table, List<List<String>> values) {
        List<Partition> found = catalog.partitions(table, values);
        if (!found.isEmpty()) {
            throw exists(table, found.getFirst().values());
        }
    }

    private static SkepException exists(Table table, List<String> values) {
        return new SkepException(
                ErrorCode.PARTITION_EXISTS,
                "Partition already exists: " + table.qualifiedName() + "/" + PartitionNames.name(table, values));
    }

    private Partition define(Alteration.NewPartition clause) {
        Partition partition = Partition.of(table, new PartitionSelection(execution, table, clause.spec()).values())
                .withParameters(Definitions.stamped(execution, Map.of()));
        String path = clause.location();
        if (path == null) {
            return partition;
        }
        if (table.isView()) {
            throw Refusals.invalid(clause.spec().position(), "The partition of a view has no LOCATION");
        }
        boolean relative = !path.isEmpty() && !path.startsWith("/") && !Location.hasScheme(path);
        Location folder = relative
                ? Location.parse(table.location()).resolve(path)
                : execution.session().locate(path);
        folder = execution.permissions().definitions().partitionFolder(table, folder);
        execution.checkMayOwn(table, folder.toString());
        return partition.withStorage(partition.storage().withLocation(folder.toString()));
    }

    private void leaveOutExisting(Map<List<String>, Partition> wanted, boolean ifNotExists) {
        for (Partition found : catalog.partitions(table, wanted.keySet())) {
            if (!ifNotExists) {
                throw exists(table, found.values());
            }
            wanted.remove(found.values());
        }
    }
}
