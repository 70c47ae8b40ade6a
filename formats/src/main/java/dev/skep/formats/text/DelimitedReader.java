package dev.skep.formats.text;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.vector.Vector;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Rows;
import dev.skep.formats.SplitReader;
import dev.skep.formats.Unparsed;
import dev.skep.formats.compression.StreamCodec;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Reads a slice of a text file a block at a time: it finds all the fields, then parses the wanted columns one by one.
final class DelimitedReader implements SplitReader {
    /// The rows that each column parses in one go.
    static final int RUN_ROWS = 2048;

    private final Delimiters delimiters;
    private final DataFile whole;
    private final InputFile file;
    private final LineBlocks lines;
    private final FieldIndex index;
    private final List<Field> columns;
    private final List<Integer> wanted;
    private final List<ColumnParser> parsers = new ArrayList<>();
    private final @Nullable Unparsed[] unparsed;
    private final boolean brought;
    private final boolean checksQuotes;
    private final int[] starts = new int[RUN_ROWS];
    private final int[] ends = new int[RUN_ROWS];
    /// The position of the block's first line, were there no header.
    private long blockPosition;
    private int nextRow;
    private boolean inFirstBlock = true;

    DelimitedReader(
            TextFormat format, DataFile whole, InputFile file, long position, LineBlocks lines, ReadRequest request) {
        ReadOptions options = ReadOptions.of(request.environment());
        this.delimiters = format.delimiters();
        this.whole = whole;
        this.file = file;
        this.lines = lines;
        this.blockPosition = position;
        this.columns = request.columns();
        this.wanted = request.wanted();
        this.unparsed = new Unparsed[wanted.size()];
        this.brought = !hasWritersName(file.baseName());
        this.index = new FieldIndex(delimiters, brought && columns.size() > 1 && !options.has(Quirk.BLANK_LINES));
        byte separator = delimiters.separator(0);
        this.checksQuotes = brought && (separator == ',' || separator == ';') && !options.has(Quirk.CUT_QUOTES);
        FieldParser fields = new FieldParser(format, options);
        ColumnParser.Workspace workspace = new ColumnParser.Workspace();
        for (int field : wanted) {
            Field column = field < columns.size() ? columns.get(field) : new Field("offset", PrimitiveType.BIGINT);
            delimiters.checkDepth(column);
            parsers.add(new ColumnParser(column.type(), fields, workspace));
        }
    }

