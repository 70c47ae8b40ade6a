package dev.skep.formats.csv;

import dev.skep.formats.InputFile;
import dev.skep.formats.text.TextFile;

/// Finds a row in the middle of a file.
///
/// A line starts either a row or inside a quotation. Both readings are followed until they end a row at the same
/// place, which they mostly do at the first quoted field; that place is right whichever of them is. Where no quotation
/// closes for a megabyte and the lines look like rows, they are taken for rows. Should that be wrong, the slice before
/// ends inside a quotation, and fails.
final class CsvRowStarts implements TextFile.RowStarts {
    static final int REACH = 1 << 20;

    private static final int FIRST_LOOK = 16 << 10;
    private static final int ROWS_TO_JUDGE = 9;

    private final InputFile file;
    private final Quoting quoting;
    private final int width;
    private final long headerEnd;

    /// @param width how many fields a row has
    /// @param headerEnd no slice but the first may start before it
    CsvRowStarts(InputFile file, Quoting quoting, int width, long headerEnd) {
        this.file = file;
        this.quoting = quoting;
        this.width = width;
        this.headerEnd = headerEnd;
    }

    @Override
    public long near(long offset) {
        long found = offset < headerEnd ? TextFile.UNKNOWN : look(offset, FIRST_LOOK);
        return found == TextFile.UNKNOWN && offset >= headerEnd ? look(offset, REACH) : found;
    }

    private long look(long offset, int reach) {
        int length = (int) Math.min(reach, file.length() - offset);
        byte[] data = new byte[length + 1];
        file.read(offset, data, 0, length);
        int outside = 0;
        int inside = quoting.nextRow(data, 0, length, true);
        if (inside == Quoting.OPEN && length == REACH && looksLikeRows(data, length)) {
            return offset;
        }
        while (outside != inside && outside != Quoting.OPEN && inside != Quoting.OPEN) {
            if (outside < inside) {
                outside = quoting.nextRow(data, outside, length, false);
            } else {
                inside = quoting.nextRow(data, inside, length, false);
            }
        }
        // What ends with the window may be half of a CRLF.
        return outside == inside && inside < length ? offset + inside : TextFile.UNKNOWN;
    }

    private boolean looksLikeRows(byte[] data, int length) {
        int fitting = 0;
        int start = 0;
        for (int row = 0; row < ROWS_TO_JUDGE; row++) {
            int next = quoting.nextRow(data, start, length, false);
            if (next == Quoting.OPEN) {
                break;
            }
            fitting += quoting.cells(data, start, next).size() == width ? 1 : 0;
            start = next;
        }
        return 2 * fitting > ROWS_TO_JUDGE;
    }
}
