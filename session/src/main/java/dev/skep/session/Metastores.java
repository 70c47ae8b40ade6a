package dev.skep.session;

import dev.skep.core.settings.Settings;
import dev.skep.hivemetastore.client.HiveCatalog;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.MetastoreSettings;
import dev.skep.metastore.rows.SqlCatalog;
import dev.skep.session.settings.HiveSettings;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/// Opens the metastore that the settings name.
public final class Metastores {
    private Metastores() {}

    /// As in Hive, `hive.metastore.uris` wins over the database's properties, which are then the service's own.
    public static Catalog open(Path home, Settings settings) {
        if (settings.get(MetastoreSettings.URIS).isEmpty()) {
            return openOwn(home, settings);
        }
        return HiveCatalog.open(settings, SqlCatalog.open(embeddedFile(home)));
    }

    /// The settings with which new folders go where the users of `catalog` find them.
    static Settings adapted(Settings settings, Catalog catalog) {
        if (!catalog.belongsToHive()) {
            return settings;
        }
        String warehouse = catalog.requireDatabase(Database.DEFAULT).location();
        Map<String, String> values = new HashMap<>(settings.values());
        values.put(HiveSettings.WAREHOUSE.key(), warehouse);
        if (values.putIfAbsent(
                        Locations.DEFAULT_FILE_SYSTEM.key(),
                        Location.parse(warehouse).resolve("/").toString())
                == null) {
            // Temporary tables are nobody else's business.
            values.putIfAbsent(HiveSettings.SCRATCH.key(), Location.OWN + ":" + HiveSettings.SCRATCH.defaultValue());
        }
        return new Settings(values);
    }

    /// Skep's own metastore, shared or embedded, whether or not `hive.metastore.uris` is set.
    public static SqlCatalog openOwn(Path home, Settings settings) {
        return isShared(settings) ? SqlCatalog.shared(settings, home) : SqlCatalog.open(embeddedFile(home));
    }

    /// Derby is Hive's own embedded metastore, whose place Skep's takes.
    public static boolean isShared(Settings settings) {
        String url = settings.get(MetastoreSettings.URL);
        return !url.isEmpty() && !url.startsWith("jdbc:derby:");
    }

    public static Path embeddedFile(Path home) {
        return home.resolve("metastore.db");
    }
}
