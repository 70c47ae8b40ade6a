package dev.skep.tables.write;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.memory.MemoryBudget;
import dev.skep.core.settings.SkepSettings;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.tables.fs.Requests;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/// Sends each row to the sink of its partition and bucket, keeping their order.
///
/// When the sinks hold too much memory the largest complete their files, so a partition may get several.
final class RoutingWriter implements RowWriter {
    /// Below this a writer does not ask the budget, as it could only answer a refusal with tiny files.
    private static final long UNBUDGETED_BYTES = 32 << 20;

    private static final int SINKS_WORTH_A_THREAD = 4;

    private final FileTarget target;
    private final OutputFiles files;
    private final StatementContext context;
    private final DynamicPartitions partitions;

    private final SkewedFolders folders;
    private final int[] bucketColumns;
    private final Map<Long, Sink> sinks = new LinkedHashMap<>();
    private long retainedBytes;
    private long reservedBytes;

    RoutingWriter(FileTarget target, OutputFiles files, StatementContext context) {
        this.target = target;
        this.files = files;
        this.context = context;
        this.partitions = new DynamicPartitions(target, context.environment());

        this.folders = new SkewedFolders(target, context.environment());
        this.bucketColumns = target.bucketColumns();
    }

    @Override
    public void write(Batch batch) {
        if (batch.size() == 0) {
            return;
        }
        if (bucketColumns.length == 0 && folders.count() == 1 && !target.hasDynamicPartitions()) {
            send(0, dataOf(batch), Slots.sequence(0, batch.size(), batch.scratch()), batch.size());
        } else {
            route(batch);
        }
        if (!reserve()) {
            relieve(batch.scratch());
        }
    }

    private void route(Batch batch) {
        int size = batch.size();
        Scratch scratch = batch.scratch();
        int[] partitionOf = partitions.of(batch);
        int[] folderOf = folders.of(batch);
        int[] bucketOf = target.buckets(batch.project(bucketColumns));
        // A sink's number above a row's, so that one sort groups the rows and keeps each group in order.
        long[] routes = scratch.longs(size);
        for (int row = 0; row < size; row++) {
            long folder = (long) partitionOf[row] * folders.count() + folderOf[row];
            routes[row] = (folder * bucketCount() + bucketOf[row]) << Character.SIZE | row;
        }
        Arrays.sort(routes, 0, size);
        Batch data = dataOf(batch);
        int[] rows = scratch.ints(size);
        int next = 0;
        while (next < size) {
            long sink = routes[next] >>> Character.SIZE;
            int count = 0;
            while (next < size && routes[next] >>> Character.SIZE == sink) {
                rows[count++] = (char) routes[next++];
            }
            long mark = scratch.mark();
            send(sink, data, rows, count);
            scratch.reset(mark);
        }
    }

    /// The columns that go into files, fetched and flattened once for all sinks.
    private Batch dataOf(Batch batch) {
        Column[] columns = new Column[target.columns().size()];
        Arrays.setAll(columns, batch::flat);
        return Batch.of(batch.size(), batch.scratch(), columns);
    }

    private int bucketCount() {
        return bucketColumns.length == 0 ? 1 : target.bucketing().count();
    }

    private void send(long number, Batch data, int[] rows, int count) {
        Sink sink = sinks.get(number);
        if (sink == null) {
            int bucket = bucketColumns.length == 0 ? -1 : (int) (number % bucketCount());
            long folder = number / bucketCount();
            sink = new Sink(
                    files,
                    target.columns(),
                    partitions.values((int) (folder / folders.count())),
                    folders.name((int) (folder % folders.count())),
                    bucket);
            sinks.put(number, sink);
        }
        retainedBytes -= sink.retainedBytes();
        sink.write(data, rows, count);
        retainedBytes += sink.retainedBytes();
    }

    /// Brings the reservation in line with what the sinks hold, if the budget allows. A writer takes at most half.
    private boolean reserve() {
        MemoryBudget memory = context.memory();
        long needed = Math.max(0, retainedBytes - UNBUDGETED_BYTES);
        if (needed <= reservedBytes) {
            memory.release(reservedBytes - needed);
        } else if (needed > memory.limit() / 2 || !memory.tryReserve(needed - reservedBytes)) {
            return false;
        }
        reservedBytes = needed;
        return true;
    }

    private void relieve(Scratch scratch) {
        List<Sink> largestFirst = new ArrayList<>(sinks.values());
        largestFirst.sort(Comparator.comparingLong(Sink::retainedBytes).reversed());
        long goal = retainedBytes / 2;
        for (int i = 0; retainedBytes > goal; i++) {
            retainedBytes -= largestFirst.get(i).retainedBytes();
            largestFirst.get(i).finishFile(scratch);
        }
        reserve();
    }

    @Override
    public List<List<@Nullable Object>> finish() {
        try {
            // With many partitions most rows still wait, so this is where they are encoded.
            Queue<Sink> unfinished = new ConcurrentLinkedQueue<>(sinks.values());
            int threads = Math.min(
                    SkepSettings.threads(context.settings()), Math.ceilDiv(sinks.size(), SINKS_WORTH_A_THREAD));
            Requests.forEach(Collections.nCopies(threads, unfinished), this::finishFiles);
            return Lists.map(files.finished(), StagedFile::toRow);
        } finally {
            abort();
        }
    }

    private void finishFiles(Queue<Sink> unfinished) {
        Scratch scratch = new Scratch();
        try {
            while (unfinished.poll() instanceof Sink sink) {
                context.checkCancelled();
                sink.finishFile(scratch);
            }
        } finally {
            // After a failure the other threads stop too.
            unfinished.clear();
        }
    }

    @Override
    public void abort() {
        files.abort();
        sinks.clear();
        context.memory().release(reservedBytes);
        reservedBytes = 0;
    }
}
