package dev.skep.metastore.rows;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.CommitRecords;
import dev.skep.metastore.Database;
import dev.skep.metastore.FolderSearch;
import dev.skep.metastore.Home;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.StoredFunction;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableFolder;
import dev.skep.metastore.TableSearch;
import dev.skep.metastore.TableSummary;
import dev.skep.metastore.TableType;
import dev.skep.metastore.access.AccessStore;
import dev.skep.metastore.jdbc.Schema;
import dev.skep.metastore.jdbc.Servers;
import dev.skep.metastore.jdbc.SharedLocks;
import dev.skep.metastore.jdbc.Sql;
import dev.skep.metastore.jdbc.Sqlite;
import dev.skep.metastore.rows.PartitionRows.Selection;
import dev.skep.metastore.rows.TableRows.Version;
import dev.skep.metastore.transaction.ClientLocks;
import dev.skep.metastore.transaction.Compactions;
import dev.skep.metastore.transaction.Transactions;
import dev.skep.metastore.transaction.ValidWriteIds;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The catalog in a relational database, which any number of processes may share.
///
/// Tables and partitions are kept in memory once read, under the table's revision, which [Sql] knows without asking
/// for as long as nobody writes.
public final class SqlCatalog implements Catalog {
    private static final int MOST_CACHED_TABLES = 1000;

    /// Far above any id of a stored table, so that an id alone tells tables apart.
    private static final long FIRST_TEMPORARY_ID = 1L << 60;

    private final Sql sql;
    private final boolean temporary;
    private final DatabaseRows databases;
    private final FunctionRows functions;
    private final TableRows tables;
    private final PartitionRows partitions;
    private final LinkedHashMap<Long, TableSnapshot> snapshots = new LinkedHashMap<>();

    private final TableHomes homes;
    /// Null unless the database is a server's.
    private final @Nullable Home home;
    private final @Nullable SharedLocks locks;

    private SqlCatalog(Sql sql, boolean temporary, @Nullable Home home) {
        this.home = home;
        locks = home == null ? null : new SharedLocks(sql);
        homes = new TableHomes(sql);
        this.sql = sql;
        this.temporary = temporary;
        databases = new DatabaseRows(sql);
        functions = new FunctionRows(sql);
        tables = new TableRows(sql);
        partitions = new PartitionRows(sql);
    }

    /// Opens the SQLite database in `file`, making it if need be. A new catalog has no databases, not even `default`.
    public static SqlCatalog open(Path file) {
        return open(Sqlite.open(file), Schema::upgrade, null);
    }

    /// Opens the database on the server that `settings` name. An empty one is filled, but an older one is refused.
    ///
    /// @param home `SKEP_HOME`
    public static SqlCatalog shared(Settings settings, Path home) {
        return open(Servers.open(settings), Schema::require, Home.of(home));
    }

    /// Migrates the database on the server that `settings` name, and returns the version that it had.
    public static int upgradeShared(Settings settings) {
        try (Sql sql = Servers.open(settings)) {
            return Schema.upgrade(sql);
        }
    }

    public static int schemaVersion() {
        return Schema.VERSION;
    }

    private static SqlCatalog open(Sql sql, Consumer<Sql> prepare, @Nullable Home home) {
        try {
            prepare.accept(sql);
        } catch (RuntimeException e) {
            sql.close();
            throw e;
        }
        return new SqlCatalog(sql, false, home);
    }

    /// An empty catalog that lasts until it is closed.
    public static SqlCatalog inMemory() {
        return new SqlCatalog(Sqlite.inMemory(), false, null);
    }

    /// As [#inMemory], but all its tables are temporary ones.
    public static SqlCatalog forTemporaryTables() {
        Sql sql = Sqlite.inMemory();
        sql.update(
                "UPDATE SEQUENCE_TABLE SET NEXT_VAL = ?",
                FIRST_TEMPORARY_ID + new SplittableRandom().nextLong(FIRST_TEMPORARY_ID));

        return new SqlCatalog(sql, true, null);
    }

