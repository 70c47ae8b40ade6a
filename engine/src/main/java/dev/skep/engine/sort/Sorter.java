package dev.skep.engine.sort;

import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.WideVector;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import java.util.Arrays;
import java.util.List;

/// A stable sort by several keys. It sorts by one word of the first key, then each run of ties by the next word.
public final class Sorter {
    /// A word of text is seven bytes and then how many bytes were left, counted up to eight.
    private static final int TEXT_BYTES_PER_WORD = 7;

    private static final int MOST_WORDS_PER_KEY = 64;

    private final FlatVector[] keys;
    private final List<SortKey> order;
    private final int[] rows;
    private final long[] words;
    private final RadixSort radix;

    private Sorter(FlatVector[] keys, List<SortKey> order, int[] rows) {
        this.keys = keys;
        this.order = order;
        this.rows = rows;
        words = new long[rows.length];
        radix = new RadixSort(words, rows);
    }

    /// Puts `rows`, which are rows of `keys`, in order.
    public static void sort(Vector[] keys, List<SortKey> order, int[] rows) {
        FlatVector[] flat = new FlatVector[keys.length];
        for (int k = 0; k < flat.length; k++) {
            flat[k] = keys[k] instanceof DictionaryVector coded
                            && coded.dictionary().size() < rows.length
                    ? ranks(coded.dictionary(), order.get(k).symbol()).gather(coded.codes(), coded.size(), Scratch.HEAP)
                    : keys[k].flatten(Scratch.HEAP);
        }
        new Sorter(flat, order, rows).sortByKey(0, rows.length, 0);
    }

    /// How two rows are ordered by one key.
    public static int compare(SortKey key, FlatVector a, int rowA, FlatVector b, int rowB) {
        int order = Ordering.compare(a, rowA, b, rowB);
        boolean reversed = a.isNull(rowA) || b.isNull(rowB) ? !key.nullsFirst() : key.descending();
        return reversed ? -order : order;
    }

    /// Integers that are ordered as the entries are.
    private static FlatVector ranks(FlatVector entries, Symbol symbol) {
        int[] sorted = Slots.sequence(0, entries.size(), Scratch.HEAP);
        sort(new Vector[] {entries}, List.of(new SortKey(symbol, false, true)), sorted);
        long[] ranks = new long[sorted.length];
        for (int i = 1; i < sorted.length; i++) {
            ranks[sorted[i]] =
                    Ordering.compare(entries, sorted[i - 1], entries, sorted[i]) == 0 ? ranks[sorted[i - 1]] : i;
        }
        return new LongVector(ranks.length, ranks, entries.nulls());
    }

    private void sortByKey(int from, int to, int key) {
        if (to - from < 2 || key == keys.length) {
            return;
        }
        boolean[] nulls = keys[key].nulls();
        int nullCount = 0;
        boolean nullsFirst = order.get(key).nullsFirst();
        if (nulls != null) {
            for (int i = from; i < to; i++) {
                nullCount += nulls[rows[i]] ? 1 : 0;
                words[i] = nulls[rows[i]] == nullsFirst ? 0 : 1;
            }
            radix.sort(from, to);
            sortByKey(nullsFirst ? from : to - nullCount, nullsFirst ? from + nullCount : to, key + 1);
        }
        sortByWord(nullsFirst ? from + nullCount : from, nullsFirst ? to : to - nullCount, key, 0);
    }

    private void sortByWord(int from, int to, int key, int word) {
        if (to - from < 2) {
            return;
        }
        if (keys[key] instanceof ArrayVector || keys[key] instanceof StructVector || word == MOST_WORDS_PER_KEY) {
            sortByComparing(from, to, key);
            return;
        }
        long flip = order.get(key).descending() ? -1 : 0;
        fillWords(from, to, keys[key], word, flip);
        radix.sort(from, to);
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && words[end] == words[start]) {
                end++;
            }
            if (keys[key] instanceof BytesVector
                    ? ((words[start] ^ flip) & 0xFF) > TEXT_BYTES_PER_WORD
                    : keys[key] instanceof WideVector && word == 0) {
                sortByWord(start, end, key, word + 1);
            } else {
                sortByKey(start, end, key + 1);
            }
        }
    }

    private void fillWords(int from, int to, FlatVector vector, int word, long flip) {
        long signedFlip = flip ^ Long.MIN_VALUE;
        switch (vector) {
            case LongVector longs -> fillWords(from, to, longs.values(), signedFlip);
            case WideVector wide ->
                fillWords(from, to, word == 0 ? wide.high() : wide.low(), word == 0 ? signedFlip : flip);
            case DoubleVector doubles -> {
                for (int i = from; i < to; i++) {
                    words[i] = Ordering.sortable(doubles.values()[rows[i]] + 0.0) ^ signedFlip;
                }
            }
            case BytesVector strings -> {
                for (int i = from; i < to; i++) {
                    int start = strings.starts()[rows[i]] + word * TEXT_BYTES_PER_WORD;
                    int left = strings.ends()[rows[i]] - start;
                    long text = Hashing.shortWord(strings.data(), start, start + Math.min(left, TEXT_BYTES_PER_WORD));
                    words[i] = (Long.reverseBytes(text) | Math.min(left, TEXT_BYTES_PER_WORD + 1)) ^ flip;
                }
            }
            case ArrayVector _, StructVector _ -> throw new IllegalArgumentException("Nested values have no words");
        }
    }

    private void fillWords(int from, int to, long[] values, long flip) {
        for (int i = from; i < to; i++) {
            words[i] = values[rows[i]] ^ flip;
        }
    }

    private void sortByComparing(int from, int to, int firstKey) {
        Integer[] boxed = new Integer[to - from];
        Arrays.setAll(boxed, i -> rows[from + i]);
        Arrays.sort(boxed, (a, b) -> {
            int result = 0;
            for (int key = firstKey; key < keys.length && result == 0; key++) {
                result = compare(order.get(key), keys[key], a, keys[key], b);
            }
            return result;
        });
        for (int i = from; i < to; i++) {
            rows[i] = boxed[i - from];
        }
    }
}
