package dev.skep.session.backup;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Home;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/// The definitions and files of a warehouse at one moment between commits.
///
/// Folders are listed while writers go on. Then the writers are held off for as long as it takes to copy the metastore
/// and to list again the tables that they changed meanwhile.
final class Snapshot {
    /// Links that lead in a circle reach it.
    private static final int MOST_LEVELS = 100;
    private static final Location OWN_ROOT = new Location(Location.OWN, "", "/");

    /// The folders of the tables and partitions that were taken.
    final Set<Location> roots = new LinkedHashSet<>();
    /// Their files and folders.
    final Map<Location, FileStatus> ofTables = new LinkedHashMap<>();
    /// The rest of Skep's own file system, which no commit guards.
    final List<FileStatus> loose = new ArrayList<>();
    /// What the user should know is not in the backup.
    final List<String> gaps = new ArrayList<>();

    private final Catalog catalog;
    private final FileSystem files;
    private final Location warehouse;
    private final boolean withExternal;
    private final StatementContext context;
    /// By a table's folder and then one of its roots.
    private final Map<List<Location>, List<FileStatus>> early = new HashMap<>();

    Snapshot(Catalog catalog, FileSystem files, Location warehouse, boolean withExternal, StatementContext context) {
        this.catalog = catalog;
        this.files = files;
        this.warehouse = warehouse;
        this.withExternal = withExternal;
        this.context = context;
    }

    void listEarly() {
        for (Table table : storedTables(catalog)) {
            try {
                for (Location root : Lists.filter(rootsOf(table, catalog), root -> isTaken(table, root))) {
                    early.put(List.of(Location.parse(table.location()), root), entriesAt(root));
                }
            } catch (SkepException _) {
                // It was being dropped or moved. Any other failure comes again below.
                context.checkCancelled();
            }
        }
    }

    /// @param copy the metastore as it is now; tables that are out of reach are dropped from it
    void complete(Catalog copy, Predicate<Location> changed) {
        for (Table table : storedTables(copy)) {
            Location folder = Location.parse(table.location());
            List<Location> own = rootsOf(table, copy);
            if (catalog.foreignHome(table).orElse(null) instanceof Home home
                    && Lists.any(own, root -> isOutOfReach(table, root, home))) {
                gaps.add(table.qualifiedName() + " is left out: its files are on a disk that only the SKEP_HOME "
                        + home.path() + " can reach.");
                copy.dropTable(table);
                continue;
            }
            List<Location> left = Lists.filter(own, root -> !isTaken(table, root));
            if (!left.isEmpty()) {
                gaps.add("Only the definition of the external table " + table.qualifiedName() + " covers "
                        + left.getFirst() + (left.size() > 1 ? " and " + (left.size() - 1) + " more folders" : "")
                        + ". --external copies those files too.");
            }
            for (Location root : Lists.filter(own, root -> isTaken(table, root))) {
                List<FileStatus> known = changed.test(folder) ? null : early.get(List.of(folder, root));
                (known == null ? entriesAt(root) : known).forEach(entry -> ofTables.put(entry.location(), entry));
                roots.add(root);
            }
        }
        collect(
                Objects.requireNonNull(files.status(OWN_ROOT)),
                0,
                place -> !roots.contains(place) && !place.equals(OWN_ROOT.child("tmp")),
                loose);
    }

    static List<Table> storedTables(Catalog catalog) {
        List<Table> tables = new ArrayList<>();
        for (String database : catalog.databaseNames()) {
            tables.addAll(catalog.tables(database, catalog.tables(database).keySet()));
        }
        return Lists.filter(tables, table -> !table.location().isEmpty());
    }

    /// The table's folder, and those of its partitions that lie outside that.
    private static List<Location> rootsOf(Table table, Catalog catalog) {
        Location folder = Location.parse(table.location());
        Set<Location> found = new LinkedHashSet<>(List.of(folder));
        for (Partition partition : table.isPartitioned() ? catalog.partitions(table) : List.<Partition>of()) {
            Location place = Location.parse(partition.location());
            if (!folder.contains(place)) {
                found.add(place);
            }
        }
        return List.copyOf(found);
    }

    private boolean isTaken(Table table, Location root) {
        return withExternal || table.ownsFiles() || root.scheme().equals(Location.OWN) || warehouse.contains(root);
    }

    private boolean isOutOfReach(Table table, Location root, Home home) {
        return !home.equals(Home.UNKNOWN)
                && (root.scheme().equals(Location.OWN)
                        || (!root.isRemote() && isTaken(table, root) && !files.exists(root)));
    }

    private List<FileStatus> entriesAt(Location root) {
        List<FileStatus> found = new ArrayList<>();
        if (files.status(root) instanceof FileStatus top) {
            collect(top, 0, _ -> true, found);
        }
        return found;
    }

    private void collect(FileStatus entry, int level, Predicate<Location> wanted, List<FileStatus> found) {
        if (!wanted.test(entry.location())) {
            return;
        }
        found.add(entry);
        if (!entry.folder()) {
            return;
        }
        context.checkCancelled();
        if (level == MOST_LEVELS) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED, entry.location() + " lies under more than 100 levels of folders");
        }
        files.list(entry.location(), name -> !name.startsWith(".skep-"))
                .forEach(child -> collect(child, level + 1, wanted, found));
    }
}
