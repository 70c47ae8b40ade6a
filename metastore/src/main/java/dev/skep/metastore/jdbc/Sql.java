package dev.skep.metastore.jdbc;

import dev.skep.core.Lists;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Runs statements and transactions on the metastore's database. Thread-safe: each transaction has a connection of
/// its own, and takes in the statements of its thread.
///
/// - Within [#writing], no other writer is at work, in any process.
/// - Within [#reading], answers are those of one moment. They are kept until some process commits a write, so a
///   repeated read costs one round trip, and all those within [#asOfNow] cost one together.
/// - A statement outside both commits itself, and is neither kept nor noticed. That suits tables that churn.
public final class Sql implements AutoCloseable {
    private static final String STATE = "SELECT NEXT_VAL, SCHEMA_VERSION FROM SEQUENCE_TABLE, SKEP_VERSION";

    /// Lists of values are padded to one of these lengths, so that few statements are prepared.
    private static final int[] LIST_LENGTHS = {1, 8, 64, 512};

    private static final int MOST_DEFERRED_ROWS = 20_000;

    private final Links links;
    private final ScopedValue<Transaction> transaction = ScopedValue.newInstance();
    private final ScopedValue<AtomicReference<@Nullable Generation>> checked = ScopedValue.newInstance();
    /// This process's writers queue here, in order and without holding connections.
    private final ReentrantLock writers = new ReentrantLock(true);

    private volatile Generation latest = new Generation(-1);

    Sql(Connector connector, boolean singleConnection) {
        links = new Links(connector, singleConnection);
    }

    public Dialect dialect() {
        return links.connector.dialect();
    }

    /// How messages name the database.
    public String location() {
        return links.connector.location();
    }

    /// The same database through one connection of its own, for locks that must die with it. It never reconnects.
    public Sql dedicated() {
        return new Sql(links.connector, true);
    }

    /// Whether this was closed, or is [#dedicated] and was found to have lost its connection.
    public boolean isLost() {
        return links.isClosed();
    }

    /// Runs `work`, whose reads need reflect only what was committed before this call, and its own writes.
    public <T> T asOfNow(Supplier<T> work) {
        AtomicReference<@Nullable Generation> inner = new AtomicReference<>();
        try {
            return ScopedValue.where(checked, inner).call(work::get);
        } finally {
            if (checked.isBound()) {
                checked.get().set(inner.get());
            }
        }
    }

    /// Runs `work` on one consistent state of the database. It may be started twice.
    public <T> T reading(Supplier<T> work) {
        if (transaction.isBound()) {
            return work.get();
        }
        Generation known = checked.isBound() ? checked.get().get() : null;
        Reading reading = new Reading(known != null ? known : seen(links.once(true, link -> link.query(STATE))));
        try {
            try {
                return within(reading, work);
            } catch (Overtaken _) {
                return within(reading, work);
            }
        } finally {
            reading.end();
        }
    }

    /// Runs `work` in a transaction that no other writer overlaps. Calls may nest.
    public <T> T writing(Supplier<T> work) {
        if (transaction.isBound()) {
            running();
            return work.get();
        }
        return change(writing -> {
            writing.takeTurn();
            return work.get();
        });
    }

    public void atomically(Runnable work) {
        writing(() -> {
            work.run();
            return true;
        });
    }

    /// A transaction that counts on no table, since it is to make them.
    void migrating(Runnable work) {
        change(_ -> {
            work.run();
            return true;
        });
    }

    /// A number that no committed transaction has had.
    public long newId() {
        Writing writing = running();
        writing.changed = true;
        return writing.nextId++;
    }

    /// Makes the ids to come no less than `floor`.
    public void skipIdsBelow(long floor) {
        Writing writing = running();
        writing.changed = true;
        writing.nextId = Math.max(writing.nextId, floor);
    }

    /// Has `action` run if this thread's transaction commits.
    public void onceCommitted(Runnable action) {
        running().afterwards.add(action);
    }

    /// Whether this thread's transaction has given out `id`. If it is undone, the id will be given out again.
    public boolean isUncommitted(long id) {
        return transaction.isBound() && transaction.get() instanceof Writing writing && id >= writing.firstId;
    }

    public void forEach(String query, Consumer<Row> visitor, @Nullable Object... arguments) {
        rows(query, arguments).forEach(visitor);
    }