    /// Makes this metastore hold what `source` holds at one moment, and nothing else. It joins a running transaction.
    public void replaceRowsWith(SqlCatalog source) {
        atomically(() -> {
            RowCopy.replace(sql, source.sql);
            if (home != null && source.home == null) {
                homes.claimUnclaimed(home);
            }
        });
    }

    public Witnesses witnesses() {
        return new Witnesses(sql);
    }

    Sql sql() {
        return sql;
    }

    @Override
    public <T> T asOfNow(Supplier<T> work) {
        return sql.asOfNow(work);
    }

    @Override
    public String location() {
        return sql.location();
    }

    @Override
    public Optional<CommitRecords> commitRecords() {
        return locks == null || home == null ? Optional.empty() : Optional.of(new CommitRecords(sql, locks, home));
    }

    /// For a backup, all of whose tables belong to the home that restores it.
    public void forgetHomes() {
        atomically(homes::clear);
    }

    @Override
    public Optional<Home> foreignHome(Table table) {
        if (temporary) {
            return Optional.empty();
        }
        Optional<Home> found = reading(() -> homes.read(table.id()));
        // An embedded metastore notes only the tables that were copied into it.
        return home == null
                ? found.filter(other -> !embeddedHome().map(Home::id).equals(Optional.of(other.id())))
                : found.or(() -> Optional.of(Home.UNKNOWN))
                        .filter(other -> !other.id().equals(home.id()));
    }

    /// The home that this metastore's file lies in, if it is one.
    Optional<Home> embeddedHome() {
        return home == null
                ? Optional.ofNullable(Path.of(location()).getParent()).map(Home::of)
                : Optional.empty();
    }

    @Override
    public <T> T inTransaction(Supplier<T> work) {
        return sql.writing(work);
    }

    @Override
    public Optional<Transactions> transactions() {
        return Optional.of(new Transactions(sql));
    }

    @Override
    public Optional<ClientLocks> clientLocks() {
        return Optional.of(new ClientLocks(sql));
    }

    @Override
    public ValidWriteIds validWriteIds(Table table) {
        return new Transactions(sql).validWriteIds(table);
    }

    @Override
    public List<String> databaseNames() {
        return reading(databases::names);
    }

    @Override
    public Optional<Database> database(String name) {
        return reading(() -> databases.read(lower(name)));
    }

    @Override
    public void createDatabase(Database database) {
        atomically(() -> {
            if (databases.id(database.name()).isPresent()) {
                throw Catalog.databaseExists(database.name());
            }
            databases.insert(sql.newId(), database);
        });
    }

    @Override
    public void alterDatabase(Database database) {
        atomically(() -> {
            long id = databaseId(database.name());
            databases.delete(id);
            databases.insert(id, database);
        });
    }

    @Override
    public void dropDatabase(String name) {
        atomically(() -> {
            if (!tables(name).isEmpty()) {
                throw new SkepException(ErrorCode.INVALID_STATEMENT, "Database " + name + " is not empty");
            }
            functionNames(name).forEach(function -> dropFunction(name, function));
            databases.delete(databaseId(name));
        });
    }

    @Override
    public Map<String, TableType> tables(String database) {
        return reading(() -> tables.types(lower(database)));
    }

    @Override
    public List<Table> materializedViews() {
        return reading(() -> Lists.map(
                tables.ids(TableType.MATERIALIZED_VIEW),
                id -> snapshot(tables.version(id).orElseThrow()).table));
    }

    @Override
    public List<TableSummary> summaries(@Nullable String database) {
        return sql.reading(() -> tables.summaries(database == null ? null : lower(database)));
    }

    @Override
    public List<TableSummary> claimedFolders() {
        return sql.reading(() ->
                Lists.concat(tables.summaries(null), Lists.concat(tables.outlyingPartitions(), tables.sparkFolders())));
    }

    @Override
    public Optional<List<TableSearch.Match>> search(TableSearch search) {
        return Optional.of(sql.reading(() -> tables.search(search)));
    }

