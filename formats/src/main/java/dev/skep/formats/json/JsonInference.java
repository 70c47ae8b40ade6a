package dev.skep.formats.json;

import dev.skep.core.Environment;
import dev.skep.core.text.Texts;
import dev.skep.core.type.Field;
import dev.skep.formats.InputFile;
import dev.skep.formats.inference.ColumnNames;
import dev.skep.formats.inference.Inference;
import dev.skep.formats.inference.TimeSpellings;
import dev.skep.formats.text.Framing;
import dev.skep.formats.text.LineBlocks;
import dev.skep.formats.text.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Finds the columns of files of JSON objects.
public final class JsonInference extends Inference {
    private final Shape row;

    public JsonInference(Map<String, String> stated, Environment environment) {
        super(stated, environment);
        this.row =
                new Shape(new TimeSpellings(List.of(""), JsonFormat.of(stated).timestampFormats(), options), 0);
    }

    /// Whether the text begins with an object, or with an array of them.
    public static boolean looksLikeJson(InputFile file) {
        JsonFormat format = JsonFormat.of(isUtf16(file) ? Map.of(Framing.ENCODING, "UTF-16") : Map.of());
        Slice slice = format.open(file).whole(file, 0);
        try (LineBlocks lines = slice.lines()) {
            return lines.next()
                    && slice.text(0, Math.min(4096, lines.length())).matches("(?s)\\s*(\\[\\s*)?\\{\\s*[\"}].*");
        }
    }

    /// A file is read by lines if its first line is one whole object.
    @Override
    protected void begin(InputFile first) {
        Slice slice = slice(JsonFormat.of(properties()), first);
        try (LineBlocks lines = slice.lines()) {
            int start = lines.next() ? Texts.trimStart(lines.data(), 0, lines.length()) : 0;
            if (start == lines.length()) {
                return;
            }
            JsonScanner scanner = new JsonScanner(false);
            scanner.reset(lines.data(), lines.length());
            int end = scanner.skipValue(start, 0);
            int lineEnd = LineBlocks.lineEnd(lines.data(), start);
            if (lines.data()[start] == '[' || (end < 0 ? ~end == lineEnd : scanner.skipSpace(end) < lineEnd)) {
                set(JsonFormat.MULTILINE, "true");
            }
        }
    }

    @Override
    protected void sample(InputFile file) {
        JsonFormat format = JsonFormat.of(properties());
        Slice slice = slice(format, file);
        JsonRows rows = new JsonRows(format, slice);
        JsonScanner scanner = rows.scanner();
        try (LineBlocks lines = slice.lines()) {
            while (next(lines)) {
                slice.requireUtf8();
                rows.startBlock();
                while (rows.next(open -> scanner.skipValue(open, 0))) {
                    if (!rows.isMalformed()) {
                        row.add(scanner, rows.start(), lines.length());
                        checkWidth(row.members().size());
                    }
                }
            }
        }
    }

    @Override
    protected List<Field> columns() {
        List<String> keys = List.copyOf(row.members().keySet());
        List<String> names = ColumnNames.of(keys);
        List<Field> columns = new ArrayList<>();
        row.members().forEach((key, shape) -> {
            String name = names.get(columns.size());
            if (!name.equals(key)) {
                set(JsonFormat.MAPPING + name, key);
            }
            columns.add(new Field(name, shape.type()));
        });
        return columns;
    }

    private static Slice slice(JsonFormat format, InputFile file) {
        return format.open(file).whole(file, format.framing().headerLines());
    }
}
