package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.error.Spelling;
import dev.skep.core.settings.Setting;
import dev.skep.formats.avro.AvroFormat;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Skew;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableType;
import dev.skep.session.acid.CompactStatement;
import dev.skep.session.acid.TransactionalTables;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.Refusals;
import dev.skep.sql.tree.Alteration;
import dev.skep.sql.tree.Buckets;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.PartitionSpec;
import dev.skep.sql.tree.StoredAs;
import dev.skep.sql.tree.TableName;
import dev.skep.sql.tree.TableStatement;
import dev.skep.tables.layout.SparkTables;
import dev.skep.tables.layout.TableReach;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/// `ALTER TABLE` and `ALTER VIEW`: picks the handler, and makes the changes that take only a line or two.
public final class AlterTable {

    private final Execution execution;
    private final TableStatement.AlterTable statement;

    public AlterTable(Execution execution, TableStatement.AlterTable statement) {
        this.execution = execution;
        this.statement = statement;
    }

    public void run() {
        PartitionSpec partition = statement.partition();
        switch (statement.change()) {
            case Alteration.Rename(TableName to) -> new Moves(execution).renameTable(target().wholeTable(), to);
            case Alteration.RenamePartition(PartitionSpec to) ->
                new Moves(execution).renamePartition(table(), partition, to);
            case Alteration.ExchangePartition exchange ->
                new Moves(execution).exchangePartitions(target().wholeTable(), exchange);
            case Alteration.AddPartitions add -> new PartitionChanges(execution, target().wholeTable()).add(add);
            case Alteration.DropPartitions drop -> new PartitionChanges(execution, target().wholeTable()).drop(drop);
            case Alteration.Concatenate _
            when Acidity.of(table()) != Acidity.NONE ->
                new CompactStatement(execution, table(), partition).concatenate();
            case Alteration.Concatenate _ -> new PartitionChanges(execution, table()).concatenate(partition);

            case Alteration.AddColumns add -> columns(changes -> changes.add(add));
            case Alteration.ChangeColumn change -> columns(changes -> changes.change(change));
            case Alteration.DropColumn drop -> columns(changes -> changes.drop(drop));
            case Alteration.ChangePartitionColumn change ->
                columns(changes -> changes.changePartitionColumn(change.column()));
            case Alteration.UpdateColumns(boolean cascade) -> columns(changes -> changes.update(cascade));

            case Alteration.AddConstraint add ->
                whole(table -> new Constraints(execution).add(table, List.of(add.constraint())));
            case Alteration.DropConstraint(Identifier name) ->
                whole(table -> new Constraints(execution).drop(table, name));
            case Alteration.SetOwner change -> whole(table -> table.withOwner(Definitions.owner(change.owner())));
            case Alteration.SetProperties(Map<String, String> properties) -> setProperties(properties);
            case Alteration.UnsetProperties unset -> unsetProperties(unset);
            case Alteration.UpdateStatistics update -> updateStatistics(update);
            case Alteration.Touch(List<PartitionSpec> partitions) -> touch(partitions);

            case Alteration.SetSerde(String serde, Map<String, String> properties) ->
                format(old -> new StorageFormat(
                        serde, old.inputFormat(), old.outputFormat(), Parameters.with(old.properties(), properties)));
            case Alteration.SetSerdeProperties(Map<String, String> properties) ->
                format(old -> old.withProperties(Parameters.with(old.properties(), properties)));
            case Alteration.UnsetSerdeProperties(List<String> keys) ->
                format(old -> old.withProperties(Parameters.without(old.properties(), keys)));
            case Alteration.SetFileFormat(StoredAs stored) ->
                format(old -> StorageFormats.of(execution, stored).withProperties(old.properties()));
            case Alteration.SetLocation(String path) -> setLocation(path);

            case Alteration.SetBuckets(Buckets buckets) ->
                layout(old -> old.withBucketing(Definitions.bucketing(old.columns(), buckets)));
            case Alteration.SetBucketCount(int count) ->
                buckets(old -> new Bucketing(old.columns(), old.sortedBy(), Definitions.bucketCount(count)));
            case Alteration.NotSorted _ ->
                layout(old -> old.withBucketing(new Bucketing(
                        old.bucketing().columns(), List.of(), old.bucketing().count())));
            case Alteration.SetSkew change ->
                layout(old -> old.withSkew(Definitions.skew(execution, old.columns(), change.skew())));
            case Alteration.NotStoredAsDirectories _ ->
                layout(old ->
                        old.withSkew(new Skew(old.skew().columns(), old.skew().values(), false)));

            case Alteration.Convert(Identifier to, Map<String, String> properties) -> {
                if (!to.name().equals("acid")) {
                    throw SkepException.notSupported(to.position(), "CONVERT TO " + to);
                }
                setProperties(Parameters.with(properties, Map.of(Parameters.TRANSACTIONAL, "true")));
            }
            case Alteration.SetSkewedLocations change -> layout(old -> old.withSkew(withLocations(old.skew(), change)));
            case Alteration.Archive archive -> new PartitionChanges(execution, target().wholeTable()).archive(archive);
            case Alteration.Compact compact -> new CompactStatement(execution, table(), partition).run(compact);
        }
    }

