package dev.skep.formats.container;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.formats.BatchWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/// Collects rows into blocks, and writes each when it is full.
public abstract class BlockWriter implements BatchWriter {
    private final OutputStream file;
    private final int blockBytes;
    private int rows;

    /// What goes to the file next: at first its header.
    protected final BytesBuilder out = new BytesBuilder();

    protected BlockWriter(OutputStream file, int blockBytes) {
        this.file = file;
        this.blockBytes = blockBytes;
    }

    /// Adds a row to the block.
    protected abstract void append(FlatVector[] vectors, int row);

    /// The size of the block so far.
    protected abstract long pendingBytes();

    /// Moves the block to [#out].
    protected abstract void endBlock(int rowCount) throws IOException;

    @Override
    public final void write(Batch batch) {
        FlatVector[] vectors = new FlatVector[batch.columnCount()];
        Arrays.setAll(vectors, batch::flat);
        for (int row = 0; row < batch.size(); row++) {
            append(vectors, row);
            if (++rows == blockBytes || pendingBytes() >= blockBytes) {
                flush(false);
            }
        }
    }

    @Override
    public final void finish() {
        flush(true);
    }

    @Override
    public final long retainedBytes() {
        return 2 * Math.max(pendingBytes(), out.room(0).length) + out.room(0).length;
    }

    private void flush(boolean last) {
        if (pendingBytes() > FileCursor.LARGEST_BLOCK / 8 * 7) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Cannot write a row of more than 220 MB in this format",
                    "Store the table as ORC or Parquet.");
        }
        try {
            if (rows > 0) {
                endBlock(rows);
            }
            file.write(out.room(0), 0, out.position());
            if (last) {
                file.close();
            }
        } catch (IOException e) {
            throw BatchWriter.failure(e);
        }
        rows = 0;
        out.moveTo(0);
    }
}
