package dev.skep.tables.acid;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.vector.Column;
import dev.skep.formats.SplitReader;
import dev.skep.metastore.transaction.ValidWriteIds;
import dev.skep.tables.cache.ColumnCache;
import dev.skep.tables.cache.DerivedCache;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.OpenFile;
import dev.skep.tables.fs.Requests;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// For one scan of a transactional folder, the id of each row and which rows are deleted. Thread-safe.
///
/// Neither touches the column cache, whose chunks thus outlive any number of updates. What is worked out here is
/// cached too: for each file its ids or deletes, and for each state of the folder the places of the deleted rows.
public final class VisibleRows {
    private static final long FILE_BYTES = 200;
    private static final int FILES_AT_ONCE = 16;

    private final List<FileStatus> files;
    private final AcidFiles acid;
    private final Function<FileStatus, OpenFile> opener;
    private final DerivedCache cache;
    private final DeletesMemory memory;
    private final long listedAt;
    private final StatementContext context;
    private final AtomicReferenceArray<@Nullable Stored> stored;
    private volatile @Nullable Masks masks;
    private long @Nullable [] firstBareNumbers;

    /// @param ids null if the file has bare rows
    private record Stored(long[] stripeStarts, @Nullable RowIds ids) {
        long bytes() {
            return ids == null ? 0 : ids.retainedBytes();
        }

        long rows() {
            return stripeStarts[stripeStarts.length - 1];
        }
    }

    /// @param byFile for each stripe the numbers of its deleted rows, so that a block of the set is a chunk
    /// @param bytes allows for `byFile` when it is complete
    private record Masks(DeletedRows deleted, AtomicReferenceArray<NumberSet @Nullable []> byFile, long bytes) {}

    public VisibleRows(
            List<FileStatus> files,
            AcidFiles acid,
            Function<FileStatus, OpenFile> opener,
            DerivedCache cache,
            DeletesMemory memory,
            long listedAt,
            StatementContext context) {
        this.files = files;
        this.acid = acid;
        this.opener = opener;
        this.cache = cache;
        this.memory = memory;
        this.listedAt = listedAt;
        this.context = context;
        this.stored = new AtomicReferenceArray<>(files.size());
    }

    public Column ids(int file, int stripe, int chunk, int rows) {
        return ids(file).column(stored(file).stripeStarts[stripe] + (long) chunk * SplitReader.CHUNK_ROWS, rows);
    }

    /// Null if all rows of the chunk are there. The caller must not change it.
    public @Nullable BitSet deleted(int file, int stripe, int chunk) {
        if (!acid.hidesRows()) {
            return null;
        }
        Masks known = masks();
        NumberSet[] ofFile = known.byFile.get(file);
        if (ofFile == null) {
            ofFile = findDeleted(file, known.deleted);
            known.byFile.set(file, ofFile);
        }
        return ofFile[stripe].block(chunk);
    }

    private Masks masks() {
        Masks known = masks;
        return known != null ? known : loadMasks();
    }

    private synchronized Masks loadMasks() {
        Masks known = masks;
        if (known == null) {
            known = cache.get(
                    List.of(files, acid),
                    haveSettled(files) && haveSettled(acid.deletes()),
                    this::readMasks,
                    Masks::bytes);
            memory.hold(known.bytes);
            masks = known;
        }
        return known;
    }

    private Masks readMasks() {
        DeletedRows deleted =
                acid.deletes().size() == 1 ? deletedBy(acid.deletes().getFirst()) : deletedByAll();
        long bytes = 2 * deleted.retainedBytes();
        for (int file = 0; file < files.size(); file++) {
            // Any row of a delta may be an aborted write's. That is a bit for each, and a row seldom takes under a
            // byte.
            boolean mayBeAborted = !acid.valid().equals(ValidWriteIds.ALL)
                    && acid.origins().get(file).kind() != AcidFolder.Kind.BASE;
            bytes += FILE_BYTES + (mayBeAborted ? files.get(file).length() / Byte.SIZE : 0);
        }
        return new Masks(deleted, new AtomicReferenceArray<>(files.size()), bytes);
    }

