package dev.skep.session.acid;

import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.access.Privilege;
import dev.skep.metastore.transaction.Compactions;
import dev.skep.metastore.transaction.TableLock;
import dev.skep.metastore.transaction.Transactions;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.Refusals;
import dev.skep.sql.tree.ColumnOrder;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.PartitionSpec;
import dev.skep.sql.tree.TableName;
import dev.skep.sql.tree.TransactionStatement;
import dev.skep.sql.tree.TransactionStatement.ShowCompactions;
import dev.skep.tables.acid.OpenTransaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// `SHOW TRANSACTIONS | LOCKS | COMPACTIONS` and `ABORT`. As in Hive, the first row of a listing repeats its headings.
public final class TransactionCommands {
    private static final String NONE = " --- ";

    private static final List<String> COMPACTION_COLUMNS = List.of(
            "compactionid",
            "dbname",
            "tabname",
            "partname",
            "type",
            "state",
            "workerhost",
            "workerid",
            "enqueuetime",
            "starttime",
            "duration",
            "hadoopjobid",
            "errormessage",
            "initiatorhost",
            "initiatorid",
            "poolname",
            "txnid",
            "nexttxnid",
            "committime",
            "hightestwriteid");

    private final Execution execution;
    private final Transactions store;

    public TransactionCommands(Execution execution) {
        this.execution = execution;
        this.store = execution
                .catalog()
                .transactions()
                .orElseThrow(() -> Refusals.notSupported(
                        "Managing the transactions, locks and compactions of a Hive metastore", "Ask Hive for them."));
    }

    public void run(TransactionStatement statement) {
        OpenTransaction.clearDead(store, execution.warehouse().ledger());
        switch (statement) {
            case TransactionStatement.ShowTransactions _ -> showTransactions();
            case TransactionStatement.ShowLocks show -> showLocks(show);
            case ShowCompactions show -> showCompactions(show);
            case TransactionStatement.AbortTransactions(List<Long> ids) -> ids.forEach(this::abort);
            case TransactionStatement.AbortCompactions(List<Long> ids) ->
                execution
                        .results()
                        .table(List.of("compactionid", "status", "message"), Lists.map(ids, this::abortCompaction));
        }
    }

    private boolean isMine(Transactions.Open transaction) {
        return transaction.user().equals(execution.session().user())
                || execution.permissions().isAdmin();
    }

    private void list(List<String> columns, List<String> headings, List<List<String>> rows) {
        execution.results().table(columns, Lists.concat(List.of(headings), rows));
    }

    /// A transaction that is listed is alive now, so that is its heartbeat.
    private void showTransactions() {
        String now = Long.toString(System.currentTimeMillis());
        list(
                List.of("txnid", "state", "startedtime", "lastheartbeattime", "user", "host"),
                List.of(
                        "Transaction ID",
                        "Transaction State",
                        "Started Time",
                        "Last Heartbeat Time",
                        "User",
                        "Hostname"),
                Lists.map(
                        Lists.filter(store.open(), this::isMine),
                        open -> List.of(
                                Long.toString(open.id()),
                                "OPEN",
                                Long.toString(open.started()),
                                now,
                                open.user(),
                                open.host())));
    }

    private void showLocks(TransactionStatement.ShowLocks show) {
        Subject subject = new Subject(show.database(), show.table(), show.partition());
        String now = Long.toString(System.currentTimeMillis());
        List<Transactions.Claim> claims = store.claims();
        List<List<String>> rows = new ArrayList<>();
        for (Transactions.Claim claim : claims) {
            TableLock lock = claim.lock();
            Transactions.Open holder = claim.holder();
            if (subject.includes(lock.tableId(), lock.database(), lock.table(), lock.partition())) {
                Optional<Transactions.Claim> blocker = claim.blocker(claims);
                rows.add(List.of(
                        idOf(claim),
                        lock.database(),
                        lock.table(),
                        lock.partition().isEmpty() ? "NULL" : lock.partition(),
                        blocker.isPresent() ? "WAITING" : "ACQUIRED",
                        blocker.map(TransactionCommands::idOf).orElse(""),
                        lock.mode().name(),
                        Long.toString(holder.id()),
                        now,
                        "NULL",
                        holder.user(),
                        holder.host(),
                        "skep"));
            }
        }
        list(
                List.of(
                        "lockid",
                        "database",
                        "table",
                        "partition",
                        "lock_state",
                        "blocked_by",
                        "lock_type",
                        "transaction_id",
                        "last_heartbeat",
                        "acquired_at",
                        "user",
                        "hostname",
                        "agent_info"),
                List.of(
                        "Lock ID",
                        "Database",
                        "Table",
                        "Partition",
                        "State",
                        "Blocked By",
                        "Type",
                        "Transaction ID",
                        "Last Heartbeat",
                        "Acquired At",
                        "User",
                        "Hostname",
                        "Agent Info"),
                rows);
    }

    private static String idOf(Transactions.Claim claim) {
        return claim.request() + "." + claim.part();
    }

