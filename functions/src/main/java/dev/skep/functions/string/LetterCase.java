package dev.skep.functions.string;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Words;
import dev.skep.functions.row.Bytes;
import java.util.Locale;

/// Changes the case of UTF-8 without decoding it, for the alphabets whose letters take one or two bytes.
final class LetterCase {
    static final LetterCase UPPER = new LetterCase(true);
    static final LetterCase LOWER = new LetterCase(false);

    /// Its small form depends on its place in the word.
    private static final char CAPITAL_SIGMA = 'Σ';

    private static final char NOT_SIMPLE = 1;
    private static final long HIGH_BITS = Words.repeat(0x80);

    private final boolean upper;
    private final int firstChanged;

    /// What each character of two bytes becomes; 0 until it is met. Threads that race write the same value.
    private final char[] changed = new char[0x800];

    private LetterCase(boolean upper) {
        this.upper = upper;
        firstChanged = upper ? 'a' : 'A';
    }

    void append(Bytes text, BytesBuilder out) {
        if (!writeInPlace(text, out)) {
            out.write(change(text.toString()));
        }
        out.endValue();
    }

    private String change(String text) {
        return upper ? text.toUpperCase(Locale.ROOT) : text.toLowerCase(Locale.ROOT);
    }

    private boolean writeInPlace(Bytes text, BytesBuilder out) {
        byte[] source = text.data();
        byte[] target = out.room(text.length() + Long.BYTES);
        int shift = out.position() - text.start();
        int position = text.start();
        while (position < text.end()) {
            boolean wholeWord = position <= source.length - Long.BYTES;
            long word = wholeWord ? Words.readLong(source, position) : source[position];
            Words.writeLong(target, position + shift, changeAscii(word));
            int ascii = Long.numberOfTrailingZeros(word & HIGH_BITS) >>> 3;
            position += wholeWord ? ascii : Math.min(ascii, 1);
            if (position < text.end() && source[position] < 0) {
                char letter =
                        position + 1 < text.end() ? changePair(source[position], source[position + 1]) : NOT_SIMPLE;
                if (letter == NOT_SIMPLE) {
                    return false;
                }
                target[shift + position++] = (byte) (0xC0 | letter >> 6);
                target[shift + position++] = (byte) (0x80 | (letter & 0x3F));
            }
        }
        out.moveTo(text.end() + shift);
        return true;
    }

    /// Right for the bytes before the first one that is not ASCII.
    private long changeAscii(long word) {
        long letters = (word + Words.repeat(0x80 - firstChanged)) & ~(word + Words.repeat(0x80 - firstChanged - 26));
        return word ^ ((letters & HIGH_BITS) >>> 2);
    }

    private char changePair(byte lead, byte trail) {
        if (lead < (byte) 0xC2 || lead > (byte) 0xDF || (trail & 0xC0) != 0x80) {
            return NOT_SIMPLE;
        }
        char letter = (char) ((lead & 0x1F) << 6 | (trail & 0x3F));
        if (changed[letter] == 0) {
            String result = change(String.valueOf(letter));
            char first = result.charAt(0);
            boolean simple = result.length() == 1 && first >= 0x80 && first < changed.length && letter != CAPITAL_SIGMA;
            changed[letter] = simple ? first : NOT_SIMPLE;
        }
        return changed[letter];
    }
}
