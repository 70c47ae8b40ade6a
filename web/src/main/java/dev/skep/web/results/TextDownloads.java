package dev.skep.web.results;

import dev.skep.core.Lists;
import dev.skep.core.text.Utf8;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.StructVector;
import dev.skep.formats.json.JsonText;
import dev.skep.web.http.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/// A result as CSV or JSON.
final class TextDownloads {
    /// By unsigned byte.
    private static final boolean[] NEEDS_QUOTES = new boolean[256];

    static {
        // Where spreadsheets part fields at semicolons or tabs, what follows one would be a cell of its own.
        "\",\n\r;\t".chars().forEach(c -> NEEDS_QUOTES[c] = true);
    }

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
        ValueFormatter formatter = new ValueFormatter(rows.zone());
        Type[] types = Lists.map(columns, Field::type).toArray(new Type[0]);
        rows.forEach((vectors, size) -> {
            for (int row = 0; row < size; row++) {
                for (int i = 0; i < vectors.length; i++) {
                    FlatVector vector = vectors[i];
                    boolean isText = vector instanceof BytesVector;
                    if (!vector.isNull(row) && (isText || holdsMembers(vector))) {
                        cells.write(types[i], vector, row);
                        writeField(cells.bytes(), cells.length(), guarded && isText, lines);
                    } else if (!vector.isNull(row)) {
                        formatter.write(types[i], vector, row, lines);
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
        byte[][] keys = Lists.map(
                        rows.distinctNames(), name -> (Json.text(name) + ":").getBytes(StandardCharsets.UTF_8))
                .toArray(new byte[0][]);
        Type[] types = Lists.map(rows.columns(), Field::type).toArray(new Type[0]);
        BytesBuilder lines = new BytesBuilder();
        JsonText json = new JsonText(lines, rows.zone(), true);
        Cells cells = new Cells(rows.zone());
        boolean[] any = {false};
        lines.write('[');
        rows.forEach((vectors, size) -> {
            for (int row = 0; row < size; row++) {
                if (any[0]) {
                    lines.write(',');
                }
                any[0] = true;
                lines.write('\n');
                for (int i = 0; i < vectors.length; i++) {
                    lines.write(i == 0 ? '{' : ',');
                    lines.write(keys[i], 0, keys[i].length);
                    if (holdsMembers(vectors[i])) {
                        cells.writeJson(types[i], vectors[i], row);
                        lines.write(cells.bytes(), 0, cells.length());
                    } else {
                        json.write(types[i], vectors[i], row);
                    }
                }
                lines.write('}');
            }
            // Parsers refuse a whole document for one byte that is not UTF-8.
            Utf8.repair(lines, 0);
            drain(lines, out);
        });
        lines.write("\n]\n");
        drain(lines, out);
    }

    private static boolean holdsMembers(FlatVector vector) {
        return vector instanceof ArrayVector || vector instanceof StructVector;
    }

    private static void writeField(byte[] text, int length, boolean guarded, BytesBuilder out) {
        boolean defused = guarded && looksLikeFormula(text, length);
        boolean quoted = length == 0 || defused;
        for (int i = 0; i < length; i++) {
            quoted |= NEEDS_QUOTES[text[i] & 0xFF];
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
