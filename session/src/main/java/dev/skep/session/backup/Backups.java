package dev.skep.session.backup;

import dev.skep.core.StatementContext;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.rows.SqlCatalog;
import dev.skep.session.run.Refusals;
import dev.skep.session.settings.HiveSettings;
import dev.skep.tables.Warehouse;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/// Makes and restores backups of a warehouse: its metastore, its tables' files and Skep's own file system.
public final class Backups {
    private final Path home;
    private final Catalog catalog;
    private final Warehouse warehouse;
    private final StatementContext context;

    /// @param time the moment that the backup shows
    /// @param tables views included
    /// @param notes what the user should know, such as which files are not in it
    public record Report(Instant time, int tables, int files, long bytes, List<String> notes) {}

    public Backups(Path home, Catalog catalog, Warehouse warehouse, StatementContext context) {
        this.home = home;
        this.catalog = catalog;
        this.warehouse = warehouse;
        this.context = context;
    }

    /// Statements may go on meanwhile, in any process.
    ///
    /// @param folder new or empty
    /// @param withExternal whether to copy the files of external tables that lie outside the warehouse and Skep's
    ///     own file system too
    public Report backUp(Path folder, boolean withExternal) {
        return new BackupWriter(
                        ownCatalog(),
                        warehouse,
                        context,
                        folder.toAbsolutePath().normalize())
                .write(warehouseFolder(), withExternal);
    }

    /// Fills this warehouse, which must have no tables, with all of the backup or none of it.
    public Report restore(Path folder) {
        return new BackupReader(
                        ownCatalog(),
                        warehouse,
                        context,
                        folder.toAbsolutePath().normalize(),
                        warehouseFolder())
                .restore(home);
    }

    /// Makes a running backup or restore fail soon, and clear up after itself.
    public void cancel() {
        context.cancel();
    }

    private SqlCatalog ownCatalog() {
        if (catalog instanceof SqlCatalog own) {
            return own;
        }
        throw Refusals.notSupported(
                "Backing up or restoring a Hive metastore",
                "Other programs write to it, so no moment of it can be captured. `skep metastore copy` moves it into Skep's own.");
    }

    private Location warehouseFolder() {
        return Locations.resolve(
                context.settings().get(HiveSettings.WAREHOUSE),
                context.settings(),
                context.environment().user());
    }
}
