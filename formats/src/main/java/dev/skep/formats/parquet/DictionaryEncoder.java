package dev.skep.formats.parquet;

import dev.skep.core.vector.Hashing;
import java.util.Arrays;

/// Numbers the distinct values of one column chunk, and keeps them in the plain encoding.
final class DictionaryEncoder {
    final PageBuffer entries = new PageBuffer();

    /// Each is a code plus one, or 0 if free.
    private int[] slots = new int[64];

    /// By code: a number itself, or the hash of a text.
    private long[] keys = new long[32];

    private int[] offsets = new int[33];
    private int size;

    int size() {
        return size;
    }

    long retainedBytes() {
        return entries.bytes.length + 8L * slots.length + 4L * offsets.length;
    }

    int code(long word, int width) {
        int slot = firstSlot(word);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            if (keys[slots[slot] - 1] == word) {
                return slots[slot] - 1;
            }
        }
        entries.writeWord(word, width);
        return add(word, slot);
    }

    int code(byte[] text, int from, int to) {
        long hash = Hashing.ofBytes(text, from, to);
        int slot = firstSlot(hash);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int code = slots[slot] - 1;
            if (keys[code] == hash
                    && Arrays.equals(text, from, to, entries.bytes, offsets[code] + Integer.BYTES, offsets[code + 1])) {
                return code;
            }
        }
        entries.writeText(text, from, to);
        return add(hash, slot);
    }

    /// Where an entry starts; for [#size], where the last one ends.
    int offset(int code) {
        return offsets[code];
    }

    private int add(long key, int slot) {
        keys[size++] = key;
        offsets[size] = entries.size;
        slots[slot] = size;
        if (size == keys.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        keys = Arrays.copyOf(keys, 2 * size);
        offsets = Arrays.copyOf(offsets, 2 * size + 1);
        slots = new int[4 * size];
        for (int code = 0; code < size; code++) {
            int slot = firstSlot(keys[code]);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = code + 1;
        }
    }

    private int firstSlot(long key) {
        return (int) (Hashing.ofLong(key) >>> 33) & (slots.length - 1);
    }
}
