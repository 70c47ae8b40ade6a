package dev.skep.hivemetastore.client;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.hivemetastore.FromThrift;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Constraint;
import dev.skep.metastore.Database;
import dev.skep.metastore.ForeignFormats;
import dev.skep.metastore.Home;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.StoredFunction;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableSummary;
import dev.skep.metastore.TableType;
import dev.skep.metastore.access.AccessStore;
import dev.skep.metastore.rows.SqlCatalog;
import dev.skep.metastore.rows.Witnesses.Witness;
import dev.skep.metastore.transaction.ValidWriteIds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A running Hive 3 or 4 metastore as the catalog. What Hive has no place for, such as Skep's users and the marks of
/// commits, stays in the embedded metastore.
public final class HiveCatalog implements Catalog {
    private static final int MOST_KNOWN_NAMES = 10_000;

    private final ClientSettings settings;
    private final Connections hive;
    private final SqlCatalog own;
    private final HiveConstraints constraints;
    private final HiveTables tables;
    private final HiveChanges changes;
    private final HiveTransactions transactions;
    private final ScopedValue<HiveLocks> heldLocks = ScopedValue.newInstance();
    /// The answers so far within [#asOfNow], by question.
    private final ScopedValue<Map<List<Object>, Object>> answers = ScopedValue.newInstance();
    /// The database and name under which each id was last seen, since Hive finds tables only by name.
    private final LinkedHashMap<Long, List<String>> names = new LinkedHashMap<>();

    /// Throws unless the metastore answers.
    ///
    /// @param own is closed with the result, or on failure
    public static Catalog open(Settings settings, SqlCatalog own) {
        try {
            HiveCatalog catalog = new HiveCatalog(settings, own);
            catalog.hive.ask(_ -> true);
            return catalog;
        } catch (RuntimeException e) {
            own.close();
            throw e;
        }
    }

    private HiveCatalog(Settings settings, SqlCatalog own) {
        this.settings = new ClientSettings(settings);
        this.hive = new Connections(this.settings);
        this.own = own;
        this.transactions = new HiveTransactions(own);
        this.constraints = new HiveConstraints(hive);
        this.tables = new HiveTables(hive, constraints);
        this.changes = new HiveChanges(hive);
    }

    @Override
    public <T> T inTransaction(Supplier<T> work) {
        try {
            return transactions.run(
                    () -> {
                        if (heldLocks.isBound()) {
                            heldLocks.get().confirm();
                        }
                    },
                    work);
        } finally {
            if (answers.isBound()) {
                answers.get().clear();
            }
        }
    }

    private void apply(@Nullable Witness witness, Runnable call, Runnable undo) {
        atomically(() -> transactions.apply(witness, call, undo));
    }

    @Override
    public <T> T asOfNow(Supplier<T> work) {
        return ScopedValue.where(answers, new HashMap<>()).call(() -> own.asOfNow(work));
    }

    @SuppressWarnings("unchecked")
    private <T> T remembered(Supplier<T> answer, Object... question) {
        if (!answers.isBound() || transactions.isRunning()) {
            return answer.get();
        }
        Object known = answers.get().get(List.of(question));
        if (known == null) {
            known = answer.get();
            answers.get().put(List.of(question), known);
        }
        return (T) known;
    }

    @Override
    public String location() {
        return settings.uris();
    }

    @Override
    public boolean belongsToHive() {
        return true;
    }

    @Override
    public Optional<Home> foreignHome(Table table) {
        return Optional.of(Home.UNKNOWN);
    }

    @Override
    public AccessStore access() {
        return own.access();
    }

