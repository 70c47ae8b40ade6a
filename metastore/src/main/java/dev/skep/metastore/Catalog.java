package dev.skep.metastore;

import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.error.Spelling;
import dev.skep.metastore.access.AccessStore;
import dev.skep.metastore.transaction.ClientLocks;
import dev.skep.metastore.transaction.Transactions;
import dev.skep.metastore.transaction.ValidWriteIds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The databases, tables and partitions of a warehouse. Thread-safe.
///
/// Every answer reflects all that any process has committed. Names are matched in any letter case, and lists of
/// names and of partitions are sorted by name. A change to what is missing, or one that would take a name in use,
/// throws a `SkepException`. The catalog never touches a table's files.
public interface Catalog extends AutoCloseable {
    /// Runs `work` so that the calls it makes on this thread take effect together, or not at all if it throws.
    /// No other writer comes between them. Calls may nest. Take table locks first, never inside.
    <T> T inTransaction(Supplier<T> work);

    default void atomically(Runnable work) {
        inTransaction(() -> {
            work.run();
            return true;
        });
    }

    /// Runs `work`, whose answers need reflect only what was committed before this call, and its own changes. However
    /// much it reads, a metastore that has not changed is asked once.
    <T> T asOfNow(Supplier<T> work);

    /// How messages name this metastore.
    String location();

    /// Where the processes that use this metastore keep their locks and journals. Empty where they all share one
    /// `SKEP_HOME`, or the metastore is Hive's.
    default Optional<CommitRecords> commitRecords() {
        return Optional.empty();
    }

    /// The `SKEP_HOME` whose process chose the table's folder, unless that is this one's. It has an empty id if it is
    /// not known.
    Optional<Home> foreignHome(Table table);

    /// Whether this is a Hive metastore, which moves the folders of renamed tables itself.
    default boolean belongsToHive() {
        return false;
    }

    /// Throws if the table is one that only the program that owns the metastore can change safely.
    default void checkChangeable(Table table) {}

    /// Runs `work` while the program that owns the metastore keeps off these tables.
    default <T> T excludingOthers(Collection<Table> tables, StatementContext context, Supplier<T> work) {
        return work.get();
    }

    /// Comes before the files of the table, or of these partitions, are changed. From then on the program that owns the
    /// metastore must not answer from their statistics, even if this process dies.
    default void distrustStatistics(Table table, Collection<Partition> partitions) {}

    List<String> databaseNames();

    Optional<Database> database(String name);

    void createDatabase(Database database);

    void alterDatabase(Database database);

    /// Drops a database that has no tables, with its functions.
    void dropDatabase(String name);

    /// The names of the tables and views of a database, each with its type.
    Map<String, TableType> tables(String database);

    /// Those of all databases.
    List<Table> materializedViews();

    /// The stored tables and views of one database, or of all if it is null.
    default List<TableSummary> summaries(@Nullable String database) {
        List<TableSummary> summaries = new ArrayList<>();
        for (String each : database == null ? databaseNames() : List.of(database)) {
            for (String name : tables(each).keySet()) {
                table(each, name).ifPresent(table -> summaries.add(TableSummary.of(table)));
            }
        }
        return summaries;
    }

    /// The [#summaries] of all tables, and one more for each partition that lies outside its table's folder.
    default List<TableSummary> claimedFolders() {
        List<TableSummary> claims = new ArrayList<>();
        for (TableSummary summary : summaries(null)) {
            claims.add(summary);
            for (Partition partition : table(summary.database(), summary.name())
                    .filter(Table::isPartitioned)
                    .map(this::partitions)
                    .orElse(List.of())) {
                if (!partition.location().startsWith(summary.location() + "/")) {
                    claims.add(summary.at(partition.location()));
                }
            }
        }
        return claims;
    }

    /// Empty if this catalog can only list all that it has.
    default Optional<List<TableSearch.Match>> search(TableSearch search) {
        return Optional.empty();
    }

    /// The users, roles and grants.
    AccessStore access();

    /// The partitions, of any table, that have a folder of this name in their location. A catalog that cannot search
    /// for them gives those of the tables that have one in theirs.
    default List<TableFolder> partitionsThrough(String folderName) {
        List<TableFolder> found = new ArrayList<>();
        for (TableSummary summary : summaries(null)) {
            if ((summary.location() + "/").contains("/" + folderName + "/")) {
                table(summary.database(), summary.name())
                        .filter(Table::isPartitioned)
                        .ifPresent(table -> partitions(table)
                                .forEach(each -> found.add(new TableFolder(
                                        table.id(),
                                        table.qualifiedName(),
                                        PartitionNames.name(table, each.values()),
                                        each.location()))));
            }
        }
        return found;
    }

