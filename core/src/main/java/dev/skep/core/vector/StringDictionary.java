package dev.skep.core.vector;

import org.jspecify.annotations.Nullable;

/// Finds the dictionary of strings that came without one.
public final class StringDictionary {
    private static final int FEWEST_ROWS = 256;
    private static final int ROWS_PER_ENTRY = 16;

    private StringDictionary() {}

    /// Null as soon as there are too many distinct values for a dictionary to pay.
    public static @Nullable DictionaryVector encodeIfRepetitive(BytesVector strings) {
        int size = strings.size();
        if (size < FEWEST_ROWS) {
            return null;
        }
        int mostEntries = size / ROWS_PER_ENTRY;
        int mask = Integer.highestOneBit(mostEntries) * 4 - 1;
        int[] slots = new int[mask + 1];
        int[] firstRows = new int[mostEntries];
        int[] codes = new int[size];
        int entries = 0;
        for (int row = 0; row < size; row++) {
            int slot = (int) (Hashing.of(strings, row) >>> 32) & mask;
            while (slots[slot] != 0 && !isSame(strings, firstRows[slots[slot] - 1], row)) {
                slot = (slot + 1) & mask;
            }
            if (slots[slot] == 0) {
                if (entries == mostEntries) {
                    return null;
                }
                firstRows[entries++] = row;
                slots[slot] = entries;
            }
            codes[row] = slots[slot] - 1;
        }
        Vector distinct = strings.gather(firstRows, entries, Scratch.HEAP);
        return new DictionaryVector(
                size, PackedBytes.of((BytesVector) distinct).slice(0, entries, Scratch.HEAP), codes);
    }

    private static boolean isSame(BytesVector strings, int first, int second) {
        return strings.isNull(first) || strings.isNull(second)
                ? strings.isNull(first) == strings.isNull(second)
                : Ordering.equalBytes(strings, first, strings, second);
    }
}