    private Table table() {
        TableName name = statement.name();
        Table table = execution.table(name);
        Names.checkNotBuiltIn(execution, table.database(), name.position());
        if (table.isView() != statement.view()) {
            throw TableKinds.wrongAlter(name, table);
        }
        checkOtherProgramsFollow(table);
        return table;
    }

    /// Some programs keep a table's definition elsewhere too, where this change would not reach it.
    private void checkOtherProgramsFollow(Table table) {
        switch (statement.change()) {
            case Alteration.SetProperties _, Alteration.UnsetProperties _, Alteration.SetOwner _ -> {}
            case Alteration.AddPartitions _, Alteration.DropPartitions _ -> {
                TableReach.checkFormat(table);
                SparkTables.checkWritable(table);
            }
            default -> {
                TableReach.checkFormat(table);
                SparkTables.refuseRedefining(table);
            }
        }
    }

    private AlterTarget target() {
        return new AlterTarget(execution, table(), statement.partition());
    }

    /// Takes the table's lock, so that no write commits between reading the definition and storing the new one.
    private void edit(Consumer<AlterTarget> change) {
        Table table = table();
        execution.commit(commit -> {
            if (statement.change() instanceof Alteration.SetLocation) {
                commit.excludeWriters(table);
            }
            commit.lockDefinition(table);
            commit.inCatalog(() -> change.accept(target()));
        });
    }

    private void whole(UnaryOperator<Table> change) {
        edit(target -> target.save(change.apply(target.wholeTable())));
    }

    private void columns(Consumer<ColumnChanges> change) {
        if (table().view() != null) {
            throw Refusals.invalid(
                    statement.name().position(), "The columns of " + statement.name() + " come from its query");
        }
        edit(target -> change.accept(new ColumnChanges(execution, target)));
    }

    private void format(UnaryOperator<StorageFormat> change) {
        edit(target -> {
            Set<StorageFormat> formats = new HashSet<>();
            target.changeStorage(
                    storage -> {
                        StorageFormat format = change.apply(storage.format());
                        TransactionalTables.checkFormat(target.table(), format);
                        formats.add(format);
                        return storage.withFormat(format);
                    },
                    true);
            formats.forEach(format -> StorageFormats.check(execution, target.table(), format));
        });
    }

    private void layout(UnaryOperator<Storage> change) {
        edit(target -> target.changeStorage(change, false));
    }

    private void buckets(UnaryOperator<Bucketing> change) {
        layout(storage -> {
            if (storage.bucketing().columns().isEmpty()) {
                throw Refusals.invalid(
                        statement.name().position(),
                        statement.name() + " is not clustered",
                        "Write CLUSTERED BY (...) INTO n BUCKETS.");
            }
            return storage.withBucketing(change.apply(storage.bucketing()));
        });
    }

    private Skew withLocations(Skew skew, Alteration.SetSkewedLocations change) {
        Map<List<String>, String> locations = new HashMap<>(skew.locations());
        for (Alteration.SkewedLocation each : change.locations()) {
            List<String> tuple = Lists.map(each.values(), part -> PartitionSelection.constantText(execution, part));
            if (!skew.values().contains(tuple)) {
                throw Refusals.invalid(
                        each.values().getFirst().position(),
                        tuple + " is not a skewed value of " + statement.name(),
                        "Those are " + skew.values() + ".");
            }
            locations.put(tuple, execution.session().resolve(each.location()).toString());
        }
        return skew.withLocations(locations);
    }

