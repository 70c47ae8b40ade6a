package dev.skep.cli.shell;

import dev.skep.core.Lists;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.session.Session;
import dev.skep.session.settings.ShellSettings;
import dev.skep.sql.SqlParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Prints rows as Hive does: a line each, with tabs between the values.
public final class TabbedOutput implements Display.Output {
    private static final int WRITE_AT_BYTES = 1 << 16;

    private final Session session;
    private final Streams streams;
    private final boolean header;
    private final ValueFormatter formatter;
    private final BytesBuilder text = new BytesBuilder();
    private Type[] types = {};
    private boolean anyRows;
    private @Nullable IOException failure;

    public TabbedOutput(Session session, Streams streams, String statement) {
        this.session = session;
        this.streams = streams;
        this.header = !SqlParser.isCommand(statement) && session.settings().get(ShellSettings.PRINT_HEADER);
        this.formatter = new ValueFormatter(session.zone());
    }

    @Override
    public void columns(List<Field> columns) {
        types = Lists.map(columns, Field::type).toArray(new Type[0]);
        if (header) {
            text.write(String.join("\t", Lists.map(columns, Field::name)));
            text.write('\n');
        }
    }

    @Override
    public void rows(Batch batch) {
        anyRows = true;
        FlatVector[] columns = new FlatVector[types.length];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = batch.flat(column);
        }
        for (int row = 0; row < batch.size(); row++) {
            appendRow(columns, row);
            if (text.position() >= WRITE_AT_BYTES) {
                write();
            }
        }
    }

    private void appendRow(FlatVector[] columns, int row) {
        for (int column = 0; column < columns.length; column++) {
            formatter.write(types[column], columns[column], row, text);
            text.write(column == columns.length - 1 ? '\n' : '\t');
        }
    }

    private void write() {
        try {
            if (failure == null && text.position() > 0) {
                streams.out().write(text.room(0), 0, text.position());
            }
        } catch (IOException e) {
            failure = e;
            session.cancel();
        }
        text.moveTo(0);
    }

    @Override
    public void message(String message) {
        streams.err().println(message);
    }

    @Override
    public void finish(boolean succeeded) {
        if (succeeded || anyRows) {
            write();
        }
        if (failure != null) {
            throw new UncheckedIOException(failure);
        }
    }
}
