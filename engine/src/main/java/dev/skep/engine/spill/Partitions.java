package dev.skep.engine.spill;

import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Buckets;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.pipeline.Reservation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Rows split by the hash of their keys, held in memory or on disk. Thread-safe.
public final class Partitions implements AutoCloseable {
    public static final int COUNT = 16;

    private final int level;
    private final Execution execution;
    private final Reservation memory;
    private final List<Deque<Supplier<Page>>> pages = new ArrayList<>();
    private @Nullable SpillFile file;
    private long rows;

    /// @param level how often these rows have been split before; each level splits them another way
    public Partitions(int level, Execution execution) {
        this.level = level;
        this.execution = execution;
        memory = execution.reserve("partitions");
        for (int i = 0; i < COUNT; i++) {
            pages.add(new ArrayDeque<>());
        }
    }

    public int level() {
        return level;
    }

    public synchronized long rows() {
        return rows;
    }

    public boolean isEmpty() {
        return rows() == 0;
    }

    public synchronized boolean isEmpty(int partition) {
        return pages.get(partition).isEmpty();
    }

    /// @param toDisk whether not even to try to keep the rows in memory
    public void add(Batch batch, Vector[] keys, List<Type> types, boolean toDisk) {
        Scratch scratch = batch.scratch();
        Buckets buckets = Buckets.byHash(keys, batch.size(), COUNT, level, scratch);
        long mark = scratch.mark();
        for (int partition = 0; partition < COUNT; partition++) {
            if (buckets.size(partition) > 0) {
                Page page =
                        Page.copyOf(batch.select(buckets.rowsOf(partition, scratch), buckets.size(partition)), types);
                store(
                        partition,
                        page.size(),
                        !toDisk && memory.tryAdd(page.retainedBytes()) ? () -> page : file().write(page));
                scratch.reset(mark);
            }
        }
    }

    /// Gives a partition's rows to `taker` in the order in which they were added, and forgets them.
    public void take(int partition, Scratch scratch, Consumer<Batch> taker) {
        long mark = scratch.mark();
        for (Supplier<Page> next = poll(partition); next != null; next = poll(partition)) {
            execution.context().checkCancelled();
            taker.accept(next.get().toBatch(scratch));
            scratch.reset(mark);
        }
    }

    @Override
    public synchronized void close() {
        memory.close();
        if (file != null) {
            file.close();
        }
    }

    private synchronized void store(int partition, int size, Supplier<Page> page) {
        pages.get(partition).add(page);
        rows += size;
    }

    private synchronized @Nullable Supplier<Page> poll(int partition) {
        return pages.get(partition).poll();
    }

    private synchronized SpillFile file() {
        if (file == null) {
            file = new SpillFile(execution.spillFolder());
            execution.onClose(file::close);
        }
        return file;
    }
}
