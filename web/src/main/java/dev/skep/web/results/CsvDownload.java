package dev.skep.web.results;

import dev.skep.core.text.ColumnText;
import dev.skep.core.type.Field;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/// A result as CSV.
final class CsvDownload {
    /// By unsigned byte.
    private static final boolean[] NEEDS_QUOTES = new boolean[256];

    static {
        // Where spreadsheets part fields at semicolons or tabs, what follows one would be a cell of its own.
        "\",\n\r;\t".chars().forEach(c -> NEEDS_QUOTES[c] = true);
    }

    private CsvDownload() {}

    /// As in RFC 4180. NULL is an empty field, and the empty string is `""`.
    ///
    /// @param guarded whether to put an apostrophe before a text that a spreadsheet would take for a formula
    static void write(Batches rows, boolean guarded, OutputStream out) throws IOException {
        List<Field> columns = rows.columns();
        BytesBuilder lines = new BytesBuilder();
        for (int i = 0; i < columns.size(); i++) {
            int start = lines.position();
            lines.write(columns.get(i).name());
            quoteIfNeeded(lines, start, guarded);
            endField(i == columns.size() - 1, lines);
        }
        Cells cells = new Cells(rows.zone());
        rows.forEach((vectors, size) -> {
            ColumnText[] texts = rows.texts(vectors);
            for (int row = 0; row < size; row++) {
                for (int i = 0; i < texts.length; i++) {
                    if (!texts[i].isNull(row)) {
                        writeValue(texts[i], row, cells, guarded, lines);
                    }
                    endField(i == texts.length - 1, lines);
                }
            }
            drain(lines, out);
        });
        drain(lines, out);
    }

    private static void writeValue(ColumnText column, int row, Cells cells, boolean guarded, BytesBuilder out) {
        int start = out.position();
        if (Cells.differsFromTheShell(column)) {
            cells.write(column.type(), column.vector(), row);
            out.write(cells.bytes(), 0, cells.length());
        } else {
            column.write(row, out);
        }
        if (column.holdsAnyCharacters()) {
            quoteIfNeeded(out, start, guarded && column.vector() instanceof BytesVector);
        }
    }

    private static void quoteIfNeeded(BytesBuilder out, int start, boolean guarded) {
        byte[] written = out.room(0);
        int end = out.position();
        boolean defused = guarded && looksLikeFormula(written, start, end);
        boolean quoted = start == end || defused;
        for (int i = start; i < end; i++) {
            quoted |= NEEDS_QUOTES[written[i] & 0xFF];
        }
        if (!quoted) {
            return;
        }
        byte[] text = Arrays.copyOfRange(written, start, end);
        out.moveTo(start);
        out.write(defused ? "\"'" : "\"");
        for (byte next : text) {
            if (next == '"') {
                out.write('"');
            }
            out.write(next);
        }
        out.write('"');
    }

    /// A sign before nothing but digits and points is no formula, and is left as it is.
    private static boolean looksLikeFormula(byte[] text, int from, int to) {
        int start = from;
        while (start < to && text[start] >= 0 && text[start] <= ' ') {
            start++;
        }
        if (start == to || "=@+-".indexOf(text[start]) < 0) {
            return false;
        }
        boolean number = text[start] == '+' || text[start] == '-';
        for (int i = start + 1; i < to; i++) {
            number &= (text[i] >= '0' && text[i] <= '9') || text[i] == '.';
        }
        return !number;
    }

    private static void endField(boolean last, BytesBuilder out) {
        if (last) {
            out.write('\r');
        }
        out.write(last ? '\n' : ',');
    }

    private static void drain(BytesBuilder lines, OutputStream out) throws IOException {
        out.write(lines.room(0), 0, lines.position());
        lines.moveTo(0);
    }
}