    @Override
    public AccessStore access() {
        return new AccessStore(sql);
    }

    @Override
    public List<TableFolder> partitionsThrough(String folderName) {
        return new FolderSearch(sql).partitionsThrough(folderName);
    }

    @Override
    public Optional<FolderSearch> folderSearch() {
        return Optional.of(new FolderSearch(sql));
    }

    @Override
    public List<Table> tables(String database, Collection<String> names) {
        List<String> wanted = Lists.map(names, SqlCatalog::lower);
        Map<String, Table> found = reading(() -> tables.read(lower(database), wanted, temporary));
        return Lists.map(Lists.filter(wanted, found::containsKey), name -> Objects.requireNonNull(found.get(name)));
    }

    @Override
    public Optional<Table> table(String database, String name) {
        return reading(() -> tables.version(lower(database), lower(name)).map(version -> snapshot(version).table));
    }

    @Override
    public Optional<Table> reload(Table table) {
        return reading(() -> tables.version(table.id()).map(version -> snapshot(version).table));
    }

    @Override
    public Table createTable(Table table) {
        return inTransaction(() -> {
            Table created = table.withId(sql.newId());
            checkNameIsFree(created);
            tables.insert(databaseId(table.database()), created, new StorageRows(sql).insert(table.storage()));
            if (home != null) {
                homes.insert(created.id(), home);
            }
            return created;
        });
    }

    @Override
    public void alterTable(Table table) {
        atomically(() -> {
            TableSnapshot old = current(table);
            if (table.equals(old.table.withParameters(table.parameters()))) {
                // Every insert comes this way, and the next statement need not read the table again.
                long revision = tables.changeParameters(old.table, table.parameters());
                Version version = new Version(table.id(), revision, old.version.storageId());
                sql.onceCommitted(() -> keep(new TableSnapshot(sql, version, table)));
                return;
            }
            checkNameIsFree(table);
            long databaseId = databaseId(table.database());
            long storageId = old.version.storageId();
            if (!table.storage().equals(old.table.storage())) {
                StorageRows storageRows = sharingWith(old);
                storageRows.delete(List.of(storageId));
                storageId = storageRows.insert(table.storage());
                storageRows.sweep();
            }
            // Partitions stay where they are, and so stay the old home's.
            if (!table.location().equals(old.table.location())
                    && old.partitionValues().isEmpty()) {
                homes.delete(table.id());
                if (home != null) {
                    homes.insert(table.id(), home);
                }
            }
            tables.delete(table.id());
            tables.insert(databaseId, table, storageId);
        });
    }

    @Override
    public void dropTable(Table table) {
        atomically(() -> {
            StorageRows storageRows = new StorageRows(sql);
            storageRows.delete(List.of(versionOf(table).storageId()));
            partitions.delete(Selection.startingWith(table.id(), ""), storageRows);
            homes.delete(table.id());
            storageRows.sweep();
            tables.delete(table.id());
            tables.deleteForeignKeysTo(table.id());
            access().removeGrantsOn(table.id());
            if (Acidity.of(table) != Acidity.NONE) {
                new Transactions(sql).forget(table);
                new Compactions(sql).forget(table);
            }
            synchronized (snapshots) {
                snapshots.remove(table.id());
            }
        });
    }

    @Override
    public List<List<String>> partitionValues(Table table) {
        return reading(() -> current(table).partitionValues());
    }

    @Override
    public List<Partition> partitionsStartingWith(Table table, List<String> leadingValues) {
        return reading(() -> current(table).partitionsStartingWith(leadingValues));
    }

    @Override
    public List<Partition> partitions(Table table, Collection<List<String>> values) {
        return reading(() -> current(table).partitions(values));
    }

