package dev.skep.functions.hash;

import dev.skep.core.Environment;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.WideVector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Integers;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import dev.skep.functions.row.Scalar;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The hashes by which Hive assigns rows to buckets.
@Declare(
        name = "hash",
        usage = "hash(value, ...)",
        doc = "The hash that tables with `bucketing_version` 1 are bucketed by.")
@Example(sql = "hash(1, 'a')", result = "128")
@Declare(
        name = "murmur_hash",
        usage = "murmur_hash(value, ...)",
        doc = "The hash that tables with `bucketing_version` 2 are bucketed by.")
@Example(sql = "pmod(murmur_hash(2), 4)", result = "0")
public final class BucketHashes implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        return call.bound(PrimitiveType.INT, call.types()).acceptingNulls();
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        HiveHash hash = function.name().equals("hash") ? HiveHash.VERSION_1 : HiveHash.VERSION_2;
        return (arguments, size, scratch) -> {
            long[] combined = scratch.longs(size);
            Arrays.fill(combined, 0, size, 0);
            int[] hashes = scratch.ints(size);
            for (int i = 0; i < arguments.length; i++) {
                Type type = function.parameterTypes().get(i);
                FlatVector values = arguments[i].flatten(scratch);
                if (type == PrimitiveType.TIMESTAMP && environment.has(Quirk.ZONED_HASH)) {
                    hash.ofTimestamps((WideVector) values, environment.zone(), hashes);
                } else {
                    hash.ofAll(type, values, hashes);
                }
                combine(hashes, values.nulls(), size, combined);
            }
            return new LongVector(size, combined, null, Integers.bits(PrimitiveType.INT));
        };
    }

    @Scalar(name = "bucket_number", doc = "NULL. In Hive's own plans it holds the place of a row's bucket.")
    @Example(sql = "bucket_number()", result = "NULL")
    public static @Nullable String bucketNumber() {
        return null;
    }

    private static void combine(int[] hashes, boolean @Nullable [] nulls, int size, long[] combined) {
        for (int row = 0; row < size; row++) {
            combined[row] = (int) (31 * combined[row] + (nulls != null && nulls[row] ? 0 : hashes[row]));
        }
    }
}
