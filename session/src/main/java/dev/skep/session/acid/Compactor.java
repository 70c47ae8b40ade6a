package dev.skep.session.acid;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.transaction.Compactions;
import dev.skep.metastore.transaction.Compactions.State;
import dev.skep.metastore.transaction.Transactions;
import dev.skep.session.dml.Writes;
import dev.skep.session.run.Execution;
import dev.skep.tables.acid.AcidLayout;
import dev.skep.tables.acid.AcidSettings;
import dev.skep.tables.acid.CompactionInputs;
import dev.skep.tables.acid.CompactionPolicy;
import dev.skep.tables.acid.OpenTransaction;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.commit.Compaction;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Compacts one table or partition, and then removes what that has made obsolete.
final class Compactor {
    /// After so many failures in a row, automatic compaction rests for a while.
    private static final int MOST_FAILURES = 2;

    private static final long REST_MILLIS = 3_600_000;

    private final Execution execution;
    private final Table table;
    private final List<String> values;
    private final String partition;

    /// Null for a temporary table.
    private final @Nullable Transactions store;

    /// @param properties of the table, for the new files alone
    record Request(boolean major, boolean automatic, String pool, Map<String, String> properties) {}

    Compactor(Execution execution, Table table, List<String> values) {
        this.execution = execution;
        this.table = table;
        this.values = values;
        this.partition = values.isEmpty() ? "" : PartitionNames.name(table, values);
        this.store =
                table.temporary() ? null : execution.catalog().transactions().orElse(null);
    }

    /// What automatic compaction would take now.
    Optional<CompactionInputs> due() {
        Optional<Storage> storage = values.isEmpty()
                ? Optional.of(table.storage())
                : execution.catalog().partition(table, values).map(Partition::storage);
        Optional<CompactionInputs> due =
                storage.flatMap(found -> due(execution.warehouse().layout(table, found, execution.context())));
        return due.isEmpty() || isBusyOrFailing() ? Optional.empty() : due;
    }

    private Optional<CompactionInputs> due(AcidLayout layout) {
        return CompactionPolicy.due(table, layout, execution.context().settings());
    }

    private boolean isBusyOrFailing() {
        if (store != null) {
            OpenTransaction.clearDead(store, execution.warehouse().ledger());
        }
        List<Compactions.Entry> history = history();
        List<Compactions.Entry> latest = history.subList(Math.max(0, history.size() - MOST_FAILURES), history.size());
        return Lists.any(history, entry -> entry.state() == State.WORKING)
                || (latest.size() == MOST_FAILURES
                        && Lists.all(
                                latest,
                                entry -> entry.state() == State.FAILED
                                        && System.currentTimeMillis() - entry.ended() < REST_MILLIS));
    }

    private List<Compactions.Entry> history() {
        return store == null ? List.of() : store.compactions().of(table, partition);
    }

    void compact(Request request) {
        long[] id = {0};
        try {
            execution.commit(commit -> {
                Compaction compaction = commit.compact(table, values);
                Optional<CompactionInputs> inputs = compaction.inputs(request.major, request.automatic);
                // Another process may have done it while this one waited.
                if (request.automatic
                        && (inputs.isEmpty() || due(compaction.layout()).isEmpty())) {
                    return;
                }
                if (store != null) {
                    id[0] = store.compactions()
                            .start(
                                    table,
                                    partition,
                                    request.major,
                                    request.automatic,
                                    compaction.transactionId(),
                                    request.pool);
                }
                if (inputs.isEmpty()) {
                    commit.inCatalog(() -> end(id[0], State.SUCCEEDED, 0, ""));
                    return;
                }
                List<Writes.Write> writes = Lists.map(
                        compaction.prepare(inputs.get(), request.properties),
                        copy -> new Writes.Write(new EventPlans(execution).copy(copy), copy.target(), false));
                Writes.stage(execution, commit, () -> writes);
                commit.inCatalog(
                        () -> end(id[0], State.READY_FOR_CLEANING, inputs.get().highestWriteId(), ""));
            });
        } catch (SkepException e) {
            try {
                end(
                        id[0],
                        e.code() == ErrorCode.CANCELLED ? State.ABORTED : State.FAILED,
                        0,
                        String.valueOf(e.getMessage()));
            } catch (SkepException second) {
                e.addSuppressed(second);
            }
            throw e;
        }
    }

    private void end(long id, State state, long highestWriteId, String error) {
        if (store != null && id != 0) {
            store.compactions().end(id, state, highestWriteId, error);
        }
    }

    /// Returns false if it has to be tried again, because someone may still be reading the old folders.
    boolean clean() {
        List<Compactions.Entry> ready = Lists.filter(history(), entry -> entry.state() == State.READY_FOR_CLEANING);
        if (store != null && ready.isEmpty()) {
            return true;
        }
        long retention = execution.get(AcidSettings.DELAYED_CLEANUP)
                ? execution.get(AcidSettings.RETENTION).toMillis()
                : 0;
        if (retention > 0 && Lists.any(ready, entry -> System.currentTimeMillis() - entry.ended() < retention)) {
            return false;
        }
        try (Commit commit = execution.warehouse().begin(execution.context())) {
            if (!commit.removeObsolete(table, values)) {
                return false;
            }
            commit.inCatalog(() -> ready.forEach(
                    entry -> Objects.requireNonNull(store).compactions().markCleaned(entry.id())));
            commit.finish();
            return true;
        }
    }
}
