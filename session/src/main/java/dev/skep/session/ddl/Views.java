package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Owner;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.TableType;
import dev.skep.plan.Plan;
import dev.skep.plan.SortKey;
import dev.skep.planner.analyzer.AnalyzedView;
import dev.skep.planner.analyzer.Analyzer;
import dev.skep.session.dml.Writes;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.sql.SqlParser;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.Query;
import dev.skep.sql.tree.TableName;
import dev.skep.sql.tree.ViewStatement;
import dev.skep.sql.tree.ViewStatement.CreateMaterializedView;
import dev.skep.sql.tree.ViewStatement.CreateView;
import dev.skep.sql.tree.ViewStatement.DropView;
import dev.skep.sql.tree.ViewStatement.RebuildMaterializedView;
import dev.skep.sql.tree.ViewStatement.RedefineView;
import dev.skep.sql.tree.ViewStatement.SetRewrite;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// The statements about views and materialized views.
public final class Views {
    private final Execution execution;
    private final Catalog catalog;

    public Views(Execution execution) {
        this.execution = execution;
        this.catalog = execution.catalog().shared();
    }

    public void run(ViewStatement statement) {
        switch (statement) {
            case CreateView create -> catalog.atomically(() -> create(create));
            case RedefineView(TableName name, Query query, String text) ->
                catalog.atomically(() -> {
                    Table old = require(name, TableType.VIRTUAL_VIEW);
                    AnalyzedView analyzed = analyze(old.qualifiedName(), query, text, List.of());
                    replace(
                            old,
                            withColumns(old, NewTable.columnsOf(analyzed.columns()), List.of())
                                    .withView(analyzed.text()));
                });
            case DropView drop -> new Drops(execution).view(drop);
            case CreateMaterializedView create -> createMaterialized(create);
            case RebuildMaterializedView(TableName name) -> rebuild(require(name, TableType.MATERIALIZED_VIEW));
            case SetRewrite(TableName name, boolean enabled) -> {
                require(name, TableType.MATERIALIZED_VIEW);
                if (enabled) {
                    execution.tell("Skep does not rewrite queries to use materialized views: select from " + name
                            + " by name.");
                }
            }
        }
    }

    private void create(CreateView create) {
        String database = execution.database(create.name().database()).name();
        String name = Names.table(create.name().table());
        Names.checkNotBuiltIn(execution, database, create.name().position());
        Table old = catalog.table(database, name).orElse(null);
        if (old != null && create.ifNotExists()) {
            return;
        }
        if (old != null && !(create.orReplace() && old.isView())) {
            throw Catalog.tableExists(database, name).at(create.name().position());
        }
        if (old != null) {
            execution.permissions().requireOwner(old);
        }
        AnalyzedView analyzed = analyze(
                database + "." + name,
                create.query(),
                create.text(),
                Lists.map(create.columns(), column -> column.name().name()));
        List<TableColumn> columns = NewTable.columnsOf(analyzed.columns());
        for (int i = 0; i < create.columns().size(); i++) {
            columns.set(
                    i,
                    new TableColumn(
                            columns.get(i).name(),
                            columns.get(i).type(),
                            create.columns().get(i).comment()));
        }
        Table base = old != null
                ? old
                : Table.of(
                                database,
                                name,
                                Owner.user(execution.session().user()),
                                new Storage(List.of(), "", StorageFormat.NONE))
                        .withType(TableType.VIRTUAL_VIEW);
        Map<String, String> parameters =
                Parameters.with(base.parameters(), Definitions.commented(create.properties(), create.comment()));
        Table view = withColumns(base, columns, create.partitionedOn())
                .withView(analyzed.text())
                .withParameters(Definitions.stamped(execution, parameters));
        if (old == null) {
            catalog.createTable(execution.permissions().definitions().definedView(view));
        } else {
            replace(old, view);
        }
    }

