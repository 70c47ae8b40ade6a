package dev.skep.stages.exchange;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.memory.MemoryBudget;
import dev.skep.core.type.Type;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.WideVector;
import dev.skep.engine.pipeline.Buckets;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.spill.PageEncoder;
import dev.skep.plan.Symbol;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Sorts a task's rows into partitions, and writes those as blocks. One call at a time.
public final class ExchangeWriter {
    private static final int BLOCK_ROWS = 4 * Batch.MAX_ROWS;
    private static final long MOST_BLOCK_BYTES = 1 << 20;
    /// For all partitions together. The heap has this much room for each task beside the budget.
    private static final long UNBUDGETED_BYTES = 16 << 20;
    /// With thousands of partitions, up to a share of the budget goes to keeping blocks this large.
    private static final long USEFUL_BLOCK_BYTES = 16 << 10;

    private static final int SHARE_OF_MEMORY = 16;

    private static final int FILLS_OF_ONE_SIZE = 64;
    private static final int SAMPLED_ROWS_OF_STAGE = 1 << 13;
    private static final int FEWEST_SAMPLED_ROWS = 32;

    /// @param reportedBytes a task that writes no more than this keeps its blocks for its report
    /// @param firstFill the bytes of the first partition of rows that stay in order. Later ones grow
    public record Sizes(long reportedBytes, long firstFill) implements Serializable {}

    private static final class Buffer {
        final List<VectorBuilder> columns;
        int rows;
        long bytes;

        Buffer(List<Type> types) {
            columns = Lists.map(types, VectorBuilder::of);
        }
    }

    private final int task;
    private final List<Type> types;
    private final Function<Batch, Buckets> router;
    private final boolean inOrder;
    private final Sizes limits;
    private final long blockLimit;
    private final BiConsumer<Integer, byte[]> target;
    private final PageEncoder encoder = PageEncoder.withDictionaries();
    private final @Nullable KeySample sample;
    private final @Nullable Buffer[] buffers;
    private final long[] sizes;
    private final long[] checksums;
    private @Nullable List<byte[]> kept = new ArrayList<>();
    private int filling;
    private int blocks;
    private long rows;
    private long blockBytes;

    public ExchangeWriter(
            int task,
            int tasks,
            List<Symbol> layout,
            Partitioning partitioning,
            Sizes limits,
            StatementContext context,
            BiConsumer<Integer, byte[]> target) {
        this.task = task;
        this.limits = limits;
        this.target = target;
        types = Projector.typesOf(layout);
        router = partitioning.router(layout, context.environment());
        inOrder = partitioning instanceof Partitioning.InOrder;
        buffers = new Buffer[inOrder ? 1 : partitioning.count()];
        blockLimit = Math.min(
                inOrder ? limits.firstFill : bufferBytes(buffers.length, context) / buffers.length, MOST_BLOCK_BYTES);
        sizes = new long[partitioning.count()];
        checksums = new long[sizes.length];
        sample = partitioning instanceof Partitioning.InOrder(List<Symbol> keys) && !keys.isEmpty()
                ? new KeySample(keys, layout, Math.max(FEWEST_SAMPLED_ROWS, SAMPLED_ROWS_OF_STAGE / tasks))
                : null;
    }

    /// The same whether or not the budget grants it, since the size of blocks must not vary between attempts.
    private static long bufferBytes(int partitions, StatementContext context) {
        MemoryBudget memory = context.memory();
        long more = Math.min(USEFUL_BLOCK_BYTES * partitions, memory.limit() / SHARE_OF_MEMORY) - UNBUDGETED_BYTES;
        if (more > 0 && memory.tryReserve(more)) {
            context.atEnd(() -> memory.release(more));
        }
        return UNBUDGETED_BYTES + Math.max(0, more);
    }

    public void write(Batch batch) {
        rows += batch.size();
        if (sample != null) {
            sample.add(batch);
        }
        Buckets buckets = router.apply(batch);
        Batch grouped = inOrder ? batch : batch.select(buckets.rows(), batch.size());
        FlatVector[] columns = new FlatVector[types.size()];
        Arrays.setAll(columns, grouped::flat);
        for (int part = 0; part < buffers.length; part++) {
            if (buckets.size(part) > 0) {
                append(part, columns, buckets.starts()[part], buckets.size(part));
            }
        }
    }

    private void append(int part, FlatVector[] columns, int from, int count) {
        Buffer buffer = buffers[part];
        if (buffer == null) {
            buffer = new Buffer(types);
            buffers[part] = buffer;
        }
        for (int i = 0; i < columns.length; i++) {
            buffer.columns.get(i).appendRange(columns[i], from, count);
            buffer.bytes += bytesOf(columns[i], from, from + count);
        }
        buffer.rows += count;
        buffer.bytes += columns.length == 0 ? count : 0;
        if (buffer.rows >= BLOCK_ROWS || buffer.bytes >= blockLimit) {
            flush(part);
        }
    }

    private static long bytesOf(FlatVector vector, int from, int to) {
        long bytes = (long) Long.BYTES * (to - from);
        switch (vector) {
            case LongVector _, DoubleVector _, WideVector _ -> {}
            case BytesVector strings -> {
                for (int row = from; row < to; row++) {
                    bytes += strings.isNull(row) ? 0 : strings.length(row);
                }
            }
            case ArrayVector arrays -> {
                for (int row = from; row < to; row++) {
                    bytes += arrays.isNull(row)
                            ? 0
                            : bytesOf(arrays.elements(), arrays.starts()[row], arrays.ends()[row]);
                }
            }
            case StructVector structs -> {
                for (FlatVector field : structs.fields()) {
                    bytes += bytesOf(field, from, to);
                }
            }
        }
        return bytes;
    }

    private void flush(int part) {
        Buffer buffer = buffers[part];
        if (buffer == null) {
            return;
        }
        buffers[part] = null;
        int partition = inOrder ? filling : part;
        byte[] block = Block.encode(
                Block.position(part, task, blocks++),
                partition,
                buffer.rows,
                Lists.map(buffer.columns, VectorBuilder::build),
                encoder);
        sizes[partition] += buffer.bytes;
        checksums[partition] += Block.checksum(block);
        blockBytes += block.length;
        kept = blockBytes > limits.reportedBytes ? null : kept;
        if (kept != null) {
            kept.add(block);
        }
        target.accept(partition, block);
        if (inOrder
                && filling < sizes.length - 1
                && sizes[filling] >= limits.firstFill << (filling / FILLS_OF_ONE_SIZE)) {
            filling++;
        }
    }

    public Written finish() {
        for (int part = 0; part < buffers.length; part++) {
            flush(part);
        }
        return new Written(
                rows, sizes, checksums, blockBytes, kept, sample == null || rows == 0 ? null : sample.toBlock());
    }
}
