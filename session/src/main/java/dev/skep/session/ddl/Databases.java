package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.Owner;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.SessionCatalog;
import dev.skep.metastore.Table;
import dev.skep.session.access.Permissions;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.session.run.SessionState;
import dev.skep.session.settings.HiveSettings;
import dev.skep.sql.tree.DatabaseStatement;
import dev.skep.sql.tree.DatabaseStatement.CreateDatabase;
import dev.skep.sql.tree.DatabaseStatement.DropDatabase;
import dev.skep.sql.tree.DatabaseStatement.SetDatabaseLocation;
import dev.skep.sql.tree.DatabaseStatement.SetDatabaseOwner;
import dev.skep.sql.tree.DatabaseStatement.SetDatabaseProperties;
import dev.skep.sql.tree.DatabaseStatement.Use;
import dev.skep.sql.tree.Identifier;
import dev.skep.tables.fs.Location;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/// The statements about databases.
public final class Databases {
    private final Execution execution;
    private final SessionCatalog catalog;

    public Databases(Execution execution) {
        this.execution = execution;
        this.catalog = execution.catalog();
    }

    public static void ensureDefault(SessionState session) {
        Catalog catalog = session.catalog();
        if (catalog.database(Database.DEFAULT).isEmpty()) {
            catalog.atomically(() -> {
                if (catalog.database(Database.DEFAULT).isEmpty()) {
                    Owner everyone = new Owner("public", Owner.Kind.ROLE);
                    catalog.createDatabase(new Database(
                            Database.DEFAULT,
                            "Default Hive database",
                            session.warehouseFolder().toString(),
                            null,
                            everyone,
                            Map.of()));
                }
            });
        }
    }

    /// As in Hive, `default` is wherever the warehouse is now.
    public static Location location(Execution execution, Database database) {
        return database.name().equals(Database.DEFAULT)
                ? execution.session().warehouseFolder()
                : Location.parse(database.location());
    }

    public void run(DatabaseStatement statement) {
        switch (statement) {
            case Use(Identifier name) ->
                execution.session().use(execution.database(name).name());
            case CreateDatabase create -> create(create);
            case DropDatabase drop -> drop(drop);
            case SetDatabaseProperties(Identifier name, Map<String, String> properties) ->
                alter(name, database -> database.withParameters(Parameters.with(database.parameters(), properties)));
            case SetDatabaseOwner change ->
                alter(change.name(), database -> database.withOwner(Definitions.owner(change.owner())));
            case SetDatabaseLocation(Identifier name, String path, boolean managed) -> {
                if (!managed) {
                    checkMovable(name);
                }
                String location = execution.session().resolve(path).toString();
                alter(
                        name,
                        database -> managed
                                ? database.withLocations(database.location(), location)
                                : database.withLocations(location, database.managedLocation()));
            }
        }
    }

    static void checkMovable(Identifier name) {
        if (name.name().equals(Database.DEFAULT)) {
            throw Refusals.invalid(
                    name.position(),
                    "The database default lies in the warehouse folder",
                    "Set " + HiveSettings.WAREHOUSE.key() + " instead.");
        }
    }

    static Location usualFolder(SessionState session, String name) {
        return session.warehouseFolder().child(Names.folder(name) + ".db");
    }

    private void create(CreateDatabase create) {
        String name = Names.database(execution, create.name());
        if (create.ifNotExists() && catalog.database(name).isPresent()) {
            return;
        }
        SessionState session = execution.session();
        Location folder = create.location() == null ? usualFolder(session, name) : session.resolve(create.location());
        String managed = create.managedLocation() == null
                ? null
                : session.resolve(create.managedLocation()).toString();
        Database database = new Database(
                name, create.comment(), folder.toString(), managed, Owner.user(session.user()), create.properties());
        execution.commit(commit -> {
            commit.createFolder(folder);
            commit.inCatalog(() -> {
                if (!create.ifNotExists() || catalog.database(name).isEmpty()) {
                    catalog.createDatabase(database);
                }
            });
        });
    }

    private void drop(DropDatabase drop) {
        String name = Names.database(execution, drop.name());
        if (drop.ifExists() && catalog.database(name).isEmpty()) {
            return;
        }
        Database database = execution.database(drop.name());
        try {
            drop(database, drop.cascade(), true);
        } catch (SkepException e) {
            throw e.code() == ErrorCode.INVALID_STATEMENT ? e.at(drop.name().position()) : e;
        }
    }

    void drop(Database database, boolean cascade, boolean withFiles) {
        String name = database.name();
        if (name.equals(Database.DEFAULT)) {
            throw Refusals.invalid(null, "The database default cannot be dropped");
        }
        List<Table> tables = Lists.concat(
                catalog.shared().tables(name, catalog.shared().tables(name).keySet()),
                Lists.filter(
                        catalog.temporaryTables(), table -> table.database().equals(name)));
        Permissions permissions = execution.permissions();
        permissions.requireOwner(database);
        if (cascade
                && !(catalog.functionNames(name).isEmpty()
                        && Lists.all(tables, table -> permissions.owns(table.owner())))) {
            permissions.requireAdmin("drop a database that holds functions or other users' tables");
        }
        if (!(tables.isEmpty() && catalog.functionNames(name).isEmpty()) && !cascade) {
            throw Refusals.invalid(
                    null,
                    "Database " + name + " is not empty. One or more " + (tables.isEmpty() ? "functions" : "tables")
                            + " exist",
                    "DROP DATABASE " + name + " CASCADE drops them too.");
        }
        execution.commit(commit -> {
            commit.inCatalog(() -> ViewSources.checkUnused(catalog, tables));
            if (withFiles) {
                tables.forEach(table -> commit.dropTable(table, false));
                commit.removeFolderIfEmpty(Location.parse(database.location()));
            } else {
                tables.forEach(commit::forgetTable);
            }
            commit.inCatalog(() -> catalog.dropDatabase(name));
        });
    }

    private void alter(Identifier name, UnaryOperator<Database> change) {
        Names.checkNotBuiltIn(execution, name.name(), name.position());
        catalog.atomically(() -> catalog.alterDatabase(change.apply(execution.database(name))));
    }
}