    /// Empty if this catalog cannot tell which folders are new.
    default Optional<FolderSearch> folderSearch() {
        return Optional.empty();
    }

    /// Those of the tables with these names that exist, in the order asked for. Many cost less together than one by
    /// one.
    default List<Table> tables(String database, Collection<String> names) {
        List<Table> found = new ArrayList<>();
        names.forEach(name -> table(database, name).ifPresent(found::add));
        return found;
    }

    Optional<Table> table(String database, String name);

    /// The present state of `table`, under whatever name it has now; empty if it has been dropped.
    Optional<Table> reload(Table table);

    /// Returns `table` with its id.
    Table createTable(Table table);

    /// Replaces the table that has this one's id, which may rename it. Its partitions stay as they are.
    void alterTable(Table table);

    /// Drops a table with its partitions.
    void dropTable(Table table);

    /// The values of every partition. Much cheaper than the partitions themselves, so prune on these.
    List<List<String>> partitionValues(Table table);

    /// The partitions whose first values are `leadingValues`, found by index.
    List<Partition> partitionsStartingWith(Table table, List<String> leadingValues);

    /// Those of the partitions with these values that exist, in the order asked for.
    List<Partition> partitions(Table table, Collection<List<String>> values);

    default List<Partition> partitions(Table table) {
        return partitionsStartingWith(table, List.of());
    }

    default Optional<Partition> partition(Table table, List<String> values) {
        List<Partition> found = partitions(table, List.of(values));
        return found.isEmpty() ? Optional.empty() : Optional.of(found.getFirst());
    }

    /// Adds these partitions, replacing any that have the same values.
    void putPartitions(Table table, Collection<Partition> partitions);

    /// Drops those of the partitions with these values that exist.
    void dropPartitions(Table table, Collection<List<String>> values);

    /// Empty if transactions are another program's to run, so that transactional tables can only be read.
    default Optional<Transactions> transactions() {
        return Optional.empty();
    }

    /// Empty if the metastore is another program's, whose clients take their locks there.
    default Optional<ClientLocks> clientLocks() {
        return Optional.empty();
    }

    /// The writes to a transactional table that have been committed by now.
    ValidWriteIds validWriteIds(Table table);

    List<String> functionNames(String database);

    Optional<StoredFunction> function(String database, String name);

    void createFunction(StoredFunction function);

    /// Drops the function, if there is one.
    void dropFunction(String database, String name);

    /// Records, within the transaction that commits it, that the change to files called `id` took effect.
    void markCommit(String id);

    boolean hasCommit(String id);

    void forgetCommit(String id);

    @Override
    void close();

    /// For a built-in view that has no query, a table that holds its rows until the statement ends.
    default Optional<Table> rowsOf(Table view) {
        return Optional.empty();
    }

    default Database requireDatabase(String name) {
        return database(name).orElseThrow(() -> databaseNotFound(name));
    }

    default SkepException databaseNotFound(String name) {
        return new SkepException(
                ErrorCode.DATABASE_NOT_FOUND,
                "Database does not exist: " + name,
                Spelling.hint(name, databaseNames(), "SHOW DATABASES lists them."));
    }

    /// Callers add the place with `SkepException.at`.
    default Table requireTable(String database, String name) {
        return table(database, name)
                .orElseThrow(() -> new SkepException(
                        ErrorCode.TABLE_NOT_FOUND,
                        "Table not found " + name + " in database " + database,
                        database(database).isEmpty()
                                ? "There is no such database. "
                                        + Spelling.hint(database, databaseNames(), "SHOW DATABASES lists them.")
                                : Spelling.hint(
                                        name,
                                        tables(database).keySet(),
                                        "SHOW TABLES lists the tables in this database.")));
    }

    static SkepException databaseExists(String name) {
        return new SkepException(
                ErrorCode.DATABASE_EXISTS,
                "Database " + name + " already exists",
                "CREATE DATABASE IF NOT EXISTS leaves it as it is.");
    }

    static SkepException tableExists(String database, String name) {
        return new SkepException(
                ErrorCode.TABLE_EXISTS,
                "Table " + database + "." + name + " already exists",
                "Choose another name, or drop it first.");
    }

    /// As [#reload], for a table that the statement needs.
    default Table requireCurrent(Table table) {
        return reload(table).orElseThrow(() -> tableDropped(table));
    }

    static SkepException tableDropped(Table table) {
        return new SkepException(
                ErrorCode.TABLE_NOT_FOUND, "Table " + table.qualifiedName() + " was dropped while this statement ran");
    }
}
