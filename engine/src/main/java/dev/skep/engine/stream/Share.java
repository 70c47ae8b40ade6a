package dev.skep.engine.stream;

import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Page;
import dev.skep.tables.write.RowWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One worker's part of a parallel write. Its rows wait in memory until they are worth a file of their own.
final class Share {
    private final List<Type> types;
    private final long bytesWorthAFile;
    private final Supplier<RowWriter> opener;
    private final List<Page> waiting = new ArrayList<>();
    private long waitingBytes;
    private @Nullable RowWriter writer;

    Share(List<Type> types, long bytesWorthAFile, Supplier<RowWriter> opener) {
        this.types = types;
        this.bytesWorthAFile = bytesWorthAFile;
        this.opener = opener;
    }

    void write(Batch batch) {
        if (writer == null && waitingBytes >= bytesWorthAFile) {
            writer = opener.get();
            handOver(writer, batch.scratch());
        }
        if (writer != null) {
            writer.write(batch);
        } else {
            waiting.add(Page.copyOf(batch, types));
            waitingBytes += waiting.getLast().retainedBytes();
        }
    }

    boolean hasWaitingRows() {
        return !waiting.isEmpty();
    }

    void handOver(RowWriter target, Scratch scratch) {
        for (Page page : waiting) {
            long mark = scratch.mark();
            target.write(page.toBatch(scratch));
            scratch.reset(mark);
        }
        waiting.clear();
    }
}
