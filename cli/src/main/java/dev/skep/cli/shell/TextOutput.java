package dev.skep.cli.shell;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.ColumnText;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Field;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.BytesBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes a result to stdout as UTF-8, with no object for a row or a value.
public abstract class TextOutput implements Output {
    private static final int WRITE_AT_BYTES = 1 << 16;

    /// Where subclasses put their text.
    protected final BytesBuilder text = new BytesBuilder();

    private final Streams streams;
    private final ValueFormatter formatter;
    private List<Field> columns = List.of();

    private boolean anyRows;
    private @Nullable IOException failure;

    protected TextOutput(Streams streams, ZoneId zone) {
        this.streams = streams;
        this.formatter = new ValueFormatter(zone);
    }

    /// Called once, if the statement has a result.
    protected void begin(List<Field> fields) {}

    protected abstract void row(ColumnText[] values, int row);

    /// Called after the last row, even if the statement then failed.
    protected void end() {}

    @Override
    public final void columns(List<Field> fields) {
        columns = fields;

        begin(fields);
    }

    @Override
    public final void rows(Batch batch) {
        anyRows = true;
        ColumnText[] values = new ColumnText[columns.size()];
        for (int column = 0; column < values.length; column++) {
            values[column] = new ColumnText(formatter, columns.get(column).type(), batch.flat(column));
        }
        for (int row = 0; row < batch.size(); row++) {
            row(values, row);
            flushIfFull();
        }
        if (failure != null) {
            throw new SkepException(ErrorCode.CANCELLED, "The rows could not be written");
        }
    }

    @Override
    public void message(String message) {
        streams.err().println(message);
    }

    @Override
    public final void finish(boolean succeeded) {
        if (anyRows || (succeeded && !columns.isEmpty())) {
            end();
            flush();
        }
        if (failure != null) {
            throw new UncheckedIOException(failure);
        }
    }

    protected final void flushIfFull() {
        if (text.position() >= WRITE_AT_BYTES) {
            flush();
        }
    }

    protected final void flush() {
        try {
            if (failure == null && text.position() > 0) {
                streams.out().write(text.room(0), 0, text.position());
            }
        } catch (IOException e) {
            failure = e;
        }
        text.moveTo(0);
    }

    protected final void write(byte[] bytes) {
        text.write(bytes, 0, bytes.length);
    }

    protected final void repeat(char filler, int count) {
        int at = text.position();
        Arrays.fill(text.room(count), at, at + count, (byte) filler);
        text.moveTo(at + count);
    }
}
