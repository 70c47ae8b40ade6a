package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.SkepSettings;
import dev.skep.metastore.Owner;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableType;
import dev.skep.session.access.DefinitionCheck;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.sql.tree.TableName;
import dev.skep.tables.fs.Location;
import dev.skep.tables.journal.CommitLog;
import dev.skep.tables.journal.Ledger;
import dev.skep.tables.trash.TrashEntry;
import dev.skep.tables.trash.Trashed;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;

/// `SHOW TRASH`, `UNDROP TABLE` and `RESTORE TABLE`.
public final class WayBack {
    private static final int MOST_PARTITIONS_SHOWN = 3;

    private final Execution execution;
    private final CommitLog log;

    public WayBack(Execution execution) {
        this.execution = execution;
        this.log = execution.warehouse().log();
    }

    public void showTrash() {
        log.tidyThoroughly(execution.context());
        List<Trashed> shown = Lists.filter(Trashed.in(log.trash()), found -> maySee(found.entry()));
        execution
                .results()
                .table(
                        List.of("removed_at", "statement", "name", "partitions", "bytes", "removed_by", "location"),
                        Lists.map(shown.reversed(), this::row));
    }

    public void undrop(TableName name) {
        String database = name.databaseOr(execution.session().database());
        withTrash(all -> {
            List<Trashed> drops = Lists.filter(
                    all, found -> found.isDropOf(database, name.table().name()) && maySee(found.entry()));
            if (drops.isEmpty()) {
                throw new SkepException(
                        ErrorCode.TABLE_NOT_FOUND,
                        name.position(),
                        "The trash has no dropped table " + database + "."
                                + name.table().name(),
                        "SHOW TRASH lists what it has. PURGE skips it, and it keeps things for "
                                + SkepSettings.TRASH_DAYS.key() + ".");
            }
            if (execution.catalog().database(database).isEmpty()) {
                throw Refusals.invalid(
                        name.position(),
                        "The database " + database + " has been dropped too",
                        "CREATE DATABASE " + database + " first.");
            }
            if (execution
                    .catalog()
                    .shared()
                    .table(database, name.table().name())
                    .isPresent()) {
                throw Refusals.invalid(
                        name.position(),
                        "There is a table " + database + "." + name.table().name() + " again",
                        "Rename it with ALTER TABLE ... RENAME TO, and then bring back the dropped one.");
            }
            checkFolders(
                    drops.getLast().entry(),
                    Objects.requireNonNull(drops.getLast().entry().table()));
            execution.commit(commit -> commit.undrop(drops.getLast()));
        });
    }

    public void restore(TableName name) {
        Table table = execution
                .findTable(name)
                .orElseThrow(() -> new SkepException(
                        ErrorCode.TABLE_NOT_FOUND,
                        name.position(),
                        "Table not found " + name,
                        "UNDROP TABLE brings back a dropped table."));
        if (table.type() == TableType.MATERIALIZED_VIEW) {
            throw Refusals.invalid(
                    name.position(),
                    name + " is a materialized view",
                    "Restore the tables that it reads, and REBUILD it.");
        }
        withTrash(all -> {
            List<Trashed> changes = Lists.filter(all, found -> found.isChangeOf(table));
            if (changes.isEmpty()) {
                throw Refusals.invalid(
                        name.position(),
                        "The trash has no overwrite, truncate or dropped partition of " + table.qualifiedName(),
                        "SHOW TRASH lists what it has. PURGE skips it, and it keeps things for "
                                + SkepSettings.TRASH_DAYS.key() + ".");
            }
            Trashed last = changes.getLast();
            List<Trashed> ofLast = Lists.filter(
                    changes.reversed(),
                    found -> found.item().commit() == last.item().commit());
            ofLast.forEach(found -> checkFolders(found.entry(), table));
            execution.commit(commit -> commit.restore(table, ofLast));
            execution.mention("Undid the " + statement(last.entry()) + " of " + time(last));
        });
    }

    /// Entries neither expire nor are taken by another session while `work` runs.
    private void withTrash(Consumer<List<Trashed>> work) {
        log.tidy(execution.context());
        try (Ledger.Lock _ = log.trash().lock(execution.context())) {
            work.accept(Trashed.in(log.trash()));
        }
    }

    private boolean maySee(TrashEntry entry) {
        return execution
                .permissions()
                .owns(entry.table() instanceof Table table ? table.owner() : Owner.user(entry.user()));
    }

    /// A folder that the user once had may be someone else's by now.
    private void checkFolders(TrashEntry entry, Table table) {
        if (table.isView() || execution.permissions().isAdmin()) {
            return;
        }
        DefinitionCheck check = execution.permissions().definitions();
        Location root = Location.parse(Objects.requireNonNull(entry.table()).location());
        if (entry.cause() == TrashEntry.Cause.DROP) {
            check.usualFolder(root);
        }
        if (entry.cause() == TrashEntry.Cause.DROP || entry.cause() == TrashEntry.Cause.DROP_PARTITION) {
            for (Partition partition : entry.partitions()) {
                Location folder = Location.parse(partition.location());
                if (!root.contains(folder)
                        || !(table.ownsFiles() || table.location().equals(root.toString()))) {
                    check.usualFolder(folder);
                }
            }
        }
    }

    private List<String> row(Trashed trashed) {
        TrashEntry entry = trashed.entry();
        Table table = entry.table();
        List<String> partitions = table == null || entry.cause() == TrashEntry.Cause.DROP
                ? List.of()
                : Lists.map(entry.partitions(), partition -> PartitionNames.name(table, partition.values()));
        int shown = Math.min(partitions.size(), MOST_PARTITIONS_SHOWN);
        return List.of(
                time(trashed),
                statement(entry),
                table == null ? entry.folders().getFirst().location().toString() : table.qualifiedName(),
                String.join(", ", partitions.subList(0, shown))
                        + (shown < partitions.size() ? " and " + (partitions.size() - shown) + " more" : ""),
                Long.toString(entry.bytes()),
                entry.user(),
                location(trashed));
    }

    /// The folder that holds all of an entry's files, or its first folder's if they are far apart.
    private String location(Trashed trashed) {
        List<Location> places = new ArrayList<>();
        for (TrashEntry.Folder folder : trashed.entry().folders()) {
            if (folder.place() instanceof Location place) {
                places.add(place);
            }
        }
        if (places.isEmpty()) {
            return "";
        }
        Location first = places.getFirst();
        Location bin = trashed.entry().cause() == TrashEntry.Cause.DROP_PARTITION
                ? first.parent().parent()
                : first.parent();
        return (places.size() > 1 && Lists.all(places, bin::contains) ? bin : first).toString();
    }

    private String time(Trashed trashed) {
        return DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT)
                .format(Instant.ofEpochMilli(trashed.item().time())
                        .atZone(execution.environment().zone()));
    }

    private static String statement(TrashEntry entry) {
        return switch (entry.cause()) {
            case DROP -> "DROP " + TableKinds.of(Objects.requireNonNull(entry.table()));
            case DROP_PARTITION -> "DROP PARTITION";
            case TRUNCATE -> "TRUNCATE";
            case OVERWRITE -> "OVERWRITE";
            case DELETE -> "DELETE";
            case RESTORE -> "RESTORE";
        };
    }
}
