package dev.skep.tables.scan;

import dev.skep.core.Lists;
import dev.skep.core.settings.SkepSettings;
import dev.skep.core.vector.LongRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Cuts a set of files into morsels.
///
/// A split in memory is a morsel for each chunk. One that must be decoded is a single morsel, so that threads do not
/// wait for each other's readers, unless it is so large a share of the work left that they would run out of it.
final class FileScan implements ScanJob {
    private static final long GUESSED_BYTES_PER_ROW = 50;

    /// The footers of small files, and of many, are read by the workers and not by the thread that plans the scan.
    private static final long SMALL_FILE_BYTES = 1 << 20;

    private static final int MANY_FILES = 64;

    private final Reading reading;
    private final Map<Integer, LongRange> wanted;
    private final List<SplitScan> splits = new ArrayList<>();
    private final List<Morsel> morsels = new ArrayList<>();

    FileScan(Reading reading, Map<Integer, LongRange> wanted) {
        this.reading = reading;
        this.wanted = wanted;
        List<ScanFile> files = reading.files(wanted);
        ScanFile.fetchFooters(
                files.size() > MANY_FILES ? List.of() : Lists.filter(files, file -> file.length() > SMALL_FILE_BYTES));
        List<List<SplitScan>> opened = new ArrayList<>();
        long rowsLeft = 0;
        for (ScanFile file : files) {
            boolean later = !file.hasFooter() && (file.length() <= SMALL_FILE_BYTES || files.size() > MANY_FILES);
            opened.add(later ? List.of() : splitsOf(file));
            rowsLeft += later ? guessRows(file.length()) : 0;
            for (SplitScan split : opened.getLast()) {
                rowsLeft += split.estimatedRows();
            }
        }
        long threads = SkepSettings.threads(reading.context.settings());
        for (ScanFile file : files) {
            if (!file.hasFooter()) {
                morsels.add(new FileMorsel(file));
                rowsLeft -= guessRows(file.length());
            }
            for (SplitScan split : opened.get(file.ordinal)) {
                add(split, threads > 1 && 0.8 * (double) (split.rows() * threads) > (double) rowsLeft);
                rowsLeft -= split.estimatedRows();
            }
        }
    }

    static long guessRows(long bytes) {
        return 1 + bytes / GUESSED_BYTES_PER_ROW;
    }

    private void add(SplitScan split, boolean large) {
        splits.add(split);
        if (large || split.isInMemory()) {
            split.addChunkMorsels(wanted, morsels);
        } else {
            morsels.add(new SplitMorsel(split));
        }
    }

    private List<SplitScan> splitsOf(ScanFile file) {
        List<SplitScan> kept = new ArrayList<>();
        int count = file.splits().size();
        for (int split = 0; split < count; split++) {
            if (reading.fileSet.includes(file.status(), file.splits().get(split))
                    && file.rows(split) != 0
                    && mayMatch(file, split)) {
                kept.add(new SplitScan(file, split, reading.fields));
            }
        }
        return kept;
    }

    private boolean mayMatch(ScanFile file, int split) {
        for (Map.Entry<Integer, LongRange> field : wanted.entrySet()) {
            LongRange held = file.statistics(split, field.getKey()).range();
            if (held != null && !held.overlaps(field.getValue())) {
                return false;
            }
        }
        return reading.wanted.mayBeIn(new SplitEvidence(file, split, false));
    }

    @Override
    public List<Morsel> morsels() {
        return morsels;
    }

    @Override
    public Optional<UnparsedNote> close() {
        splits.forEach(SplitScan::close);
        reading.deletes.release();
        return reading.unparsed.note(reading.fileSet.table());
    }

    @Override
    public void finish() {
        close().ifPresent(note -> note.tell(reading.context));
    }

    private record SplitMorsel(SplitScan split) implements Morsel {
        @Override
        public long estimatedRows() {
            return split.estimatedRows();
        }

        @Override
        public @Nullable LongRange range(int column) {
            return split.statedRange(column);
        }

        @Override
        public void read(Predicate<Chunk> consumer) {
            split.readAll(consumer);
        }
    }

    private final class FileMorsel implements Morsel {
        private final ScanFile file;

        FileMorsel(ScanFile file) {
            this.file = file;
        }

        @Override
        public long estimatedRows() {
            return guessRows(file.length());
        }

        @Override
        public void read(Predicate<Chunk> consumer) {
            file.hold();
            try {
                for (SplitScan split : splitsOf(file)) {
                    if (!split.readAll(consumer)) {
                        return;
                    }
                }
            } finally {
                file.letGo();
            }
        }
    }
}