    @Override
    public void putPartitions(Table table, Collection<Partition> changed) {
        changePartitions(table, storageRows -> {
            Map<String, Partition> byName = new LinkedHashMap<>();
            changed.forEach(partition -> byName.put(PartitionNames.name(table, partition.values()), partition));
            Selection.named(table.id(), List.copyOf(byName.keySet()))
                    .forEach(old -> partitions.delete(old, storageRows));
            byName.forEach((name, partition) -> partitions.insert(table.id(), name, partition, storageRows));
        });
    }

    @Override
    public void dropPartitions(Table table, Collection<List<String>> dropped) {
        changePartitions(table, storageRows -> {
            List<String> names = Lists.map(dropped, values -> PartitionNames.name(table, values));
            Selection.named(table.id(), names).forEach(old -> partitions.delete(old, storageRows));
        });
    }

    @Override
    public List<String> functionNames(String database) {
        return reading(() -> functions.names(lower(database)));
    }

    @Override
    public Optional<StoredFunction> function(String database, String name) {
        return reading(() -> functions.read(lower(database), lower(name)));
    }

    @Override
    public void createFunction(StoredFunction function) {
        atomically(() -> {
            if (function(function.database(), function.name()).isPresent()) {
                throw new SkepException(
                        ErrorCode.INVALID_STATEMENT,
                        "Function " + function.qualifiedName() + " already exists",
                        "Choose another name, or drop it first.");
            }
            functions.insert(databaseId(function.database()), function);
        });
    }

    @Override
    public void dropFunction(String database, String name) {
        atomically(() -> functions.delete(databaseId(database), lower(name)));
    }

    @Override
    public void markCommit(String id) {
        atomically(() -> sql.update("INSERT INTO SKEP_COMMITS VALUES (?)", id));
    }

    @Override
    public boolean hasCommit(String id) {
        return reading(() -> sql.first("SELECT 1 FROM SKEP_COMMITS WHERE COMMIT_ID = ?", _ -> true, id)
                .isPresent());
    }

    @Override
    public void forgetCommit(String id) {
        atomically(() -> sql.update("DELETE FROM SKEP_COMMITS WHERE COMMIT_ID = ?", id));
    }

    @Override
    public void close() {
        if (locks != null) {
            locks.close();
        }
        sql.close();
    }

    private <T> T reading(Supplier<T> work) {
        return sql.reading(work);
    }

    private void changePartitions(Table table, Consumer<StorageRows> change) {
        atomically(() -> {
            StorageRows storageRows = sharingWith(current(table));
            change.accept(storageRows);
            storageRows.sweep();
            tables.markChanged(table.id());
        });
    }

    private StorageRows sharingWith(TableSnapshot table) {
        StorageRows storageRows = new StorageRows(sql);
        storageRows.read(table.version.storageId());
        return storageRows;
    }

    private TableSnapshot current(Table table) {
        return snapshot(versionOf(table));
    }

    private Version versionOf(Table table) {
        return tables.version(table.id()).orElseThrow(() -> Catalog.tableDropped(table));
    }

    private TableSnapshot snapshot(Version version) {
        boolean own = sql.isUncommitted(version.revision());
        TableSnapshot snapshot;
        synchronized (snapshots) {
            snapshot = own ? null : snapshots.get(version.id());
        }
        if (snapshot == null || snapshot.version.revision() != version.revision()) {
            snapshot = new TableSnapshot(sql, version, tables.read(version.id(), temporary));
        }
        // The revision of a change that is undone will be given out again.
        if (!own) {
            keep(snapshot);
        }
        return snapshot;
    }

    private void keep(TableSnapshot snapshot) {
        synchronized (snapshots) {
            snapshots.putLast(snapshot.version.id(), snapshot);
            if (snapshots.size() > MOST_CACHED_TABLES) {
                snapshots.pollFirstEntry();
            }
        }
    }

    private long databaseId(String name) {
        return databases.id(lower(name)).orElseThrow(() -> databaseNotFound(name));
    }

    private void checkNameIsFree(Table table) {
        if (tables.version(table.database(), table.name())
                .filter(other -> other.id() != table.id())
                .isPresent()) {
            throw Catalog.tableExists(table.database(), table.name());
        }
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
