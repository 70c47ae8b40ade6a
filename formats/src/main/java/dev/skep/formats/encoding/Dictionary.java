package dev.skep.formats.encoding;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Words;
import java.util.Arrays;

/// Numbers the distinct values of a column as they first occur. The values are all words, or all texts.
public final class Dictionary {
    /// Marks a key that is the hash of a text. A text of under eight bytes is its own key, with its length on top.
    private static final long HASHED = Long.MIN_VALUE;

    /// Each is a code plus one, or 0 if free.
    private int[] slots = new int[128];

    /// By code.
    private long[] keys = new long[32];

    private final BytesBuilder texts = new BytesBuilder();

    /// Where each text starts, and last where they all end.
    private int[] offsets = new int[33];

    /// For each code, the last call of [#encode(BytesVector, int[])] that met it.
    private int[] metIn = new int[32];

    private int calls;
    private int size;

    public int size() {
        return size;
    }

    /// The length of all its texts.
    public int textBytes() {
        return texts.position();
    }

    public long retainedBytes() {
        return texts.room(0).length + 4L * slots.length + 16L * keys.length;
    }

    /// The entries by code, if they are words.
    public LongVector words() {
        return new LongVector(size, keys, null);
    }

    /// The entries by code, if they are texts.
    public BytesVector texts() {
        return new BytesVector(size, texts.room(0), offsets, Arrays.copyOfRange(offsets, 1, size + 1), null);
    }

    /// Puts the code of each of the first `count` words in `codes`.
    public void encode(long[] words, int count, int[] codes) {
        for (int i = 0; i < count; i++) {
            long word = words[i];
            int slot = firstSlot(word);
            while (slots[slot] != 0 && keys[slots[slot] - 1] != word) {
                slot = nextSlot(slot);
            }
            codes[i] = slots[slot] != 0 ? slots[slot] - 1 : add(word, slot);
        }
    }

    /// Puts the code of each value in `codes`, and returns the distinct ones among them.
    public BytesVector encode(BytesVector values, int[] codes) {
        int[] firstRows = new int[values.size()];
        int distinct = 0;
        calls++;
        for (int row = 0; row < values.size(); row++) {
            int code = code(values.data(), values.starts()[row], values.ends()[row]);
            codes[row] = code;
            if (metIn[code] != calls) {
                metIn[code] = calls;
                firstRows[distinct++] = row;
            }
        }
        return values.gather(firstRows, distinct, Scratch.HEAP);
    }

    private int code(byte[] data, int from, int to) {
        long key = to - from < Long.BYTES
                ? Words.shortWord(data, from, to) | (long) (to - from) << 56
                : Hashing.ofBytes(data, from, to) | HASHED;
        int slot = firstSlot(key);
        for (; slots[slot] != 0; slot = nextSlot(slot)) {
            int code = slots[slot] - 1;
            if (keys[code] == key
                    && (key >= 0 || Arrays.equals(data, from, to, texts.room(0), offsets[code], offsets[code + 1]))) {
                return code;
            }
        }
        texts.write(data, from, to);
        offsets[size + 1] = texts.position();
        return add(key, slot);
    }

    private int add(long key, int slot) {
        keys[size++] = key;
        slots[slot] = size;
        if (size == keys.length) {
            grow();
        }
        return size - 1;
    }

    /// The table stays at most a quarter full, since a second probe is a branch that cannot be predicted.
    private void grow() {
        keys = Arrays.copyOf(keys, 2 * size);
        offsets = Arrays.copyOf(offsets, 2 * size + 1);
        metIn = Arrays.copyOf(metIn, 2 * size);
        slots = new int[8 * size];
        for (int code = 0; code < size; code++) {
            int slot = firstSlot(keys[code]);
            while (slots[slot] != 0) {
                slot = nextSlot(slot);
            }
            slots[slot] = code + 1;
        }
    }

    private int firstSlot(long key) {
        return (int) (Hashing.ofLong(key) >>> 33) & (slots.length - 1);
    }

    private int nextSlot(int slot) {
        return (slot + 1) & (slots.length - 1);
    }
}
