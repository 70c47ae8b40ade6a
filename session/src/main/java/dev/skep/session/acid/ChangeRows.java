package dev.skep.session.acid;

import dev.skep.metastore.Acidity;
import dev.skep.metastore.Table;
import dev.skep.metastore.transaction.TableLock;
import dev.skep.planner.analyzer.RowChanges;
import dev.skep.session.dml.Writes;
import dev.skep.session.dml.Writes.Write;
import dev.skep.session.run.Execution;
import dev.skep.sql.tree.DataStatement;
import dev.skep.tables.acid.AcidSettings;
import dev.skep.tables.commit.Commit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// `UPDATE`, `DELETE` and `MERGE`.
public final class ChangeRows {
    /// The statements of one write, numbered as in Hive.
    private static final int FIRST_INSERT = 1;

    private final Execution execution;

    public ChangeRows(Execution execution) {
        this.execution = execution;
    }

    public void run(DataStatement.RowChange statement) {
        Table named = execution.table(statement.table());
        // As in Hive, this is the one DELETE that needs no row ids.
        if (statement instanceof DataStatement.Delete delete
                && delete.where() == null
                && Acidity.of(named) == Acidity.INSERT_ONLY
                && named.view() == null) {
            execution.commit(commit -> commit.truncate(named, List.of()));
            return;
        }
        execution.commit(commit -> {
            // The wait comes first, so that the snapshot has all that the earlier writers did.
            commit.awaitTurn(Map.of(named, TableLock.Mode.EXCL_WRITE));
            Writes.stage(execution, commit, () -> writes(commit, statement));
        });
    }

    private List<Write> writes(Commit commit, DataStatement.RowChange statement) {
        RowChanges changes = execution.analyzer().change(statement);
        Table table = changes.table();
        long writeId = commit.startChangingRows(table);
        List<Write> writes = new ArrayList<>();
        if (changes.matched() != null) {
            boolean unique = statement instanceof DataStatement.Merge && execution.get(AcidSettings.CARDINALITY_CHECK);
            writes.add(new Write(
                    new EventPlans(execution).deletes(changes.matched(), writeId),
                    commit.deleteRows(table, writeId, unique)));
        }
        if (changes.inserted() != null) {
            writes.add(new Write(changes.inserted(), commit.addRows(table, writeId, FIRST_INSERT)));
        }
        if (changes.updated() != null) {
            int number = changes.inserted() == null ? FIRST_INSERT : FIRST_INSERT + 1;
            writes.add(new Write(changes.updated(), commit.addRows(table, writeId, number), false));
        }
        return writes;
    }
}
