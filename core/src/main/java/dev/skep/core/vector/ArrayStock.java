package dev.skep.core.vector;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/// Spare arrays of one length, which pass between threads and statements. An array that is used again is already
/// mapped, and often still in the processor's cache, where a new one never is. Thread-safe.
public final class ArrayStock {
    final int capacity;
    final Shelf<long[]> longs;
    final Shelf<int[]> ints;
    final Shelf<double[]> doubles;
    final Shelf<boolean[]> booleans;
    final Shelf<byte[]> texts;
    private final AtomicLong room;

    /// @param capacity the rows that an array holds
    /// @param mostBytes that are kept while nobody uses them
    public ArrayStock(int capacity, long mostBytes) {
        this.capacity = capacity;
        this.room = new AtomicLong(mostBytes);
        longs = new Shelf<>(Long.BYTES, () -> new long[capacity]);
        ints = new Shelf<>(Integer.BYTES, () -> new int[capacity]);
        doubles = new Shelf<>(Double.BYTES, () -> new double[capacity]);
        booleans = new Shelf<>(1, () -> new boolean[capacity]);
        texts = new Shelf<>(Scratch.TEXT_BYTES_PER_ROW, () -> new byte[Scratch.TEXT_BYTES_PER_ROW * capacity]);
    }

    final class Shelf<T> {
        private final Deque<T> arrays = new ConcurrentLinkedDeque<>();
        private final long bytes;
        private final Supplier<T> factory;

        private Shelf(long bytesPerRow, Supplier<T> factory) {
            this.bytes = bytesPerRow * capacity;
            this.factory = factory;
        }

        T take() {
            T spare = arrays.pollFirst();
            if (spare == null) {
                return factory.get();
            }
            room.addAndGet(bytes);
            return spare;
        }

        void put(T array) {
            if (room.addAndGet(-bytes) >= 0) {
                arrays.addFirst(array);
            } else {
                room.addAndGet(bytes);
            }
        }
    }
}
