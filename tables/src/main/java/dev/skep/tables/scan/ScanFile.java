package dev.skep.tables.scan;

import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.FlatVector;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.Split;
import dev.skep.formats.orc.AcidEvents;
import dev.skep.formats.orc.OrcFormat;
import dev.skep.formats.skipping.BloomFilter;
import dev.skep.metastore.Table;
import dev.skep.tables.acid.VisibleRows;
import dev.skep.tables.cache.CachedColumn;
import dev.skep.tables.cache.CachedFile;
import dev.skep.tables.cache.Decoding;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.OpenFile;
import dev.skep.tables.fs.Requests;
import dev.skep.tables.layout.StoredTable;
import dev.skep.tables.layout.VirtualColumn;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One file of a scan. Thread-safe.
///
/// It is opened on the first read, and closed when the last of those who [#hold] it lets go.
public final class ScanFile implements InputFile {
    final Reading reading;
    final FolderSchema schema;
    final int ordinal;

    private final PartitionKeys keys;
    private final @Nullable VisibleRows visible;
    private final int placeInFolder;
    private final FileStatus status;
    private volatile @Nullable CachedFile cached;
    private @Nullable OpenFile open;
    private int holders;
    private long bytesRead;

    /// @param visible null unless the folder is transactional
    ScanFile(
            Reading reading,
            FolderSchema schema,
            PartitionKeys keys,
            FileStatus status,
            int ordinal,
            @Nullable VisibleRows visible,
            int placeInFolder) {
        this.visible = visible;
        this.placeInFolder = placeInFolder;
        this.reading = reading;
        this.schema = schema;
        this.keys = keys;
        this.status = status;
        this.ordinal = ordinal;
        this.cached = reading.cache.find(status, schema.decoding());
    }

    public FileStatus status() {
        return status;
    }

    public Decoding decoding() {
        return schema.decoding();
    }

    /// Whether the methods that need the footer can answer without reading the file.
    public boolean hasFooter() {
        return cached != null;
    }

    CachedFile cached() {
        return cached instanceof CachedFile known ? known : readFooter();
    }

    private synchronized CachedFile readFooter() {
        if (cached == null) {
            hold();
            try {
                DataFile footer = decoding().format().open(this);
                if (decoding().format() instanceof OrcFormat) {
                    AcidEvents.checkWrapping(footer, this, schema.noColumns);
                }
                cached = reading.cache.add(status, decoding(), footer, reading.fileSet.listedAt());
            } finally {
                letGo();
            }
        }
        return cached;
    }

    /// Reads the missing footers of the remote ones among `files`, all at once.
    public static void fetchFooters(List<ScanFile> files) {
        Requests.forEach(
                Lists.filter(files, file -> file.status.location().isRemote() && !file.hasFooter()), ScanFile::cached);
    }

    public List<Split> splits() {
        return cached().footer().splits();
    }

    /// The exact number, or [Split#UNKNOWN_ROWS].
    public long rows(int split) {
        return reading.caching ? cached().rows(split) : splits().get(split).rows();
    }

    /// A field's values in one split, if they are in memory with the table's type.
    public @Nullable CachedColumn inMemory(int split, int field) {
        return schema.isPlainlyStored(field) && reading.caching ? cached().column(split, field) : null;
    }

    /// What the footer says of a field.
    public ColumnStatistics statistics(int split, int field) {
        return schema.isPlainlyStored(field)
                ? cached().statistics(split, field, schema.noColumns)
                : ColumnStatistics.UNKNOWN;
    }

    BloomFilter bloomFilter(int split, int field) {
        return schema.isPlainlyStored(field)
                ? cached().footer().bloomFilter(this, split, field, schema.noColumns)
                : BloomFilter.NONE;
    }

    boolean isRowId(int field) {
        return visible != null && field == reading.rowIdField;
    }

    Column rowIds(int split, int chunk, int rows) {
        return Objects.requireNonNull(visible).ids(placeInFolder, split, chunk, rows);
    }

    @Nullable
    BitSet deleted(int split, int chunk) {
        return visible == null ? null : visible.deleted(placeInFolder, split, chunk);
    }

    /// The one value that a field which is not stored has in all rows.
    public FlatVector constant(int field) {
        Table table = reading.fileSet.table();
        if (field < table.columns().size()) {
            return Values.vectorOf(table.columns().get(field).type(), null);
        }
        if (field == new StoredTable(table).field(VirtualColumn.PARTITION_NAME)) {
            return Values.vectorOf(PrimitiveType.STRING, keys.name());
        }
        FlatVector key = keys.value(field);
        return key != null ? key : Values.vectorOf(PrimitiveType.STRING, inputFileName());
    }

    /// Hive spells this one with three slashes.
    private String inputFileName() {
        Location location = status.location();
        return location.scheme() + "://" + location.authority() + location.path();
    }

    /// One chunk of a split, or null if it has none of that number. Columns are cached only if this completes them.
    public @Nullable Chunk peek(int split, int chunk, List<Integer> fields) {
        SplitScan scan = new SplitScan(this, split, fields);
        try {
            return scan.chunk(chunk);
        } finally {
            scan.close();
        }
    }

    /// Counts the rows at the start of a split, and scales that to its length unless they were all.
    public long estimateRows(int split, int mostChunks) {
        SplitScan scan = new SplitScan(this, split, List.of());
        long before = bytesRead();
        long rows = 0;
        try {
            for (int index = 0; index < mostChunks; index++) {
                Chunk chunk = scan.chunk(index);
                if (chunk == null) {
                    return rows;
                }
                rows += chunk.rows();
            }
            return (long)
                    (rows * Math.max(1, (double) splits().get(split).length() / Math.max(1, bytesRead() - before)));
        } finally {
            scan.close();
        }
    }

    private synchronized long bytesRead() {
        return bytesRead;
    }

    synchronized void hold() {
        holders++;
    }

    synchronized void letGo() {
        if (--holders == 0 && open != null) {
            open.close();
            open = null;
        }
    }

    @Override
    public String name() {
        return status.location().toString();
    }

    @Override
    public long length() {
        return status.length();
    }

    @Override
    public void read(long position, byte[] target, int offset, int count) {
        opened(count).read(position, target, offset, count);
    }

    @Override
    public void willRead(long position, long count) {
        if (status.location().isRemote()) {
            opened(0).willRead(position, count);
        }
    }

    private synchronized OpenFile opened(int bytesToRead) {
        if (open == null) {
            open = reading.finder.follow(status, reading.fileSet.listedAt());
        }
        bytesRead += bytesToRead;
        return open;
    }
}
