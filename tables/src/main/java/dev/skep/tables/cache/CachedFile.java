package dev.skep.tables.cache;

import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.DataFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.tables.fs.FileStatus;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/// What is known of one version of a file: its footer, and those of its columns that are in memory. Thread-safe.
public final class CachedFile {
    private static final long OVERHEAD_BYTES = 400;
    private static final long BYTES_PER_SLOT = 24;

    final FileStatus status;

    /// These three have a slot for each column of each split.
    final AtomicReferenceArray<@Nullable CachedColumn> columns;

    final AtomicLongArray lastUses;
    final AtomicLongArray earlierUses;

    volatile long lastUse;
    volatile boolean resident;

    private final DataFile footer;
    private final AtomicLongArray rows;
    private final AtomicReferenceArray<@Nullable ColumnStatistics> statistics;
    private final int width;

    /// @param columnCount without the column of row offsets, which gets a slot too
    CachedFile(FileStatus status, DataFile footer, int columnCount) {
        List<Split> splits = footer.splits();
        this.status = status;
        this.footer = footer;
        this.width = columnCount + 1;
        this.columns = new AtomicReferenceArray<>(Math.multiplyExact(splits.size(), width));
        this.lastUses = new AtomicLongArray(columns.length());
        this.earlierUses = new AtomicLongArray(columns.length());
        this.statistics = new AtomicReferenceArray<>(columns.length());
        this.rows = new AtomicLongArray(splits.size());
        for (int split = 0; split < splits.size(); split++) {
            rows.set(split, splits.get(split).rows());
        }
    }

    public DataFile footer() {
        return footer;
    }

    /// What the footer says of a column. Decoding that again would cost more than the rest of a cached split's set-up.
    public ColumnStatistics statistics(int split, int field, ReadRequest request) {
        ColumnStatistics known = statistics.get(slot(split, field));
        if (known == null) {
            known = footer.statistics(split, field, request);
            statistics.set(slot(split, field), known);
        }
        return known;
    }

    /// Whether the cache may take its columns: it holds the file, which had settled when it was listed.
    public boolean isResident() {
        return resident;
    }

    /// From the footer or from an earlier read; otherwise [Split#UNKNOWN_ROWS].
    public long rows(int split) {
        return rows.get(split);
    }

    public void setRows(int split, long count) {
        rows.set(split, count);
    }

    public @Nullable CachedColumn column(int split, int field) {
        return columns.get(slot(split, field));
    }

    /// Notes that the scan at `time` wants this column, whether or not it is in memory.
    public void use(int split, int field, long time) {
        int slot = slot(split, field);
        long last = lastUses.getPlain(slot);
        if (last < time) {
            earlierUses.setPlain(slot, last);
            lastUses.setPlain(slot, time);
        }
        lastUse = Math.max(lastUse, time);
    }

    void takeUsesFrom(CachedFile other) {
        for (int slot = 0; slot < Math.min(lastUses.length(), other.lastUses.length()); slot++) {
            lastUses.setPlain(slot, other.lastUses.getPlain(slot));
        }
    }

    /// Whether a scan before the latest one has wanted this column.
    public boolean wasWantedEarlier(int split, int field) {
        return earlierUses.getPlain(slot(split, field)) != 0;
    }

    int slot(int split, int field) {
        return split * width + field;
    }

    long footerBytes() {
        return OVERHEAD_BYTES + footer.retainedBytes() + BYTES_PER_SLOT * columns.length();
    }
}
