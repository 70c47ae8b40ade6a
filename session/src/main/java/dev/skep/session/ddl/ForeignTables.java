package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Constraint;
import dev.skep.metastore.Database;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.TableType;
import dev.skep.metastore.access.Privilege;
import dev.skep.session.access.Permissions;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Changes to tables and views that come through the metastore port. They pass the checks of the statements that do
/// the same, and are committed as those are.
public final class ForeignTables {
    private final Execution execution;
    private final Catalog catalog;
    private final Permissions permissions;
    private final ForeignDefinitions definitions;

    public ForeignTables(Execution execution) {
        this.execution = execution;
        this.catalog = execution.catalog().shared();
        this.permissions = execution.permissions();
        this.definitions = new ForeignDefinitions(execution);
    }

    /// The table that [#create] would store.
    ///
    /// @param given with an empty location for the usual one
    public Table completed(Table given) {
        Database database = databaseFor(given);
        ForeignDefinitions.requirePlain(given);
        if (given.type() == TableType.MATERIALIZED_VIEW) {
            throw Refusals.notSupported(
                    "Creating a materialized view through the metastore port", "Create it with Skep.");
        }
        Table table = typed(
                new Table(
                        0,
                        given.database(),
                        given.name(),
                        given.type(),
                        false,
                        definitions.newOwner(given.owner()),
                        execution.now(),
                        given.storage(),
                        given.partitionKeys(),
                        definitions.parameters(Map.of(), given.parameters()),
                        List.of(),
                        given.view()),
                given.type() == TableType.EXTERNAL_TABLE || given.flag(Parameters.EXTERNAL));
        table = table.withStorage(table.storage()
                .withLocation(table.isView() ? "" : folder(database, table).toString()));
        checkProperties(null, table);
        return table.isView() ? permissions.definitions().definedView(table) : table;
    }

    public void create(Table given) {
        if (catalog.table(given.database(), given.name()).isPresent()) {
            throw Catalog.tableExists(given.database(), given.name());
        }
        Table completed = completed(given);
        given.allColumns().forEach(column -> Names.column(column.name(), null));
        Table table = new Constraints(execution).addForeign(Definitions.checked(completed), given.constraints());
        Map<String, String> parameters = counted(table, Map.of(), files(table));
        execution.commit(commit -> {
            if (!table.isView()) {
                commit.createFolder(Location.parse(table.location()));
            }
            commit.inCatalog(() -> catalog.createTable(table.withParameters(parameters)));
        });
    }

    /// Replaces a definition. A new name takes the folder along, as `RENAME` does, unless there is a new location too.
    ///
    /// @param cascade whether the partitions get the new columns
    /// @param precondition sees the table under its lock, and may throw
    public void alter(Table stored, Table given, boolean cascade, Consumer<Table> precondition) {
        ForeignDefinitions.requirePlain(stored);
        ForeignDefinitions.requirePlain(given);
        checkSameKind(stored, given);
        boolean renamed = !given.qualifiedName().equals(stored.qualifiedName());
        boolean relocated = !given.isView()
                && !given.location().isEmpty()
                && !given.location().equals(stored.location());
        Table wanted = merged(stored, given, relocated ? given.location() : stored.location());
        if (renamed || !isOnlyWritten(stored, wanted)) {
            permissions.requireOwner(stored);
        } else {
            permissions.require(Privilege.INSERT, stored);
        }
        if (relocated) {
            execution.session().resolve(given.location());
        }
        if (relocated || (wanted.ownsFiles() && !stored.ownsFiles())) {
            execution.checkMayOwn(wanted, wanted.location());
        }
        List<FileStatus> files = files(wanted);
        execution.commit(commit -> {
            commit.lock(stored);
            commit.inCatalog(() -> precondition.accept(catalog.requireCurrent(stored)));
            if (renamed) {
                new Moves(execution).rename(commit, stored, databaseFor(given), given.name(), !relocated);
            }
            commit.inCatalog(() -> {
                Table current = catalog.requireCurrent(stored);
                Table next = merged(current, given, relocated ? given.location() : current.location());
                checkProperties(current, next);
                next = next.withParameters(counted(next, current.parameters(), files));
                if (next.isView() || next.columns().equals(current.columns())) {
                    catalog.alterTable(Definitions.checked(next));
                } else {
                    Table withOldColumns = next.withStorage(next.storage().withColumns(current.columns()));
                    new ColumnChanges(execution, new AlterTarget(execution, withOldColumns, null))
                            .replace(next.columns(), cascade);
                }
            });
        });
    }

    public void drop(Table table, Disposal disposal) {
        permissions.requireOwner(table);
        execution.commit(commit -> {
            commit.inCatalog(() -> ViewSources.checkUnused(catalog, List.of(table)));
            if (disposal == Disposal.KEEP) {
                commit.forgetTable(table);
            } else {
                commit.dropTable(table, disposal == Disposal.PURGE);
            }
        });
    }

