package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableType;
import dev.skep.session.access.DefinitionCheck;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.Refusals;
import dev.skep.sql.tree.Alteration;
import dev.skep.sql.tree.PartitionSpec;
import dev.skep.sql.tree.TableName;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.fs.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The forms of `ALTER TABLE` that may move folders.
final class Moves {
    private final Execution execution;
    private final Catalog catalog;

    Moves(Execution execution) {
        this.execution = execution;
        this.catalog = execution.catalog();
    }

    void renameTable(Table table, TableName to) {
        Database database = execution.database(to.database());
        String name = Names.table(to.table());
        new NewTable(execution, to, table.temporary()).isNeeded(false);
        execution.commit(commit -> rename(commit, table, database, name, true));
    }

    /// @param withFolder false to leave the folder where it is, whatever the sort of table
    void rename(Commit commit, Table table, Database database, String name, boolean withFolder) {
        Location target = Names.usualFolder(execution, database, name, true);
        boolean moves = withFolder && followsItsName(commit, table, target);
        checkRename(table, moves ? target : null);
        commit.lock(table);
        boolean movesHere = moves && !catalog.belongsToHive();
        if (movesHere) {
            commit.moveFolder(table, Location.parse(table.location()), target);
        }
        commit.inCatalog(() -> {
            Table renamed = catalog.requireCurrent(table).withName(database.name(), name);
            if (movesHere) {
                Location source = Location.parse(table.location());
                catalog.putPartitions(
                        renamed,
                        Lists.map(
                                catalog.partitions(renamed),
                                each -> each.withStorage(moved(each.storage(), source, target))));
                renamed = renamed.withStorage(moved(renamed.storage(), source, target));
            }
            catalog.alterTable(renamed.withParameters(Definitions.stamped(execution, renamed.parameters())));
        });
    }

    void renamePartition(Table table, @Nullable PartitionSpec from, PartitionSpec to) {
        renamePartition(
                table,
                new PartitionSelection(execution, table, from).one(),
                new PartitionSelection(execution, table, to).values());
    }

    void renamePartition(Table table, Partition partition, List<String> values) {
        boolean moves = table.ownsFiles()
                && Location.parse(table.location()).contains(Location.parse(partition.location()))
                && !partition.location().equals(table.location());
        execution.commit(commit -> transfer(commit, table, partition, table, values, moves));
    }

    void exchangePartitions(Table table, Alteration.ExchangePartition exchange) {
        Table source = execution.storedTable(exchange.source(), "EXCHANGE PARTITION");
        checkSameColumns(source, table, exchange.source().position());
        exchangePartitions(source, new PartitionSelection(execution, source, exchange.partition()).atLeastOne(), table);
    }

    static void checkSameColumns(Table source, Table target, @Nullable Position where) {
        if (!Definitions.haveSameColumns(source, target)) {
            throw Refusals.invalid(
                    where, "Tables that exchange partitions must have the same columns and partition columns");
        }
    }

    void exchangePartitions(Table source, List<Partition> partitions, Table table) {
        if (Acidity.of(source) != Acidity.NONE || Acidity.of(table) != Acidity.NONE) {
            throw Refusals.invalid(
                    null,
                    "Exchange partition is not allowed with transactional tables",
                    "Their write ids belong to one table. Use INSERT ... SELECT, then drop the partition.");
        }
        execution.commit(commit ->
                partitions.forEach(partition -> transfer(commit, source, partition, table, partition.values(), true)));
    }

    private void transfer(
            Commit commit, Table source, Partition partition, Table target, List<String> values, boolean moves) {
        PartitionChanges.checkAbsent(catalog, target, List.of(values));
        String location = moves ? Partition.of(target, values).location() : partition.location();
        commit.lock(source);
        commit.lock(target);
        if (moves) {
            execution.permissions().definitions().movingIn(Location.parse(partition.location()));
            commit.moveFolder(source, Location.parse(partition.location()), Location.parse(location));
        }
        commit.inCatalog(() -> {
            PartitionChanges.checkAbsent(catalog, target, List.of(values));
            Partition current = catalog.partition(source, partition.values())
                    .orElseThrow(() -> new SkepException(
                            ErrorCode.PARTITION_NOT_FOUND, "The partition was dropped while this statement ran"));
            catalog.putPartitions(
                    target,
                    List.of(current.withValues(values)
                            .withStorage(current.storage().withLocation(location))));
            catalog.dropPartitions(source, List.of(current.values()));
        });
    }

    /// @param target null if the table's folder stays
    private void checkRename(Table table, @Nullable Location target) {
        if (execution.permissions().isAdmin() || table.isView() || table.temporary()) {
            return;
        }
        DefinitionCheck check = execution.permissions().definitions();
        Location source = Location.parse(table.location());
        List<String> kept =
                Lists.concat(List.of(table.location()), Lists.map(catalog.partitions(table), Partition::location));
        if (target != null) {
            check.usualFolder(target);
            check.movingIn(source);
            kept.removeIf(location -> source.contains(Location.parse(location)));
        }
        for (boolean managed : List.of(true, false)) {
            check.leftBehind(
                    Names.usualFolder(execution, catalog.requireDatabase(table.database()), table.name(), managed),
                    kept);
        }
    }

    /// As in Hive 4, a managed table's folder is renamed with it, wherever it was. It stays if other tables use it,
    /// or if moving it would mean copying.
    private boolean followsItsName(Commit commit, Table table, Location target) {
        // Hive 4 stores a plain CREATE TABLE as external, and marks it so.
        boolean external = table.type() == TableType.EXTERNAL_TABLE && !table.flag("TRANSLATED_TO_EXTERNAL");
        if (table.isView() || table.temporary() || external) {
            return false;
        }
        Location source = Location.parse(table.location());

        return !source.contains(target)
                && execution.files().sameVolume(source.parent(), target.parent())
                && !commit.holdsOtherTables(table);
    }

    private static Storage moved(Storage storage, Location from, Location to) {
        Location location = Location.parse(storage.location());
        return from.contains(location)
                ? storage.withLocation(location.moved(from, to).toString())
                : storage;
    }
}