    @Override
    public @Nullable Rows next() {
        int count = 0;
        while (count < CHUNK_ROWS && (nextRow < index.rowCount() || nextBlock())) {
            if (count == 0) {
                int expected = expectedRows();
                for (ColumnParser parser : parsers) {
                    parser.startChunk(expected);
                }
            }
            int run = Math.min(Math.min(CHUNK_ROWS - count, RUN_ROWS), index.rowCount() - nextRow);
            for (int i = 0; i < parsers.size(); i++) {
                parse(i, run);
            }
            nextRow += run;
            count += run;
        }
        if (count == 0) {
            return null;
        }
        Vector[] vectors = new Vector[parsers.size()];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = parsers.get(i).finishChunk();
        }
        return new Rows(count, vectors);
    }

    @Override
    public List<Unparsed> unparsed() {
        List<Unparsed> found = new ArrayList<>();
        for (Unparsed column : unparsed) {
            if (column != null) {
                found.add(column);
            }
        }
        return found;
    }

    @Override
    public void close() {
        lines.close();
    }

    /// Whether the name is like `000000_0`, which Hive's and Skep's writers give.
    private static boolean hasWritersName(String name) {
        int digits = 0;
        while (digits < name.length() && name.charAt(digits) >= '0' && name.charAt(digits) <= '9') {
            digits++;
        }
        int end = digits + 1;
        while (end < name.length() && name.charAt(end) >= '0' && name.charAt(end) <= '9') {
            end++;
        }
        return digits >= 6
                && name.startsWith("_", digits)
                && end > digits + 1
                && (end == name.length()
                        || name.startsWith("_copy_", end)
                        || StreamCodec.ofFile(name)
                                .filter(codec -> name.indexOf('.') == name.lastIndexOf('.'))
                                .isPresent());
    }

    private boolean nextBlock() {
        while (lines.next()) {
            inFirstBlock = index.lineCount() == 0;
            blockPosition += index.lineCount();
            index.build(lines.data(), lines.length());
            nextRow = 0;
            if (checksQuotes && index.mayContain((byte) '"')) {
                checkQuotes();
            }
            if (index.rowCount() > 0) {
                return true;
            }
        }
        return false;
    }

    private int expectedRows() {
        double later = 1.05 * lines.remainingBytes() * index.rowCount() / lines.length();
        return (int) Math.min(CHUNK_ROWS, index.rowCount() - nextRow + later);
    }

    private void parse(int column, int count) {
        int field = wanted.get(column);
        if (field == columns.size()) {
            index.locate(0, false, nextRow, count, starts, ends);
            parsers.get(column).appendOffsets(lines.offset(), starts, count);
            return;
        }
        boolean takesRest = delimiters.lastColumnTakesRest() && field == columns.size() - 1;
        index.locate(field, takesRest, nextRow, count, starts, ends);
        ColumnParser parser = parsers.get(column);
        parser.parse(lines.data(), starts, ends, count);
        if (parser.failures() > 0) {
            report(column, parser.failures(), nextRow + parser.firstFailedRow(), parser.firstFailure());
        } else if (field > 0 && brought && ends[0] < starts[0]) {
            reportUndividedLines(column, count);
        }
    }

    /// A short line is no fault, since columns get added. One that looks divided by another delimiter is.
    private void reportUndividedLines(int column, int count) {
        if (index.fieldCount(nextRow) > 1 || LikelyCause.otherDelimiter(line(nextRow), columns.size()) == 0) {
            return;
        }
        int undivided = 0;
        for (int row = nextRow; row < nextRow + count; row++) {
            undivided += index.fieldCount(row) == 1 ? 1 : 0;
        }
        report(column, undivided, nextRow, new FieldParser.Failure(PrimitiveType.STRING, line(nextRow)));
    }

    private void report(int column, int count, int row, FieldParser.Failure failure) {
        Unparsed earlier = unparsed[column];
        if (earlier != null) {
            unparsed[column] = earlier.plus(new Unparsed(earlier.field(), count, 0, "", ""));
            return;
        }
        int field = wanted.get(column);
        LikelyCause.Line line = new LikelyCause.Line(
                line(row),
                index.fieldCount(row),
                inFirstBlock && blockPosition == 0 ? lines.skippedLines() + linesBefore(row) + 1 : 0,
                row == index.rowCount() - 1 && lines.remainingBytes() == 0);
        String cause = LikelyCause.of(failure, columns.get(field).name(), line, columns, delimiters);
        unparsed[column] = new Unparsed(field, count, position(row), shorten(failure.text()), cause);
    }

    /// Fails if a field opens a quotation that a later field of its line closes.
    private void checkQuotes() {
        byte[] data = lines.data();
        int checked = columns.size() - (delimiters.lastColumnTakesRest() ? 1 : 0);
        for (int row = 0; row < index.rowCount(); row++) {
            int opened = -1;
            for (int field = 0; field < index.fieldCount(row); field++) {
                int start = index.start(row, field);
                int end = index.end(row, field);
                if (opened < 0 && field < checked && data[start] == '"' && hasUnpairedQuote(data, start, end)) {
                    opened = start;
                } else if (opened >= 0 && hasUnpairedQuote(data, start, end)) {
                    if (data[end - 1] == '"') {
                        throw cutQuotation(row, text(opened, end));
                    }
                    opened = -1;
                }
            }
        }
    }

    private SkepException cutQuotation(int row, String quotation) {
        return new SkepException(
                ErrorCode.BAD_FILE,
                "The delimiter " + Delimiters.show(delimiters.separator(0)) + " cuts the quoted field "
                        + shorten(quotation) + " in " + file.name() + ", " + whole.locate(file, position(row)),
                "A DELIMITED table does not know quotes. Declare the table STORED AS CSV, or SET"
                        + " skep.quirks=cut_quotes to read shifted columns as Hive does.");
    }

    private static boolean hasUnpairedQuote(byte[] data, int from, int to) {
        boolean odd = false;
        for (int i = from; i < to; i++) {
            odd ^= data[i] == '"';
        }
        return odd;
    }

    private long position(int row) {
        return blockPosition + lines.skippedLines() + linesBefore(row);
    }

    private int linesBefore(int row) {
        int count = 0;
        for (int i = index.start(row, 0) - 1; i >= 0; i--) {
            count += LineBlocks.endsLine(lines.data(), i) ? 1 : 0;
        }
        return count;
    }

    private String line(int row) {
        return text(index.start(row, 0), index.lineEnd(row));
    }

    private String text(int from, int to) {
        return new String(lines.data(), from, to - from, StandardCharsets.UTF_8);
    }

    /// The start of a text, with what a terminal would act on made visible.
    static String shorten(String text) {
        int longest = 60;
        StringBuilder shown = new StringBuilder();
        text.codePoints().limit(longest).forEach(character -> {
            if (Character.isISOControl(character)) {
                int common = "\t\n\r".indexOf(character);
                shown.append(
                        common >= 0 ? "\\" + "tnr".charAt(common) : String.format(Locale.ROOT, "\\%03o", character));
            } else {
                shown.appendCodePoint(character);
            }
        });
        return shown + (text.codePointCount(0, text.length()) > longest ? "..." : "");
    }
}
