package dev.skep.metastore;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.metastore.access.AccessStore;
import dev.skep.metastore.rows.SqlCatalog;
import dev.skep.metastore.transaction.ClientLocks;
import dev.skep.metastore.transaction.Transactions;
import dev.skep.metastore.transaction.ValidWriteIds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A shared catalog as one session sees it: with temporary tables, which hide stored ones of the same name.
public class SessionCatalog implements Catalog {
    private final Catalog shared;
    private final UnaryOperator<Table> describer;
    private volatile @Nullable Catalog temporary;
    private volatile @Nullable CatalogGuard guard;
    private volatile boolean showsStoredForms;

    public SessionCatalog(Catalog shared) {
        this(shared, UnaryOperator.identity());
    }

    /// @param describer completes each table that is looked up, for formats that decide a table's columns
    public SessionCatalog(Catalog shared, UnaryOperator<Table> describer) {
        this.describer = describer;
        this.shared = shared;
    }

    /// From now on listings show only what `chosen` allows. A lookup by name still finds any table.
    public void guardWith(CatalogGuard chosen) {
        guard = chosen;
    }

    /// The stored tables and views of a database that may be listed.
    public Map<String, TableType> storedTables(String database) {
        Map<String, TableType> tables = new TreeMap<>(shared.tables(database));
        if (guard instanceof CatalogGuard present) {
            tables.keySet().removeIf(present.visibleTables(database).negate());
        }
        return tables;
    }

    /// The catalog without this session's temporary tables, and without its guard.
    public Catalog shared() {
        return shared;
    }

    /// Whether a subclass makes up this database, so that nothing can be stored in it.
    public boolean isBuiltIn(String database) {
        return false;
    }

    /// Lets go of what [#rowsOf] has made.
    public void endStatement() {}

    public List<Table> temporaryTables() {
        List<Table> tables = new ArrayList<>();
        Catalog own = temporary;
        if (own != null) {
            for (String database : own.databaseNames()) {
                own.tables(database).keySet().forEach(name -> tables.add(own.requireTable(database, name)));
            }
        }
        return tables;
    }

    @Override
    public <T> T inTransaction(Supplier<T> work) {
        Catalog own = temporary;
        return own == null ? shared.inTransaction(work) : own.inTransaction(() -> shared.inTransaction(work));
    }

    @Override
    public Optional<Transactions> transactions() {
        return shared.transactions();
    }

    @Override
    public Optional<ClientLocks> clientLocks() {
        return shared.clientLocks();
    }

    @Override
    public ValidWriteIds validWriteIds(Table table) {
        return holder(table).validWriteIds(table);
    }

    @Override
    public <T> T asOfNow(Supplier<T> work) {
        return shared.asOfNow(work);
    }

    @Override
    public boolean belongsToHive() {
        return shared.belongsToHive();
    }

    @Override
    public void checkChangeable(Table table) {
        holder(table).checkChangeable(table);
    }

    @Override
    public <T> T excludingOthers(Collection<Table> tables, StatementContext context, Supplier<T> work) {
        return shared.excludingOthers(Lists.filter(tables, table -> !table.temporary()), context, work);
    }

    @Override
    public void distrustStatistics(Table table, Collection<Partition> partitions) {
        holder(table).distrustStatistics(table, partitions);
    }

    @Override
    public String location() {
        return shared.location();
    }

    @Override
    public Optional<Home> foreignHome(Table table) {
        return holder(table).foreignHome(table);
    }

    @Override
    public List<String> databaseNames() {
        return guard instanceof CatalogGuard present
                ? present.visibleDatabases(shared.databaseNames())
                : shared.databaseNames();
    }

    @Override
    public Optional<Database> database(String name) {
        return shared.database(name);
    }

    @Override
    public void createDatabase(Database database) {
        shared.createDatabase(database);
    }

    @Override
    public void alterDatabase(Database database) {
        shared.alterDatabase(database);
    }

    @Override
    public void dropDatabase(String name) {
        shared.dropDatabase(name);
    }

    @Override
    public Map<String, TableType> tables(String database) {
        Map<String, TableType> tables = storedTables(database);
        Catalog own = temporary;
        if (own != null) {
            tables.putAll(own.tables(database));
        }
        return tables;
    }

    @Override
    public List<Table> materializedViews() {
        return shared.materializedViews();
    }

