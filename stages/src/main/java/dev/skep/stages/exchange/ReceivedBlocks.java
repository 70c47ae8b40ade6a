package dev.skep.stages.exchange;

import dev.skep.core.StatementContext;
import dev.skep.core.settings.SkepSettings;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.Reservation;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.spill.SpillFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/// The blocks of one input of a task. They arrive in any order and are delivered in a fixed one, so
/// that a task's result does not depend on the network. They wait compressed, on disk if memory is short.
public final class ReceivedBlocks implements AutoCloseable {
    /// Leaves most of the budget to the operators that take the rows.
    private static final int SHARE_OF_MEMORY = 8;

    private record Entry(long position, int rows, Supplier<byte[]> block) {}

    private final Execution execution;
    private final Reservation memory;
    private final SpillFile file;
    private final List<Entry> entries = new ArrayList<>();
    private long room;
    private long checksum;
    private long rows;

    public ReceivedBlocks(Execution execution) {
        this.execution = execution;
        memory = execution.reserve("the rows of an earlier stage");
        file = new SpillFile(execution);
        StatementContext context = execution.context();
        room = context.settings().get(SkepSettings.FORCE_SPILL)
                ? 0
                : context.memory().limit() / SHARE_OF_MEMORY;
    }

    /// Takes a block that is in memory anyway.
    public void add(byte[] block) {
        add(block, () -> block);
    }

    public void addFetched(byte[] block) {
        execution.context().checkCancelled();
        checksum += Block.checksum(block);
        if (block.length <= room && memory.tryAdd(block.length)) {
            room -= block.length;
            add(block);
        } else {
            Supplier<ByteBuffer> stored = file.write(ByteBuffer.wrap(block));
            add(block, () -> stored.get().array());
        }
    }

    private void add(byte[] block, Supplier<byte[]> reader) {
        entries.add(new Entry(Block.position(block), Block.rows(block), reader));
        rows += Block.rows(block);
    }

    /// Of the fetched blocks.
    public long checksum() {
        return checksum;
    }

    /// Pushes all rows, a block to a morsel.
    public boolean deliver(Receiver receiver) {
        entries.sort(Comparator.comparingLong(Entry::position));
        Source source = (number, sink, scratch) -> {
            Page page = Block.decode(entries.get(number).block.get());
            return sink.pushAll(page.columns(), page.size(), scratch);
        };
        return execution.run(entries.size(), rows, source, receiver);
    }

    @Override
    public void close() {
        memory.close();
        file.close();
    }
}
