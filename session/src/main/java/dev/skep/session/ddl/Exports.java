package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Storage;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableType;
import dev.skep.session.acid.PlainCopy;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.Refusals;
import dev.skep.sql.tree.DataStatement;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.TableName;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import dev.skep.tables.fs.OpenFile;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.layout.TableFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// `EXPORT` and `IMPORT`. An export is a folder with `_metadata`, and the files under `data` or under the names of
/// their partitions.
public final class Exports {
    private static final String METADATA = "_metadata";
    private static final int LARGEST_METADATA = 1 << 30;

    private final Execution execution;
    private final Catalog catalog;
    private final FileSystem files;

    public Exports(Execution execution) {
        this.execution = execution;
        this.catalog = execution.catalog();
        this.files = execution.files();
    }

    public void exportTable(DataStatement.Export export) {
        Location folder = execution.session().resolve(export.path());
        if (files.status(folder) instanceof FileStatus found
                && (!found.folder() || !files.list(folder).isEmpty())) {
            throw Refusals.invalid(null, "Cannot export to " + folder + ", which is not an empty folder");
        }
        Table table = execution.storedTable(export.table(), "EXPORT");
        PartitionSelection selection = new PartitionSelection(execution, table, export.partition());
        FileSet listed = selection.files();
        Set<List<String>> exported = new HashSet<>(Lists.map(listed.folders(), FileSet.Folder::partitionValues));
        ExportMetadata metadata = forUser(new ExportMetadata(
                table, Lists.filter(selection.atLeastOne(), each -> exported.contains(each.values()))));
        PlainCopy.use(execution, listed, plain -> write(folder, table, plain, listed.listedAt(), metadata));
    }

    private void write(
            Location folder, Table table, List<FileSet.Folder> parts, long listedAt, ExportMetadata metadata) {
        execution.commit(commit -> commit.fillFolder(folder, staging -> {
            parts.forEach(part -> copy(
                    part.files(),
                    listedAt,
                    Location.parse(part.storage().location()),
                    dataFolder(staging, table, part.partitionValues())));
            try (OutputStream out = files.create(staging.child(METADATA))) {
                out.write(metadata.toBytes());
            } catch (IOException e) {
                throw FileErrors.of("write", folder.child(METADATA), e);
            }
        }));
    }

    public void importTable(DataStatement.Import statement) {
        Location folder = execution.session().resolveToRead(statement.path());
        ExportMetadata exported = forUser(read(folder));
        TableName name = statement.table() != null ? statement.table() : nameOf(exported.table());
        PartitionSelection selection = new PartitionSelection(execution, exported.table(), statement.partition());
        List<Partition> partitions =
                Lists.filter(exported.partitions(), partition -> selection.matches(partition.values()));
        if (statement.partition() != null && partitions.isEmpty()) {
            throw Refusals.invalid(
                    statement.partition().position(), "The export in " + folder + " does not hold that partition");
        }
        Table existing = execution.findTable(name).orElse(null);
        if (existing != null) {
            execution.permissions().requireOwner(existing);
        }
        partitions.forEach(each -> execution
                .permissions()
                .definitions()
                .properties(each.storage().format().properties()));
        // As in Hive, a new external table with no LOCATION reads the export where it lies.
        boolean inPlace = existing == null && statement.external() && statement.location() == null;
        Table table = existing != null ? existing : define(name, statement, exported.table(), inPlace ? folder : null);
        if (existing != null) {
            checkFits(existing, statement, exported.table(), partitions);
        }
        execution.commit(commit -> {
            commit.excludeWriters(table);
            commit.lock(table);
            commit.createFolder(Location.parse(table.location()));
            List<Partition> added = Lists.map(
                    partitions,
                    each -> Partition.of(table, each.values())
                            .withStorage(each.storage()
                                    .withLocation(
                                            Partition.of(table, each.values()).location())));
            commit.inCatalog(() -> {
                Table stored = existing != null ? existing : catalog.createTable(table);
                PartitionChanges.checkAbsent(catalog, stored, Lists.map(added, Partition::values));
                catalog.putPartitions(stored, added);
                if (existing != null) {
                    Table current = catalog.requireCurrent(existing);
                    catalog.alterTable(current.withParameters(Definitions.withoutStatistics(current.parameters())));
                }
            });
            if (!inPlace && !table.isPartitioned()) {
                fill(commit, table.storage(), dataFolder(folder, table, List.of()));
            }
            if (!inPlace) {
                added.forEach(each -> fill(commit, each.storage(), dataFolder(folder, table, each.values())));
            }
        });
    }

