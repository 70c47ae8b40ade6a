package dev.skep.engine.sort;

/// A stable sort of rows by unsigned words, from the most significant bit that differs.
final class RadixSort {
    private static final int MOST_FOR_INSERTION = 24;
    private static final int MOST_DIGIT_BITS = 11;

    private final long[] words;
    private final int[] rows;
    private final long[] spareWords;
    private final int[] spareRows;

    RadixSort(long[] words, int[] rows) {
        this.words = words;
        this.rows = rows;
        spareWords = new long[rows.length];
        spareRows = new int[rows.length];
    }

    void sort(int from, int to) {
        if (to - from <= MOST_FOR_INSERTION) {
            insertionSort(from, to);
            return;
        }
        long differing = 0;
        boolean sorted = true;
        for (int i = from + 1; i < to; i++) {
            differing |= words[i] ^ words[from];
            sorted &= Long.compareUnsigned(words[i - 1], words[i]) <= 0;
        }
        if (sorted) {
            return;
        }
        int width = Long.SIZE - Long.numberOfLeadingZeros(differing);
        int bits = Math.min(Math.min(width, MOST_DIGIT_BITS), Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int[] ends = distribute(from, to, width - bits, (1 << bits) - 1);
        for (int digit = 0, start = from; width > bits && digit < 1 << bits; start = ends[digit++]) {
            sort(start, ends[digit]);
        }
    }

    /// Orders by one digit, and returns where each of its values ends.
    private int[] distribute(int from, int to, int shift, int mask) {
        int[] next = new int[mask + 2];
        for (int i = from; i < to; i++) {
            next[((int) (words[i] >>> shift) & mask) + 1]++;
        }
        next[0] = from;
        for (int digit = 1; digit <= mask; digit++) {
            next[digit] += next[digit - 1];
        }
        for (int i = from; i < to; i++) {
            int place = next[(int) (words[i] >>> shift) & mask]++;
            spareWords[place] = words[i];
            spareRows[place] = rows[i];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareRows, from, rows, from, to - from);
        return next;
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int row = rows[i];
            int place = i;
            for (; place > from && Long.compareUnsigned(words[place - 1], word) > 0; place--) {
                words[place] = words[place - 1];
                rows[place] = rows[place - 1];
            }
            words[place] = word;
            rows[place] = row;
        }
    }
}