    private void setLocation(String path) {
        String location = (statement.partition() == null
                        ? execution.session().resolve(path)
                        : execution
                                .permissions()
                                .definitions()
                                .partitionFolder(table(), execution.session().locate(path)))
                .toString();
        edit(target -> {
            if (target.namesPartitions()) {
                new PartitionSelection(execution, target.table(), statement.partition()).one();
            }
            execution.checkMayOwn(target.table(), location);
            target.changeStorage(storage -> storage.withLocation(location), true);
        });
    }

    private void setProperties(Map<String, String> properties) {
        changeProperties(properties.keySet(), old -> Parameters.with(old, properties));
    }

    private void unsetProperties(Alteration.UnsetProperties unset) {
        changeProperties(unset.keys(), old -> {
            for (String key : unset.keys()) {
                if (!old.containsKey(key) && !unset.ifExists()) {
                    throw Refusals.invalid(
                            null,
                            statement.name() + " has no property '" + key + "'",
                            Spelling.hint(key, old.keySet(), "UNSET TBLPROPERTIES IF EXISTS passes over those."));
                }
            }
            return Parameters.without(old, unset.keys());
        });
    }

    private void changeProperties(Collection<String> keys, UnaryOperator<Map<String, String>> change) {
        boolean changesRows = keys.stream()
                .anyMatch(key -> key.startsWith("skip.")
                        || key.startsWith("csv.")
                        || key.startsWith("json.")
                        || key.startsWith("serialization.")
                        || key.endsWith(".delim"));
        edit(target -> {
            Table table = target.wholeTable();
            Map<String, String> parameters =
                    change.apply(changesRows ? Definitions.withoutStatistics(table.parameters()) : table.parameters());
            Table changed = table.withParameters(parameters)
                    .withStorage(execution.catalog().storedStorage(table));
            if (keys.contains(AvroFormat.SCHEMA_LITERAL) || keys.contains(AvroFormat.SCHEMA_URL)) {
                StorageFormats.check(execution, changed, changed.storage().format());
            }
            if (table.view() == null && keys.contains(Parameters.EXTERNAL)) {
                changed = changed.withType(
                        changed.flag(Parameters.EXTERNAL) ? TableType.EXTERNAL_TABLE : TableType.MANAGED_TABLE);
            }
            if (!table.ownsFiles()) {
                execution.checkMayOwn(changed, changed.location());
            }
            changed = TransactionalTables.altered(execution, table, changed);
            target.save(changed);
            if (changesRows && !changed.isView()) {
                StorageFormats.check(execution, changed, changed.storage().format());
                execution
                        .catalog()
                        .putPartitions(
                                changed,
                                Lists.map(
                                        execution.catalog().partitions(changed),
                                        each -> each.withParameters(Definitions.withoutStatistics(each.parameters()))));
            }
        });
    }

    private void updateStatistics(Alteration.UpdateStatistics update) {
        if (update.column() instanceof Identifier column) {
            edit(target -> StatisticsUpdate.run(execution, target, statement.partition(), column, update.values()));
            return;
        }
        for (Map.Entry<String, String> entry : update.values().entrySet()) {
            String key = entry.getKey();
            Setting.number(key, 0, "").parse(entry.getValue());
            if (!key.equals(Parameters.NUM_ROWS) && !key.equals("rawDataSize")) {
                throw Refusals.invalid(
                        null, "'" + key + "' is not a statistic that can be set", "Those are numRows and rawDataSize.");
            }
        }
        edit(target -> target.changeParameters(old -> Parameters.with(old, update.values())));
    }

    private void touch(List<PartitionSpec> partitions) {
        edit(target -> {
            if (partitions.isEmpty()) {
                target.changeParameters(UnaryOperator.identity());
            }
            partitions.forEach(each ->
                    new AlterTarget(execution, target.table(), each).changeParameters(UnaryOperator.identity()));
        });
    }
}
