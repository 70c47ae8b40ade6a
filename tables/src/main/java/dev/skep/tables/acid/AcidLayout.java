package dev.skep.tables.acid;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.Storage;
import dev.skep.metastore.transaction.ValidWriteIds;
import dev.skep.tables.acid.AcidFolder.Kind;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileTree;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.OpenFile;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.layout.TableFiles;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The entries of one table's or partition's folder, sorted into those that a reader needs and those that nobody will.
///
/// @param live the newest base, or else the original files, and then the deltas in the order of their writes
/// @param obsolete what a base or a wider delta has replaced
/// @param premature the bases and compacted deltas that were passed over because they do not count yet
public record AcidLayout(List<Part> live, List<FileStatus> obsolete, List<AcidFolder> premature, ValidWriteIds valid) {
    /// A folder and its files, in the order of their paths.
    public record Part(AcidFolder folder, List<FileStatus> files) {
        public long bytes() {
            long bytes = 0;
            for (FileStatus file : files) {
                bytes += file.length();
            }
            return bytes;
        }
    }

    private record Entry(AcidFolder folder, FileStatus status) {}

    /// @param contents lists the files in and below an entry
    static AcidLayout of(
            FileTree files, Location location, ValidWriteIds valid, Function<FileStatus, List<FileStatus>> contents) {
        List<FileStatus> originals = new ArrayList<>();
        List<Entry> bases = new ArrayList<>();
        List<Entry> deltas = new ArrayList<>();
        List<AcidFolder> premature = new ArrayList<>();
        for (FileStatus entry : files.list(location, name -> !TableFiles.isHidden(name))) {
            AcidFolder folder = AcidFolder.of(entry);
            if (folder == null) {
                originals.add(entry);
            } else if (folder.compactor() == 0 || valid.isCommitted(folder.compactor())) {
                (folder.kind() == Kind.BASE ? bases : deltas).add(new Entry(folder, entry));
            } else {
                premature.add(folder);
            }
        }
        List<Part> live = new ArrayList<>();
        List<FileStatus> obsolete = new ArrayList<>();
        Entry base = newestBase(files, bases, valid, obsolete, premature);
        if (base != null) {
            obsolete.addAll(originals);
            live.add(new Part(base.folder, contents.apply(base.status)));
        } else if (!originals.isEmpty()) {
            live.add(new Part(AcidFolder.ORIGINALS, originalFiles(files, originals)));
        }
        for (Entry delta : widest(deltas, base == null ? 0 : base.folder.last(), valid, obsolete)) {
            live.add(new Part(delta.folder, contents.apply(delta.status)));
        }
        return new AcidLayout(live, obsolete, premature, valid);
    }

    private static @Nullable Entry newestBase(
            FileTree files,
            List<Entry> bases,
            ValidWriteIds valid,
            List<FileStatus> obsolete,
            List<AcidFolder> premature) {
        bases.sort((a, b) -> a.folder.last() != b.folder.last()
                ? Long.compare(b.folder.last(), a.folder.last())
                : Long.compare(b.folder.compactor(), a.folder.compactor()));
        Entry newest = null;
        for (Entry base : bases) {
            if (newest != null) {
                obsolete.add(base.status);
            } else if (isUsable(files, base, valid)) {
                newest = base;
            } else {
                premature.add(base.folder);
            }
        }
        return newest;
    }

    /// An overwrite's base counts if that write does. A compacted one counts if every write in it had ended.
    private static boolean isUsable(FileTree files, Entry base, ValidWriteIds valid) {
        long id = base.folder.last();
        boolean ended = id <= valid.settled();
        if (ended == valid.isValid(id)) {
            return ended;
        }
        return base.folder.compactor() != 0 || saysCompacted(files, base.status) ? ended : !ended;
    }

    /// Hive 3 marks a compacted base with a small file of JSON.
    private static boolean saysCompacted(FileTree files, FileStatus base) {
        FileStatus mark = files.status(base.location().child("_metadata_acid"));
        if (mark == null) {
            return false;
        }
        try (OpenFile in = files.open(mark)) {
            return new String(in.read(0, (int) Math.min(in.length(), 4096)), StandardCharsets.UTF_8)
                    .contains("\"compacted\"");
        }
    }

