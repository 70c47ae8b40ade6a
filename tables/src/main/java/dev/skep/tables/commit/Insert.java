package dev.skep.tables.commit;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Field;
import dev.skep.formats.FormatSpec;
import dev.skep.formats.Formats;
import dev.skep.functions.hash.HiveHash;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Skew;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.tables.commit.TableUpdate.Arrival;
import dev.skep.tables.commit.TableUpdate.Arrivals;
import dev.skep.tables.fs.Location;
import dev.skep.tables.journal.Transaction;
import dev.skep.tables.layout.AvroTables;
import dev.skep.tables.layout.TableFormats;
import dev.skep.tables.write.FileTarget;
import dev.skep.tables.write.StagedFile;
import dev.skep.tables.write.WriteSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// `INSERT INTO` or `INSERT OVERWRITE` a table.
final class Insert {
    private final Workspace workspace;
    private final Table table;
    private final boolean overwrite;
    private final StorageFormat format;
    private final FileTarget target;

    private final @Nullable AcidWrite acid;

    /// @param values those of the first partition keys; the others are dynamic
    /// @param acid null for a plain table
    Insert(Workspace workspace, Table table, List<String> values, boolean overwrite, @Nullable AcidWrite acid) {
        this.acid = acid;
        this.workspace = workspace;
        this.table = table;
        this.overwrite = overwrite;

        Storage storage = destination(workspace.catalog(), table, values, overwrite);
        this.format = storage.format();
        FormatSpec spec = AvroTables.of(workspace.files(), workspace.context().environment())
                .fetched(TableFormats.spec(table, format));
        Formats.of(spec); // A format that is not supported fails here, before the query runs.
        this.target = new FileTarget(
                table.qualifiedName() + (values.isEmpty() ? "" : " partition " + PartitionNames.name(table, values)),
                workspace.stage(Location.parse(storage.location())),
                spec,
                Lists.map(table.columns(), TableColumn::field),
                Lists.map(table.partitionKeys(), TableColumn::field),
                values,
                table.storage().bucketing(),
                HiveHash.ofVersion(table.parameters().get(Parameters.BUCKETING_VERSION)),
                acid == null ? null : acid.events(),
                Acidity.of(table) == Acidity.FULL ? Skew.NONE : table.storage().skew(),
                acid == null ? 0 : acid.folder().last());
    }

    /// Where new files go and in what format. Those added to a named partition take the format that it has.
    static Storage destination(Catalog catalog, Table table, List<String> values, boolean overwrite) {
        if (table.id() == 0
                || values.isEmpty()
                || values.size() < table.partitionKeys().size()) {
            return table.storage();
        }
        Storage storage =
                catalog.partition(table, values).map(Partition::storage).orElse(table.storage());
        return overwrite ? storage.withFormat(table.storage().format()) : storage;
    }

