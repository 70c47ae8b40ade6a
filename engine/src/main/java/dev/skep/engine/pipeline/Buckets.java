package dev.skep.engine.pipeline;

import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import java.util.Arrays;

/// Rows ordered by a small number, keeping their order within each: bucket `b` is `rows[starts[b]..starts[b + 1])`.
public record Buckets(int[] rows, int[] starts) {
    public static Buckets of(int[] numbers, int count, int bucketCount, Scratch scratch) {
        int[] starts = new int[bucketCount + 1];
        for (int i = 0; i < count; i++) {
            starts[numbers[i] + 1]++;
        }
        Arrays.setAll(starts, b -> b == 0 ? 0 : starts[b - 1] + starts[b]);
        int[] next = starts.clone();
        int[] rows = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            rows[next[numbers[i]]++] = i;
        }
        return new Buckets(rows, starts);
    }

    /// Spreads rows by the hash of their keys. Each `seed` spreads them in a way that is unrelated to the others'.
    public static Buckets byHash(Vector[] keys, int count, int bucketCount, int seed, Scratch scratch) {
        long[] hashes = Hashing.ofRows(keys, count, scratch);
        int[] numbers = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            numbers[i] = (int) Math.unsignedMultiplyHigh(Hashing.ofLong(hashes[i] + seed), bucketCount);
        }
        return of(numbers, count, bucketCount, scratch);
    }

    public int size(int bucket) {
        return starts[bucket + 1] - starts[bucket];
    }

    public int[] rowsOf(int bucket, Scratch scratch) {
        return Slots.slice(rows, starts[bucket], size(bucket), scratch);
    }
}
