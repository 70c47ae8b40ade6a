package dev.skep.formats.container;

import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.Vector;
import dev.skep.formats.Damage;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Rows;
import dev.skep.formats.SplitReader;
import dev.skep.formats.Unparsed;
import dev.skep.formats.serde.Serde;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Cuts blocks of any size into chunks, and gives damage the file's name.
final class BlockReader implements SplitReader {
    private final InputFile file;
    private final Blocks blocks;
    private final int width;

    /// Where the rows' offsets come among the wanted columns, or -1.
    private final int offsetColumn;

    private long blockRows;
    private long nextRow;

    BlockReader(InputFile file, Blocks blocks, ReadRequest request) {
        this.file = file;
        this.blocks = blocks;
        this.width = request.wanted().size();
        this.offsetColumn = request.wanted().indexOf(request.columns().size());
    }

    @Override
    public @Nullable Rows next() {
        try {
            return hasRow() ? readChunk() : null;
        } catch (Damage e) {
            throw file.damaged(e);
        }
    }

    @Override
    public List<Unparsed> unparsed() {
        return blocks.unparsed();
    }

    private boolean hasRow() {
        while (nextRow == blockRows) {
            blockRows = blocks.next();
            nextRow = 0;
        }
        return blockRows > 0;
    }

    private Rows readChunk() {
        LongBuilder offsets = new LongBuilder();
        blocks.startChunk();
        int count = 0;
        while (count < CHUNK_ROWS && hasRow()) {
            int run = (int) Math.min(Math.min(CHUNK_ROWS - count, Serde.RUN_ROWS), blockRows - nextRow);
            blocks.decode(run);
            for (int i = 0; offsetColumn >= 0 && i < run; i++) {
                offsets.appendLong(blocks.offset(nextRow + i));
            }
            nextRow += run;
            count += run;
        }
        Vector[] vectors = new Vector[width];
        int stored = 0;
        for (int i = 0; i < width; i++) {
            vectors[i] = i == offsetColumn ? offsets.build() : blocks.finishChunk(stored++);
        }
        return new Rows(count, vectors);
    }
}
