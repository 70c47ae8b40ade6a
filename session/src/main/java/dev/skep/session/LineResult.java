package dev.skep.session;

import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Words;
import dev.skep.session.run.Execution;
import java.io.OutputStream;
import java.util.List;

/// A result with a row for each line that is written, passed on in batches so that any amount fits in memory.
final class LineResult extends OutputStream {
    /// Shorter writes are gathered. The lines of a longer one are passed on from where they lie.
    private static final int GATHERED_BYTES = 1 << 16;

    private final Execution execution;
    private final BytesBuilder gathered = new BytesBuilder();
    private final Scratch scratch = new Scratch();

    /// How many of the gathered bytes are known to hold no line break.
    private int searched;

    LineResult(Execution execution, String heading) {
        this.execution = execution;
        execution.results().start(List.of(new Field(heading, PrimitiveType.STRING)));
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        int end = offset + length;
        int taken = length < GATHERED_BYTES ? end : Math.min(end, Words.indexOf(bytes, offset, end, (byte) '\n') + 1);
        gathered.write(bytes, offset, taken);
        if (taken < end || gathered.position() >= GATHERED_BYTES) {
            flush();
            gathered.write(bytes, passOn(bytes, taken, taken, end), end);
        }
    }

    @Override
    public void flush() {
        execution.context().checkCancelled();
        byte[] bytes = gathered.room(0);
        int rest = passOn(bytes, 0, searched, gathered.position());
        searched = gathered.position() - rest;
        if (rest > 0) {
            System.arraycopy(bytes, rest, bytes, 0, searched);
            gathered.moveTo(searched);
        }
    }

    @Override
    public void close() {
        flush();
        if (gathered.position() > 0) {
            write('\n');
            flush();
        }
    }

    /// Passes on the whole lines, of which the first starts at `from`, and returns where the rest starts.
    private int passOn(byte[] bytes, int from, int searchFrom, int to) {
        int start = from;
        int end = Words.indexOf(bytes, searchFrom, to, (byte) '\n');
        while (end < to) {
            long mark = scratch.mark();
            int[] starts = scratch.ints(Math.min(Batch.MAX_ROWS, to - end));
            int[] ends = scratch.ints(starts.length);
            int count = 0;
            for (; end < to && count < Batch.MAX_ROWS; end = Words.indexOf(bytes, start, to, (byte) '\n')) {
                starts[count] = start;
                ends[count++] = end;
                start = end + 1;
            }
            execution.results().add(Batch.of(count, scratch, new BytesVector(count, bytes, starts, ends, null)));
            scratch.reset(mark);
        }
        return start;
    }
}