    @Override
    public void checkChangeable(Table table) {
        String objection = null;
        if (table.flag(Parameters.TRANSACTIONAL)) {
            objection = "it is transactional, and only Hive may write those in its metastore";
        } else if (table.type() == TableType.MATERIALIZED_VIEW) {
            objection = "it is a materialized view, whose freshness Hive keeps track of";
        } else if (ForeignFormats.of(table).isPresent()) {
            objection = "it is " + ForeignFormats.of(table).get();
        } else if (settings.locksElsewhere()) {
            objection = "this Hive keeps its locks in ZooKeeper, where Skep cannot take them";
        }
        if (objection != null) {
            throw new SkepException(
                    ErrorCode.NOT_SUPPORTED,
                    "Skep cannot safely change " + table.qualifiedName() + ": " + objection,
                    "Nothing was changed. Run this in Hive, or take the tables over with: skep metastore copy");
        }
    }

    @Override
    public <T> T excludingOthers(Collection<Table> changed, StatementContext context, Supplier<T> work) {
        if (changed.isEmpty()) {
            return work.get();
        }
        try (HiveLocks locks = HiveLocks.take(hive, changed, context)) {
            return ScopedValue.where(heldLocks, locks)
                    .where(answers, new HashMap<>())
                    .call(work::get);
        }
    }

    @Override
    public void distrustStatistics(Table table, Collection<Partition> partitions) {
        if (table.id() != 0 && HiveChanges.vouches(table.parameters())) {
            alterTable(table.withParameters(HiveChanges.unvouched(table.parameters())));
        }
        List<Partition> vouching = Lists.filter(partitions, partition -> HiveChanges.vouches(partition.parameters()));
        if (!vouching.isEmpty()) {
            putPartitions(
                    table,
                    Lists.map(
                            vouching,
                            partition -> partition.withParameters(HiveChanges.unvouched(partition.parameters()))));
        }
    }

    @Override
    public List<String> databaseNames() {
        return remembered(() -> sorted(hive.ask(client -> client.get_all_databases())), "databases");
    }

    @Override
    public Optional<Database> database(String name) {
        String wanted = FromThrift.name(name);
        // A name that starts with @ would choose a catalog.
        return wanted.isEmpty() || wanted.startsWith("@")
                ? Optional.empty()
                : remembered(
                        () -> hive.find(client -> client.get_database(wanted)).map(FromThrift::database),
                        "database",
                        wanted);
    }

    @Override
    public void createDatabase(Database database) {
        if (database(database.name()).isPresent()) {
            throw Catalog.databaseExists(database.name());
        }
        apply(
                new Witness(database.name(), "", "", true),
                () -> changes.createDatabase(database),
                () -> changes.dropDatabase(database.name()));
    }

    @Override
    public void alterDatabase(Database database) {
        Database old = requireDatabase(database.name());
        apply(null, () -> changes.alterDatabase(database), () -> changes.alterDatabase(old));
    }

    @Override
    public void dropDatabase(String name) {
        atomically(() -> {
            Database old = requireDatabase(name);
            functionNames(name).forEach(function -> dropFunction(name, function));
            apply(
                    new Witness(old.name(), "", "", false),
                    () -> changes.dropDatabase(old.name()),
                    () -> changes.createDatabase(old));
        });
    }

    @Override
    public Map<String, TableType> tables(String database) {
        String name = FromThrift.name(database);
        return remembered(() -> tables.list(name, List.of()).getOrDefault(name, Map.of()), "tables", name);
    }

    @Override
    public List<Table> materializedViews() {
        List<Table> views = new ArrayList<>();
        tables.list(null, List.of(TableType.MATERIALIZED_VIEW.name()))
                .forEach((database, found) ->
                        found.keySet().forEach(name -> table(database, name).ifPresent(views::add)));
        return views;
    }

    @Override
    public List<TableSummary> summaries(@Nullable String database) {
        return remembered(() -> tables.summaries(database), "summaries", Optional.ofNullable(database));
    }

    @Override
    public Optional<Table> table(String database, String name) {
        List<String> key = List.of(FromThrift.name(database), FromThrift.name(name));
        Optional<Table> found = remembered(() -> tables.read(key.get(0), key.get(1)), "table", key);
        found.ifPresent(table -> noteName(table.id(), table));
        return found;
    }

