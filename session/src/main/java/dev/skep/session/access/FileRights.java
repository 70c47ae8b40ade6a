package dev.skep.session.access;

import dev.skep.core.Lists;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableSummary;
import dev.skep.metastore.access.Principal;
import dev.skep.metastore.access.Privilege;
import dev.skep.tables.acid.AcidFolder;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import dev.skep.tables.layout.TableFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// What one user may do with files when they come to them by path, as in a file browser. It gives nothing that
/// statements would not. For one request: it keeps the tables' folders as they were when it was first asked.
public final class FileRights {
    /// Each includes those before it.
    public enum Level {
        NONE,
        /// To know that it is there, and to list a folder.
        NAME,
        /// To read it as rows of its table. The bytes may hold more, such as columns that were dropped.
        ROWS,
        BYTES,
        WRITE
    }

    /// The table that reads a file, and how.
    public record Reader(Table table, Storage storage) {}

    /// The folders of a table or of its partitions, and all the folders above those.
    private record Layout(Table table, Map<Location, Storage> folders, Set<Location> above) {}

    private final Permissions permissions;
    private final Authority authority;
    private final Places places;
    private final UnaryOperator<Location> resolver;
    private final Map<String, Optional<Layout>> layouts = new HashMap<>();
    private final Set<Long> selectable = new HashSet<>();
    private final Set<Location> passages = new HashSet<>();
    private @Nullable Map<Location, List<TableSummary>> claims;

    FileRights(Permissions permissions, Authority authority) {
        this.permissions = permissions;
        this.authority = authority;
        this.places = authority.places();
        this.resolver = places.realOfMany();
    }

    public Location home() {
        return places.homeOf(permissions.user());
    }

    public Level levelOf(Location location) {
        if (location.path().contains(PathCheck.WORK_FOLDER)) {
            return Level.NONE;
        }
        if (permissions.isAdmin()) {
            return Level.WRITE;
        }
        Location real = resolver.apply(location);
        List<TableSummary> around = claimsAround(real);
        List<TableSummary> foreign = Lists.filter(around, table -> !permissions.owns(table.owner()));
        Level passage = passages.contains(real) ? Level.NAME : Level.NONE;
        if (!foreign.isEmpty()) {
            Level granted = Lists.all(foreign, table -> selectable.contains(table.id()))
                    ? granted(real, foreign.getFirst())
                    : Level.NONE;
            return granted == Level.NONE && claims().containsKey(real) && Lists.any(foreign, this::isReadable)
                    ? Level.NAME
                    : granted;
        }
        PathCheck paths = permissions.paths();
        if (paths.isServersOwn(real)) {
            return passage;
        }
        if (!around.isEmpty() || paths.isGranted(real, PathUse.WRITE)) {
            return Level.WRITE;
        }
        return paths.isGranted(real, PathUse.READ) ? Level.BYTES : passage;
    }

    /// The entries of `folder` that the user may know of, by name. A link to a closed place is left out as that is.
    public List<FileStatus> list(Location folder, Predicate<String> names) {
        return places.files().list(folder, name -> names.test(name) && levelOf(folder.child(name)) != Level.NONE);
    }

    /// Fails alike whether or not anything is at `location`.
    public void require(Location location, Level wanted) {
        Level level = levelOf(location);
        if (level.compareTo(wanted) < 0) {
            String action = switch (wanted) {
                case NONE, NAME -> "see ";
                case ROWS -> "read ";
                case BYTES -> "download ";
                case WRITE -> "change ";
            };
            throw Denied.because(
                    permissions.user() + " may not " + action + location,
                    level == Level.NONE
                            ? "You have " + home() + ", and the folders of the tables that you own or may query."
                            : "Only a table's owner has its files. A query gives its rows.");
        }
    }

