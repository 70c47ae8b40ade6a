package dev.skep.formats.csv;

import dev.skep.core.Lists;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.formats.text.LineBlocks;
import dev.skep.formats.text.Slice;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/// The first rows of a file, among which its header is.
final class Opening {
    private static final int MOST_ROWS = 100;
    private static final int MOST_BYTES = 1 << 20;

    /// A row that is not empty.
    ///
    /// @param linesBefore the lines from where the opening starts
    /// @param end an offset in the opening
    record Row(List<String> cells, int linesBefore, int lines, int end) {
        int filled() {
            return Lists.filter(cells, cell -> !cell.isEmpty()).size();
        }
    }

    private final byte[] data;
    private final int length;

    /// Closes the slice.
    Opening(Slice slice, boolean checksEncoding) {
        BytesBuilder text = new BytesBuilder();
        try (LineBlocks lines = slice.lines()) {
            int lineCount = 0;
            while (text.position() < MOST_BYTES && lineCount < MOST_ROWS && lines.next()) {
                if (checksEncoding) {
                    slice.requireUtf8();
                }
                text.write(lines.data(), 0, lines.length());
                lineCount += LineBlocks.countLines(lines.data(), 0, Math.min(lines.length(), 1 << 14));
            }
        }
        this.length = text.position();
        this.data = text.room(1);
    }

    /// @param last says of a row that no more are needed
    List<Row> rows(Quoting quoting, Predicate<Row> last) {
        List<Row> rows = new ArrayList<>();
        int line = 0;
        for (int start = 0; start < length && rows.size() < MOST_ROWS; ) {
            int next = quoting.nextRow(data, start, length, false);
            if (next == Quoting.OPEN) {
                break;
            }
            Row row = new Row(quoting.cells(data, start, next), line, LineBlocks.countLines(data, start, next), next);
            if (row.filled() > 0) {
                rows.add(row);
                if (last.test(row)) {
                    break;
                }
            }
            line += row.lines();
            start = next;
        }
        return rows;
    }

    /// Whether the text has quotes after backslashes, and no doubled ones.
    boolean escapesQuotes() {
        String text = text();
        return Pattern.compile("\\\\\"[\\p{L}\\p{N}]").matcher(text).find()
                && !Pattern.compile("(?<!\\\\)\"\"[\\p{L}\\p{N}]").matcher(text).find();
    }

    String text() {
        return new String(data, 0, length, StandardCharsets.UTF_8);
    }

    /// The first line that is not blank, or an empty text.
    String firstLine() {
        return text().lines().filter(line -> !line.isBlank()).findFirst().orElse("");
    }
}