    /// @param partitions null for the whole table
    public void truncate(Table table, @Nullable List<List<String>> partitions) {
        permissions.requireOwner(table);
        ForeignDefinitions.requirePlain(table);
        Drops.checkTruncatable(table, null);
        execution.commit(commit -> {
            if (partitions == null) {
                commit.truncate(table, List.of());
            } else {
                commit.truncatePartitions(table, partitions);
            }
        });
    }

    public void addConstraints(Table table, List<Constraint> constraints) {
        edit(table, current -> new Constraints(execution).addForeign(current, constraints));
    }

    public void dropConstraint(Table table, String name) {
        edit(table, current -> new Constraints(execution).drop(current, ForeignDefinitions.identifier(name)));
    }

    private void edit(Table table, UnaryOperator<Table> change) {
        permissions.requireOwner(table);
        execution.commit(commit -> {
            commit.lock(table);
            commit.inCatalog(() -> catalog.alterTable(change.apply(catalog.requireCurrent(table))));
        });
    }

    /// Checks that the user may give a table this name.
    private Database databaseFor(Table table) {
        Names.table(ForeignDefinitions.identifier(table.name()));
        Database database =
                catalog.requireDatabase(Names.database(execution, ForeignDefinitions.identifier(table.database())));
        permissions.requireOwner(database);
        return database;
    }

    private Location folder(Database database, Table table) {
        Location usual = Names.usualFolder(execution, database, table.name(), table.type() == TableType.MANAGED_TABLE);
        if (table.location().isEmpty() || table.location().equals(usual.toString())) {
            permissions.definitions().filledFolder(usual);
            return usual;
        }
        execution.checkMayOwn(table, table.location());
        return execution.session().resolve(table.location());
    }

    /// `given`, with all of `stored` that a client cannot change or does not know.
    private Table merged(Table stored, Table given, String location) {
        Table table = new Table(
                stored.id(),
                stored.database(),
                stored.name(),
                given.type(),
                false,
                given.owner().name().isEmpty() ? stored.owner() : given.owner(),
                stored.createTime(),
                given.storage().withLocation(location),
                given.partitionKeys(),
                definitions.parameters(stored.parameters(), given.parameters()),
                stored.constraints(),
                given.view());
        boolean external = given.flag(Parameters.EXTERNAL) != stored.flag(Parameters.EXTERNAL)
                ? given.flag(Parameters.EXTERNAL)
                : given.type() == TableType.EXTERNAL_TABLE;
        return Objects.equals(table.view(), stored.view())
                ? typed(table, external)
                : permissions.definitions().definedView(table);
    }

    /// Hive reads the property and Skep the type, so they must agree.
    private static Table typed(Table table, boolean external) {
        if (table.view() != null) {
            return table;
        }
        if (external == table.flag(Parameters.EXTERNAL)) {
            return table.withType(external ? TableType.EXTERNAL_TABLE : TableType.MANAGED_TABLE);
        }
        return typed(
                table.withParameters(
                        Parameters.with(table.parameters(), Map.of(Parameters.EXTERNAL, external ? "TRUE" : "FALSE"))),
                external);
    }

    private static void checkSameKind(Table stored, Table given) {
        if (!TableKinds.of(given).equals(TableKinds.of(stored))) {
            throw Refusals.invalid(
                    null,
                    stored.qualifiedName() + " cannot change from a " + TableKinds.of(stored) + " to a "
                            + TableKinds.of(given));
        }
        if (!Lists.map(given.partitionKeys(), TableColumn::name)
                .equals(Lists.map(stored.partitionKeys(), TableColumn::name))) {
            throw Refusals.invalid(null, "The partition keys of " + stored.qualifiedName() + " cannot be changed");
        }
    }

    private static boolean isOnlyWritten(Table stored, Table wanted) {
        return wanted.withParameters(stored.parameters()).equals(stored)
                && ForeignDefinitions.differOnlyInStatistics(stored.parameters(), wanted.parameters());
    }

    private void checkProperties(@Nullable Table stored, Table table) {
        definitions.checkProperties(
                stored == null ? Map.of() : stored.parameters(), table.parameters(), table.location());
        definitions.checkStorage(stored == null ? null : stored.storage(), table.storage(), table.location());
    }

    /// Null for a table that has no files of its own.
    private @Nullable List<FileStatus> files(Table table) {
        return table.isView() || table.isPartitioned() ? null : execution.dataFiles(table.storage());
    }

    private static Map<String, String> counted(
            Table table, Map<String, String> stored, @Nullable List<FileStatus> files) {
        return files == null ? table.parameters() : ForeignDefinitions.counted(stored, table.parameters(), files);
    }
}
