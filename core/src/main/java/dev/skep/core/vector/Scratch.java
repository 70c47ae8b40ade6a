package dev.skep.core.vector;

import java.util.ArrayList;
import java.util.List;

/// One thread's working arrays, reused from batch to batch so that they stay in the processor's cache.
///
/// An array may be longer than asked for and holds old values. It is valid until the owner of the scratch resets to a
/// mark taken before it, so whoever keeps values past the call that delivered them must copy them.
public final class Scratch {
    /// Hands out new arrays that stay valid for good. Any thread may use it.
    public static final Scratch HEAP = new Scratch(new ArrayStock(-1, 0));

    static final int TEXT_BYTES_PER_ROW = 64;

    private static final ThreadLocal<Scratch> OF_THREAD = ThreadLocal.withInitial(Scratch::new);

    /// Shorter arrays are cheaper to allocate than a full-sized one is to keep.
    private static final int SMALLEST_POOLED = 64;

    /// These bound what a thread keeps after a very wide query.
    private static final int MOST_ARRAYS = 255;

    private static final int MOST_TEXTS = 16;

    private final int capacity;
    private final Pool<long[]> longs;
    private final Pool<int[]> ints;
    private final Pool<double[]> doubles;
    private final Pool<boolean[]> booleans;
    private final Pool<byte[]> texts;
    private final byte[] flags = new byte[Batch.MAX_ROWS];

    /// The calling thread's own. Its user resets it to a mark when done.
    public static Scratch ofThread() {
        return OF_THREAD.get();
    }

    public Scratch() {
        this(new ArrayStock(Batch.MAX_ROWS, 0));
    }

    /// For runs as long as the arrays of `stock`. The longer they are, the fewer it takes.
    public Scratch(ArrayStock stock) {
        this.capacity = stock.capacity;
        int batches = Math.max(1, capacity / Batch.MAX_ROWS);
        longs = new Pool<>(MOST_ARRAYS / batches, stock.longs);
        ints = new Pool<>(MOST_ARRAYS / batches, stock.ints);
        doubles = new Pool<>(MOST_ARRAYS / batches, stock.doubles);
        booleans = new Pool<>(MOST_ARRAYS / batches, stock.booleans);
        texts = new Pool<>(Math.max(2, MOST_TEXTS / batches), stock.texts);
    }

    public long[] longs(int length) {
        return isPooled(length, longs) ? longs.take() : new long[length];
    }

    public int[] ints(int length) {
        return isPooled(length, ints) ? ints.take() : new int[length];
    }

    public double[] doubles(int length) {
        return isPooled(length, doubles) ? doubles.take() : new double[length];
    }

    public boolean[] booleans(int length) {
        return isPooled(length, booleans) ? booleans.take() : new boolean[length];
    }

    public byte[] bytes(int length) {
        return isPooled(Math.ceilDiv(length, TEXT_BYTES_PER_ROW), texts) ? texts.take() : new byte[length];
    }

    /// Room for [Flags], valid only until the next call.
    public byte[] flags(int length) {
        return length <= Math.min(capacity, flags.length) ? flags : new byte[length];
    }

    public long mark() {
        return longs.used | ints.used << 8 | doubles.used << 16 | (long) booleans.used << 24 | (long) texts.used << 32;
    }

    /// Takes back every array handed out since `mark`.
    public void reset(long mark) {
        longs.used = (int) mark & 0xFF;
        ints.used = (int) (mark >>> 8) & 0xFF;
        doubles.used = (int) (mark >>> 16) & 0xFF;
        booleans.used = (int) (mark >>> 24) & 0xFF;
        texts.used = (int) (mark >>> 32);
    }

    /// Parts with all its arrays, so that another thread can keep them while this scratch goes on. For each of them,
    /// `returns` gets the action that puts it back in stock.
    public void handOver(List<Runnable> returns) {
        for (Pool<?> pool : List.of(longs, ints, doubles, booleans, texts)) {
            pool.handOver(returns);
        }
    }

    private boolean isPooled(int length, Pool<?> pool) {
        return length >= SMALLEST_POOLED && length <= capacity && pool.used < pool.limit;
    }

    private static final class Pool<T> {
        private final int limit;

        private final List<T> arrays = new ArrayList<>();
        private final ArrayStock.Shelf<T> shelf;
        private int used;

        Pool(int limit, ArrayStock.Shelf<T> shelf) {
            this.limit = limit;
            this.shelf = shelf;
        }

        T take() {
            if (used == arrays.size()) {
                arrays.add(shelf.take());
            }
            return arrays.get(used++);
        }

        void handOver(List<Runnable> returns) {
            for (T array : arrays) {
                returns.add(() -> shelf.put(array));
            }
            arrays.clear();
            used = 0;
        }
    }
}
