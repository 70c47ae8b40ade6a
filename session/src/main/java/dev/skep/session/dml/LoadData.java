package dev.skep.session.dml;

import dev.skep.core.Lists;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.TableType;
import dev.skep.planner.optimizer.rule.StrictChecks;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.Refusals;
import dev.skep.session.settings.HiveSettings;
import dev.skep.sql.tree.DataStatement;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Glob;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.layout.PartitionFilter;
import dev.skep.tables.layout.TableFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/// `LOAD DATA`. Files are moved as they are, unless their rows must first be dealt into partitions or buckets.
public final class LoadData {
    private final Execution execution;

    public LoadData(Execution execution) {
        this.execution = execution;
    }

    public void run(DataStatement.LoadData load) {
        Table table = execution.storedTable(load.table(), "LOAD DATA");
        Inserts.requireWritable(table, load.table().position());
        Location source = source(execution, load);
        execution.permissions().definitions().loading(source);
        List<String> values = load.partition() == null
                ? List.of()
                : new PartitionSelection(execution, table, load.partition()).staticValues();
        boolean needsPartitions = values.size() < table.partitionKeys().size();
        boolean needsBuckets = table.storage().skew().storedAsDirectories()
                || (table.storage().bucketing().isBucketed()
                        && StrictChecks.isOn(
                                HiveSettings.CHECK_BUCKETS, execution.context().settings()));
        List<FileStatus> matches =
                needsPartitions || needsBuckets || load.inputFormat() != null ? dataAt(source) : List.of();
        execution.mention("Loading data to table " + table.qualifiedName());
        if (!matches.isEmpty()) {
            rewrite(load, table, values, matches);
        } else if (execution.warehouse().isRehearsing()) {
            // The files may arrive later, so all that is known is the partition that they would make.
            if (!needsPartitions) {
                execution.commit(commit -> commit.addWritten(
                        commit.insertInto(table, PartitionNames.byKey(table, values), load.overwrite()), List.of()));
            }
        } else if (needsPartitions) {
            throw Refusals.invalid(
                    load.pathPosition(),
                    "Invalid path: No files matching path " + source,
                    Locations.diskHint(
                            execution.files(), source, execution.session().user()));
        } else {
            execution.commit(commit -> commit.load(table, values, source, load.local(), load.overwrite()));
        }
    }

    public static Location source(Execution execution, DataStatement.LoadData load) {
        return load.local()
                ? Locations.resolveLocal(load.path())
                : execution.session().resolve(load.path());
    }

    private List<FileStatus> dataAt(Location source) {
        return Lists.filter(
                Glob.expand(execution.files(), source),
                match -> !TableFiles.isHidden(match.name())
                        || (match.folder() && match.location().equals(source)));
    }

    /// As in Hive, the files then stay where they are, and the partition columns that are not stated come last in
    /// them.
    private void rewrite(DataStatement.LoadData load, Table table, List<String> values, List<FileStatus> sources) {
        Table reader = execution
                .catalog()
                .createTable(
                        reader(load, table, values.size(), sources.getFirst().location()));
        try {
            execution.commit(commit -> new Inserts(execution)
                    .stage(commit, filesOf(reader, sources), "*", table, values, load.overwrite()));
        } finally {
            execution.catalog().dropTable(reader);
        }
    }

    private FileSet filesOf(Table reader, List<FileStatus> sources) {
        long listedAt = System.currentTimeMillis();
        List<FileSet.Folder> folders = new ArrayList<>();
        for (FileStatus source : sources) {
            Table over = reader.withStorage(
                    reader.storage().withLocation(source.location().toString()));
            folders.addAll(execution
                    .warehouse()
                    .list(over, PartitionFilter.ALL, execution.context())
                    .folders());
        }
        return new FileSet(reader, folders, listedAt);
    }

    private Table reader(DataStatement.LoadData load, Table table, int staticKeys, Location source) {
        StorageFormat format = table.storage().format();
        if (load.inputFormat() != null && load.serde() != null) {
            format = new StorageFormat(load.serde(), load.inputFormat(), format.outputFormat(), format.properties());
        }
        List<TableColumn> dynamicKeys =
                table.partitionKeys().subList(staticKeys, table.partitionKeys().size());
        Storage storage = new Storage(Lists.concat(table.columns(), dynamicKeys), source.toString(), format);
        return Table.of(
                        table.database(),
                        "load_" + Long.toHexString(new SplittableRandom().nextLong()),
                        table.owner(),
                        storage)
                .withType(TableType.EXTERNAL_TABLE)
                .withTemporary(true)
                .withParameters(Parameters.without(table.parameters(), List.of(Parameters.TRANSACTIONAL)));
    }
}
