package dev.skep.metastore;

import dev.skep.metastore.access.AccessStore;
import dev.skep.metastore.rows.SqlCatalog;
import dev.skep.metastore.transaction.Transactions;
import dev.skep.metastore.transaction.ValidWriteIds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A catalog that starts out like another, which it only reads. Changes go to a database in memory.
///
/// A database or table is copied there when it is first named, so that the cost follows what is used and not the size
/// of the metastore. Partitions are never copied. Searches for folders and grants see only the copied tables.
public final class ScratchCatalog implements Catalog {
    private final Catalog real;
    private final SqlCatalog own = SqlCatalog.inMemory();

    private final Set<String> seenDatabases = new HashSet<>();
    private final Set<List<String>> seenTables = new HashSet<>();

    /// By the id of its copy, each real table, and the partitions of it that have been dropped or replaced here.
    private final Map<Long, Table> originals = new HashMap<>();

    private final Set<List<Object>> hiddenPartitions = new HashSet<>();
    private final List<Runnable> undoing = new ArrayList<>();
    private int depth;

    public ScratchCatalog(Catalog real) {
        this.real = real;
        AccessStore theirs = real.access();
        AccessStore ours = own.access();
        own.atomically(() -> {
            theirs.accounts().forEach(account -> ours.addAccount(account.name(), "", account.createTime()));
            List<String> standing = ours.roles();
            for (String role : theirs.roles()) {
                if (!standing.contains(role)) {
                    ours.addRole(role, "", 0);
                }
                theirs.membersOf(role).forEach(ours::put);
            }
        });
    }

    /// A transaction that fails takes its copies with it, so what was noted meanwhile is forgotten too.
    @Override
    public synchronized <T> T inTransaction(Supplier<T> work) {
        depth++;
        try {
            return own.inTransaction(work);
        } catch (RuntimeException e) {
            if (depth == 1) {
                undoing.forEach(Runnable::run);
            }
            throw e;
        } finally {
            if (--depth == 0) {
                undoing.clear();
            }
        }
    }

    private <T> boolean note(Set<T> notes, T entry) {
        boolean added = notes.add(entry);
        if (added && depth > 0) {
            undoing.add(() -> notes.remove(entry));
        }
        return added;
    }

    private synchronized SqlCatalog with(String database) {
        String name = database.toLowerCase(Locale.ROOT);
        if (!seenDatabases.contains(name)) {
            real.database(name).ifPresent(found -> {
                own.createDatabase(found);
                real.functionNames(name)
                        .forEach(function -> real.function(name, function).ifPresent(own::createFunction));
            });
            note(seenDatabases, name);
        }
        return own;
    }

    private synchronized SqlCatalog with(String database, String table) {
        with(database);
        List<String> name = List.of(database.toLowerCase(Locale.ROOT), table.toLowerCase(Locale.ROOT));
        if (!seenTables.contains(name)) {
            real.table(database, table).ifPresent(found -> {
                long id = own.createTable(found).id();
                originals.put(id, found);
                if (depth > 0) {
                    undoing.add(() -> originals.remove(id));
                }
            });
            note(seenTables, name);
        }
        return own;
    }

    @Override
    public <T> T asOfNow(Supplier<T> work) {
        return real.asOfNow(work);
    }

    @Override
    public String location() {
        return real.location();
    }

    @Override
    public Optional<Home> foreignHome(Table table) {
        return Optional.empty();
    }

    @Override
    public synchronized void checkChangeable(Table table) {
        if (originals.get(table.id()) instanceof Table original) {
            real.checkChangeable(original);
        }
    }

    @Override
    public synchronized List<String> databaseNames() {
        Set<String> names = new TreeSet<>(real.databaseNames());
        names.removeAll(seenDatabases);
        names.addAll(own.databaseNames());
        return List.copyOf(names);
    }

    @Override
    public Optional<Database> database(String name) {
        return with(name).database(name);
    }

    @Override
    public void createDatabase(Database database) {
        with(database.name()).createDatabase(database);
    }

    @Override
    public void alterDatabase(Database database) {
        with(database.name()).alterDatabase(database);
    }

    @Override
    public void dropDatabase(String name) {
        tables(name).keySet().forEach(table -> with(name, table));
        with(name).dropDatabase(name);
    }

