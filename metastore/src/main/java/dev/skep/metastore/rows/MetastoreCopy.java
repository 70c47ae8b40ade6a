package dev.skep.metastore.rows;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Database;
import dev.skep.metastore.Home;
import dev.skep.metastore.Partition;
import dev.skep.metastore.StoredFunction;
import dev.skep.metastore.Table;
import dev.skep.metastore.jdbc.Sql;
import dev.skep.metastore.transaction.Transactions;
import dev.skep.metastore.transaction.ValidWriteIds;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/// Copies a metastore into one of Skep's. It touches no table's files, and never changes its source.
///
/// A copy can be repeated to catch up with the source. It then replaces only what an earlier copy of the same source
/// put there and nobody has changed since.
public final class MetastoreCopy {
    /// @param skipped for each thing that was not copied, a sentence that says why
    public record Outcome(
            int databases, int tables, long partitions, int functions, int removed, List<String> skipped) {}

    private enum Kind {
        METASTORE,
        DATABASE,
        TABLE,
        FUNCTION
    }

    private final SqlCatalog target;
    private final Sql sql;
    private final Catalog source;
    private final Consumer<String> notices;
    private final List<String> skipped = new ArrayList<>();
    private final Set<List<Object>> found = new HashSet<>();
    private final List<Table> withForeignKeys = new ArrayList<>();
    private int databases;
    private int tables;
    private long partitions;
    private int functions;
    private int removed;

    private MetastoreCopy(Catalog source, SqlCatalog target, Consumer<String> notices) {
        this.source = source;
        this.target = target;
        this.sql = target.sql();
        this.notices = notices;
    }

