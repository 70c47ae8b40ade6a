package dev.skep.formats.text;

import dev.skep.core.vector.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// Finds every field of a block of lines, without a branch for each byte or field.
///
/// As in Langdale and Lemire's JSON parser, the text becomes a bit for each byte, and the set bits become a list of
/// positions. The first steps are plain loops over words, short enough for the JIT to turn them into SIMD instructions.
public final class FieldIndex {
    private static final long LINE_FEEDS = Words.repeat('\n');
    private static final long RETURNS = Words.repeat('\r');

    /// Decides which separators and line breaks are only text.
    public interface Mask {
        /// Clears their bits, of which `ends` has one for each byte.
        void apply(FieldIndex block, byte[] data, int length, long[] ends);
    }

    private final byte separator;
    private final int separatorLength;
    private final int escape;
    private final @Nullable Mask mask;
    private final boolean dropsBlankLines;
    private long[] words = {};
    /// In each byte, bit 0 for any end of a field, and bit 4 for the end of a line.
    private long[] flags = {};
    private int wordCount;
    /// A bit for each byte.
    private long[] fieldEnds = {};
    private long[] lineEnds = {};
    /// Where each field ends, after a -1 for the start of the block.
    private int[] marks = {-1};
    /// For each row, the mark before its first field and the mark that ends its last.
    private int[] firstMarks = {};
    private int[] lastMarks = {};
    private int rowCount;

    FieldIndex(Delimiters delimiters, boolean dropsBlankLines) {
        this(delimiters.separator(0), 1, delimiters.escape(), null, dropsBlankLines);
    }

    /// @param separator the first of `separatorLength` bytes, whose others are for the mask to check
    public FieldIndex(byte separator, int separatorLength, Mask mask, boolean dropsBlankLines) {
        this(separator, separatorLength, Delimiters.NO_ESCAPE, mask, dropsBlankLines);
    }

    FieldIndex(byte separator, int separatorLength, int escape, @Nullable Mask mask, boolean dropsBlankLines) {
        this.separator = separator;
        this.separatorLength = separatorLength;
        this.escape = escape;
        this.mask = mask;
        this.dropsBlankLines = dropsBlankLines;
    }

    public void build(byte[] data, int length) {
        wordCount = Math.ceilDiv(length, Long.BYTES);
        int padded = (wordCount + 8) & -8;
        if (words.length < padded) {
            words = new long[padded + padded / 8];
            flags = new long[words.length];
            fieldEnds = new long[words.length / 8];
            lineEnds = new long[words.length / 8];
        }
        ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(words, 0, wordCount);
        words[wordCount - 1] &= -1L >>> (-8 * length);
        flag(words, wordCount, Words.repeat(separator), flags);
        flags[wordCount - 1] &= -1L >>> (-8 * length);
        Arrays.fill(flags, wordCount, padded, 0);
        if (escape != Delimiters.NO_ESCAPE && mayContain((byte) escape)) {
            unflagEscaped(data, length);
        }
        squeeze(flags, wordCount);
        split(flags, padded / 8, fieldEnds, lineEnds);
        if (mask != null) {
            mask.apply(this, data, length, fieldEnds);
        }
        findRows(data, mark(padded / 8));
    }

    /// For a [Mask]: sets the bit of each byte that is `wanted`, in `length / 64 + 1` words.
    public void find(byte wanted, int length, long[] bits) {
        flagOne(words, wordCount, Words.repeat(wanted), flags);
        for (int i = 0; i <= length >>> 6; i++) {
            bits[i] = join(flags, 8 * i) | join(flags, 8 * i + 4) << 32;
        }
    }

    /// Whether the block is all ASCII.
    public boolean isAscii() {
        long all = 0;
        for (int i = 0; i < wordCount; i++) {
            all |= words[i];
        }
        return (all & Words.repeat(0x80)) == 0;
    }

