package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.TableFolder;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/// Which tables and partitions lie in a folder, under whatever spelling or link they name it. Thread-safe.
final class FolderClaims {
    /// After this many searches for partitions, each next one covers a folder further up.
    private static final int SEARCHES_A_LEVEL = 16;

    /// @param partition empty for the table's own folder
    /// @param inside whether it lies below the folder asked about, and is not that very folder
    record Claim(long tableId, String table, String partition, boolean inside) {}

    private final FileSystem files;
    private final Catalog catalog;
    private final NavigableMap<String, Set<Claim>> claims = new TreeMap<>();
    private final Map<Location, Location> parents = new HashMap<>();
    private final Set<String> searchedNames = new HashSet<>();

    FolderClaims(FileSystem files, Catalog catalog) {
        this.files = files;
        this.catalog = catalog;
        catalog.summaries(null)
                .forEach(table -> add(new TableFolder(table.id(), table.qualifiedName(), "", table.location())));
    }

    synchronized List<Claim> in(Location folder) {
        findPartitions(folder);
        String place = spelling(files, folder).toString();
        List<Claim> found = new ArrayList<>(claims.getOrDefault(place, Set.of()));
        // '0' is the character after '/'.
        for (Set<Claim> below : claims.subMap(place + "/", place + "0").values()) {
            below.forEach(claim -> found.add(new Claim(claim.tableId(), claim.table(), claim.partition(), true)));
        }
        return found;
    }

    /// The tables whose own folder this is.
    synchronized List<Claim> tablesAt(Location folder) {
        Set<Claim> found = claims.getOrDefault(spelling(files, folder).toString(), Set.of());
        return Lists.filter(found, claim -> claim.partition().isEmpty());
    }

    /// There may be millions of partitions, so only those are fetched that have one of the folder's names in theirs.
    private void findPartitions(Location folder) {
        for (Location above = folder; !above.isRoot(); above = above.parent()) {
            if (searchedNames.contains(above.name())) {
                return;
            }
        }
        Location searched = folder;
        for (int up = searchedNames.size() / SEARCHES_A_LEVEL;
                up > 0 && !searched.parent().isRoot();
                up--) {
            searched = searched.parent();
        }
        searchedNames.add(searched.name());
        catalog.partitionsThrough(searched.name()).forEach(this::add);
    }

    synchronized void add(TableFolder claimed) {
        if (!Location.hasScheme(claimed.location())) {
            return;
        }
        Location folder = Location.parse(claimed.location());
        Location place = folder.isRoot() || (claimed.partition().isEmpty() && isOnDisk(folder) && files.isLink(folder))
                ? spelling(files, folder)
                : parents.computeIfAbsent(folder.parent(), parent -> spelling(files, parent))
                        .child(folder.name());
        claims.computeIfAbsent(place.toString(), _ -> new LinkedHashSet<>())
                .add(new Claim(claimed.tableId(), claimed.table(), claimed.partition(), false));
    }

    /// As [FileSystem#canonical], for a folder that this process may not be able to look at.
    static Location spelling(FileSystem files, Location folder) {
        try {
            return isOnDisk(folder) ? files.canonical(folder) : folder.usualSpelling();
        } catch (SkepException _) {
            return folder;
        }
    }

    private static boolean isOnDisk(Location folder) {
        return folder.authority().isEmpty()
                && List.of(Location.DISK, Location.OWN).contains(folder.scheme());
    }
}
