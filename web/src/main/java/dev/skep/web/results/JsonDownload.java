package dev.skep.web.results;

import dev.skep.core.Lists;
import dev.skep.core.text.ColumnText;
import dev.skep.core.text.JsonStrings;
import dev.skep.core.text.Utf8;
import dev.skep.core.vector.BytesBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// A result as a JSON array, with an object on each line. Numbers are bare, with all their digits.
final class JsonDownload {
    private static final byte[] NULL = "null".getBytes(StandardCharsets.UTF_8);

    private final BytesBuilder lines = new BytesBuilder();
    private final Cells cells;
    private final byte[][] keys;
    private boolean anyRows;

    private JsonDownload(Batches rows) {
        cells = new Cells(rows.zone());
        keys = Lists.map(rows.distinctNames(), JsonDownload::key).toArray(new byte[0][]);
    }

    private static byte[] key(String name) {
        BytesBuilder key = new BytesBuilder();
        key.write('"');
        key.write(name);
        JsonStrings.escape(key, 1);
        key.write("\":");
        return Arrays.copyOf(key.room(0), key.position());
    }

    static void write(Batches rows, OutputStream out) throws IOException {
        JsonDownload download = new JsonDownload(rows);
        out.write('[');
        rows.forEach((vectors, size) -> download.send(rows.texts(vectors), size, out));
        out.write("\n]\n".getBytes(StandardCharsets.UTF_8));
    }

    private void send(ColumnText[] columns, int size, OutputStream out) throws IOException {
        lines.moveTo(0);
        for (int row = 0; row < size; row++) {
            writeRow(columns, row);
        }
        // Parsers refuse a whole document for one byte that is not UTF-8.
        Utf8.repair(lines, 0);
        out.write(lines.room(0), 0, lines.position());
    }

    private void writeRow(ColumnText[] columns, int row) {
        if (anyRows) {
            lines.write(',');
        }
        anyRows = true;
        lines.write('\n');
        for (int i = 0; i < columns.length; i++) {
            lines.write(i == 0 ? '{' : ',');
            lines.write(keys[i], 0, keys[i].length);
            writeValue(columns[i], row);
        }
        lines.write('}');
    }

    private void writeValue(ColumnText column, int row) {
        if (column.isNull(row)) {
            lines.write(NULL, 0, NULL.length);
        } else if (column.isBareInJson(row)) {
            column.write(row, lines);
        } else if (Cells.differsFromTheShell(column)) {
            cells.writeJson(column.type(), column.vector(), row);
            lines.write(cells.bytes(), 0, cells.length());
        } else {
            lines.write('"');
            int start = lines.position();
            column.write(row, lines);
            if (column.holdsAnyCharacters()) {
                JsonStrings.escape(lines, start);
            }
            lines.write('"');
        }
    }
}