    private static Table withColumns(Table view, List<TableColumn> columns, List<Identifier> partitionedOn) {
        List<String> keys = Definitions.names(columns, partitionedOn);
        int split = columns.size() - keys.size();
        if (!keys.equals(Lists.map(columns.subList(split, columns.size()), TableColumn::name))) {
            throw Refusals.invalid(
                    partitionedOn.getFirst().position(),
                    "The columns of PARTITIONED ON must be the last ones of the view, in the same order");
        }
        return Definitions.checked(view.withStorage(view.storage().withColumns(columns.subList(0, split)))
                .withPartitionKeys(columns.subList(split, columns.size())));
    }

    private void replace(Table old, Table view) {
        boolean sameKeys = Lists.map(old.partitionKeys(), TableColumn::name)
                .equals(Lists.map(view.partitionKeys(), TableColumn::name));
        if (!sameKeys && !catalog.partitionValues(old).isEmpty()) {
            throw Refusals.invalid(
                    null,
                    "The view " + old.qualifiedName() + " has partitions, so its partition columns cannot change",
                    "Drop the partitions first.");
        }
        catalog.alterTable(execution.permissions().definitions().definedView(view));
    }

    private AnalyzedView analyze(String qualifiedName, Query query, String text, List<String> columnNames) {
        Analyzer analyzer = execution.analyzer();
        AnalyzedView view = analyzer.view(query, text, columnNames);
        for (Table read : analyzer.tablesRead()) {
            if (read.temporary()) {
                throw Refusals.invalid(query.position(), "A view cannot read the temporary table " + read.name());
            }
            if (read.qualifiedName().equals(qualifiedName)) {
                throw Refusals.invalid(query.position(), "The view " + qualifiedName + " would read itself");
            }
        }
        return view;
    }

    private void createMaterialized(CreateMaterializedView create) {
        NewTable newTable = new NewTable(execution, create.name(), false);
        if (!newTable.isNeeded(create.ifNotExists())) {
            return;
        }
        AnalyzedView analyzed = analyze("", create.query(), create.text(), List.of());
        Table table =
                newTable.define(TableType.MATERIALIZED_VIEW, NewTable.columnsOf(analyzed.columns()), create.options());
        Bucketing layout = new Bucketing(
                Definitions.names(table.columns(), create.distributedOn()),
                Lists.map(
                        Definitions.names(table.columns(), create.sortedOn()),
                        name -> new Bucketing.SortColumn(name, true)),
                -1);
        Analyzer reader = execution.analyzer();
        reader.query(create.query());
        Table view = ViewSources.noted(execution.permissions().definitions().definedView(table), reader.tablesRead())
                .withView(analyzed.text())
                .withStorage(table.storage().withBucketing(layout));
        newTable.createWithRows(view, () -> rows(view));
    }

    private void rebuild(Table view) {
        execution.commit(commit -> {
            if (view.isPartitioned()) {
                // An overwrite would leave the partitions that no longer have rows.
                commit.dropPartitions(view, catalog.partitionValues(view), false);
            }
            Writes.stage(
                    execution,
                    commit,
                    () -> List.of(new Writes.Write(rows(view), commit.insertInto(view, Map.of(), true))));
        });
    }

    private Plan rows(Table view) {
        Query query = SqlParser.query(Objects.requireNonNull(view.view()).expanded());
        Plan rows = NewTable.inTableOrder(
                view, execution.analyzer(execution.rights().rebuilding(view)).query(query));
        List<SortKey> order = Lists.map(
                view.storage().bucketing().sortedBy(),
                sort -> new SortKey(
                        rows.outputs().get(TableColumn.indexOf(view.columns(), sort.name())), false, false));
        return order.isEmpty() ? rows : new Plan.Sort(rows, order);
    }

    private Table require(TableName name, TableType type) {
        Table table = execution.table(name);
        Names.checkNotBuiltIn(execution, table.database(), name.position());
        if (table.type() != type) {
            throw TableKinds.wrongAlter(name, table);
        }
        return table;
    }
}