    public <T> List<T> list(String query, Function<Row, T> reader, @Nullable Object... arguments) {
        return Lists.map(rows(query, arguments), reader);
    }

    public <T> Optional<T> first(String query, Function<Row, T> reader, @Nullable Object... arguments) {
        List<Row> rows = rows(query, arguments);
        return rows.isEmpty() ? Optional.empty() : Optional.of(reader.apply(rows.getFirst()));
    }

    /// The values of the rows, grouped by the id in their first column.
    public <T> Map<Long, List<T>> grouped(String query, Function<Row, T> reader, @Nullable Object... arguments) {
        Map<Long, List<T>> groups = new HashMap<>();
        for (Row row : rows(query, arguments)) {
            groups.computeIfAbsent(row.getLong(1), _ -> new ArrayList<>()).add(reader.apply(row));
        }
        return groups;
    }

    /// Returns the number of rows that matched.
    public int update(String statement, @Nullable Object... arguments) {
        return modify(link -> link.update(statement, arguments));
    }

    /// Runs `statement` once for each array of arguments, in few round trips.
    public void batch(String statement, List<@Nullable Object[]> rows) {
        if (transaction.isBound()) {
            modify(link -> {
                link.batch(statement, rows);
                return 0;
            });
        } else if (!rows.isEmpty()) {
            // One sync for all the rows.
            migrating(() -> batch(statement, rows));
        }
    }

    /// As [#update], within [#writing], but sent in one batch with its neighbours, in any order among them.
    public void insert(String statement, @Nullable Object... arguments) {
        running().defer(statement, arguments);
    }

    /// Cuts `values` into lists for `IN (...)`, and gives `action` the question marks and the arguments of each.
    public static void inLists(List<?> values, BiConsumer<String, Object[]> action) {
        int longest = LIST_LENGTHS[LIST_LENGTHS.length - 1];
        for (int from = 0; from < values.size(); from += longest) {
            List<?> part = values.subList(from, Math.min(from + longest, values.size()));
            int choice = 0;
            while (LIST_LENGTHS[choice] < part.size()) {
                choice++;
            }
            Object[] arguments = Arrays.copyOf(part.toArray(), LIST_LENGTHS[choice]);
            Arrays.fill(arguments, part.size(), arguments.length, part.getLast());
            action.accept("?" + ", ?".repeat(arguments.length - 1), arguments);
        }
    }

    /// `text` as a part of a pattern with `ESCAPE '!'`.
    public static String likeLiteral(String text) {
        return text.replace("!", "!!").replace("%", "!%").replace("_", "!_");
    }

    /// Deletes the rows of `table` whose `column` is among `ids`. MariaDB would scan the table for a subquery.
    public void deleteAll(String table, String column, List<Long> ids) {
        inLists(
                ids,
                (marks, arguments) ->
                        update("DELETE FROM " + table + " WHERE " + column + " IN (" + marks + ")", arguments));
    }

    /// The names of the database's tables, in upper case.
    List<String> tableNames() {
        return list(dialect().tableNames, row -> row.getString(1).toUpperCase(Locale.ROOT));
    }

    /// The names of a table's columns, as the database spells them.
    public List<String> columnNames(String table) {
        Links.Work<List<String>> work = link -> link.columns("SELECT * FROM " + table + " WHERE 1 = 0");
        return transaction.isBound() ? transaction.get().run(work) : links.once(true, work);
    }

    @Override
    public void close() {
        links.close();
    }

    private List<Row> rows(String query, @Nullable Object[] arguments) {
        return transaction.isBound()
                ? transaction.get().query(query, arguments)
                : links.once(true, link -> link.query(query, arguments));
    }

    private int modify(Links.Work<Integer> work) {
        if (!transaction.isBound()) {
            return links.once(false, work);
        }
        Writing writing = running();
        writing.changed = true;
        return writing.run(work);
    }

    private Writing running() {
        if (transaction.isBound() && transaction.get() instanceof Writing writing) {
            return writing;
        }
        throw new IllegalStateException("This needs a write transaction");
    }

    private <T> T within(Transaction running, Supplier<T> work) {
        return ScopedValue.where(transaction, running).call(work::get);
    }

