package dev.skep.tables.scan;

import dev.skep.core.vector.ArrayStock;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.tables.cache.CachedColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Assembles the chunks of one split from cached, decoded and constant columns. Several threads may ask for chunks.
///
/// It looks in the cache only when the first chunk is wanted, and lets go after the last, so that what is evicted
/// during a long scan really leaves memory.
final class SplitScan {
    /// Enough for every thread to find a free one, without a reader's buffers for each column of a wide table.
    private static final int MOST_CURSORS = 16;

    private static final long STOCKED_BYTES_PER_CORE = 24 << 20;

    private static final ArrayStock STOCK = new ArrayStock(
            SplitReader.CHUNK_ROWS,
            STOCKED_BYTES_PER_CORE * Runtime.getRuntime().availableProcessors());

    private final ScanFile file;
    private final int split;
    private final List<Integer> fields;
    // The threads that share a split read these two for each chunk, without the lock.
    private volatile @Nullable Sources sources;
    private volatile @Nullable Boolean passesFilters;
    /// Whether chunks are given up after use, and are large enough for their arrays to be worth using again.
    private boolean recycles;
    private boolean shared;
    private final AtomicInteger unreadMorsels = new AtomicInteger();

    /// @param stored for each field, its index in a [ReadRequest], or -1 if it has a constant
    private record Sources(
            long rows,
            int[] stored,
            @Nullable CachedColumn[] cached,
            @Nullable FlatVector[] constants,
            List<Cursor> cursors) {}

    SplitScan(ScanFile file, int split, List<Integer> fields) {
        this.file = file;
        this.split = split;
        this.fields = fields;
    }

    /// The exact number, or [Split#UNKNOWN_ROWS].
    long rows() {
        return file.rows(split);
    }

    long estimatedRows() {
        return rows() == Split.UNKNOWN_ROWS
                ? FileScan.guessRows(file.splits().get(split).length())
                : rows();
    }

    /// Whether reading it now would decode nothing.
    boolean isInMemory() {
        for (int field : fields) {
            int index = file.schema.storedIndex(field);
            if (index >= 0 && cached(index) == null) {
                return false;
            }
        }
        return rows() != Split.UNKNOWN_ROWS;
    }

    private @Nullable CachedColumn cached(int index) {
        return file.reading.caching ? file.cached().column(split, index) : null;
    }

    /// Adds a morsel for each chunk that may hold `wanted` values. The number of rows must be known.
    void addChunkMorsels(Map<Integer, LongRange> wanted, List<Morsel> morsels) {
        long rows = rows();
        boolean[] ruledOut = new boolean[Math.toIntExact(Math.ceilDiv(rows, SplitReader.CHUNK_ROWS))];
        if (!wanted.isEmpty() && isInMemory()) {
            wanted.forEach((field, range) -> ruleOut(file.inMemory(split, field), range, ruledOut));
        }
        shared = ruledOut.length > 1;
        recycles = shared;
        for (int index = 0; index < ruledOut.length; index++) {
            if (!ruledOut[index]) {
                morsels.add(new ChunkMorsel(this, index, chunkRows(rows, index)));
                unreadMorsels.incrementAndGet();
            }
        }
    }

    /// Bounds on a column in the whole split, as its footer states them.
    @Nullable
    LongRange statedRange(int column) {
        return file.statistics(split, fields.get(column)).range();
    }

    private static void ruleOut(@Nullable CachedColumn column, LongRange wanted, boolean[] ruledOut) {
        for (int index = 0; column != null && index < ruledOut.length; index++) {
            LongRange held = column.ranges()[index];
            ruledOut[index] |= held != null && !held.overlaps(wanted);
        }
    }

    private static int chunkRows(long rows, int index) {
        return Math.clamp(rows - (long) index * SplitReader.CHUNK_ROWS, 0, SplitReader.CHUNK_ROWS);
    }

    private boolean passesFilters() {
        return passesFilters instanceof Boolean known ? known : askFilters();
    }

    /// Asks the Bloom filters, on a worker's thread and only if that could spare some decoding.
    private synchronized boolean askFilters() {
        if (passesFilters == null) {
            file.hold();
            try {
                passesFilters = isInMemory() || file.reading.wanted.mayBeIn(new SplitEvidence(file, split, true));
            } finally {
                file.letGo();
            }
        }
        return passesFilters;
    }

    /// Delivers every chunk in turn, and returns false if `consumer` did.
    boolean readAll(Predicate<Chunk> consumer) {
        if (!passesFilters()) {
            return true;
        }
        recycles = estimatedRows() > SplitReader.CHUNK_ROWS / 4;
        List<Runnable> returns = new ArrayList<>();
        try {
            for (int index = 0; chunk(index, returns) instanceof Chunk chunk; index++) {
                if (!consumer.test(chunk)) {
                    return false;
                }
                returns.forEach(Runnable::run);
                returns.clear();
            }
            return true;
        } finally {
            close();
        }
    }

    /// The chunk of this number, which may be asked for once; null if the split ends before it.
    @Nullable
    Chunk chunk(int index) {
        return chunk(index, new ArrayList<>());
    }

