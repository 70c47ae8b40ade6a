package dev.skep.engine.sort;

import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.WideVector;
import dev.skep.core.vector.Words;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import java.util.Arrays;
import java.util.List;

/// A stable sort by several keys. It sorts by one word of the first key, then each run of ties by the next word.
public sealed class Sorter permits ParallelSorter {
    /// A word of text is seven bytes and then how many bytes were left, counted up to eight.
    private static final int TEXT_BYTES_PER_WORD = 7;

    private static final int MOST_WORDS_PER_KEY = 64;

    /// A word of a key.
    ///
    /// @param depth how many words of this key came before
    /// @param offset where in a text it starts
    record Place(int key, int depth, int offset) {}

    private final FlatVector[] keys;
    private final List<SortKey> order;
    final int[] rows;
    final long[] words;
    final RadixSort radix;

    private Sorter(FlatVector[] keys, List<SortKey> order, int[] rows) {
        this.keys = keys;
        this.order = order;
        this.rows = rows;
        words = new long[rows.length];
        radix = new RadixSort(words, rows);
    }

    /// One that works on the same arrays.
    Sorter(Sorter other) {
        keys = other.keys;
        order = other.order;
        rows = other.rows;
        words = other.words;
        radix = other.radix;
    }

    /// Puts `rows`, which are rows of `keys`, in order.
    public static void sort(Vector[] keys, List<SortKey> order, int[] rows) {
        of(keys, order, rows).sortAll();
    }

    static Sorter of(Vector[] keys, List<SortKey> order, int[] rows) {
        FlatVector[] flat = new FlatVector[keys.length];
        for (int k = 0; k < flat.length; k++) {
            flat[k] = keys[k] instanceof DictionaryVector coded
                            && coded.dictionary().size() < rows.length
                    ? ranks(coded.dictionary(), order.get(k).symbol()).gather(coded.codes(), coded.size(), Scratch.HEAP)
                    : keys[k].flatten(Scratch.HEAP);
        }
        return new Sorter(flat, order, rows);
    }

    void sortAll() {
        sortByKey(0, rows.length, 0);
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
        sortByWord(nullsFirst ? from + nullCount : from, nullsFirst ? to : to - nullCount, new Place(key, 0, 0));
    }

    private void sortByWord(int from, int to, Place place) {
        if (to - from < 2) {
            return;
        }
        FlatVector values = keys[place.key];
        if (values instanceof ArrayVector || values instanceof StructVector || place.depth == MOST_WORDS_PER_KEY) {
            sortByComparing(from, to, place.key);
            return;
        }
        fillWords(from, to, place);
        sortFilled(from, to, place);
    }

    void sortFilled(int from, int to, Place place) {
        radix.sort(from, to);
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && words[end] == words[start]) {
                end++;
            }
            if (end - start > 1) {
                sortTies(start, end, place);
            }
        }
    }

    /// Goes on with rows that all have the same word.
    final void sortTies(int from, int to, Place place) {
        if (keys[place.key] instanceof BytesVector strings
                && ((words[from] ^ flip(place)) & 0xFF) > TEXT_BYTES_PER_WORD) {
            int offset = place.offset + TEXT_BYTES_PER_WORD;
            sortByWord(
                    from, to, new Place(place.key, place.depth + 1, offset + sharedBytes(strings, from, to, offset)));
        } else if (keys[place.key] instanceof WideVector && place.depth == 0) {
            sortByWord(from, to, new Place(place.key, 1, 0));
        } else {
            sortByKey(from, to, place.key + 1);
        }
    }

    /// How far the texts agree from `offset` on. It gives up, with 0, once that is less than a word.
    private int sharedBytes(BytesVector strings, int from, int to, int offset) {
        byte[] data = strings.data();
        int first = strings.starts()[rows[from]] + offset;
        int shared = strings.ends()[rows[from]] - first;
        for (int i = from + 1; i < to && shared >= TEXT_BYTES_PER_WORD; i++) {
            int start = strings.starts()[rows[i]] + offset;
            shared = Math.min(shared, strings.ends()[rows[i]] - start);
            int differs = Arrays.mismatch(data, first, first + shared, data, start, start + shared);
            shared = differs < 0 ? shared : differs;
        }
        return shared < TEXT_BYTES_PER_WORD ? 0 : shared;
    }

    private long flip(Place place) {
        return order.get(place.key).descending() ? -1 : 0;
    }

    void fillWords(int from, int to, Place place) {
        long flip = flip(place);
        long signedFlip = flip ^ Long.MIN_VALUE;
        int word = place.depth;
        switch (keys[place.key]) {
            case LongVector longs -> fillWords(from, to, longs.values(), signedFlip);
            case WideVector wide ->
                fillWords(from, to, word == 0 ? wide.high() : wide.low(), word == 0 ? signedFlip : flip);
            case DoubleVector doubles -> {
                for (int i = from; i < to; i++) {
                    words[i] = Ordering.sortable(doubles.values()[rows[i]] + 0.0) ^ signedFlip;
                }
            }
            case BytesVector strings -> fillWords(from, to, strings, place.offset, flip);
            case ArrayVector _, StructVector _ -> throw new IllegalArgumentException("Nested values have no words");
        }
    }

    /// In two passes, of which neither waits for one cache miss before it can start the next.
    private void fillWords(int from, int to, BytesVector strings, int offset, long flip) {
        int[] starts = strings.starts();
        int[] ends = strings.ends();
        byte[] data = strings.data();
        for (int i = from; i < to; i++) {
            words[i] = (long) ends[rows[i]] << Integer.SIZE | (starts[rows[i]] + offset);
        }
        for (int i = from; i < to; i++) {
            int start = (int) words[i];
            int left = (int) (words[i] >>> Integer.SIZE) - start;
            long text = Words.shortWord(data, start, start + Math.min(left, TEXT_BYTES_PER_WORD));
            words[i] = (Long.reverseBytes(text) | Math.min(left, TEXT_BYTES_PER_WORD + 1)) ^ flip;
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