    private void showCompactions(ShowCompactions show) {
        Subject subject = new Subject(show.database(), show.table(), show.partition());
        List<List<String>> rows = new ArrayList<>();
        for (Compactions.Entry entry : store.compactions().all().reversed()) {
            if (subject.includes(entry.tableId(), entry.database(), entry.table(), entry.partition())
                    && (show.id() == null || show.id() == entry.id())
                    && matches(show.pool(), entry.pool())
                    && matches(show.type(), typeOf(entry))
                    && matches(show.state(), stateOf(entry))) {
                rows.add(rowOf(entry));
            }
        }
        for (ColumnOrder order : show.orderBy().reversed()) {
            int column = Refusals.requireColumn(
                    Lists.map(COMPACTION_COLUMNS, name -> new TableColumn(name, PrimitiveType.STRING)), order.name());
            Comparator<List<String>> ascending =
                    Comparator.comparing(row -> row.get(column), TransactionCommands::compareCells);
            rows.sort(order.descending() ? ascending.reversed() : ascending);
        }
        list(
                COMPACTION_COLUMNS,
                List.of(
                        "CompactionId",
                        "Database",
                        "Table",
                        "Partition",
                        "Type",
                        "State",
                        "Worker host",
                        "Worker",
                        "Enqueue Time",
                        "Start Time",
                        "Duration(ms)",
                        "HadoopJobId",
                        "Error message",
                        "Initiator host",
                        "Initiator",
                        "Pool name",
                        "TxnId",
                        "Next TxnId",
                        "Commit Time",
                        "Highest WriteId"),
                rows.subList(0, show.limit() == null ? rows.size() : Math.clamp(show.limit(), 0, rows.size())));
    }

    /// Numbers by their values.
    private static int compareCells(String a, String b) {
        boolean numbers = (a + b).chars().allMatch(c -> c >= '0' && c <= '9');
        return numbers && a.length() != b.length() ? Integer.compare(a.length(), b.length()) : a.compareTo(b);
    }

    private static boolean matches(@Nullable String wanted, String value) {
        return wanted == null || wanted.equalsIgnoreCase(value);
    }

    private static String typeOf(Compactions.Entry entry) {
        return entry.major() ? "MAJOR" : "MINOR";
    }

    private static String stateOf(Compactions.Entry entry) {
        return entry.state().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static List<String> rowOf(Compactions.Entry entry) {
        String started = Long.toString(entry.started());
        return List.of(
                Long.toString(entry.id()),
                entry.database(),
                entry.table(),
                entry.partition().isEmpty() ? NONE : entry.partition(),
                typeOf(entry),
                stateOf(entry),
                entry.host(),
                NONE,
                started,
                started,
                entry.ended() == 0 ? NONE : Long.toString(entry.ended() - entry.started()),
                NONE,
                entry.error().isEmpty() ? NONE : entry.error(),
                entry.host(),
                entry.automatic() ? "automatic" : "manual",
                entry.pool(),
                Long.toString(entry.transaction()),
                "0",
                Long.toString(entry.ended()),
                entry.highestWriteId() == 0 ? NONE : Long.toString(entry.highestWriteId()));
    }

    private void abort(long id) {
        if (Lists.any(store.open(), open -> open.id() == id && isMine(open))) {
            store.end(id);
        } else {
            execution.tell(
                    "Transaction " + id + " is not among those that SHOW TRANSACTIONS lists, so it was not aborted.");
        }
    }

    private List<String> abortCompaction(long id) {
        execution.permissions().requireAdmin("abort a compaction");
        return execution.catalog().inTransaction(() -> {
            List<Compactions.Entry> found = Lists.filter(store.compactions().all(), entry -> entry.id() == id);
            if (found.isEmpty() || found.getFirst().state() != Compactions.State.WORKING) {
                return List.of(
                        Long.toString(id),
                        "Error",
                        found.isEmpty() ? "No Such Compaction Id Available" : "The compaction has ended");
            }
            store.compactions()
                    .end(
                            id,
                            Compactions.State.ABORTED,
                            0,
                            "Aborted by " + execution.session().user());
            store.end(found.getFirst().transaction());
            return List.of(Long.toString(id), "Success", "Successfully aborted compaction");
        });
    }

    /// What a listing is narrowed to, of the tables that the user may see.
    private final class Subject {
        private final @Nullable String database;
        private final @Nullable Table table;
        private final @Nullable PartitionSelection partitions;

        Subject(@Nullable Identifier database, @Nullable TableName table, @Nullable PartitionSpec partition) {
            this.database =
                    database == null ? null : execution.database(database).name();
            this.table = table == null ? null : execution.table(table);
            this.partitions = this.table == null || partition == null
                    ? null
                    : new PartitionSelection(execution, this.table, partition);
        }

        boolean includes(long tableId, String databaseName, String tableName, String partition) {
            if ((database != null && !database.equals(databaseName)) || (table != null && table.id() != tableId)) {
                return false;
            }
            List<String> values = partition.isEmpty() ? List.of() : PartitionNames.values(partition);
            if (table != null
                    && partitions != null
                    && values.size() == table.partitionKeys().size()
                    && !partitions.matches(values)) {
                return false;
            }
            return execution.permissions().isAdmin()
                    || execution
                            .catalog()
                            .shared()
                            .table(databaseName, tableName)
                            .filter(found -> execution.permissions().may(Privilege.SELECT, found))
                            .isPresent();
        }
    }
}