    static List<String> leadingValues(Table table, Map<String, String> staticValues, Settings settings) {
        List<TableColumn> keys = table.partitionKeys();
        List<String> values = new ArrayList<>();
        while (values.size() < keys.size()
                && staticValues.get(keys.get(values.size()).name()) instanceof String value) {
            values.add(value.isEmpty() ? PartitionNames.DEFAULT_VALUE : value);
        }
        if (values.size() < staticValues.size()) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    "A dynamic partition cannot be the parent of a static partition in " + table.qualifiedName(),
                    "Give values to the first partition keys, and take the last from the query.");
        }
        if (values.size() < keys.size() && !settings.get(WriteSettings.DYNAMIC_PARTITIONS)) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    "Dynamic partitions are turned off",
                    "Give every partition key a value, or SET hive.exec.dynamic.partition=true.");
        }
        if (values.isEmpty()
                && !keys.isEmpty()
                && settings.get(WriteSettings.DYNAMIC_PARTITION_MODE).equalsIgnoreCase("strict")) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    "Dynamic partition strict mode requires at least one static partition column",
                    "Give '" + keys.getFirst().name()
                            + "' a value, or SET hive.exec.dynamic.partition.mode=nonstrict.");
        }
        return values;
    }

    FileTarget target() {
        return target;
    }

    void checkNotEmpty(List<StagedFile> written) {
        if (written.isEmpty()
                && target.hasDynamicPartitions()
                && workspace.context().settings().get(WriteSettings.ERROR_ON_EMPTY)) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    "This query creates no partitions of " + target.describe(),
                    "To allow that, SET " + WriteSettings.ERROR_ON_EMPTY.key() + "=false.");
        }
    }

    Consumer<Transaction> changeFor(List<StagedFile> written) {
        Rewrites.noteWrite(table, target.staticValues(), overwrite);
        Map<List<String>, List<StagedFile>> byPartition = new LinkedHashMap<>();
        if (!target.hasDynamicPartitions()) {
            // A partition that the statement names is made, or emptied, even if it gets no rows.
            byPartition.put(target.staticValues(), new ArrayList<>());
        }
        written.forEach(file -> byPartition
                .computeIfAbsent(file.partitionValues(), _ -> new ArrayList<>())
                .add(file));
        if (target.hasDynamicPartitions() && !target.takesIds()) {
            // On a cluster, no one writer has seen them all.
            WriteSettings.checkPartitions(
                    target,
                    byPartition.size(),
                    WriteSettings.MOST_PARTITIONS,
                    workspace.context().settings());
        }
        Map<List<String>, Location> stagingElsewhere = stageOnOtherVolumes(byPartition);
        Map<List<String>, Arrivals> arrivals = new LinkedHashMap<>();
        byPartition.forEach((values, files) ->
                arrivals.put(values, arrivals(files, stagingElsewhere.getOrDefault(values, target.staging()))));
        return transaction -> new TableUpdate(workspace, transaction, unalteredTable())
                .writing(acid)
                .apply(arrivals, format, overwrite);
    }

    /// Copies the files of dynamic partitions that lie on other volumes than their table.
    private Map<List<String>, Location> stageOnOtherVolumes(Map<List<String>, List<StagedFile>> byPartition) {
        Map<List<String>, Location> staging = new HashMap<>();
        if (!target.hasDynamicPartitions() || table.id() == 0) {
            return staging;
        }
        for (Partition partition : workspace.catalog().partitions(table, byPartition.keySet())) {
            Location folder = Location.parse(partition.location());
            if (!workspace.files().sameVolume(target.staging(), folder)) {
                Location near = workspace.stage(folder);
                for (StagedFile file : byPartition.getOrDefault(partition.values(), List.of())) {
                    workspace
                            .files()
                            .copy(workspace.stagedFile(target.staging().child(file.name())), near.child(file.name()));
                }
                staging.put(partition.values(), near);
            }
        }
        return staging;
    }

    private Arrivals arrivals(List<StagedFile> files, Location staging) {
        if (acid != null) {
            return acid.arrivals(workspace, files, staging);
        }
        List<Arrival> arrivals = new ArrayList<>();
        long rows = 0;
        for (StagedFile file : files) {
            arrivals.add(new Arrival(
                    workspace.stagedFile(staging.child(file.name())),
                    true,
                    file.folder(),
                    names -> names.forWritten(file)));
            rows += file.rows();
        }
        return new Arrivals(arrivals, rows);
    }

    /// The table as it is now, provided that the written files still fit it. Added columns do no harm.
    private Table unalteredTable() {
        Table current = workspace.current(table);
        List<Field> columns = Lists.map(current.columns(), TableColumn::field);
        if (Collections.indexOfSubList(columns, target.columns()) != 0
                || !current.storage().format().equals(table.storage().format())
                || !current.storage()
                        .skew()
                        .values()
                        .equals(table.storage().skew().values())
                || !current.storage().bucketing().equals(table.storage().bucketing())) {
            throw Workspace.changedMeanwhile(table);
        }
        return current;
    }
}
