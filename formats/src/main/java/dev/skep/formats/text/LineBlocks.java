package dev.skep.formats.text;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.Words;
import dev.skep.formats.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/// Hands out a stream's text in blocks of whole lines, small enough to stay in the processor's cache, without its
/// byte order mark, header and footer. LF, CRLF and CR each end a line; a last line that has no ending is given one.
public final class LineBlocks implements AutoCloseable {
    /// Bytes that may be read, but mean nothing, after the end of a block.
    public static final int SLACK = 80;

    /// The three bytes of U+FEFF, the first one lowest.
    static final int BYTE_ORDER_MARK = 0xBF_BBEF;

    private static final int BLOCK_BYTES = 128 * 1024;
    private static final int LONGEST_LINE = 256 << 20;

    private final InputFile file;
    private final InputStream in;
    private final int footerLines;
    private final long expectedBytes;
    private boolean atFileStart;
    private int headerLines;
    private long skippedLines;
    private byte[] data;
    private int length;
    private int filled;
    private boolean exhausted;
    private long handedOut;
    private long offset;

    LineBlocks(InputFile file, InputStream in, long offset, int headerLines, int footerLines, long expectedBytes) {
        this.file = file;
        this.in = in;
        this.offset = offset;
        this.atFileStart = offset == 0;
        this.headerLines = headerLines;
        this.footerLines = footerLines;
        this.expectedBytes = expectedBytes;
        this.data = new byte[Math.clamp(expectedBytes + 1, 16, BLOCK_BYTES) + SLACK];
    }

    /// Whether the byte at `position`, which must not be the last, is the last of a line's ending.
    public static boolean endsLine(byte[] data, int position) {
        return data[position] == '\n' || (data[position] == '\r' && data[position + 1] != '\n');
    }

    /// How many lines end between `from` and `to`.
    public static int countLines(byte[] data, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += endsLine(data, i) ? 1 : 0;
        }
        return count;
    }

    /// The first line break from `from` on, which a block is sure to have.
    public static int lineEnd(byte[] data, int from) {
        for (int position = from; ; position += Long.BYTES) {
            long word = Words.readLong(data, position);
            long found = Words.matches(word, Words.repeat('\n')) | Words.matches(word, Words.repeat('\r'));
            if (found != 0) {
                return position + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
    }

    /// The start of the line after the line break at `end`.
    public static int nextLine(byte[] data, int end) {
        return end + (endsLine(data, end) ? 1 : 2);
    }

    /// Moves to the next block, which is never empty. False at the end.
    public boolean next() {
        drop(length);
        length = 0;
        while (length == 0 && !exhausted) {
            fill();
            int whole = exhausted ? filled : startOfLastLine(filled);
            whole -= dropHeader(whole);
            for (int i = 0; i < footerLines && whole > 0; i++) {
                whole = startOfLastLine(whole);
            }
            length = whole;
        }
        handedOut += length;
        return length > 0;
    }

    /// Leaves the block's bytes from `end` on for the next one, because they begin a row that goes on there.
    public void endAt(int end) {
        handedOut -= length - end;
        length = end;
    }

    /// Whether no block follows.
    public boolean isLast() {
        return exhausted;
    }

    /// The block starts at index 0.
    public byte[] data() {
        return data;
    }

    public int length() {
        return length;
    }

    /// Where the block starts in the file's plain text.
    long offset() {
        return offset;
    }

    /// The header's lines.
    long skippedLines() {
        return skippedLines;
    }

    /// A guess at how many bytes follow this block.
    long remainingBytes() {
        return exhausted ? 0 : Math.max(filled - length, expectedBytes - handedOut);
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            throw file.damaged(e);
        }
    }

    private void fill() {
        int capacity = data.length - SLACK;
        if (filled > capacity / 2) {
            if (filled >= LONGEST_LINE) {
                throw new SkepException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "Cannot read " + file.name() + ": a row or the footer is longer than 256 MB",
                        "Check that the file is text, and that line breaks part its rows.");
            }
            capacity = Math.min(2 * capacity, LONGEST_LINE + BLOCK_BYTES);
            data = Arrays.copyOf(data, capacity + SLACK);
        }
        try {
            filled += in.readNBytes(data, filled, capacity - filled);
        } catch (IOException e) {
            throw file.damaged(e);
        }
        exhausted = filled < capacity;
        if (atFileStart) {
            atFileStart = false;
            dropByteOrderMark();
        }
        if (exhausted && filled > 0 && data[filled - 1] != '\n') {
            data[filled++] = '\n';
        }
    }

    private void dropByteOrderMark() {
        int head = Words.readInt(data, 0);
        if ((head & 0xFF_FFFF) == BYTE_ORDER_MARK) {
            drop(3);
        } else if (((head & 0xFFFF) == 0xFEFF || (head & 0xFFFF) == 0xFFFE)
                && Words.indexOf(data, 0, filled, (byte) 0) < filled) {
            throw new SkepException(
                    ErrorCode.BAD_FILE,
                    "Cannot read " + file.name() + " as UTF-8: it is UTF-16 text",
                    "Save it as UTF-8, or ALTER TABLE ... SET SERDEPROPERTIES ('serialization.encoding'='UTF-16').");
        }
    }

    /// Drops as much of the header as lies in the first `whole` bytes, and says how many bytes that was.
    private int dropHeader(int whole) {
        int end = 0;
        while (headerLines > 0 && end < whole) {
            if (endsLine(data, end++)) {
                headerLines--;
                skippedLines++;
            }
        }
        drop(end);
        return end;
    }

    /// The start of the line that holds the byte before `end`.
    private int startOfLastLine(int end) {
        int start = end - 1;
        while (start > 0 && !endsLine(data, start - 1)) {
            start--;
        }
        return start;
    }

    private void drop(int count) {
        System.arraycopy(data, count, data, 0, filled - count);
        filled -= count;
        offset += count;
    }
}
