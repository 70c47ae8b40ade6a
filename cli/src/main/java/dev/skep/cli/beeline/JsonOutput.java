package dev.skep.cli.beeline;

import dev.skep.cli.shell.Streams;
import dev.skep.cli.shell.TextOutput;
import dev.skep.core.text.ColumnText;
import dev.skep.core.text.JsonStrings;
import dev.skep.core.text.Utf8;
import dev.skep.core.type.Field;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/// `json`, which is one object with an array of the rows, and `jsonfile`, which is an object on a line for each row.
final class JsonOutput extends TextOutput {
    private static final byte[] NULL = "null".getBytes(StandardCharsets.UTF_8);

    private final Cells cells;
    private final boolean lines;
    private byte[][] keys = {};

    private boolean anyRows;

    JsonOutput(Streams streams, Cells cells, boolean lines) {
        super(streams, cells.zone());
        this.cells = cells;
        this.lines = lines;
    }

    @Override
    protected void begin(List<Field> columns) {
        keys = new byte[columns.size()][];

        for (int column = 0; column < keys.length; column++) {

            text.write(column == 0 ? "{\"" : ",\"");
            text.write(columns.get(column).name());
            JsonStrings.escape(text, 2);
            text.write("\":");
            keys[column] = Arrays.copyOf(text.room(0), text.position());
            text.moveTo(0);
        }
        text.write(lines ? "" : "{\"resultset\":[");
    }

    @Override
    protected void row(ColumnText[] columns, int row) {
        if (anyRows && !lines) {
            text.write(',');
        }
        anyRows = true;
        for (int column = 0; column < columns.length; column++) {
            ColumnText values = columns[column];
            write(keys[column]);
            if (values.isNull(row)) {
                write(NULL);
            } else if (values.isBareInJson(row)) {
                cells.write(values, row, text);
            } else {
                text.write('"');
                int start = text.position();
                cells.write(values, row, text);
                if (values.holdsAnyCharacters()) {
                    JsonStrings.escape(text, start);
                    Utf8.repair(text, start);
                }
                text.write('"');
            }
        }
        text.write('}');
        if (lines) {
            text.write('\n');
        }
    }

    @Override
    protected void end() {
        text.write(lines ? "" : "]}\n");
    }
}