    private <T> T change(Function<Writing, T> work) {
        writers.lock();
        Writing writing = new Writing();
        try {
            writing.link = links.borrow(true, link -> link.update(dialect().beginWriting))
                    .link();
            T result = within(writing, () -> work.apply(writing));
            writing.commit();
            return result;
        } finally {
            writing.end();
            writers.unlock();
            if (checked.isBound()) {
                checked.get().set(null);
            }
        }
    }

    /// The generation that an answer to [#STATE] tells of.
    private Generation seen(List<Row> state) {
        long number = nextId(state);
        Generation generation = latest;
        if (generation.number != number) {
            generation = new Generation(number);
            latest = generation;
        }
        if (checked.isBound()) {
            checked.get().set(generation);
        }
        return generation;
    }

    /// Another process may upgrade the schema while this one runs.
    private long nextId(List<Row> state) {
        Schema.checkNotNewer(this, state.getFirst().getInt(2));
        return state.getFirst().getLong(1);
    }

    /// A write came between kept answers and a new query. It must pass handlers of failures unseen.
    private static final class Overtaken extends Error {
        private static final long serialVersionUID = 1;

        Overtaken() {
            super(null, null, false, false);
        }
    }

    private abstract class Transaction {
        /// Null while no transaction is open in the database.
        @Nullable
        Link link;

        abstract List<Row> query(String query, @Nullable Object[] arguments);

        <T> T run(Links.Work<T> work) {
            Link open = Objects.requireNonNull(link);
            try {
                return work.run(open);
            } catch (SQLException e) {
                if (Connector.isLost(e)) {
                    open.close();
                }
                throw links.connector.failure(e);
            }
        }

        /// Undoes whatever has not been committed.
        void end() {
            if (link instanceof Link open) {
                try {
                    open.update("ROLLBACK");
                } catch (SQLException _) {
                    open.close();
                }
                links.release(open);
            }
        }
    }

    /// Opens a transaction only for the first query whose answer is not kept.
    private final class Reading extends Transaction {
        private Generation generation;

        Reading(Generation generation) {
            this.generation = generation;
        }

        @Override
        List<Row> query(String query, @Nullable Object[] arguments) {
            List<Row> rows = generation.answer(query, arguments);
            if (rows == null) {
                rows = run(open -> open.query(query, arguments));
                generation.remember(query, arguments, rows);
            }
            return rows;
        }

        @Override
        <T> T run(Links.Work<T> work) {
            if (link == null) {
                link = links.borrow(true, open -> open.update(dialect().beginReading))
                        .link();
                long expected = generation.number;
                generation = seen(super.run(open -> open.query(STATE)));
                if (generation.number != expected) {
                    throw new Overtaken();
                }
            }
            return super.run(work);
        }
    }

    private final class Writing extends Transaction {
        private final Map<String, List<@Nullable Object[]>> deferred = new LinkedHashMap<>();
        private final List<Runnable> afterwards = new ArrayList<>();
        private int deferredRows;
        private boolean hasTurn;
        private long firstId = Long.MAX_VALUE;
        private long nextId;
        private boolean changed;

        /// Waits until no other writer is at work, and keeps the others out until the transaction ends.
        void takeTurn() {
            firstId = nextId(run(open -> open.query(STATE + dialect().lockRows)));
            nextId = firstId;
            hasTurn = true;
        }

        @Override
        List<Row> query(String query, @Nullable Object[] arguments) {
            return run(open -> open.query(query, arguments));
        }

        void defer(String statement, @Nullable Object[] arguments) {
            changed = true;
            deferred.computeIfAbsent(statement, _ -> new ArrayList<>()).add(arguments);
            if (++deferredRows == MOST_DEFERRED_ROWS) {
                run(_ -> true);
            }
        }

        @Override
        <T> T run(Links.Work<T> work) {
            return super.run(open -> {
                for (Map.Entry<String, List<@Nullable Object[]>> rows : deferred.entrySet()) {
                    open.batch(rows.getKey(), rows.getValue());
                }
                deferred.clear();
                deferredRows = 0;
                return work.run(open);
            });
        }

        void commit() {
            if (hasTurn && changed) {
                run(open -> open.update("UPDATE SEQUENCE_TABLE SET NEXT_VAL = ?", nextId + 1));
            }
            run(open -> open.update("COMMIT"));
            links.release(Objects.requireNonNull(link));
            link = null;
            afterwards.forEach(Runnable::run);
        }
    }
}
