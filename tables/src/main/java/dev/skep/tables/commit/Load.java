package dev.skep.tables.commit;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.formats.FileFormat;
import dev.skep.formats.Formats;
import dev.skep.formats.orc.AcidEvents;
import dev.skep.formats.orc.OrcFormat;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.tables.commit.TableUpdate.Arrival;
import dev.skep.tables.commit.TableUpdate.Arrivals;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Glob;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import dev.skep.tables.fs.OpenFile;
import dev.skep.tables.journal.Transaction;
import dev.skep.tables.layout.TableFiles;
import dev.skep.tables.layout.TableFormats;
import dev.skep.tables.write.WriteSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// `LOAD DATA`: files join a table as they are.
final class Load {
    private final Workspace workspace;
    private final FileSystem files;
    private final Table table;
    private final List<String> values;
    private final boolean overwrite;
    private final StorageFormat format;
    private final List<Arrival> arrivals = new ArrayList<>();
    private final @Nullable AcidWrite acid;

    /// Sources that had to be copied though they are to be moved, by their folders.
    private final Map<Location, List<FileStatus>> leftBehind = new LinkedHashMap<>();

    Load(Workspace workspace, Table table, List<String> values, Location source, boolean copy, boolean overwrite) {
        this.workspace = workspace;
        this.files = workspace.files();
        this.table = table;
        this.values = values;
        this.overwrite = overwrite;
        Storage storage = Insert.destination(workspace.catalog(), table, values, overwrite);
        this.format = storage.format();
        Rewrites.noteWrite(table, values, false);
        List<FileStatus> sources = sources(source, copy);
        this.acid = workspace.acid().startAdding(table, values, overwrite);
        if (Acidity.of(table) == Acidity.FULL || workspace.context().settings().get(WriteSettings.CHECK_FORMAT)) {
            FileFormat expected = TableFormats.of(table, format);
            sources.forEach(file -> checkFormat(file, expected));
        }
        Location folder = Location.parse(storage.location());
        if (table.isPartitioned() && storage.location().equals(table.location())) {
            folder = Location.parse(Partition.of(table, values).location());
        }
        stage(sources, folder, copy);
    }

    private void stage(List<FileStatus> sources, Location folder, boolean copy) {
        Location staging = workspace.stage(folder);
        Location canonicalFolder = files.canonical(folder);
        Map<Location, Boolean> movableFrom = new HashMap<>();
        FileNames inDelta = new FileNames(List.of());
        for (FileStatus file : sources) {
            workspace.context().checkCancelled();
            boolean movable = !copy
                    && !files.isLink(file.location())
                    && movableFrom.computeIfAbsent(
                            file.location().parent(),
                            parent -> !canonicalFolder.contains(files.canonical(parent))
                                    && files.sameVolume(parent, folder));
            FileStatus arriving = file;
            if (!movable) {
                Location duplicate = staging.child(Integer.toString(arrivals.size()));
                files.copy(file, duplicate);
                arriving = workspace.stagedFile(duplicate);
                if (!copy) {
                    leftBehind
                            .computeIfAbsent(file.location().parent(), _ -> new ArrayList<>())
                            .add(file);
                }
            }
            if (acid == null) {
                arrivals.add(new Arrival(arriving, !movable, names -> names.forLoaded(file.name())));
            } else {
                arrivals.add(acid.named(
                        arriving,
                        !movable,
                        acid.events() == null
                                ? inDelta.forLoaded(file.name())
                                : inDelta.forNumbering(
                                        file.name(), table.storage().bucketing().isBucketed())));
            }
        }
    }

    void apply(Transaction transaction) {
        leftBehind.values().forEach(sources -> transaction.remove(sources, false));
        transaction.flush();
        new TableUpdate(workspace, transaction, workspace.current(table))
                .writing(acid)
                .apply(Map.of(values, new Arrivals(arrivals, FolderTotals.UNKNOWN)), format, overwrite);
    }

    private List<FileStatus> sources(Location source, boolean local) {
        List<FileStatus> matches = Glob.expand(files, source);
        List<FileStatus> sources = new ArrayList<>();
        for (FileStatus match : matches) {
            if (match.location().equals(source) && match.folder()) {
                sources.addAll(files.list(source, name -> !TableFiles.isHidden(name)));
            } else if (!TableFiles.isHidden(match.name())) {
                sources.add(match);
            }
        }
        for (FileStatus file : sources) {
            if (file.folder()) {
                throw new SkepException(
                        ErrorCode.INVALID_STATEMENT,
                        "Invalid path " + source + ": source contains directory " + file.location(),
                        "Name the files with a pattern such as folder/*/*, or create an external table over the folder.");
            }
        }
        if (sources.isEmpty()) {
            throw new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    "Invalid path: No files matching path " + source,
                    matches.isEmpty()
                            ? missingHint(source, local)
                            : "Files whose names start with _ or . are not data.");
        }
        return sources;
    }

    private String missingHint(Location source, boolean local) {
        if (local) {
            return "A relative LOCAL path starts at the folder in which Skep was started.";
        }
        String onDisk = Locations.diskHint(
                files, source, workspace.context().environment().user());
        return onDisk == null
                ? "Without LOCAL, an earlier LOAD DATA moves its files away."
                : onDisk + " or use LOAD DATA LOCAL.";
    }

    private void checkFormat(FileStatus file, FileFormat expected) {
        if (file.length() == 0) {
            return;
        }
        try (OpenFile opened = files.open(file)) {
            if (!expected.accepts(opened)) {
                Optional<String> actual = Formats.sniff(opened);
                throw new SkepException(
                        ErrorCode.INVALID_STATEMENT,
                        "Wrong file format: " + table.qualifiedName() + " is stored as " + expected.name() + ", but "
                                + file.location()
                                + actual.map(name -> " is " + name).orElse(" is not"),
                        "LOAD DATA does not convert. Load the file into a table STORED AS " + actual.orElse("TEXTFILE")
                                + ", then INSERT ... SELECT from that.");
            }
            if (Acidity.of(table) != Acidity.NONE
                    && expected instanceof OrcFormat
                    && AcidEvents.areIn(expected.open(opened))) {
                throw new SkepException(
                        ErrorCode.INVALID_STATEMENT,
                        file.location()
                                + " is one of the files of a transactional table, and cannot be loaded by itself",
                        "Create an external table over that table's folder, then INSERT ... SELECT from it.");
            }
        }
    }
}
