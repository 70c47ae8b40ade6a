package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.core.error.Position;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.Refusals;
import dev.skep.session.settings.HiveSettings;
import dev.skep.sql.tree.DataStatement;
import dev.skep.sql.tree.TableName;
import dev.skep.sql.tree.TableStatement;
import dev.skep.sql.tree.ViewStatement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// `DROP TABLE`, `DROP VIEW` and `TRUNCATE`.
public final class Drops {
    private final Execution execution;

    public Drops(Execution execution) {
        this.execution = execution;
    }

    public void table(TableStatement.DropTable drop) {
        drop(drop.name(), "TABLE", drop.ifExists(), drop.purge());
    }

    void view(ViewStatement.DropView drop) {
        drop(drop.name(), drop.materialized() ? "MATERIALIZED VIEW" : "VIEW", drop.ifExists(), false);
    }

    /// At the end of a session.
    public void temporaryTables() {
        execution.commit(commit -> {
            execution.catalog().temporaryTables().forEach(table -> commit.dropTable(table, true));
            commit.removeFolderIfEmpty(execution.session().scratchFolder());
        });
    }

    public void truncate(DataStatement.Truncate truncate) {
        Table table = execution.storedTable(truncate.table(), "TRUNCATE");
        if (!truncate.force()) {
            checkTruncatable(table, truncate.table().position());
        }
        if (!truncate.columns().isEmpty()) {
            new PartitionChanges(execution, table).truncateColumns(truncate.partition(), truncate.columns());
            return;
        }
        if (truncate.partition() == null) {
            execution.commit(commit -> commit.truncate(table, List.of()));
            return;
        }
        PartitionSelection selection = new PartitionSelection(execution, table, truncate.partition());
        List<Partition> partitions = selection.isComplete() ? List.of(selection.one()) : selection.matching();
        execution.commit(commit -> commit.truncatePartitions(table, Lists.map(partitions, Partition::values)));
    }

    static void checkTruncatable(Table table, @Nullable Position where) {
        if (!table.ownsFiles()) {
            throw Refusals.invalid(
                    where,
                    "Cannot truncate non-managed table " + table.name(),
                    "Its files are not Skep's to remove. Add FORCE, or set its property '" + Parameters.EXTERNAL_PURGE
                            + "' to true.");
        }
    }

    private void drop(TableName name, String kind, boolean ifExists, boolean purge) {
        Names.checkNotBuiltIn(execution, name.databaseOr(execution.session().database()), name.position());
        Optional<Table> found = ifExists || execution.get(HiveSettings.DROP_IGNORES_MISSING)
                ? execution.findTable(name)
                : Optional.of(execution.table(name));
        if (found.isEmpty()) {
            return;
        }
        Table table = found.get();
        String actual = TableKinds.of(table);
        if (actual.equals(kind)) {
            execution.commit(commit -> {
                commit.inCatalog(() -> ViewSources.checkUnused(execution.catalog(), List.of(table)));
                commit.dropTable(table, purge);
            });
        } else if (!ifExists) {
            throw Refusals.invalid(
                    name.position(),
                    "Cannot drop a " + actual.toLowerCase(Locale.ROOT) + " with DROP " + kind,
                    "Write DROP " + actual + " " + name + ".");
        }
    }
}
