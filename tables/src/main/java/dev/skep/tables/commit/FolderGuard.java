package dev.skep.tables.commit;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.tables.commit.FolderClaims.Claim;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Keeps a commit from taking files that are not the statement's to take.
final class FolderGuard {

    private final Catalog catalog;
    private final VitalFolders vital;
    private final RecentClaims recent;
    private final Set<Long> droppedTables = new HashSet<>();
    private final Set<List<Object>> leavingPartitions = new HashSet<>();
    private @Nullable FolderClaims claims;
    /// Whether `claims` come from an earlier statement, and so may hold some that have been given up since.
    private boolean reused;

    FolderGuard(FileSystem files, Catalog catalog, RecentClaims recent, Environment environment) {
        this.catalog = catalog;
        this.recent = recent;
        this.vital = new VitalFolders(files, catalog, environment);
    }

    /// A table that goes in this commit has no claim to any files.
    void noteDropped(Table table) {
        droppedTables.add(table.id());
    }

    /// Nor has a partition.
    void noteDropped(Table table, List<String> values) {
        leavingPartitions.add(List.of(table.id(), PartitionNames.name(table, values)));
    }

    /// Why `folder` must not go with what is dropped of `owner`, or null if it may.
    @Nullable
    String objectionToRemoving(Location folder, Table owner) {
        return objection(folder, owner, _ -> true);
    }

    /// Why `folder` must not be moved. The partitions of `owner` that lie in its own folder move with that.
    @Nullable
    String objectionToMoving(Location folder, Table owner) {
        boolean whole = folder.equals(Location.parse(owner.location()));
        return objection(folder, owner, claim -> !isOwn(claim, owner) || (!whole && claim.inside()));
    }

    /// Whether the folder of `owner` is or holds that of another table.
    boolean holdsOtherTables(Table owner) {
        return ask(all -> objectionOfClaims(
                        all,
                        Location.parse(owner.location()),
                        claim -> claim.partition().isEmpty() && !isOwn(claim, owner)))
                != null;
    }

    /// Refuses to overwrite or truncate a folder that holds more than the files of `owner`, or of one partition of it.
    void checkEmptying(Location folder, Table owner) {
        refuse(folder, objection(folder, owner, claim -> claim.inside() || !isOwn(claim, owner)));
    }

    /// For `INSERT OVERWRITE DIRECTORY`, which scripts aim at a table's own folder in order to fill the table.
    void checkEmptying(Location folder) {
        refuse(folder, objection(folder, null, Claim::inside));
    }

    /// Refuses to take a file or folder from its place if that would take a table or partition along.
    void checkTaking(Location place) {
        if (objection(place, null, _ -> true) != null) {
            // Whoever asks may not know that table's name.
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    "Refusing to move or delete " + place + ": "
                            + (vital.objection(place) instanceof String why
                                    ? why
                                    : "it is or holds the folder of a table or partition"),
                    "Nothing was changed. DROP and ALTER TABLE remove and rename tables with their folders.");
        }
    }

    boolean isVital(Location folder) {
        return vital.objection(folder) != null;
    }

    private static void refuse(Location folder, @Nullable String objection) {
        if (objection != null) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    "Refusing to remove the contents of " + folder + ": " + objection,
                    "Nothing was changed. Give each table or export a folder of its own.");
        }
    }

    private @Nullable String objection(Location folder, @Nullable Table owner, Predicate<Claim> counts) {
        if (vital.objection(folder) instanceof String objection) {
            return objection;
        }
        return ask(all -> {
            String found = objectionOfClaims(all, folder, counts);
            return found != null || owner == null ? found : objectionOfFlatTable(all, folder, owner);
        });
    }

    /// An objection stands only if claims that were read for this commit raise it.
    private @Nullable String ask(Function<FolderClaims, @Nullable String> question) {
        if (claims == null) {
            FolderClaims kept = recent.reuse();
            reused = kept != null;
            claims = kept != null ? kept : recent.read();
        }
        String objection = question.apply(claims);
        if (objection != null && reused) {
            reused = false;
            claims = recent.read();
            return question.apply(claims);
        }
        return objection;
    }

    private @Nullable String objectionOfClaims(FolderClaims all, Location folder, Predicate<Claim> counts) {
        for (Claim claim : all.in(folder)) {
            if (!droppedTables.contains(claim.tableId())
                    && !leavingPartitions.contains(List.of(claim.tableId(), claim.partition()))
                    && counts.test(claim)) {
                String name = claim.partition().isEmpty()
                        ? "the table " + claim.table()
                        : "the partition " + claim.partition() + " of " + claim.table();
                return claim.inside() ? name + " lies inside it" : "it is also the folder of " + name;
            }
        }
        return null;
    }

    /// A table without partitions over the folder of one that has them reads the files of them all.
    private @Nullable String objectionOfFlatTable(FolderClaims all, Location folder, Table owner) {
        Location root = Location.parse(owner.location());
        for (Claim claim : owner.isPartitioned() && root.contains(folder) ? all.tablesAt(root) : List.<Claim>of()) {
            String name = claim.table();
            int dot = name.indexOf('.');
            if (!isOwn(claim, owner)
                    && !droppedTables.contains(claim.tableId())
                    && catalog.table(name.substring(0, dot), name.substring(dot + 1))
                            .filter(other -> !other.isPartitioned())
                            .isPresent()) {
                return "it is in the folder of the table " + name;
            }
        }
        return null;
    }

    private static boolean isOwn(Claim claim, Table owner) {
        return !owner.temporary() && claim.tableId() == owner.id();
    }
}