    /// Between two of Skep's metastores all is copied, users and grants too, at one moment and in one transaction.
    ///
    /// @param replace whether to discard what the target holds of its own
    public static Outcome whole(SqlCatalog source, SqlCatalog target, boolean replace) {
        if (source.location().equals(target.location())) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT, "The metastore " + source.location() + " cannot be copied to itself");
        }
        return target.inTransaction(() -> new MetastoreCopy(source, target, _ -> {}).replaceRows(source, replace));
    }

    /// Copies definitions, each table in a transaction of its own, beside whatever the target holds.
    ///
    /// @param replace whether the source's definition wins over one of the same name that was made or changed here
    public static Outcome definitions(Catalog source, SqlCatalog target, boolean replace, Consumer<String> notices) {
        return new MetastoreCopy(source, target, notices).merge(replace);
    }

    private Outcome replaceRows(SqlCatalog from, boolean replace) {
        boolean empty = count("TBLS") + count("FUNCS") + count("SKEP_USERS") + count("ROLES") == 0
                && List.of(Database.DEFAULT).containsAll(target.databaseNames());
        if (!empty && !replace && !isUntouched(Kind.METASTORE, "", wholeState())) {
            throw new SkepException(
                    ErrorCode.METASTORE,
                    "The metastore " + target.location() + " holds definitions or users that a copy would discard",
                    "Nothing was changed. Copy into an empty database, or add --replace.");
        }
        if (!from.transactions().orElseThrow().open().isEmpty()) {
            throw new SkepException(
                    ErrorCode.METASTORE,
                    "A transaction is open in " + from.location(),
                    "Nothing was changed. Let it end, or abort it. SHOW TRANSACTIONS lists it.");
        }
        RowCopy.replace(sql, from.sql());
        from.embeddedHome().ifPresent(new TableHomes(sql)::claimUnclaimed);
        sql.update("DELETE FROM SKEP_COPIES");
        note(Kind.METASTORE, "", wholeState());
        return new Outcome(
                (int) count("DBS"), (int) count("TBLS"), count("PARTITIONS"), (int) count("FUNCS"), 0, List.of());
    }

    /// Every change of a table, and every new user or function, takes an id that is above all before it.
    private String wholeState() {
        List<Object> state = new ArrayList<>(Lists.map(target.databaseNames(), target::requireDatabase));
        for (String measure :
                List.of("MAX(SKEP_REVISION) FROM TBLS", "MAX(FUNC_ID) FROM FUNCS", "MAX(USER_ID) FROM SKEP_USERS")) {
            state.addAll(sql.list("SELECT " + measure, row -> row.getLong(1)));
        }
        List.of("TBLS", "FUNCS", "SKEP_USERS", "ROLES", "ROLE_MAP", "TBL_PRIVS", "SKEP_PATH_PRIVS")
                .forEach(table -> state.add(count(table)));
        return digest(state);
    }

    private Outcome merge(boolean replace) {
        for (String name : source.databaseNames()) {
            if (source.database(name).orElse(null) instanceof Database database && copyDatabase(database, replace)) {
                source.tables(name)
                        .keySet()
                        .forEach(table ->
                                attempt(Kind.TABLE, name + "." + table, () -> copyTable(name, table, replace)));
                source.functionNames(name)
                        .forEach(function -> attempt(
                                Kind.FUNCTION, name + "." + function, () -> copyFunction(name, function, replace)));
            }
        }
        // A foreign key is kept only once its parent is there.
        for (Table table : withForeignKeys) {
            target.atomically(() -> {
                target.alterTable(target.requireCurrent(table).withConstraints(table.constraints()));
                note(Kind.TABLE, table.qualifiedName(), stateOf(table));
            });
        }
        List.of(Kind.TABLE, Kind.FUNCTION, Kind.DATABASE).forEach(this::removeVanished);
        return new Outcome(databases, tables, partitions, functions, removed, List.copyOf(skipped));
    }

    /// One definition that Skep cannot read must not hold up thousands that it can.
    private void attempt(Kind kind, String name, Runnable copy) {
        found.add(List.of(kind, name));
        try {
            copy.run();
        } catch (SkepException e) {
            if (e.code() == ErrorCode.METASTORE && e.hint() != null) {
                throw e;
            }
            skipped.add(name + ": " + e.getMessage());
        }
    }

    private boolean copyDatabase(Database database, boolean replace) {
        String name = database.name();
        found.add(List.of(Kind.DATABASE, name));
        // Hive's own views of its metastore, for which Skep has its own.
        if (name.equals("sys") || name.equals("information_schema")) {
            return false;
        }
        target.atomically(() -> {
            Optional<Database> old = target.database(name);
            if (old.isEmpty()) {
                target.createDatabase(database);
            } else if (replace
                    || name.equals(Database.DEFAULT)
                    || isUntouched(Kind.DATABASE, name, digest(old.get()))) {
                target.alterDatabase(database);
            } else {
                notices.accept("The database " + name + " keeps the location and properties that it has here.");
                return;
            }
            note(Kind.DATABASE, name, digest(database));
            databases++;
        });
        return true;
    }

    private void copyTable(String database, String name, boolean replace) {
        Table read = source.table(database, name).orElse(null);
        if (read == null) {
            return;
        }
        ValidWriteIds writes = Acidity.of(read) == Acidity.NONE ? null : writesOf(read);
        Table table = writes == null ? read : writes.bequeathTo(read);
        List<Partition> theirs = table.isPartitioned() && !table.isView() ? source.partitions(read) : List.of();
        target.atomically(() -> {
            Table old = target.table(database, name).orElse(null);
            if (old != null && !replace && !isUntouched(Kind.TABLE, table.qualifiedName(), stateOf(old))) {
                throw madeHere();
            }
            Table copy = old == null ? target.createTable(table) : table.withId(old.id());
            if (old != null) {
                // The id stays, and the grants with it.
                target.dropPartitions(old, target.partitionValues(old));
                target.alterTable(copy);
                new Transactions(sql).forget(copy);
            }
            if (writes != null) {
                // What the source's writers add from now on stays unseen until the next copy tells how it ended.
                new Transactions(sql).setLastWriteId(copy, writes.highWatermark());
            }
            target.putPartitions(copy, theirs);
            // Whoever made its folder, it was not this process.
            TableHomes homes = new TableHomes(sql);
            homes.delete(copy.id());
            homes.insert(copy.id(), Home.UNKNOWN);
            note(Kind.TABLE, copy.qualifiedName(), stateOf(copy));
            if (Lists.any(copy.constraints(), constraint -> constraint.parent() != null)) {
                withForeignKeys.add(copy);
            }
        });
        tables++;
        partitions += theirs.size();
    }

    private ValidWriteIds writesOf(Table table) {
        ValidWriteIds ids = source.validWriteIds(table);
        if (!ids.open().isEmpty()) {
            notices.accept("A write to " + table.qualifiedName()
                    + " is under way, and is left out. Copy again once it has ended.");
        }
        return ids;
    }

    private void copyFunction(String database, String name, boolean replace) {
        source.function(database, name)
                .ifPresent(function -> target.atomically(() -> {
                    Optional<StoredFunction> old = target.function(database, name);
                    if (old.isPresent()
                            && !replace
                            && !isUntouched(Kind.FUNCTION, function.qualifiedName(), digest(old.get()))) {
                        throw madeHere();
                    }
                    target.dropFunction(database, name);
                    target.createFunction(function);
                    note(Kind.FUNCTION, function.qualifiedName(), digest(function));
                    functions++;
                }));
    }

    /// Drops the definitions that were copied earlier and have since gone from the source.
    private void removeVanished(Kind kind) {
        for (String name : sql.list(
                "SELECT COPIED_NAME FROM SKEP_COPIES WHERE COPIED_KIND = ? AND COPIED_FROM = ?",
                row -> row.getString(1),
                kind.name(),
                source.location())) {
            if (!found.contains(List.of(kind, name))) {
                target.atomically(() -> {
                    removed += remove(kind, name) ? 1 : 0;
                    forget(kind, name);
                });
            }
        }
    }

    private boolean remove(Kind kind, String qualified) {
        String[] name = qualified.split("\\.", 2);
        if (kind == Kind.TABLE) {
            Optional<Table> table =
                    target.table(name[0], name[1]).filter(old -> isUntouched(kind, qualified, stateOf(old)));
            table.ifPresent(target::dropTable);
            return table.isPresent();
        }
        if (kind == Kind.FUNCTION) {
            boolean untouched = target.function(name[0], name[1])
                    .filter(old -> isUntouched(kind, qualified, digest(old)))
                    .isPresent();
            if (untouched) {
                target.dropFunction(name[0], name[1]);
            }
            return untouched;
        }
        boolean unused = target.database(qualified).isPresent()
                && target.tables(qualified).isEmpty()
                && target.functionNames(qualified).isEmpty();
        if (unused) {
            target.dropDatabase(qualified);
        }
        return unused;
    }

    private static SkepException madeHere() {
        return new SkepException(
                ErrorCode.TABLE_EXISTS,
                "it was made or changed here. --replace takes the source's definition all the same");
    }

    /// Not the revision, which also changes with the tables that its foreign keys name.
    private String stateOf(Table table) {
        Table stored = target.requireCurrent(table);
        List<Object> state = new ArrayList<>(List.of(
                stored.withConstraints(Lists.filter(stored.constraints(), constraint -> constraint.parent() == null)),
                new Transactions(sql).lastWriteId(stored)));
        target.partitions(stored).forEach(partition -> state.add(digest(partition)));
        return digest(state);
    }

    private boolean isUntouched(Kind kind, String name, String state) {
        return sql.first(
                        "SELECT 1 FROM SKEP_COPIES WHERE COPIED_KIND = ? AND COPIED_NAME = ? AND COPIED_FROM = ? AND COPIED_STATE = ?",
                        _ -> true,
                        kind.name(),
                        name,
                        source.location(),
                        state)
                .isPresent();
    }

    private void note(Kind kind, String name, String state) {
        forget(kind, name);
        sql.update("INSERT INTO SKEP_COPIES VALUES (?, ?, ?, ?)", kind.name(), name, source.location(), state);
    }

    private void forget(Kind kind, String name) {
        sql.update("DELETE FROM SKEP_COPIES WHERE COPIED_KIND = ? AND COPIED_NAME = ?", kind.name(), name);
    }

    private long count(String table) {
        return sql.list("SELECT COUNT(*) FROM " + table, row -> row.getLong(1)).getFirst();
    }

    /// A Skep that prints definitions otherwise takes them all for changed, which is the safe mistake.
    private static String digest(Object definition) {
        return UUID.nameUUIDFromBytes(definition.toString().getBytes(StandardCharsets.UTF_8))
                .toString();
    }
}
