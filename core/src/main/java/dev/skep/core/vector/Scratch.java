package dev.skep.core.vector;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/// One thread's working arrays, reused from batch to batch so that they stay in the processor's cache.
///
/// An array may be longer than asked for and holds old values. It is valid until the owner of the scratch resets to a
/// mark taken before it, so whoever keeps values past the call that delivered them must copy them.
public final class Scratch {
    /// Hands out new arrays that stay valid for good. Any thread may use it.
    public static final Scratch HEAP = new Scratch(-1);

    private static final ThreadLocal<Scratch> OF_THREAD = ThreadLocal.withInitial(Scratch::new);

    /// Shorter arrays are cheaper to allocate than a full-sized one is to keep.
    private static final int SMALLEST_POOLED = 64;

    private final int capacity;
    private final Pool<long[]> longs = new Pool<>(() -> new long[Batch.MAX_ROWS]);
    private final Pool<int[]> ints = new Pool<>(() -> new int[Batch.MAX_ROWS]);
    private final Pool<double[]> doubles = new Pool<>(() -> new double[Batch.MAX_ROWS]);
    private final Pool<boolean[]> booleans = new Pool<>(() -> new boolean[Batch.MAX_ROWS]);

    private final byte[] flags = new byte[Batch.MAX_ROWS];

    /// The calling thread's own. Its user resets it to a mark when done.
    public static Scratch ofThread() {
        return OF_THREAD.get();
    }

    public Scratch() {
        this(Batch.MAX_ROWS);
    }

    private Scratch(int capacity) {
        this.capacity = capacity;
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

    /// Room for [Flags], valid only until the next call.
    public byte[] flags(int length) {
        return length <= capacity ? flags : new byte[length];
    }

    public long mark() {
        return longs.used | (long) ints.used << 16 | (long) doubles.used << 32 | (long) booleans.used << 48;
    }

    /// Takes back every array handed out since `mark`.
    public void reset(long mark) {
        longs.used = (char) mark;
        ints.used = (char) (mark >>> 16);
        doubles.used = (char) (mark >>> 32);
        booleans.used = (char) (mark >>> 48);
    }

    private boolean isPooled(int length, Pool<?> pool) {
        return length >= SMALLEST_POOLED && length <= capacity && pool.used < Pool.MOST_ARRAYS;
    }

    private static final class Pool<T> {
        /// Bounds what a thread keeps after a very wide query.
        static final int MOST_ARRAYS = 256;

        private final List<T> arrays = new ArrayList<>();
        private final Supplier<T> factory;
        private int used;

        Pool(Supplier<T> factory) {
            this.factory = factory;
        }

        T take() {
            if (used == arrays.size()) {
                arrays.add(factory.get());
            }
            return arrays.get(used++);
        }
    }
}
