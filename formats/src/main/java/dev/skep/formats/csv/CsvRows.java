package dev.skep.formats.csv;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.Texts;
import dev.skep.core.vector.Words;
import dev.skep.formats.text.FieldIndex;
import dev.skep.formats.text.LineBlocks;
import dev.skep.formats.text.LineReader;
import dev.skep.formats.text.Slice;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// The rows and fields of a slice's present block.
final class CsvRows {
    private final CsvFormat format;
    private final Quoting quoting;
    private final Slice slice;
    private final LineBlocks lines;
    private final QuoteMask mask;
    private final FieldIndex index;
    private final boolean strict;
    private final byte[] nullMarker;

    CsvRows(CsvFormat format, Quoting quoting, Slice slice, boolean dropsBlankLines) {
        this.format = format;
        this.quoting = quoting;
        this.slice = slice;
        this.lines = slice.lines();
        this.mask = new QuoteMask(quoting);
        this.index = new FieldIndex(quoting.separator(), 1, mask, dropsBlankLines);
        this.strict = slice.isBrought() && !quoting.openCsv();
        this.nullMarker = format.nullMarker().getBytes(StandardCharsets.UTF_8);
    }

    FieldIndex index() {
        return index;
    }

    /// Finds the block's rows. One that goes on in the next block is left for that.
    void startBlock() {
        index.build(lines.data(), lines.length());
        if (strict && !index.isAscii()) {
            slice.requireUtf8();
        }
        if (mask.runaway() >= 0) {
            throw unclosed(mask.runaway());
        }
        if (mask.endsOpen()) {
            int rows = index.rowCount();
            int rest = rows == 0 ? 0 : LineBlocks.nextLine(lines.data(), index.lineEnd(rows - 1));
            if (lines.isLast()) {
                throw unclosed(Words.indexOf(lines.data(), rest, lines.length(), quoting.quote()));
            }
            lines.endAt(rest);
        }
        if (strict) {
            index.dropRows(this::isEmpty);
        }
    }

    /// Lists where the text of one field of `count` rows lies; NULL ends before it starts. This rewrites the block, so
    /// it can be done only once for a field.
    void locate(int field, int firstRow, int count, int[] starts, int[] ends) {
        index.locate(field, false, firstRow, count, starts, ends);
        byte[] data = lines.data();
        if (!quoting.openCsv() && !format.quotedNulls()) {
            findNulls(data, count, starts, ends);
        }
        switch (mask.kind()) {
            case NO_QUOTES -> {}
            case ENCLOSING -> stripQuotes(data, count, starts, ends);
            case DOUBLED, IRREGULAR -> unquote(data, firstRow, count, starts, ends);
        }
        if (format.quotedNulls()) {
            findNulls(data, count, starts, ends);
        }
    }

    private void findNulls(byte[] data, int count, int[] starts, int[] ends) {
        for (int i = 0; format.trims() && i < count; i++) {
            if (starts[i] < ends[i]) {
                starts[i] = Texts.trimStart(data, starts[i], ends[i]);
                ends[i] = Texts.trimEnd(data, starts[i], ends[i]);
            }
        }
        for (int i = 0; i < count; i++) {
            ends[i] -= starts[i] == ends[i] ? 1 : 0;
        }
        for (int i = 0; nullMarker.length > 0 && i < count; i++) {
            if (ends[i] - starts[i] == nullMarker.length
                    && Arrays.equals(data, starts[i], ends[i], nullMarker, 0, nullMarker.length)) {
                ends[i] = starts[i] - 1;
            }
        }
    }

    private void stripQuotes(byte[] data, int count, int[] starts, int[] ends) {
        byte quote = quoting.quote();
        for (int i = 0; i < count; i++) {
            int quoted = data[starts[i]] == quote && starts[i] < ends[i] ? 1 : 0;
            starts[i] += quoted;
            ends[i] -= quoted;
        }
    }

    private void unquote(byte[] data, int firstRow, int count, int[] starts, int[] ends) {
        boolean regular = mask.kind() == QuoteMask.Kind.DOUBLED;
        for (int i = 0; i < count; i++) {
            if (starts[i] >= ends[i] || (regular && data[starts[i]] != quoting.quote())) {
                continue;
            }
            if (regular && Words.indexOf(data, starts[i] + 1, ends[i], quoting.quote()) == ends[i] - 1) {
                starts[i]++;
                ends[i]--;
            } else {
                ends[i] = quoting.unquote(data, starts[i], ends[i], index.start(firstRow + i, 0));
            }
        }
    }

    /// Whether nothing but separators, blanks and empty quotations lies between `from` and `to`.
    boolean isEmpty(int from, int to) {
        byte[] data = lines.data();
        int position = from;
        while (position < to) {
            if (data[position] == quoting.separator() || data[position] == ' ' || data[position] == '\t') {
                position++;
            } else if (data[position] == quoting.quote()
                    && data[position + 1] == quoting.quote()
                    && (position + 2 == to || data[position + 2] == quoting.separator())) {
                position += 2;
            } else {
                return false;
            }
        }
        return true;
    }

    private boolean isEmpty(int row) {
        return isEmpty(index.start(row, 0), index.lineEnd(row));
    }

    private SkepException unclosed(int at) {
        String text = LineReader.shorten(slice.text(at, LineBlocks.lineEnd(lines.data(), at)));
        return new SkepException(
                ErrorCode.BAD_FILE,
                "A quotation in " + slice.place(at) + " does not close at the end of a field: " + text,
                "A field that starts with a quote ends with one, and quotes inside it are doubled. If a backslash"
                        + " comes before them, declare ESCAPED BY '\\\\'; if quotes mean nothing in this file, declare it DELIMITED."
                        + (slice.endsFile()
                                ? ""
                                : " If the field does hold a megabyte of rows, set TBLPROPERTIES ('"
                                        + CsvFormat.PARALLEL + "'='false')."));
    }
}
