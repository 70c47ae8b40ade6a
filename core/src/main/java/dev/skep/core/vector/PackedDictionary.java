package dev.skep.core.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Dictionary codes in exactly one of two narrow widths.
record PackedDictionary(int size, FlatVector dictionary, byte @Nullable [] bytes, short @Nullable [] shorts)
        implements Column {

    static Column of(DictionaryVector vector) {
        int size = vector.size();
        FlatVector dictionary = vector.dictionary();
        if (dictionary.size() <= 1 << Byte.SIZE) {
            return new PackedDictionary(size, dictionary, toBytes(vector.codes(), size), null);
        }
        return dictionary.size() <= 1 << Short.SIZE
                ? new PackedDictionary(size, dictionary, null, toShorts(vector.codes(), size))
                : new DictionaryVector(size, dictionary, Arrays.copyOf(vector.codes(), size));
    }

    private static byte[] toBytes(int[] codes, int size) {
        byte[] narrow = new byte[size];
        for (int i = 0; i < size; i++) {
            narrow[i] = (byte) codes[i];
        }
        return narrow;
    }

    private static short[] toShorts(int[] codes, int size) {
        short[] narrow = new short[size];
        for (int i = 0; i < size; i++) {
            narrow[i] = (short) codes[i];
        }
        return narrow;
    }

    @Override
    public DictionaryVector slice(int from, int count, Scratch scratch) {
        int[] codes = scratch.ints(count);
        if (bytes != null) {
            for (int i = 0; i < count; i++) {
                codes[i] = bytes[from + i] & 0xFF;
            }
        } else if (shorts != null) {
            for (int i = 0; i < count; i++) {
                codes[i] = shorts[from + i] & 0xFFFF;
            }
        }
        return new DictionaryVector(count, dictionary, codes);
    }

    @Override
    public DictionaryVector gather(int[] rows, int count, Scratch scratch) {
        int[] codes = scratch.ints(count);
        if (bytes != null) {
            for (int i = 0; i < count; i++) {
                codes[i] = bytes[rows[i]] & 0xFF;
            }
        } else if (shorts != null) {
            for (int i = 0; i < count; i++) {
                codes[i] = shorts[rows[i]] & 0xFFFF;
            }
        }
        return new DictionaryVector(count, dictionary, codes);
    }

    @Override
    public long retainedBytes() {
        return dictionary.retainedBytes() + size * (bytes != null ? 1L : 2L);
    }
}
