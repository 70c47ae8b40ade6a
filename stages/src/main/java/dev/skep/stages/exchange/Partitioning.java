package dev.skep.stages.exchange;

import dev.skep.core.Environment;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.engine.pipeline.Buckets;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.sort.Sorter;
import dev.skep.plan.Expression;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import dev.skep.tables.acid.BucketCodes;
import dev.skep.tables.write.FileTarget;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/// Which partition each row of a stage goes to.
public sealed interface Partitioning extends Serializable {
    /// Unlike any with which operators split their rows, so that a task's share still spreads evenly there.
    int HASH_SEED = 0x5CE9;

    int count();

    /// Groups the rows of each batch by partition. For one thread.
    Function<Batch, Buckets> router(List<Symbol> layout, Environment environment);

    /// The rows as they come. The writer fills one partition after another, so that readers can take part of them.
    ///
    /// @param sampled the columns of which tasks report a sample
    record InOrder(List<Symbol> sampled) implements Partitioning {
        public static final InOrder UNSAMPLED = new InOrder(List.of());

        @Override
        public int count() {
            return 192;
        }

        @Override
        public Function<Batch, Buckets> router(List<Symbol> layout, Environment environment) {
            return batch -> new Buckets(Slots.sequence(0, batch.size(), batch.scratch()), new int[] {0, batch.size()});
        }
    }

    /// Partitions are equal ranges of the hash, so those of a larger power of two nest in those of a smaller.
    record ByHash(List<Expression> keys, int count) implements Partitioning {
        @Override
        public Function<Batch, Buckets> router(List<Symbol> layout, Environment environment) {
            Projector projector = new Projector(keys, layout, environment);
            return batch -> Buckets.byHash(projector.evaluate(batch), batch.size(), count, HASH_SEED, batch.scratch());
        }
    }

    /// All rows of a bucket of a table's partition together.
    ///
    /// @param bucketKeys the target's bucket columns or, if its rows have ids, their bucket code
    record ByBucket(FileTarget target, List<Expression> partitionKeys, List<Expression> bucketKeys, int count)
            implements Partitioning {
        @Override
        public Function<Batch, Buckets> router(List<Symbol> layout, Environment environment) {
            Projector partitions = new Projector(partitionKeys, layout, environment);
            Projector keys = new Projector(bucketKeys, layout, environment);
            return batch -> {
                int size = batch.size();
                long[] hashes = Hashing.ofRows(partitions.evaluate(batch), size, batch.scratch());
                int[] numbers = buckets(keys.project(batch));
                // Neighbouring buckets go to neighbouring partitions, which spreads a few better than a hash would.
                for (int row = 0; row < size; row++) {
                    numbers[row] = (int) (((hashes[row] >>> Integer.SIZE) + numbers[row]) % count);
                }
                return Buckets.of(numbers, size, count, batch.scratch());
            };
        }

        private int[] buckets(Batch keys) {
            if (!target.takesIds()) {
                return target.buckets(keys);
            }
            long[] codes = ((LongVector) keys.flat(0)).values();
            int[] numbers = keys.scratch().ints(keys.size());
            for (int row = 0; row < keys.size(); row++) {
                numbers[row] = BucketCodes.bucket(codes[row]);
            }
            return numbers;
        }
    }

    /// Each partition has the rows after one bound, up to and with the next.
    ///
    /// @param bounds a [Block] of the keys, ascending, with one row fewer than there are partitions
    @SuppressWarnings("ArrayRecordComponent")
    record ByRange(List<SortKey> keys, byte[] bounds, int count) implements Partitioning {
        @Override
        public Function<Batch, Buckets> router(List<Symbol> layout, Environment environment) {
            Page page = Block.decode(bounds);
            FlatVector[] limits = new FlatVector[keys.size()];
            Arrays.setAll(limits, key -> page.columns()[key].flatten(Scratch.HEAP));
            return batch -> {
                FlatVector[] values = new FlatVector[limits.length];
                Arrays.setAll(
                        values, key -> batch.flat(layout.indexOf(keys.get(key).symbol())));
                int[] numbers = batch.scratch().ints(batch.size());
                for (int row = 0; row < batch.size(); row++) {
                    numbers[row] = boundsBefore(values, row, limits, page.size());
                }
                return Buckets.of(numbers, batch.size(), count, batch.scratch());
            };
        }

        private int boundsBefore(FlatVector[] values, int row, FlatVector[] limits, int limitCount) {
            int low = 0;
            int high = limitCount;
            while (low < high) {
                int middle = (low + high) >>> 1;
                int order = 0;
                for (int key = 0; key < values.length && order == 0; key++) {
                    order = Sorter.compare(keys.get(key), values[key], row, limits[key], middle);
                }
                if (order > 0) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }
    }
}
