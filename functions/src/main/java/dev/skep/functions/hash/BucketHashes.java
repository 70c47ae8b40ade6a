package dev.skep.functions.hash;

import dev.skep.functions.Example;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Value;
import org.jspecify.annotations.Nullable;

/// The hashes by which Hive assigns rows to buckets.
public final class BucketHashes {
    private BucketHashes() {}

    @Scalar(name = "hash", doc = "The hash that tables with `bucketing_version` 1 are bucketed by.")
    @Example(sql = "hash(1, 'a')", result = "128")
    public static int hash(@Nullable Value... values) {
        return combine(HiveHash.VERSION_1, values);
    }

    @Scalar(name = "murmur_hash", doc = "The hash that tables with `bucketing_version` 2 are bucketed by.")
    @Example(sql = "pmod(murmur_hash(2), 4)", result = "0")
    public static int murmurHash(@Nullable Value... values) {
        return combine(HiveHash.VERSION_2, values);
    }

    private static int combine(HiveHash hash, @Nullable Value[] values) {
        int combined = 0;
        for (Value value : values) {
            combined = 31 * combined + (value == null ? 0 : hash.of(value.type(), value.vector(), value.row()));
        }
        return combined;
    }
}
