package dev.skep.formats.text;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.PrimitiveType;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.ReadRequest;

/// Reads a slice of a text file a block at a time: it finds all the fields, then parses the wanted columns one by one.
final class DelimitedReader extends LineReader {
    private final Delimiters delimiters;
    private final FieldIndex index;
    private final boolean checksQuotes;
    private int firstRow;
    private int nextRow;

    DelimitedReader(TextFormat format, Slice slice, ReadRequest request) {
        super(slice, request, new FieldParser(format, ReadOptions.of(request.environment())));
        this.delimiters = format.delimiters();
        byte separator = delimiters.separator(0);
        boolean dropsBlankLines = slice.dropsBlankLines(request);
        if (format.longSeparator().isEmpty()) {
            this.index = new FieldIndex(delimiters, dropsBlankLines);
        } else {
            LongSeparator whole = new LongSeparator(format.longSeparator());
            this.index = new FieldIndex(separator, whole.length(), delimiters.escape(), whole, dropsBlankLines);
        }
        this.checksQuotes = brought
                && format.longSeparator().isEmpty()
                && (separator == ',' || separator == ';')
                && !request.environment().has(Quirk.CUT_QUOTES);
        for (int field : request.wanted()) {
            if (field < columns.size()) {
                delimiters.checkDepth(columns.get(field));
            }
        }
    }

    @Override
    protected void startBlock() {
        index.build(lines.data(), lines.length());
        nextRow = 0;
        if (checksQuotes && index.mayContain((byte) '"')) {
            checkQuotes();
        }
    }

    @Override
    protected int nextRun(int most) {
        firstRow = nextRow;
        nextRow = Math.min(firstRow + most, index.rowCount());
        return nextRow - firstRow;
    }

    @Override
    protected int rowStart(int row) {
        return index.start(firstRow + row, 0);
    }

    @Override
    protected void read(int field, int count, ColumnParser parser) {
        boolean takesRest = delimiters.lastColumnTakesRest() && field == columns.size() - 1;
        index.locate(field, takesRest, firstRow, count, starts, ends);
        if (parse(field, lines.data(), count, parser) && field > 0 && brought && ends[0] < starts[0]) {
            reportUndividedLines(field, count);
        }
    }

    @Override
    protected String cause(FieldParser.Failure failure, int field, int row) {
        LikelyCause.Line line = new LikelyCause.Line(
                line(firstRow + row),
                index.fieldCount(firstRow + row),
                earlyLineNumber(row),
                firstRow + row == index.rowCount() - 1 && lines.remainingBytes() == 0);
        return LikelyCause.of(failure, columns.get(field).name(), line, columns, delimiters);
    }

    /// A short line is no fault, since columns get added. One that looks divided by another delimiter is.
    private void reportUndividedLines(int field, int count) {
        if (index.fieldCount(firstRow) > 1 || LikelyCause.otherDelimiter(line(firstRow), columns.size()) == 0) {
            return;
        }
        int undivided = 0;
        for (int row = firstRow; row < firstRow + count; row++) {
            undivided += index.fieldCount(row) == 1 ? 1 : 0;
        }
        report(field, undivided, 0, new FieldParser.Failure(PrimitiveType.STRING, line(firstRow)));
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
                        throw cutQuotation(row, slice.text(opened, end));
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
                        + shorten(quotation) + " in " + slice.place(index.start(row, 0)),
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

    private String line(int row) {
        return slice.text(index.start(row, 0), index.lineEnd(row));
    }
}
