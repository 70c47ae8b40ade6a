package dev.skep.formats.text;

import dev.skep.core.text.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/// Finds every field of a block of lines, without a branch for each byte or field.
///
/// As in Langdale and Lemire's JSON parser, the text becomes a bit for each byte, and the set bits become a list of
/// positions. The first steps are plain loops over words, short enough for the JIT to turn them into SIMD instructions.
final class FieldIndex {
    private static final long LINE_FEEDS = Words.repeat('\n');
    private static final long RETURNS = Words.repeat('\r');

    private final Delimiters delimiters;
    private final boolean dropsBlankLines;
    private long[] words = {};
    /// In each byte, bit 0 for any end of a field, and bit 4 for the end of a line.
    private long[] flags = {};
    private int wordCount;
    /// Where each field ends, after a -1 for the start of the block.
    private int[] marks = {-1};
    /// For each row, the mark before its first field and the mark that ends its last.
    private int[] firstMarks = {};
    private int[] lastMarks = {};
    private int rowCount;
    private int lineCount;

    FieldIndex(Delimiters delimiters, boolean dropsBlankLines) {
        this.delimiters = delimiters;
        this.dropsBlankLines = dropsBlankLines;
    }

    void build(byte[] data, int length) {
        wordCount = Math.ceilDiv(length, Long.BYTES);
        int padded = (wordCount + 8) & -8;
        if (words.length < padded) {
            words = new long[padded + padded / 8];
            flags = new long[words.length];
        }
        ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(words, 0, wordCount);
        flag(words, wordCount, Words.repeat(delimiters.separator(0)), flags);
        flags[wordCount - 1] &= -1L >>> (-8 * length);
        Arrays.fill(flags, wordCount, padded, 0);
        if (delimiters.escapes() && mayContain((byte) delimiters.escape())) {
            unflagEscaped(data, length);
        }
        squeeze(flags, wordCount);
        findRows(data, mark(padded));
    }

    int rowCount() {
        return rowCount;
    }

    /// The rows and the blank lines that were dropped.
    int lineCount() {
        return lineCount;
    }

    int fieldCount(int row) {
        return lastMarks[row] - firstMarks[row];
    }

    int start(int row, int field) {
        return marks[firstMarks[row] + field] + 1;
    }

    int end(int row, int field) {
        return marks[firstMarks[row] + field + 1];
    }

    int lineEnd(int row) {
        return marks[lastMarks[row]];
    }

    /// Lists where one field of `count` rows lies. Where a line is too short, it ends before it starts.
    void locate(int field, boolean toLineEnd, int fromRow, int count, int[] starts, int[] ends) {
        for (int i = 0; i < count; i++) {
            int last = lastMarks[fromRow + i];
            int before = Math.min(firstMarks[fromRow + i] + field, last);
            starts[i] = marks[before] + 1;
            ends[i] = marks[toLineEnd ? last : Math.min(before + 1, last)];
        }
    }

    /// False promises that the block does not hold the byte.
    boolean mayContain(byte wanted) {
        long pattern = Words.repeat(wanted);
        long found = 0;
        for (int i = 0; i < wordCount; i++) {
            found |= Words.matches(words[i], pattern);
        }
        return found != 0;
    }

    private static void flag(long[] words, int count, long separators, long[] flags) {
        for (int i = 0; i < count; i++) {
            long lineEnds = Words.matches(words[i], LINE_FEEDS) | Words.matches(words[i], RETURNS);
            flags[i] = (Words.matches(words[i], separators) | lineEnds) >>> 7 | lineEnds >>> 3;
        }
    }

    private void unflagEscaped(byte[] data, int length) {
        byte escape = (byte) delimiters.escape();
        if (escape == delimiters.separator(0)) {
            return;
        }
        int position = Words.indexOf(data, 0, length, escape);
        while (position < length - 1) {
            int next = position + 1;
            if (data[next] != '\n' && data[next] != '\r') {
                flags[next >>> 3] &= ~(0xFFL << (8 * next));
            }
            position = Words.indexOf(data, next + 1, length, escape);
        }
    }

    /// Fills the marks, lists those that end a line in `lastMarks`, and returns how many these are.
    private int mark(int paddedWords) {
        int markCount = 1;
        int breaks = 0;
        for (int word = 0; word < paddedWords; word += 8) {
            if (markCount + 80 > marks.length || breaks + 80 > lastMarks.length) {
                marks = Arrays.copyOf(marks, Math.max(marks.length, 2 * markCount + 160));
                lastMarks = Arrays.copyOf(lastMarks, Math.max(lastMarks.length, 2 * breaks + 160));
            }
            long first = join(flags, word);
            long second = join(flags, word + 4);
            long fieldEnds = (first & 0xFFFF_FFFFL) | second << 32;
            breaks = listLineEnds(first >>> 32 | (second & -1L << 32), fieldEnds, markCount, lastMarks, breaks);
            markCount = listBits(fieldEnds, word * Long.BYTES, marks, markCount);
        }
        return breaks;
    }

    /// Moves the flags of each word's eight bytes together: those of field ends to its first byte, and those of line
    /// ends to its fifth.
    private static void squeeze(long[] flags, int count) {
        for (int i = 0; i < count; i++) {
            long pairs = flags[i] | flags[i] >>> 7;
            long fours = pairs | pairs >>> 14;
            flags[i] = (fours & 0xF0_0000_000FL) | (fours >>> 28 & 0xF0) | (fours & 0xF0) << 28;
        }
    }

    /// Four squeezed words as 32 flags of each kind.
    private static long join(long[] flags, int from) {
        return flags[from] | flags[from + 1] << 8 | flags[from + 2] << 16 | flags[from + 3] << 24;
    }

    /// Writes some entries too many, which costs less than a loop whose length cannot be predicted.
    private static int listBits(long bits, int base, int[] out, int at) {
        long rest = bits;
        int position = at;
        do {
            for (int i = 0; i < 12; i++) {
                out[position + i] = base + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
            }
            position += 12;
        } while (rest != 0);
        return at + Long.bitCount(bits);
    }

    private static int listLineEnds(long lineEnds, long fieldEnds, int firstMark, int[] out, int at) {
        long rest = lineEnds;
        int position = at;
        do {
            out[position++] = firstMark + Long.bitCount(fieldEnds & ((rest & -rest) - 1));
            rest &= rest - 1;
        } while (rest != 0);
        return at + Long.bitCount(lineEnds);
    }

    private void findRows(byte[] data, int breaks) {
        if (firstMarks.length < lastMarks.length) {
            firstMarks = new int[lastMarks.length];
        }
        int rows = 0;
        int blankLines = 0;
        int first = 0;
        for (int i = 0; i < breaks; i++) {
            int last = lastMarks[i];
            int end = marks[last];
            boolean blank = marks[first] + 1 == end;
            boolean insideCrLf = blank && end > 0 && data[end] == '\n' && data[end - 1] == '\r';
            if (!blank || !(insideCrLf || dropsBlankLines)) {
                firstMarks[rows] = first;
                lastMarks[rows++] = last;
            } else if (!insideCrLf) {
                blankLines++;
            }
            first = last;
        }
        rowCount = rows;
        lineCount = rows + blankLines;
    }
}
