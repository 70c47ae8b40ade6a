package dev.skep.session;

import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Scratch;
import dev.skep.session.run.Execution;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;

/// A result with a row for each line that is written, passed on in batches so that any amount fits in memory.
final class LineResult extends OutputStream {
    private final Execution execution;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private BytesBuilder lines = new BytesBuilder();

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
        int start = offset;
        for (int at = offset; at < offset + length; at++) {
            if (bytes[at] == '\n') {
                line.write(bytes, start, at - start);
                endLine();
                start = at + 1;
            }
        }
        line.write(bytes, start, offset + length - start);
    }

    @Override
    public void flush() {
        execution.context().checkCancelled();
        if (lines.size() > 0) {
            execution.results().add(Batch.of(lines.size(), new Scratch(), lines.build()));
            lines = new BytesBuilder();
        }
    }

    @Override
    public void close() {
        if (line.size() > 0) {
            endLine();
        }
        flush();
    }

    private void endLine() {
        lines.appendBytes(line.toByteArray(), 0, line.size());
        line.reset();
        if (lines.size() == Batch.MAX_ROWS) {
            flush();
        }
    }
}