    @Override
    public Optional<Table> reload(Table table) {
        List<String> name;
        synchronized (names) {
            name = names.getOrDefault(table.id(), List.of(table.database(), table.name()));
        }
        // A rename may have been taken back since.
        return table(name.get(0), name.get(1))
                .or(() -> table(table.database(), table.name()))
                .filter(found -> found.id() == table.id());
    }

    private void noteName(long id, Table table) {
        synchronized (names) {
            names.putLast(id, List.of(table.database(), table.name()));
            if (names.size() > MOST_KNOWN_NAMES) {
                names.pollFirstEntry();
            }
        }
    }

    @Override
    public Table createTable(Table table) {
        checkChangeable(table);
        return inTransaction(() -> {
            checkNameIsFree(table);
            apply(
                    new Witness(table.database(), table.name(), "", true),
                    () -> changes.createTable(table),
                    () -> changes.dropTable(table));
            Table created = requireTable(table.database(), table.name());
            // A metastore can be set up to make new tables transactional, or to put them elsewhere.
            checkChangeable(created);
            if (!created.location().equals(table.location()) && !table.isView()) {
                throw new SkepException(
                        ErrorCode.METASTORE,
                        "The Hive metastore puts " + table.qualifiedName() + " in " + created.location()
                                + ", and not in " + table.location(),
                        "Nothing was changed. Give that as its LOCATION.");
            }
            return created;
        });
    }

    @Override
    public void alterTable(Table table) {
        checkChangeable(table);
        atomically(() -> {
            Table old = requireCurrent(table);
            checkChangeable(old);
            if (!old.qualifiedName().equals(table.qualifiedName())) {
                checkNameIsFree(table);
            }
            // Hive ties a constraint to its column, so one goes before its column does and comes after.
            for (Constraint gone :
                    Lists.filter(old.constraints(), each -> !table.constraints().contains(each))) {
                apply(null, () -> constraints.drop(old, gone), () -> constraints.add(old, gone));
            }
            apply(null, () -> changes.alterTable(old, table), () -> changes.alterTable(table, old));
            noteName(table.id(), table);
            for (Constraint added :
                    Lists.filter(table.constraints(), each -> !old.constraints().contains(each))) {
                apply(null, () -> constraints.add(table, added), () -> constraints.drop(table, added));
            }
        });
    }

    @Override
    public void dropTable(Table table) {
        atomically(() -> {
            Table old = requireCurrent(table);
            checkChangeable(old);
            List<Partition> partitions = old.isPartitioned() ? partitions(old) : List.of();
            apply(new Witness(old.database(), old.name(), "", false), () -> changes.dropTable(old), () -> {
                changes.createTable(old);
                HiveTables.batches(partitions).forEach(batch -> changes.addPartitions(old, batch));
            });
        });
    }

    private void checkNameIsFree(Table table) {
        if (table(table.database(), table.name()).isPresent()) {
            throw Catalog.tableExists(table.database(), table.name());
        }
    }

    @Override
    public List<List<String>> partitionValues(Table table) {
        return remembered(
                () -> Lists.map(tables.partitionNames(table, List.of()), PartitionNames::values), "values", table.id());
    }

    @Override
    public List<Partition> partitionsStartingWith(Table table, List<String> leadingValues) {
        if (!table.isPartitioned()) {
            return List.of();
        }
        if (leadingValues.size() == table.partitionKeys().size()) {
            return partitions(table, List.of(leadingValues));
        }
        return remembered(
                () -> partitions(table, Lists.map(tables.partitionNames(table, leadingValues), PartitionNames::values)),
                "starting",
                table.id(),
                leadingValues);
    }

    @Override
    public List<Partition> partitions(Table table, Collection<List<String>> values) {
        Map<List<String>, Partition> found =
                remembered(() -> byValues(table, values), "partitions", table.id(), List.copyOf(values));
        return Lists.map(Lists.filter(values, found::containsKey), each -> Objects.requireNonNull(found.get(each)));
    }