    @Override
    public synchronized Map<String, TableType> tables(String database) {
        Map<String, TableType> tables = new TreeMap<>(real.tables(database));
        tables.keySet().removeIf(name -> seenTables.contains(List.of(database.toLowerCase(Locale.ROOT), name)));
        tables.putAll(own.tables(database));
        return tables;
    }

    @Override
    public List<Table> materializedViews() {
        real.materializedViews().forEach(view -> with(view.database(), view.name()));
        return own.materializedViews();
    }

    @Override
    public List<TableSummary> summaries(@Nullable String database) {
        return own.summaries(database);
    }

    @Override
    public List<TableSummary> claimedFolders() {
        return own.claimedFolders();
    }

    @Override
    public List<TableFolder> partitionsThrough(String folderName) {
        return own.partitionsThrough(folderName);
    }

    @Override
    public AccessStore access() {
        return own.access();
    }

    @Override
    public Optional<Table> table(String database, String name) {
        return with(database, name).table(database, name);
    }

    @Override
    public Optional<Table> reload(Table table) {
        return own.reload(table);
    }

    @Override
    public Table createTable(Table table) {
        return with(table.database(), table.name()).createTable(table);
    }

    @Override
    public void alterTable(Table table) {
        with(table.database(), table.name()).alterTable(table);
    }

    @Override
    public void dropTable(Table table) {
        own.dropTable(table);
    }

    @Override
    public List<List<String>> partitionValues(Table table) {
        return merged(table, own.partitionValues(table), real::partitionValues, values -> values);
    }

    @Override
    public List<Partition> partitionsStartingWith(Table table, List<String> leadingValues) {
        return merged(
                table,
                own.partitionsStartingWith(table, leadingValues),
                original -> real.partitionsStartingWith(original, leadingValues),
                Partition::values);
    }

    @Override
    public List<Partition> partitions(Table table, Collection<List<String>> values) {
        Map<List<String>, Partition> found = new HashMap<>();
        merged(table, own.partitions(table, values), original -> real.partitions(original, values), Partition::values)
                .forEach(partition -> found.put(partition.values(), partition));
        return values.stream()
                .flatMap(each -> Optional.ofNullable(found.get(each)).stream())
                .toList();
    }

    private synchronized <T> List<T> merged(
            Table table, List<T> ours, Function<Table, List<T>> theirs, Function<T, List<String>> values) {
        if (!(originals.get(table.id()) instanceof Table original)) {
            return ours;
        }
        List<T> all = new ArrayList<>(theirs.apply(original));
        all.removeIf(each -> hiddenPartitions.contains(List.of(table.id(), values.apply(each))));
        if (all.addAll(ours)) {
            all.sort(Comparator.comparing(each -> PartitionNames.name(table, values.apply(each))));
        }
        return all;
    }

    @Override
    public synchronized void putPartitions(Table table, Collection<Partition> partitions) {
        own.putPartitions(table, partitions);
        partitions.forEach(partition -> note(hiddenPartitions, List.of(table.id(), partition.values())));
    }

    @Override
    public synchronized void dropPartitions(Table table, Collection<List<String>> values) {
        own.dropPartitions(table, values);
        values.forEach(each -> note(hiddenPartitions, List.of(table.id(), each)));
    }

    @Override
    public Optional<Transactions> transactions() {
        return real.transactions().flatMap(_ -> own.transactions());
    }

    @Override
    public ValidWriteIds validWriteIds(Table table) {
        return own.validWriteIds(table);
    }

    @Override
    public List<String> functionNames(String database) {
        return with(database).functionNames(database);
    }

    @Override
    public Optional<StoredFunction> function(String database, String name) {
        return with(database).function(database, name);
    }

    @Override
    public void createFunction(StoredFunction function) {
        with(function.database()).createFunction(function);
    }

    @Override
    public void dropFunction(String database, String name) {
        with(database).dropFunction(database, name);
    }

    @Override
    public void markCommit(String id) {
        own.markCommit(id);
    }

    @Override
    public boolean hasCommit(String id) {
        return own.hasCommit(id);
    }

    @Override
    public void forgetCommit(String id) {
        own.forgetCommit(id);
    }

    /// Leaves the real catalog open.
    @Override
    public void close() {
        own.close();
    }
}
