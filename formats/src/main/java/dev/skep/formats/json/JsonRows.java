package dev.skep.formats.json;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.formats.text.LineBlocks;
import dev.skep.formats.text.LineReader;
import dev.skep.formats.text.Slice;

/// Steps through the objects of a slice's blocks.
final class JsonRows {
    /// Reads the object at `open`, and returns what [JsonScanner#skipValue] would.
    interface ObjectReader {
        int read(int open);
    }

    private final JsonFormat format;
    private final Slice slice;
    private final LineBlocks lines;
    private final JsonScanner scanner;
    private int position;
    private int start;
    private boolean malformed;
    private boolean inArray;

    JsonRows(JsonFormat format, Slice slice) {
        this.format = format;
        this.slice = slice;
        this.lines = slice.lines();
        this.scanner = new JsonScanner(format.multiline());
    }

    JsonScanner scanner() {
        return scanner;
    }

    void startBlock() {
        scanner.reset(lines.data(), lines.length());
        position = 0;
    }

    /// Where the last row starts.
    int start() {
        return start;
    }

    /// Whether the last row is a line that is not JSON, which the table asks to be read as NULLs.
    boolean isMalformed() {
        return malformed;
    }

    /// False at the end of the block. `reader` may have been given a part of a row then.
    boolean next(ObjectReader reader) {
        byte[] data = lines.data();
        while (position < lines.length() && data[position] != '{' && isBetweenRows(data[position])) {
            position++;
        }
        if (position >= lines.length()) {
            if (inArray && lines.isLast()) {
                throw slice.file().damaged("its array has no end");
            }
            return false;
        }
        start = position;
        int end = data[start] == '{' ? reader.read(start) : ~start;
        if (end >= 0 && !format.multiline()) {
            end = scanner.skipSpace(end);
            end = data[end] == '\n' || data[end] == '\r' ? end + 1 : ~end;
        }
        malformed = end < 0;
        if (!malformed) {
            position = end;
            return true;
        }
        if (format.multiline() && ~end == lines.length() - 1 && !lines.isLast()) {
            lines.endAt(start);
            return false;
        }
        if (format.multiline() || !format.ignoresMalformed()) {
            throw notJson(~end);
        }
        position = LineBlocks.lineEnd(data, start);
        return true;
    }

    private boolean isBetweenRows(byte next) {
        if (format.multiline() && next == (inArray ? ']' : '[')) {
            inArray = !inArray;
            return true;
        }
        return next == '\n' || next == '\r' || next == ' ' || next == '\t' || (next == ',' && format.multiline());
    }

    private SkepException notJson(int at) {
        int end = LineBlocks.lineEnd(lines.data(), at);
        String found = end == at
                ? "it ends too early"
                : "it cannot go on with '" + LineReader.shorten(slice.text(at, end)) + "'";
        return new SkepException(
                ErrorCode.BAD_FILE,
                "Cannot read " + slice.place(at) + " as a JSON object: " + found,
                format.multiline()
                        ? "The file must hold objects, or an array of them, nested at most " + JsonScanner.DEEPEST
                                + " deep."
                        : "If objects span lines or stand in an array, set TBLPROPERTIES ('" + JsonFormat.MULTILINE
                                + "'='true'). To read such lines as NULLs, set ('" + JsonFormat.IGNORE_MALFORMED
                                + "'='true').");
    }
}
