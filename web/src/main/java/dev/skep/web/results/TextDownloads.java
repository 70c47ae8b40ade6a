package dev.skep.web.results;

import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.web.http.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/// A result as CSV or JSON.
final class TextDownloads {
    private TextDownloads() {}

    /// As in RFC 4180. NULL is an empty field, and the empty string is `""`.
    ///
    /// @param guarded whether to put an apostrophe before a text that a spreadsheet would take for a formula
    static void writeCsv(Batches rows, boolean guarded, OutputStream out) throws IOException {
        List<Field> columns = rows.columns();
        BytesBuilder lines = new BytesBuilder();
        for (int i = 0; i < columns.size(); i++) {
            byte[] name = columns.get(i).name().getBytes(StandardCharsets.UTF_8);
            writeField(name, name.length, guarded, lines);
            endField(i == columns.size() - 1, lines);
        }
        Cells cells = new Cells(rows.zone());
        rows.forEach((vectors, size) -> {
            for (int row = 0; row < size; row++) {
                for (int i = 0; i < vectors.length; i++) {
                    if (!vectors[i].isNull(row)) {
                        cells.write(columns.get(i).type(), vectors[i], row);
                        writeField(cells.bytes(), cells.length(), guarded && vectors[i] instanceof BytesVector, lines);
                    }
                    endField(i == vectors.length - 1, lines);
                }
            }
            drain(lines, out);
        });
        drain(lines, out);
    }

    /// An array with an object on each line. Numbers are bare, with all their digits.
    static void writeJson(Batches rows, OutputStream out) throws IOException {
        List<byte[]> names = Lists.map(rows.distinctNames(), Json::bytes);
        BytesBuilder lines = new BytesBuilder();
        Cells cells = new Cells(rows.zone());
        boolean[] any = {false};
        lines.write('[');
        rows.forEach((vectors, size) -> {
            for (int row = 0; row < size; row++) {
                lines.write(any[0] ? ",\n{" : "\n{");
                any[0] = true;
                for (int i = 0; i < vectors.length; i++) {
                    lines.write(names.get(i), 0, names.get(i).length);
                    lines.write(':');
                    cells.writeJson(rows.columns().get(i).type(), vectors[i], row);
                    lines.write(cells.bytes(), 0, cells.length());
                    lines.write(i == vectors.length - 1 ? '}' : ',');
                }
            }
            drain(lines, out);
        });
        lines.write("\n]\n");
        drain(lines, out);
    }

    private static void writeField(byte[] text, int length, boolean guarded, BytesBuilder out) {
        boolean defused = guarded && looksLikeFormula(text, length);
        boolean quoted = length == 0 || defused;
        for (int i = 0; i < length; i++) {
            // Where spreadsheets part fields at semicolons or tabs, what follows one would be a cell of its own.
            quoted |= text[i] == '"'
                    | text[i] == ','
                    | text[i] == '\n'
                    | text[i] == '\r'
                    | text[i] == ';'
                    | text[i] == '\t';
        }
        if (!quoted) {
            out.write(text, 0, length);
            return;
        }
        out.write(defused ? "\"'" : "\"");
        for (int i = 0; i < length; i++) {
            if (text[i] == '"') {
                out.write('"');
            }
            out.write(text[i]);
        }
        out.write('"');
    }

    /// A sign before nothing but digits and points is no formula, and is left as it is.
    private static boolean looksLikeFormula(byte[] text, int length) {
        int start = 0;
        while (start < length && text[start] >= 0 && text[start] <= ' ') {
            start++;
        }
        if (start == length || "=@+-".indexOf(text[start]) < 0) {
            return false;
        }
        boolean number = text[start] == '+' || text[start] == '-';
        for (int i = start + 1; i < length; i++) {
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