    /// Takes a few files at a time and counts as it goes, so that too many deletes fail before they fill the heap.
    private DeletedRows deletedByAll() {
        DeletedRows all = new DeletedRows();
        long held = 0;
        for (int from = 0; from < acid.deletes().size(); from += FILES_AT_ONCE) {
            List<FileStatus> some = acid.deletes()
                    .subList(from, Math.min(from + FILES_AT_ONCE, acid.deletes().size()));
            Requests.mapAt(some, FileStatus::location, this::deletedBy).forEach(all::addAll);
            long growth = Math.max(0, all.retainedBytes() - held);
            memory.hold(growth);
            held += growth;
        }
        memory.letGo(held);
        return all.sealed();
    }

    private DeletedRows deletedBy(FileStatus file) {
        return cache.get(
                List.of(file, acid.valid()),
                haveSettled(List.of(file)),
                () -> read(file, events -> DeletedRows.in(events, acid.valid())),
                DeletedRows::retainedBytes);
    }

    private NumberSet[] findDeleted(int file, DeletedRows deleted) {
        long[] starts = stored(file).stripeStarts;
        NumberSet[] found = new NumberSet[starts.length - 1];
        Arrays.setAll(found, _ -> new NumberSet());
        boolean inBase = acid.origins().get(file).kind() == AcidFolder.Kind.BASE;
        int[] stripe = {0};
        ids(file).find(deleted, writeId -> inBase || acid.valid().isValid(writeId), position -> {
            while (position >= starts[stripe[0] + 1]) {
                stripe[0]++;
            }
            found[stripe[0]].add(position - starts[stripe[0]]);
        });
        Arrays.stream(found).forEach(NumberSet::seal);
        return found;
    }

    private RowIds ids(int file) {
        Stored known = stored(file);
        if (known.ids != null) {
            return known.ids;
        }
        AcidFolder origin = acid.origins().get(file);
        RowIds ids = new RowIds();
        ids.add(
                origin.last(),
                BucketCodes.of(BucketCodes.bucketOfFile(files.get(file).name()), origin.statement()),
                firstBareNumbers()[file],
                known.rows());
        return ids;
    }

    /// Bare rows are numbered through all the files of their folder that have the same bucket.
    private synchronized long[] firstBareNumbers() {
        if (firstBareNumbers == null) {
            long[] numbers = new long[files.size()];
            Map<List<Object>, Long> counts = new HashMap<>();
            for (int file = 0; file < numbers.length; file++) {
                Stored known = stored(file);
                if (known.ids == null) {
                    List<Object> group = List.of(
                            acid.origins().get(file),
                            BucketCodes.bucketOfFile(files.get(file).name()));
                    numbers[file] = counts.merge(group, known.rows(), Long::sum) - known.rows();
                }
            }
            firstBareNumbers = numbers;
        }
        return firstBareNumbers;
    }

    private Stored stored(int file) {
        Stored known = stored.get(file);
        if (known == null) {
            FileStatus status = files.get(file);
            known = cache.get(
                    status,
                    haveSettled(List.of(status)),
                    () -> read(status, events -> new Stored(events.stripeStarts(), events.ids())),
                    Stored::bytes);
            if (stored.compareAndSet(file, null, known)) {
                memory.hold(known.bytes());
            }
        }
        return known;
    }

    private <T> T read(FileStatus file, Function<EventFile, T> reader) {
        try (OpenFile open = opener.apply(file)) {
            return reader.apply(new EventFile(open, context));
        }
    }

    private boolean haveSettled(List<FileStatus> some) {
        return Lists.all(some, file -> ColumnCache.hasSettled(file, listedAt));
    }
}