    /// Only an admin takes secrets and Skep's own notes out of a table's properties, or brings them in.
    private ExportMetadata forUser(ExportMetadata metadata) {
        if (execution.permissions().isAdmin()) {
            return metadata;
        }
        UnaryOperator<Storage> shown = storage -> storage.withFormat(storage.format()
                .withProperties(Parameters.shown(storage.format().properties())));
        Table table = metadata.table();
        return new ExportMetadata(
                table.withParameters(Parameters.shown(table.parameters())).withStorage(shown.apply(table.storage())),
                Lists.map(
                        metadata.partitions(),
                        each -> each.withParameters(Parameters.shown(each.parameters()))
                                .withStorage(shown.apply(each.storage()))));
    }

    private void fill(Commit commit, Storage target, Location source) {
        commit.fillFolder(
                Location.parse(target.location()),
                staging -> copy(TableFiles.under(files, source), System.currentTimeMillis(), source, staging));
    }

    /// @param export the folder to read in place, if any
    private Table define(TableName name, DataStatement.Import statement, Table model, @Nullable Location export) {
        Map<String, String> parameters = Parameters.without(
                Definitions.withoutStatistics(model.parameters()),
                List.of(Parameters.EXTERNAL, Parameters.EXTERNAL_PURGE, "TRANSLATED_TO_EXTERNAL", Parameters.ACCURATE));
        // A table from before Hive 3 states no version, and its buckets follow the first.
        parameters.putIfAbsent(
                Parameters.BUCKETING_VERSION, model.storage().bucketing().isBucketed() ? "1" : "2");
        String location = export == null
                ? statement.location()
                : (model.isPartitioned() ? export : dataFolder(export, model, List.of())).toString();
        TableType type = statement.external() ? TableType.EXTERNAL_TABLE : TableType.MANAGED_TABLE;
        return Definitions.checked(new NewTable(execution, name, false)
                .define(type, model.storage(), location, parameters)
                .withPartitionKeys(model.partitionKeys()));
    }

    private void checkFits(Table table, DataStatement.Import statement, Table model, List<Partition> partitions) {
        boolean fits = table.view() == null
                && Definitions.haveSameColumns(table, model)
                && table.storage().format().equals(model.storage().format())
                && table.storage().bucketing().equals(model.storage().bucketing());
        if (!fits) {
            throw Refusals.invalid(
                    null,
                    "The existing table " + table.qualifiedName()
                            + " differs from the exported one in its columns, format or buckets",
                    "Import under another name.");
        }
        if (statement.location() != null || (statement.external() && table.type() != TableType.EXTERNAL_TABLE)) {
            throw Refusals.invalid(
                    null,
                    "The table " + table.qualifiedName() + " exists, so IMPORT cannot choose its type or LOCATION");
        }
        PartitionChanges.checkAbsent(catalog, table, Lists.map(partitions, Partition::values));
    }

    private ExportMetadata read(Location folder) {
        FileStatus file = files.status(folder.child(METADATA));
        if (file == null || file.folder() || file.length() > LARGEST_METADATA) {
            throw Refusals.invalid(
                    null,
                    folder + " is not an export: it has no " + METADATA + " file",
                    Locations.diskHint(files, folder, execution.session().user()));
        }
        try (OpenFile in = files.open(file)) {
            return ExportMetadata.parse(in.read(0, (int) in.length()));
        } catch (IOException e) {
            String problem = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new SkepException(ErrorCode.BAD_FILE, "Cannot read " + file.location() + ": " + problem).causedBy(e);
        }
    }

    /// Keeps the subfolders in which `sources` lie under `from`.
    private void copy(List<FileStatus> sources, long listedAt, Location from, Location to) {
        files.makeFolders(to);
        for (FileStatus file : sources) {
            execution.context().checkCancelled();
            Location copy = file.location().equals(from)
                    ? to.child(file.name())
                    : file.location().moved(from, to);
            files.makeFolders(copy.parent());
            try (OpenFile in = execution.warehouse().log().trash().follow(file, listedAt);
                    OutputStream out = files.create(copy)) {
                in.copyTo(out);
            } catch (IOException e) {
                throw FileErrors.of("write", copy, e);
            }
        }
    }

    private static Location dataFolder(Location export, Table table, List<String> values) {
        return export.resolve(values.isEmpty() ? "data" : PartitionNames.name(table, values));
    }

    private static TableName nameOf(Table table) {
        Position start = new Position(1, 0, "IMPORT".length());
        return new TableName(null, new Identifier(table.name(), true, start), start);
    }
}