    public void dropRows(IntPredicate unwanted) {
        int kept = 0;
        for (int row = 0; row < rowCount; row++) {
            if (!unwanted.test(row)) {
                firstMarks[kept] = firstMarks[row];
                lastMarks[kept++] = lastMarks[row];
            }
        }
        rowCount = kept;
    }

    public int rowCount() {
        return rowCount;
    }

    public int fieldCount(int row) {
        return lastMarks[row] - firstMarks[row];
    }

    public int start(int row, int field) {
        return marks[firstMarks[row] + field] + (field == 0 ? 1 : separatorLength);
    }

    public int end(int row, int field) {
        return marks[firstMarks[row] + field + 1];
    }

    public int lineEnd(int row) {
        return marks[lastMarks[row]];
    }

    /// Lists where one field of `count` rows lies. Where a line is too short, it ends before it starts.
    public void locate(int field, boolean toLineEnd, int fromRow, int count, int[] starts, int[] ends) {
        int gap = field == 0 ? 1 : separatorLength;
        for (int i = 0; i < count; i++) {
            int last = lastMarks[fromRow + i];
            int before = Math.min(firstMarks[fromRow + i] + field, last);
            starts[i] = Math.min(marks[before] + gap, marks[last] + 1);
            ends[i] = marks[toLineEnd ? last : Math.min(before + 1, last)];
        }
    }

    /// False promises that the block does not hold the byte.
    public boolean mayContain(byte wanted) {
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

    private static void flagOne(long[] words, int count, long wanted, long[] flags) {
        for (int i = 0; i < count; i++) {
            long ones = Words.matches(words[i], wanted) >>> 7;
            long pairs = ones | ones >>> 7;
            long fours = pairs | pairs >>> 14;
            flags[i] = (fours | fours >>> 28) & 0xFF;
        }
    }

    private static void split(long[] flags, int count, long[] fieldEnds, long[] lineEnds) {
        for (int i = 0; i < count; i++) {
            long first = join(flags, 8 * i);
            long second = join(flags, 8 * i + 4);
            fieldEnds[i] = (first & 0xFFFF_FFFFL) | second << 32;
            lineEnds[i] = first >>> 32 | (second & -1L << 32);
        }
    }

    private void unflagEscaped(byte[] data, int length) {
        if (escape == separator) {
            return;
        }
        int position = Words.indexOf(data, 0, length, (byte) escape);
        while (position < length - 1) {
            int next = position + 1;
            if (data[next] != '\n' && data[next] != '\r') {
                flags[next >>> 3] &= ~(0xFFL << (8 * next));
            }
            position = Words.indexOf(data, next + 1, length, (byte) escape);
        }
    }

    /// Fills the marks, lists those that end a line in `lastMarks`, and returns how many these are.
    private int mark(int count) {
        int markCount = 1;
        int breaks = 0;
        for (int word = 0; word < count; word++) {
            if (markCount + 80 > marks.length || breaks + 80 > lastMarks.length) {
                marks = Arrays.copyOf(marks, Math.max(marks.length, 2 * markCount + 160));
                lastMarks = Arrays.copyOf(lastMarks, Math.max(lastMarks.length, 2 * breaks + 160));
            }
            long ends = fieldEnds[word];
            breaks = listLineEnds(lineEnds[word] & ends, ends, markCount, lastMarks, breaks);
            markCount = listBits(ends, word * Long.SIZE, marks, markCount);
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
        int first = 0;
        for (int i = 0; i < breaks; i++) {
            int last = lastMarks[i];
            int end = marks[last];
            boolean blank = marks[first] + 1 == end;
            boolean insideCrLf = blank && end > 0 && data[end] == '\n' && data[end - 1] == '\r';
            if (!blank || !(insideCrLf || dropsBlankLines)) {
                firstMarks[rows] = first;
                lastMarks[rows++] = last;
            }
            first = last;
        }
        rowCount = rows;
    }
}