    /// @param returns gets what is to be run when the chunk is no longer needed
    private @Nullable Chunk chunk(int index, List<Runnable> returns) {
        Sources from = sources instanceof Sources found ? found : findSources();
        Column[] columns = new Column[fields.size()];
        @Nullable LongRange[] ranges = new LongRange[columns.length];
        int rows = from.cursors.isEmpty() ? chunkRows(from.rows, index) : decode(from, index, columns, ranges, returns);
        if (rows == 0) {
            return null;
        }
        for (int i = 0; i < columns.length; i++) {
            if (from.cached[i] instanceof CachedColumn cached) {
                columns[i] = cached.chunks()[index];
                ranges[i] = cached.ranges()[index];
            } else if (file.isRowId(fields.get(i))) {
                columns[i] = file.rowIds(split, index, rows);
            } else if (from.constants[i] instanceof FlatVector value) {
                columns[i] = new ConstantVector(rows, value);
                ranges[i] = value instanceof LongVector number ? LongRange.of(number) : null;
            }
            if (file.schema.isConverted(fields.get(i))) {
                columns[i] = file.schema.convert(fields.get(i), columns[i]);
                ranges[i] = null;
            }
        }
        return new Chunk(rows, columns, ranges, file.deleted(split, index));
    }

    /// Threads that work on neighbouring chunks each take a cursor that is free, so all of them decode at once.
    private static int decode(
            Sources from, int index, Column[] columns, @Nullable LongRange[] ranges, List<Runnable> returns) {
        List<Cursor> pending = new ArrayList<>(from.cursors);
        int rows = 0;
        while (!pending.isEmpty()) {
            int free = 0;
            while (free < pending.size() - 1 && pending.get(free).isBusy()) {
                free++;
            }
            Cursor cursor = pending.remove(free);
            Chunk part = cursor.take(index, returns);
            if (part == null) {
                return 0;
            }
            rows = part.rows();
            // A cursor's columns are in the order of the scan's fields.
            for (int i = 0, own = 0; i < columns.length && own < part.columns().length; i++) {
                if (from.stored[i] == cursor.wanted().get(own)) {
                    columns[i] = part.columns()[own];
                    ranges[i] = part.ranges()[own++];
                }
            }
        }
        return rows;
    }

    private synchronized Sources findSources() {
        if (sources != null) {
            return sources;
        }
        int[] stored = new int[fields.size()];
        @Nullable CachedColumn[] cached = new CachedColumn[stored.length];
        @Nullable FlatVector[] constants = new FlatVector[stored.length];
        List<Integer> missing = new ArrayList<>();
        for (int i = 0; i < stored.length; i++) {
            stored[i] = file.schema.storedIndex(fields.get(i));
            if (stored[i] < 0) {
                constants[i] = file.constant(fields.get(i));
                continue;
            }
            file.cached().use(split, stored[i], file.reading.time);
            cached[i] = cached(stored[i]);
            if (cached[i] == null) {
                missing.add(stored[i]);
            }
        }
        long rows = rows();
        List<Cursor> cursors = missing.isEmpty() && rows != Split.UNKNOWN_ROWS ? List.of() : cursors(missing);
        file.hold();
        sources = new Sources(rows, stored, cached, constants, cursors);
        return sources;
    }

    /// A format that knows its rows without reading them keeps its columns apart, so they can be decoded apart.
    private List<Cursor> cursors(List<Integer> missing) {
        boolean apart = shared && file.splits().get(split).rows() != Split.UNKNOWN_ROWS;
        int count = apart ? Math.clamp(missing.size(), 1, MOST_CURSORS) : 1;
        List<Cursor> cursors = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            cursors.add(new Cursor(
                    file,
                    split,
                    missing.subList(i * missing.size() / count, (i + 1) * missing.size() / count),
                    recycles ? new Scratch(STOCK) : Scratch.HEAP));
        }
        return cursors;
    }

    private void morselRead() {
        if (unreadMorsels.decrementAndGet() == 0) {
            close();
        }
    }

    /// Call it when no thread is asking for chunks. Harmless if there is nothing to close.
    synchronized void close() {
        if (sources == null) {
            return;
        }
        Sources used = sources;
        sources = null;
        try {
            used.cursors.forEach(Cursor::close);
            for (CachedColumn column : used.cached) {
                if (column != null && column.unparsed() != null) {
                    file.reading.unparsed.add(file, split, column.unparsed());
                }
            }
        } finally {
            file.letGo();
        }
    }

    private record ChunkMorsel(SplitScan scan, int index, long estimatedRows) implements Morsel {
        @Override
        public @Nullable LongRange range(int column) {
            CachedColumn cached = scan.file.inMemory(scan.split, scan.fields.get(column));
            return cached == null ? scan.statedRange(column) : cached.ranges()[index];
        }

        @Override
        public void read(Predicate<Chunk> consumer) {
            if (!scan.passesFilters()) {
                return;
            }
            List<Runnable> returns = new ArrayList<>();
            Chunk chunk = Objects.requireNonNull(scan.chunk(index, returns));
            scan.morselRead();
            boolean _ = consumer.test(chunk);
            returns.forEach(Runnable::run);
        }
    }
}