    private Map<List<String>, Partition> byValues(Table table, Collection<List<String>> values) {
        return tables.partitions(table, Lists.map(values, each -> PartitionNames.name(table, each)));
    }

    @Override
    public void putPartitions(Table given, Collection<Partition> partitions) {
        atomically(() -> {
            Table table = requireCurrent(given);
            checkChangeable(table);
            Map<List<String>, Partition> wanted = new LinkedHashMap<>();
            partitions.forEach(partition -> wanted.put(partition.values(), partition));
            Map<List<String>, Partition> old = byValues(table, wanted.keySet());
            for (List<Partition> batch :
                    HiveTables.batches(Lists.filter(wanted.values(), each -> !old.containsKey(each.values())))) {
                apply(
                        witness(table, batch, true),
                        () -> changes.addPartitions(table, batch),
                        () -> changes.dropPartitions(table, batch));
            }
            for (List<Partition> batch :
                    HiveTables.batches(Lists.filter(wanted.values(), each -> old.containsKey(each.values())))) {
                List<Partition> before = Lists.map(batch, each -> Objects.requireNonNull(old.get(each.values())));
                apply(
                        null,
                        () -> changes.alterPartitions(table, old, batch),
                        () -> changes.alterPartitions(table, wanted, before));
            }
        });
    }

    @Override
    public void dropPartitions(Table given, Collection<List<String>> values) {
        atomically(() -> {
            Table table = requireCurrent(given);
            checkChangeable(table);
            for (List<Partition> batch : HiveTables.batches(partitions(table, values))) {
                apply(
                        witness(table, batch, false),
                        () -> changes.dropPartitions(table, batch),
                        () -> changes.addPartitions(table, batch));
            }
        });
    }

    private static Witness witness(Table table, List<Partition> batch, boolean exists) {
        return new Witness(
                table.database(),
                table.name(),
                PartitionNames.name(table, batch.getFirst().values()),
                exists);
    }

    @Override
    public ValidWriteIds validWriteIds(Table table) {
        return remembered(
                () -> remembered(() -> new HiveSnapshot(hive), "transactions").of(table), "writes", table.id());
    }

    @Override
    public List<String> functionNames(String database) {
        return sorted(hive.ask(client -> client.get_functions(FromThrift.name(database), "*")));
    }

    @Override
    public Optional<StoredFunction> function(String database, String name) {
        // Some versions report a missing function as they do any failure.
        return !functionNames(database).contains(FromThrift.name(name))
                ? Optional.empty()
                : hive.find(client -> client.get_function(FromThrift.name(database), FromThrift.name(name)))
                        .map(FromThrift::function);
    }

    @Override
    public void createFunction(StoredFunction function) {
        apply(null, () -> changes.createFunction(function), () -> changes.dropFunction(function));
    }

    @Override
    public void dropFunction(String database, String name) {
        function(database, name)
                .ifPresent(old -> apply(null, () -> changes.dropFunction(old), () -> changes.createFunction(old)));
    }

    @Override
    public void markCommit(String id) {
        atomically(() -> transactions.mark(id));
    }

    @Override
    public boolean hasCommit(String id) {
        return transactions.tookEffect(id, this::exists);
    }

    private boolean exists(Witness witness) {
        if (witness.table().isEmpty()) {
            return database(witness.database()).isPresent();
        }
        return table(witness.database(), witness.table())
                .filter(table -> witness.partition().isEmpty()
                        || !tables.partitions(table, List.of(witness.partition()))
                                .isEmpty())
                .isPresent();
    }

    @Override
    public void forgetCommit(String id) {
        atomically(() -> transactions.forget(id));
    }

    @Override
    public void close() {
        hive.close();
        own.close();
    }

    private static List<String> sorted(List<String> names) {
        return List.copyOf(new TreeSet<>(Lists.map(names, FromThrift::name)));
    }
}
