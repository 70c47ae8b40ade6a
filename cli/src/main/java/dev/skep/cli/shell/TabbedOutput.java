package dev.skep.cli.shell;

import dev.skep.core.Lists;
import dev.skep.core.text.ColumnText;
import dev.skep.core.type.Field;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;

/// Prints rows as Hive does: a line each, with tabs between the values.
final class TabbedOutput extends TextOutput {
    private static final byte[] NULL = "NULL".getBytes(StandardCharsets.UTF_8);
    private final boolean header;

    TabbedOutput(Streams streams, ZoneId zone, boolean header) {
        super(streams, zone);
        this.header = header;
    }

    @Override
    protected void begin(List<Field> columns) {
        if (header) {
            text.write(String.join("\t", Lists.map(columns, Field::name)));
            text.write('\n');
        }
    }

    @Override
    protected void row(ColumnText[] columns, int row) {
        for (int column = 0; column < columns.length; column++) {
            if (columns[column].isNull(row)) {
                write(NULL);
            } else {
                columns[column].write(row, text);
            }
            text.write(column == columns.length - 1 ? '\n' : '\t');
        }
    }
}
