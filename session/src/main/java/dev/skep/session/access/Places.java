package dev.skep.session.access;

import dev.skep.core.settings.Settings;
import dev.skep.session.settings.HiveSettings;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The folders that matter to the path check, and the one spelling in which locations are compared.
final class Places {
    private static final Location OWN_ROOT = new Location(Location.OWN, "", "/");

    private final Path home;
    private final FileSystem files;
    private final Settings settings;
    private volatile @Nullable Location ownRootOnDisk;

    Places(Path home, FileSystem files, Settings settings) {
        this.home = home;
        this.files = files;
        this.settings = settings;
    }

    FileSystem files() {
        return files;
    }

    /// `location` with its links resolved, and with the scheme `skep:` if it then lies in Skep's own file system.
    Location real(Location location) {
        Location canonical = files.canonical(location);
        Location root = ownRootOnDisk;
        if (root == null) {
            root = files.canonical(OWN_ROOT);
            ownRootOnDisk = root;
        }
        return root.contains(canonical) ? canonical.moved(root, OWN_ROOT) : canonical;
    }

    /// The same function as [#real], for many locations: those in one folder share the work.
    UnaryOperator<Location> realOfMany() {
        Map<Location, Location> parents = new HashMap<>();
        Map<Location, Location> known = new HashMap<>();
        return named -> known.computeIfAbsent(
                named,
                location -> location.isRoot() || location.isRemote() || files.isLink(location)
                        ? real(location)
                        : parents.computeIfAbsent(location.parent(), this::real).child(location.name()));
    }

    /// `SKEP_HOME`, on the disk. Its folder `fs` goes by the scheme `skep:`, and so does not lie inside this.
    Location skepHome() {
        return files.canonical(Location.of(home));
    }

    Location homeOf(String user) {
        return Locations.home(Locations.defaultRoot(settings), user);
    }

    Location warehouse() {
        return resolve(settings.get(HiveSettings.WAREHOUSE));
    }

    Location scratch() {
        return resolve(settings.get(HiveSettings.SCRATCH));
    }

    private Location resolve(String path) {
        return Locations.resolve(path, settings, System.getProperty("user.name"));
    }
}
