package dev.skep.formats.csv;

import dev.skep.core.text.Texts;
import dev.skep.formats.text.FieldIndex;
import dev.skep.formats.text.LineBlocks;
import java.util.Arrays;

/// Hides the separators and line breaks that stand in quotations.
///
/// A byte is in a quotation if an odd number of quotes come before it, which a few shifts tell for 64 bytes at once.
/// That holds while every quote touches the end of a field or another quote. Other blocks are left to [Quoting].
final class QuoteMask implements FieldIndex.Mask {
    /// How much work a block's fields need.
    enum Kind {
        NO_QUOTES,
        /// Quotes stand only around fields.
        ENCLOSING,
        /// Quotes stand around fields, and doubled within them.
        DOUBLED,
        IRREGULAR
    }

    private final Quoting quoting;
    private long[] bits = {};
    private Kind kind = Kind.NO_QUOTES;
    private boolean endsOpen;
    private int runaway;

    QuoteMask(Quoting quoting) {
        this.quoting = quoting;
    }

    Kind kind() {
        return kind;
    }

    /// Whether the block ends inside a quotation.
    boolean endsOpen() {
        return endsOpen;
    }

    /// The first quotation that spans lines and closes in the middle of a field, or -1. Its first quote is a stray.
    int runaway() {
        return runaway;
    }

    @Override
    public void apply(FieldIndex block, byte[] data, int length, long[] ends) {
        endsOpen = false;
        runaway = -1;
        boolean escapes = quoting.escape() != Quoting.NO_ESCAPE && block.mayContain((byte) quoting.escape());
        if (!escapes && !block.mayContain(quoting.quote())) {
            kind = Kind.NO_QUOTES;
            return;
        }
        int count = (length >>> 6) + 1;
        if (bits.length < count) {
            bits = new long[count + count / 8];
        }
        block.find(quoting.quote(), length, bits);
        kind = escapes ? Kind.IRREGULAR : hideByParity(bits, ends, count);
        if (kind == Kind.IRREGULAR) {
            markByByte(data, length, ends, count);
        }
    }

    private Kind hideByParity(long[] quotes, long[] ends, int count) {
        long open = 0;
        long afterEnd = 1;
        long afterClosing = 0;
        long misplaced = 0;
        long doubled = 0;
        for (int i = 0; i < count; i++) {
            long inside = quotes[i] ^ quotes[i] << 1;
            inside ^= inside << 2;
            inside ^= inside << 4;
            inside ^= inside << 8;
            inside ^= inside << 16;
            inside ^= inside << 32 ^ open;
            long opening = quotes[i] & inside;
            long closing = quotes[i] & ~inside;
            long closed = closing << 1 | afterClosing;
            misplaced |= (opening & ~(ends[i] << 1 | afterEnd | closed)) | (closed & ~(ends[i] | opening));
            doubled |= opening & closed;
            afterEnd = ends[i] >>> 63;
            afterClosing = closing >>> 63;
            open = inside >> 63;
            ends[i] &= ~inside;
        }
        endsOpen = open != 0;
        return misplaced != 0 ? Kind.IRREGULAR : doubled != 0 ? Kind.DOUBLED : Kind.ENCLOSING;
    }

    private void markByByte(byte[] data, int length, long[] ends, int count) {
        Arrays.fill(ends, 0, count, 0);
        endsOpen = false;
        for (int start = 0; start < length; ) {
            int end = quoting.fieldEnd(data, start, length);
            if (end == Quoting.OPEN) {
                endsOpen = true;
                return;
            }
            if (runaway < 0 && end > start && data[end - 1] != quoting.quote() && ranAway(data, start, end)) {
                runaway = start;
            }
            ends[end >>> 6] |= 1L << end;
            start = end + 1;
        }
    }

    private boolean ranAway(byte[] data, int start, int end) {
        return quoting.opening(data, start, end) >= 0
                && data[Texts.trimEnd(data, start, end) - 1] != quoting.quote()
                && LineBlocks.lineEnd(data, start) < end;
    }
}