    /// The innermost table or partition in whose folder `location` lies.
    public Optional<Reader> readerOf(Location location) {
        Location real = resolver.apply(location);
        for (TableSummary table : claimsAround(real)) {
            if (layoutOf(table).orElse(null) instanceof Layout layout
                    && folderAround(layout, real) instanceof Location folder) {
                return Optional.of(new Reader(layout.table, Objects.requireNonNull(layout.folders.get(folder))));
            }
        }
        return Optional.empty();
    }

    /// What `SELECT` on a table gives: the files that a query would read, and the way to them.
    private Level granted(Location real, TableSummary table) {
        if (!(layoutOf(table).orElse(null) instanceof Layout layout)) {
            return Level.NONE;
        }
        if (!(folderAround(layout, real) instanceof Location folder)) {
            return layout.above.contains(real) ? Level.NAME : Level.NONE;
        }
        // The files of a transactional table also hold the rows that were deleted, whichever table lies over them.
        boolean plain = Acidity.of(layout.table) == Acidity.NONE;
        for (Location step = real; !step.equals(folder); step = step.parent()) {
            if (TableFiles.isHidden(step.name())) {
                return Level.NONE;
            }
            plain &= !(places.files().status(step.parent()) instanceof FileStatus parent
                    && AcidFolder.isEvident(places.files(), parent));
        }
        return plain ? Level.ROWS : Level.NAME;
    }

    private static @Nullable Location folderAround(Layout layout, Location real) {
        Location folder = real;
        while (!layout.folders.containsKey(folder) && !folder.isRoot()) {
            folder = folder.parent();
        }
        return layout.folders.containsKey(folder) ? folder : null;
    }

    private Optional<Layout> layoutOf(TableSummary summary) {
        return layouts.computeIfAbsent(
                summary.qualifiedName(),
                _ -> authority
                        .catalog()
                        .table(summary.database(), summary.name())
                        .map(table -> {
                            Layout layout = new Layout(table, new HashMap<>(), new HashSet<>());
                            List<Storage> storages = table.isPartitioned()
                                    ? Lists.map(authority.catalog().partitions(table), Partition::storage)
                                    : List.of(table.storage());
                            for (Storage storage : storages) {
                                if (PathCheck.folderOf(summary.at(storage.location())) instanceof Location stated) {
                                    Location folder = resolver.apply(stated);
                                    layout.folders.put(folder, storage);
                                    addWithParents(folder, layout.above);
                                }
                            }
                            return layout;
                        }));
    }

    /// The innermost first.
    private List<TableSummary> claimsAround(Location real) {
        List<TableSummary> around = new ArrayList<>(claims().getOrDefault(real, List.of()));
        for (Location folder = real; !folder.isRoot(); folder = folder.parent()) {
            around.addAll(claims().getOrDefault(folder.parent(), List.of()));
        }
        return around;
    }

    private Map<Location, List<TableSummary>> claims() {
        if (claims != null) {
            return claims;
        }
        for (Principal principal : permissions.principals()) {
            Lists.filter(authority.store().grantsTo(principal), grant -> grant.privilege() == Privilege.SELECT)
                    .forEach(grant -> selectable.add(grant.tableId()));
        }
        addWithParents(places.real(home()), passages);
        addWithParents(places.real(places.warehouse()), passages);
        Lists.filter(authority.store().pathGrants(), grant -> permissions.has(grant.grantee()))
                .forEach(grant -> addWithParents(Location.parse(grant.prefix()), passages));
        Map<Location, List<TableSummary>> found = new HashMap<>();
        for (TableSummary table : authority.catalog().claimedFolders()) {
            if (PathCheck.folderOf(table) instanceof Location stated) {
                Location folder = resolver.apply(stated);
                found.computeIfAbsent(folder, _ -> new ArrayList<>()).add(table);
                if (isReadable(table)) {
                    addWithParents(folder, passages);
                }
            }
        }
        claims = found;
        return found;
    }

    private boolean isReadable(TableSummary table) {
        return permissions.owns(table.owner()) || selectable.contains(table.id());
    }

    private static void addWithParents(Location location, Set<Location> folders) {
        Location folder = location;
        while (folders.add(folder)) {
            folder = folder.parent();
        }
    }
}
