package dev.skep.web.http;

import dev.skep.core.settings.Secrets;
import dev.skep.core.settings.Settings;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import java.util.Map;

/// Spells locations as the API does: on the default file system by their path alone.
public record ShownPaths(Location root) {
    public ShownPaths(Settings settings) {
        this(Locations.defaultRoot(settings));
    }

    public String of(Location location) {
        return location.resolve("/").equals(root.resolve("/")) ? location.path() : location.toString();
    }

    /// @param stored as the metastore has it
    public String of(String stored) {
        return stored.startsWith(root.scheme() + ":") ? of(Location.parse(stored)) : Secrets.mask(stored, Map.of());
    }
}
