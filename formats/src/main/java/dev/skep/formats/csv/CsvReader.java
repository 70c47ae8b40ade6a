package dev.skep.formats.csv;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.error.Spelling;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.inference.ColumnNames;
import dev.skep.formats.json.JsonValues;
import dev.skep.formats.text.ColumnParser;
import dev.skep.formats.text.FieldIndex;
import dev.skep.formats.text.FieldParser;
import dev.skep.formats.text.LikelyCause;
import dev.skep.formats.text.LineReader;
import dev.skep.formats.text.Notation;
import dev.skep.formats.text.ScalarParser;
import dev.skep.formats.text.Slice;

/// Reads a slice of a CSV file. A nested value is a field of JSON.
final class CsvReader extends LineReader {
    private final CsvFormat format;
    private final Header header;
    private final CsvRows rows;
    private final FieldIndex index;
    private final JsonValues nested;
    private int firstRow;
    private int nextRow;

    CsvReader(CsvFormat format, Header header, Slice slice, ReadRequest request) {
        FieldParser scalars =
                new FieldParser(new ScalarParser(format.notation(), ReadOptions.of(request.environment())), true);
        super(slice, request, scalars);
        this.format = format;
        this.header = header;
        this.rows = new CsvRows(format, header.quoting(), slice, slice.dropsBlankLines(request));
        this.index = rows.index();
        Notation plain = new Notation('.', "", "", "", true, false);
        this.nested =
                new JsonValues(new FieldParser(new ScalarParser(plain, ReadOptions.of(request.environment())), true));
    }

    @Override
    protected void startBlock() {
        rows.startBlock();
        nextRow = 0;
        for (int row = 0; row < index.rowCount() && !format.ignoresExtraFields(); row++) {
            if (index.fieldCount(row) > header.width()
                    && !rows.isEmpty(index.start(row, header.width()), index.lineEnd(row))) {
                throw tooWide(row);
            }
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
        Type type = columns.get(field).type();
        int source = header.fields().get(field);
        if (source < 0) {
            for (int row = 0; row < count; row++) {
                parser.builder().appendNull();
            }
            // A column that was added later is no fault. One whose name is misspelled is.
            if (!header.unused().isEmpty()) {
                report(field, count, 0, new FieldParser.Failure(type, ""));
            }
            return;
        }
        rows.locate(source, firstRow, count, starts, ends);
        if (Types.isNested(type)) {
            readNested(field, count, parser.builder());
        } else {
            parse(field, lines.data(), count, parser);
        }
    }

    @Override
    protected String cause(FieldParser.Failure failure, int field, int row) {
        String column = columns.get(field).name();
        if (header.fields().get(field) < 0) {
            return "The file's header has no such name. It has '"
                    + shorten(Spelling.closest(column, header.unused())
                            .orElse(header.unused().getFirst()))
                    + "', which is no column of the table.";
        }
        String text = shorten(failure.text().strip());
        if (ColumnNames.simplify(text).equals(column)) {
            return "The line looks like a header." + (format.hasHeader() ? "" : " " + mend(CsvFormat.HEADER, "true"));
        }
        if (LikelyCause.looksLikeNull(text)) {
            return LikelyCause.nullMarker(text);
        }
        return spelling(failure.type(), text);
    }

    private void readNested(int field, int count, VectorBuilder out) {
        for (int row = 0; row < count; row++) {
            if (ends[row] <= starts[row]) {
                out.appendNull();
                continue;
            }
            FieldParser.Failure failure =
                    nested.appendText(columns.get(field).type(), lines.data(), starts[row], ends[row], out);
            if (failure != null) {
                report(field, 1, row, failure);
            }
        }
    }

    private String spelling(Type type, String text) {
        Notation notation = format.notation();
        if (type == PrimitiveType.DATE || type == PrimitiveType.TIMESTAMP) {
            return "Dates are read as " + (notation.dateFormat().isEmpty() ? "yyyy-MM-dd" : notation.dateFormat())
                    + ". For another spelling, give its pattern, such as dd/MM/yyyy. "
                    + mend(CsvFormat.DATE_FORMAT, "...");
        }
        if (Types.isNested(type)) {
            return "A field of type " + type + " is read as JSON.";
        }
        if (type == PrimitiveType.BOOLEAN) {
            return "Booleans are read as true and false, yes and no, T and F, or 1 and 0.";
        }
        if (!text.matches("[-+]?[0-9][0-9., ']*")) {
            return text.chars().anyMatch(Character::isDigit)
                    ? "Numbers are read without units, currency or percent signs."
                    : "";
        }
        String mark = String.valueOf(notation.decimalMark());
        String other = mark.equals(".") ? "," : ".";
        if (text.contains(other) || text.contains(" ") || text.contains("'")) {
            return "The table's decimal mark is '" + mark + "'. The properties " + CsvFormat.DECIMAL_MARK + " and "
                    + CsvFormat.THOUSANDS_MARK + " say how numbers are written."
                    + (text.matches("[-+]?[0-9]+[.,]([0-9]{1,2}|[0-9]{4,})")
                            ? " " + mend(CsvFormat.DECIMAL_MARK, other)
                            : "");
        }
        return "The number does not fit " + type + "; give the column another type.";
    }

    private static String mend(String key, String value) {
        return LikelyCause.set("TBLPROPERTIES", key, "'" + value + "'");
    }

    private SkepException tooWide(int row) {
        int start = index.start(row, 0);
        return new SkepException(
                ErrorCode.BAD_FILE,
                "The row in " + slice.place(start) + " has " + index.fieldCount(row) + " fields in place of "
                        + header.width() + ": " + shorten(slice.text(start, index.lineEnd(row))),
                "A value that holds the separator must be quoted. To drop the fields at the end, set TBLPROPERTIES ('"
                        + CsvFormat.IGNORE_EXTRA_FIELDS + "'='true').");
    }
}
