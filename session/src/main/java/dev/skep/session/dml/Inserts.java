package dev.skep.session.dml;

import dev.skep.core.error.Position;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableType;
import dev.skep.metastore.transaction.TableLock;
import dev.skep.plan.Plan;
import dev.skep.planner.analyzer.InsertRows;
import dev.skep.session.ddl.StorageFormats;
import dev.skep.session.dml.Writes.Write;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.session.run.SqlQuoting;
import dev.skep.sql.SqlParser;
import dev.skep.sql.tree.DataStatement;
import dev.skep.sql.tree.Destination.IntoDirectory;
import dev.skep.sql.tree.Destination.IntoTable;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.layout.PartitionValues;
import dev.skep.tables.write.FileTarget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// `INSERT` into tables and directories, with one branch or several.
public final class Inserts {
    private final Execution execution;

    public Inserts(Execution execution) {
        this.execution = execution;
    }

    public void run(DataStatement.Insert insert) {
        execution.commit(commit -> stage(commit, insert));
    }

    /// Stages `columns` of the rows of one folder in its place.
    public void rewrite(Commit commit, FileSet folder, String columns) {
        stage(
                commit,
                folder,
                columns,
                folder.table(),
                folder.folders().getFirst().partitionValues(),
                true);
    }

    /// Stages the rows of `source` as an `INSERT` would, but under the very names of `values`: a partition that another
    /// program made may spell 1 as `01`.
    ///
    /// @param values of the first partition keys; the others are dynamic
    void stage(Commit commit, FileSet source, String columns, Table table, List<String> values, boolean overwrite) {
        DataStatement.Insert insert =
                (DataStatement.Insert) SqlParser.statement("INSERT INTO TABLE " + SqlQuoting.destination(table, values)
                        + " SELECT " + columns + " FROM " + SqlQuoting.rowsOf(source.table(), null));
        Writes.stage(execution, commit, () -> {
            InsertRows rows = execution.analyzer().insert(insert).getFirst();
            Table current = Objects.requireNonNull(rows.table());
            requireWritable(current, null);
            return List.of(new Write(
                    Execution.reading(source, rows.rows().plan()),
                    commit.insertInto(current, PartitionNames.byKey(current, values), overwrite)));
        });
    }

    /// One branch locks only the partition that it names, once that is known.
    private void awaitAllTables(Commit commit, DataStatement.Insert insert) {
        Map<Table, TableLock.Mode> modes = new HashMap<>();
        for (DataStatement.Branch branch : insert.branches()) {
            if (branch.destination() instanceof IntoTable into) {
                execution
                        .findTable(into.table())
                        .ifPresent(table -> modes.merge(
                                table,
                                into.overwrite() ? TableLock.Mode.EXCLUSIVE : TableLock.Mode.SHARED_WRITE,
                                (first, second) -> first == second ? first : TableLock.Mode.EXCLUSIVE));
            }
        }
        commit.awaitTurn(modes);
    }

    private void stage(Commit commit, DataStatement.Insert insert) {
        if (insert.branches().size() > 1) {
            awaitAllTables(commit, insert);
        }
        Writes.stage(execution, commit, () -> {
            List<InsertRows> analyzed = execution.analyzer().insert(insert);
            List<Write> writes = new ArrayList<>();
            Set<String> overwritten = new HashSet<>();
            for (int i = 0; i < analyzed.size(); i++) {
                InsertRows rows = analyzed.get(i);
                Plan plan = rows.rows().plan();
                switch (insert.branches().get(i).destination()) {
                    case IntoDirectory directory -> writes.add(new Write(plan, intoDirectory(commit, directory, rows)));
                    case IntoTable destination -> {
                        Table table = Objects.requireNonNull(rows.table());
                        Map<String, String> values = staticValues(rows);
                        if (destination.overwrite()
                                && values.size() == table.partitionKeys().size()
                                && !overwritten.add(table.qualifiedName() + values)) {
                            throw Refusals.invalid(
                                    destination.table().position(),
                                    "Two branches overwrite the same table or partition");
                        }
                        if (!isSkipped(destination, table, values)) {
                            writes.add(new Write(plan, intoTable(commit, destination, table, values)));
                        }
                    }
                }
            }
            return writes;
        });
    }

    private Map<String, String> staticValues(InsertRows rows) {
        Map<String, String> values = new LinkedHashMap<>();
        rows.staticPartition()
                .forEach((key, literal) -> values.put(
                        key,
                        PartitionValues.spell(
                                literal.type(),
                                literal.value(),
                                execution.environment().zone())));
        return values;
    }

    private boolean isSkipped(IntoTable destination, Table table, Map<String, String> values) {
        if (!destination.ifNotExists()) {
            return false;
        }
        if (!table.isPartitioned()) {
            execution.tell(
                    "As in Hive, IF NOT EXISTS spares only a partition. " + table.qualifiedName() + " is overwritten.");
            return false;
        }
        if (values.size() < table.partitionKeys().size()) {
            throw Refusals.invalid(
                    destination.table().position(), "IF NOT EXISTS needs a value for every partition column");
        }
        return execution
                .catalog()
                .partition(table, List.copyOf(values.values()))
                .isPresent();
    }

    private FileTarget intoTable(Commit commit, IntoTable destination, Table table, Map<String, String> values) {
        requireWritable(table, destination.table().position());
        return commit.insertInto(table, values, destination.overwrite());
    }

    static void requireWritable(Table table, @Nullable Position where) {
        if (table.type() == TableType.MATERIALIZED_VIEW) {
            throw Refusals.invalid(
                    where,
                    table.name() + " is a materialized view, and cannot be written to",
                    "ALTER MATERIALIZED VIEW ... REBUILD refreshes it.");
        }
    }

    private FileTarget intoDirectory(Commit commit, IntoDirectory destination, InsertRows rows) {
        Location folder = destination.local()
                ? Locations.resolveLocal(destination.path())
                : execution.session().resolve(destination.path());
        StorageFormat format = StorageFormats.forDirectory(execution, destination.rowFormat(), destination.storedAs());
        return commit.overwriteDirectory(folder, format, rows.rows().fields());
    }
}
