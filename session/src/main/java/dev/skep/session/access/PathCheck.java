package dev.skep.session.access;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.TableSummary;
import dev.skep.metastore.access.PathGrant;
import dev.skep.tables.fs.Location;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Decides whether someone who is no admin may use a location. Everything is compared with its links resolved.
final class PathCheck {
    /// Starts the names of staging and trash folders, which hold the rows of any table on their volume.
    static final String WORK_FOLDER = "/.skep-";

    private final Permissions permissions;
    private final Authority authority;
    private final Places places;
    private final List<PathGrant> grants;

    PathCheck(Permissions permissions, Authority authority) {
        this.permissions = permissions;
        this.authority = authority;
        this.places = authority.places();
        this.grants = authority.store().pathGrants();
    }

    /// Returns the location without links, so that what is used is what was checked.
    Location require(Location location, PathUse use) {
        Location real = requireGranted(location, use);
        requireUnclaimed(location);
        return location.isRemote() ? location : real;
    }

    /// Does not say which one is refused, since the user may not know its name.
    boolean allowsAll(List<Location> locations, PathUse use) {
        Claims claims = claims();
        try {
            locations.forEach(location -> claims.check(location, requireGranted(location, use)));
            return true;
        } catch (SkepException _) {
            return false;
        }
    }

    private Location requireGranted(Location location, PathUse use) {
        if (!isRemoteOrLocal(location)) {
            throw notGranted(location, use);
        }
        Location real = places.real(location);
        if (!isGranted(real, use)) {
            throw notGranted(location, use);
        }
        if (isServersOwn(real)) {
            throw Denied.because(
                    location + " is, holds or lies inside one of the server's own folders", "Name a folder beside it.");
        }
        return real;
    }

    boolean isServersOwn(Location real) {
        return real.path().contains(WORK_FOLDER)
                || overlap(real, places.skepHome())
                || overlap(real, places.real(places.scratch()))
                || real.contains(places.real(places.warehouse()));
    }

    /// Fails if `location` is, holds or lies inside a folder of a table that the user does not own.
    void requireUnclaimed(Location location) {
        claims().check(location, places.real(location));
    }

    /// As [#requireUnclaimed] for an empty folder, which no partition is using. To leave those out spares a Hive
    /// metastore a call for each table.
    void requireNoTableAt(Location empty) {
        claims(authority.catalog().summaries(null)).check(empty, places.real(empty));
    }

    /// The folders of others' tables, and all the folders above those.
    private record Claims(Set<Location> folders, Set<Location> above) {
        void check(Location location, Location real) {
            if (real.isWithin(folders) || above.contains(real)) {
                throw Denied.because(
                        location + " is, holds or lies inside the folder of another user's table",
                        "Name a folder beside it, or read that table through its name.");
            }
        }
    }

    private Claims claims() {
        return claims(authority.catalog().claimedFolders());
    }

    private Claims claims(List<TableSummary> tables) {
        Claims claims = new Claims(new HashSet<>(), new HashSet<>());
        UnaryOperator<Location> resolver = places.realOfMany();
        for (TableSummary table : tables) {
            if (!permissions.owns(table.owner()) && folderOf(table) instanceof Location stated) {
                Location folder = resolver.apply(stated);
                claims.folders.add(folder);
                while (claims.above.add(folder.parent())) {
                    folder = folder.parent();
                }
            }
        }
        return claims;
    }

    /// Null if it is none that Skep could open. One odd table must not stop everyone's statements.
    static @Nullable Location folderOf(TableSummary table) {
        try {
            Location folder = Location.hasScheme(table.location()) ? Location.parse(table.location()) : null;
            return folder != null && isRemoteOrLocal(folder) && folder.path().indexOf(0) < 0 ? folder : null;
        } catch (SkepException _) {
            return null;
        }
    }

    /// Whether users may put links in `location`, or have had them put there.
    boolean isOpenToUsers(Location location) {
        if (Lists.any(grants, grant -> Location.parse(grant.prefix()).contains(location))) {
            return true;
        }
        return places.homeOf(permissions.user()).parent().contains(location)
                && !places.warehouse().contains(location);
    }

    boolean isGranted(Location real, PathUse use) {
        // The warehouse usually lies in the home folder of a user called hive.
        if (places.real(places.homeOf(permissions.user())).contains(real)
                && !places.real(places.warehouse()).contains(real)) {
            return true;
        }
        return Lists.any(
                grants,
                grant -> permissions.has(grant.grantee())
                        && (grant.writable() || use == PathUse.READ)
                        && Location.parse(grant.prefix()).contains(real));
    }

    private SkepException notGranted(Location location, PathUse use) {
        String user = permissions.user();
        return Denied.because(
                user + " may not " + (use == PathUse.READ ? "read " : "write to ") + location,
                "You have " + places.homeOf(user) + ". An admin can add more: GRANT "
                        + (use == PathUse.READ ? "SELECT" : "ALL") + " ON URI '...' TO USER " + user + ".");
    }

    private static boolean isRemoteOrLocal(Location location) {
        return location.isRemote()
                || (location.authority().isEmpty()
                        && (location.scheme().equals(Location.DISK)
                                || location.scheme().equals(Location.OWN)));
    }

    private static boolean overlap(Location first, Location second) {
        return first.contains(second) || second.contains(first);
    }
}
