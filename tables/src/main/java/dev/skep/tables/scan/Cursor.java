package dev.skep.tables.scan;

import dev.skep.core.Lists;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.formats.Rows;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.formats.Unparsed;
import dev.skep.tables.cache.ColumnCollector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/// Decodes some columns of a split from front to back, for whichever threads want its chunks.
final class Cursor {
    /// Numbers as dictionary codes, which are looked up only for the rows that are fetched.
    private record Coded(DictionaryVector codes) implements Column {
        @Override
        public int size() {
            return codes.size();
        }

        @Override
        public Vector slice(int from, int count, Scratch scratch) {
            return codes.slice(from, count, scratch).flatten(scratch);
        }

        @Override
        public Vector gather(int[] rows, int count, Scratch scratch) {
            return codes.gather(rows, count, scratch).flatten(scratch);
        }

        @Override
        public long retainedBytes() {
            return codes.retainedBytes();
        }
    }

    private record Decoded(Chunk chunk, List<Runnable> returns) {}

    private final ReentrantLock lock = new ReentrantLock();
    private final ScanFile file;
    private final int split;
    private final long expectedRows;
    private final List<Integer> wanted;
    private final Scratch scratch;
    private final List<ColumnCollector> collectors = new ArrayList<>();
    private final Map<Integer, Decoded> unclaimed = new HashMap<>();
    private @Nullable SplitReader reader;
    private @Nullable RuntimeException failure;
    private boolean ended;
    private int chunks;
    private long rows;

    /// @param wanted as in a [ReadRequest]
    /// @param scratch where chunks are decoded
    Cursor(ScanFile file, int split, List<Integer> wanted, Scratch scratch) {
        this.file = file;
        this.split = split;
        this.wanted = wanted;
        this.expectedRows = file.rows(split);
        if (file.reading.mayKeep(file.cached(), split, wanted)) {
            for (int index : wanted) {
                collectors.add(new ColumnCollector(
                        file.reading.cache, file.cached(), split, index, file.schema.storedType(index)));
            }
        }
        this.scratch = scratch;
    }

    List<Integer> wanted() {
        return wanted;
    }

    /// Whether [#take] would have to wait for another thread.
    boolean isBusy() {
        return lock.isLocked();
    }

    /// The chunk of this number, which can be taken once; null if the split ends before it.
    ///
    /// @param returns as for [Scratch#handOver]
    @Nullable
    Chunk take(int index, List<Runnable> returns) {
        lock.lock();
        try {
            while (failure == null && !ended && chunks <= index) {
                file.reading.context.checkCancelled();
                advance();
            }
            if (failure != null) {
                throw failure;
            }
            Decoded decoded = unclaimed.remove(index);
            if (decoded == null) {
                return null;
            }
            returns.addAll(decoded.returns);
            return decoded.chunk;
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        } finally {
            lock.unlock();
        }
    }

    private void advance() {
        if (reader == null) {
            file.reading.context.memory().expectAllocation();
            reader = file.cached()
                    .footer()
                    .read(file, split, file.schema.request(wanted).into(scratch));
        }
        Rows next = reader.next();
        if (next != null) {
            Decoded decoded = new Decoded(collect(next), new ArrayList<>());
            if (scratch != Scratch.HEAP) {
                scratch.handOver(decoded.returns);
            }
            unclaimed.put(chunks++, decoded);
            rows += next.count();
        }
        if (next == null || next.count() < SplitReader.CHUNK_ROWS || rows == expectedRows) {
            if ((next != null && reader.next() != null)
                    || (expectedRows != Split.UNKNOWN_ROWS && rows != expectedRows)) {
                throw file.damaged("it does not hold the number of rows that it should");
            }
            end(reader);
        }
    }

    private Chunk collect(Rows decoded) {
        Column[] columns = new Column[wanted.size()];
        @Nullable LongRange[] ranges = new LongRange[columns.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = decoded.columns()[i] instanceof DictionaryVector coded
                            && !(coded.dictionary() instanceof BytesVector)
                    ? new Coded(coded)
                    : decoded.columns()[i];
        }
        for (int i = 0; i < collectors.size(); i++) {
            if (collectors.get(i).add(decoded.columns()[i], scratch) instanceof Column packed) {
                columns[i] = packed;
                ranges[i] = collectors.get(i).lastRange();
            }
        }
        return new Chunk(decoded.count(), columns, ranges);
    }

    private void end(SplitReader finished) {
        ended = true;
        if (file.reading.caching) {
            file.cached().setRows(split, rows);
        }
        List<Unparsed> unparsed = finished.unparsed();
        for (int i = 0; i < collectors.size(); i++) {
            int index = wanted.get(i);
            List<Unparsed> own = Lists.filter(unparsed, fields -> fields.field() == index);
            collectors.get(i).publish(own.isEmpty() ? null : own.getFirst());
        }
    }

    /// Call it when no thread is taking chunks.
    void close() {
        collectors.forEach(ColumnCollector::abandon);
        if (reader != null) {
            reader.unparsed().forEach(fields -> file.reading.unparsed.add(file, split, fields));
            reader.close();
        }
    }
}