    /// Their order numbers their rows, so it is Hive's: that of their whole paths.
    private static List<FileStatus> originalFiles(FileTree files, List<FileStatus> entries) {
        List<FileStatus> found = TableFiles.plainFiles(files, entries);
        found.sort(Comparator.comparing(file -> file.location().path()));
        return found;
    }

    private static List<Entry> widest(List<Entry> deltas, long base, ValidWriteIds valid, List<FileStatus> obsolete) {
        deltas.sort((a, b) -> compare(a.folder, b.folder));
        List<Entry> chosen = new ArrayList<>();
        AcidFolder previous = null;
        for (Entry delta : deltas) {
            AcidFolder folder = delta.folder;
            long reached = previous == null ? base : previous.last();
            if (folder.last() > base && valid.countValid(folder.first(), folder.last()) == 0) {
                continue;
            }
            if (folder.last() <= reached && (previous == null || !isCompanion(previous, folder))) {
                obsolete.add(delta.status);
                continue;
            }
            if (folder.last() > reached && folder.first() <= reached && reached > 0) {
                throw new SkepException(
                        ErrorCode.BAD_FILE,
                        delta.status.location()
                                + " holds some of the same writes as another folder beside it, but not all",
                        "No writer leaves that. Were folders of two tables put together?");
            }
            chosen.add(delta);
            previous = folder;
        }
        return chosen;
    }

    /// A folder comes before all that it replaces.
    private static int compare(AcidFolder a, AcidFolder b) {
        int order = Long.compare(a.first(), b.first());
        order = order != 0 ? order : Long.compare(b.last(), a.last());
        order = order != 0 ? order : Integer.compare(a.statement(), b.statement());
        order = order != 0 ? order : Long.compare(b.compactor(), a.compactor());
        return order != 0 ? order : a.kind().compareTo(b.kind());
    }

    /// Whether `next` holds another share of the same writes: another statement, or the deletes beside the inserts.
    private static boolean isCompanion(AcidFolder previous, AcidFolder next) {
        if (previous.first() != next.first() || previous.last() != next.last()) {
            return false;
        }
        return previous.statement() == next.statement()
                ? previous.kind() != next.kind() && previous.compactor() == next.compactor()
                : previous.statement() != AcidFolder.NO_STATEMENT;
    }

    /// Only some of the live parts.
    public AcidLayout narrowedTo(List<Part> parts) {
        return new AcidLayout(parts, List.of(), List.of(), valid);
    }

    /// Those of all live parts, deletes included.
    public List<FileStatus> files() {
        List<FileStatus> all = new ArrayList<>();
        live.forEach(part -> all.addAll(part.files));
        return all;
    }

    /// What a scan of the live parts reads.
    public FileSet.Folder toFolder(List<String> partitionValues, Storage storage) {
        List<FileStatus> rows = new ArrayList<>();
        List<AcidFolder> origins = new ArrayList<>();
        List<FileStatus> deletes = new ArrayList<>();
        boolean mixed = false;
        for (Part part : live) {
            AcidFolder folder = part.folder;
            boolean partlyValid = folder.kind() != Kind.BASE
                    && valid.countValid(folder.first(), folder.last()) <= folder.last() - folder.first();
            for (FileStatus file : part.files) {
                if (file.length() == 0) {
                    continue;
                }
                refuseUnfinished(file);
                mixed |= partlyValid && BucketCodes.isFileName(file.name());
                if (folder.kind() == Kind.DELETE_DELTA) {
                    deletes.add(file);
                } else {
                    rows.add(file);
                    origins.add(folder);
                }
            }
        }
        return new FileSet.Folder(
                partitionValues, storage, rows, new AcidFiles(origins, deletes, mixed ? valid : ValidWriteIds.ALL));
    }

    private static void refuseUnfinished(FileStatus file) {
        if (file.location().path().endsWith("_flush_length")) {
            throw new SkepException(
                    ErrorCode.NOT_SUPPORTED,
                    "Reading " + file.location().parent()
                            + " is not supported while Hive's streaming writer has it open",
                    "Wait until its batch of transactions is closed, or give the writer a batch size of 1.");
        }
    }
}