    @Override
    public List<TableSummary> summaries(@Nullable String database) {
        return shared.summaries(database);
    }

    @Override
    public List<TableSummary> claimedFolders() {
        return shared.claimedFolders();
    }

    @Override
    public AccessStore access() {
        return shared.access();
    }

    @Override
    public Optional<FolderSearch> folderSearch() {
        return shared.folderSearch();
    }

    @Override
    public List<Table> tables(String database, Collection<String> names) {
        if (isBuiltIn(database)
                || (temporary instanceof Catalog own && !own.tables(database).isEmpty())) {
            return Catalog.super.tables(database, names);
        }
        List<Table> found = shared.tables(database, names);
        if (guard instanceof CatalogGuard present) {
            found.forEach(present::found);
        }
        return Lists.map(found, this::shown);
    }

    @Override
    public List<TableFolder> partitionsThrough(String folderName) {
        return shared.partitionsThrough(folderName);
    }

    @Override
    public Optional<Table> table(String database, String name) {
        Catalog own = temporary;
        Optional<Table> found = own == null ? Optional.empty() : own.table(database, name);
        if (found.isEmpty()) {
            found = shared.table(database, name);
        }
        if (guard instanceof CatalogGuard present) {
            found.ifPresent(present::found);
        }
        return found.map(this::shown);
    }

    @Override
    public Optional<Table> reload(Table table) {
        return holder(table).reload(table).map(this::shown);
    }

    /// From now on tables are looked up as they are stored, which is how other programs know them.
    public void showStoredForms() {
        showsStoredForms = true;
    }

    /// A stored table as its format reads it.
    public Table described(Table stored) {
        return describer.apply(stored);
    }

    private Table shown(Table stored) {
        return showsStoredForms ? stored : described(stored);
    }

    /// The table's storage with the columns that the metastore holds, whatever its format makes of them.
    public Storage storedStorage(Table table) {
        return holder(table).reload(table).orElse(table).storage();
    }

    @Override
    public Table createTable(Table table) {
        return holderWithDatabase(table).createTable(table);
    }

    @Override
    public void alterTable(Table table) {
        holderWithDatabase(table).alterTable(table);
    }

    @Override
    public void dropTable(Table table) {
        holder(table).dropTable(table);
    }

    @Override
    public List<List<String>> partitionValues(Table table) {
        return holder(table).partitionValues(table);
    }

    @Override
    public List<Partition> partitionsStartingWith(Table table, List<String> leadingValues) {
        return holder(table).partitionsStartingWith(table, leadingValues);
    }

    @Override
    public List<Partition> partitions(Table table, Collection<List<String>> values) {
        return holder(table).partitions(table, values);
    }

    @Override
    public void putPartitions(Table table, Collection<Partition> partitions) {
        holder(table).putPartitions(table, partitions);
    }

    @Override
    public void dropPartitions(Table table, Collection<List<String>> values) {
        holder(table).dropPartitions(table, values);
    }

    @Override
    public List<String> functionNames(String database) {
        return shared.functionNames(database);
    }

    @Override
    public Optional<StoredFunction> function(String database, String name) {
        return shared.function(database, name);
    }

    @Override
    public void createFunction(StoredFunction function) {
        shared.createFunction(function);
    }

    @Override
    public void dropFunction(String database, String name) {
        shared.dropFunction(database, name);
    }

    @Override
    public void markCommit(String id) {
        shared.markCommit(id);
    }

    @Override
    public boolean hasCommit(String id) {
        return shared.hasCommit(id);
    }

    @Override
    public void forgetCommit(String id) {
        shared.forgetCommit(id);
    }

    /// Forgets the temporary tables. The shared catalog stays open.
    @Override
    public void close() {
        Catalog own = temporary;
        temporary = null;
        if (own != null) {
            own.close();
        }
    }

    private synchronized Catalog holder(Table table) {
        if (!table.temporary()) {
            return shared;
        }
        Catalog own = temporary;
        if (own == null) {
            own = SqlCatalog.forTemporaryTables();
            temporary = own;
        }
        return own;
    }

    private Catalog holderWithDatabase(Table table) {
        Catalog holder = holder(table);
        if (table.temporary() && holder.database(table.database()).isEmpty()) {
            holder.createDatabase(shared.requireDatabase(table.database()));
        }
        return holder;
    }
}
