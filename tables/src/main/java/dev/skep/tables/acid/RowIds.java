package dev.skep.tables.acid;

import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;

/// The ids of one file's rows, as runs in which only the row number changes, by one. A new file is a single run.
public final class RowIds {
    public static final StructType TYPE = new StructType(List.of(
            new Field("writeid", PrimitiveType.BIGINT),
            new Field("bucketid", PrimitiveType.INT),
            new Field("rowid", PrimitiveType.BIGINT)));

    private int runs;

    /// The position in the file of each run's first row, and then the number of rows.
    private long[] starts = new long[2];

    private long[] writeIds = new long[1];
    private int[] buckets = new int[1];
    private long[] firstNumbers = new long[1];

    /// Appends `count` rows. Only the maker calls it, before it shares this.
    void add(long writeId, int bucket, long firstNumber, long count) {
        int last = runs - 1;
        if (last < 0
                || writeIds[last] != writeId
                || buckets[last] != bucket
                || firstNumbers[last] + length(last) != firstNumber) {
            if (runs == writeIds.length) {
                starts = Arrays.copyOf(starts, 2 * runs + 1);
                writeIds = Arrays.copyOf(writeIds, 2 * runs);
                buckets = Arrays.copyOf(buckets, 2 * runs);
                firstNumbers = Arrays.copyOf(firstNumbers, 2 * runs);
            }
            writeIds[runs] = writeId;
            buckets[runs] = bucket;
            firstNumbers[runs] = firstNumber;
            starts[runs + 1] = starts[runs];
            runs++;
        }
        starts[runs] += count;
    }

    private long length(int run) {
        return starts[run + 1] - starts[run];
    }

    long retainedBytes() {
        return 28L * writeIds.length;
    }

    /// Tells `found` the position of each row that is among `deleted`, in ascending order.
    ///
    /// @param isValid rows of other write ids count as deleted
    void find(DeletedRows deleted, LongPredicate isValid, LongConsumer found) {
        NumberSet numbers = NumberSet.EMPTY;
        boolean valid = true;
        for (int run = 0; run < runs; run++) {
            if (run == 0 || writeIds[run] != writeIds[run - 1] || buckets[run] != buckets[run - 1]) {
                numbers = deleted.numbers(writeIds[run], buckets[run]);
                valid = isValid.test(writeIds[run]);
            }
            if (!valid) {
                for (long position = starts[run]; position < starts[run + 1]; position++) {
                    found.accept(position);
                }
                continue;
            }
            numbers.forEach(firstNumbers[run], length(run), starts[run] - firstNumbers[run], found);
        }
    }

    /// The ids of `size` rows from `offset` on, as values of [#TYPE] that are made only when fetched.
    Column column(long offset, int size) {
        return new Ids(this, offset, size);
    }

    private record Ids(RowIds ids, long offset, int size) implements Column {
        @Override
        public Vector slice(int from, int count, Scratch scratch) {
            return gather(Slots.sequence(from, count, scratch), count, scratch);
        }

        @Override
        public Vector gather(int[] rows, int count, Scratch scratch) {
            long[] writeIds = scratch.longs(count);
            long[] buckets = scratch.longs(count);
            long[] numbers = scratch.longs(count);
            long[] starts = ids.starts;
            int run = 0;
            for (int i = 0; i < count; i++) {
                long position = offset + rows[i];
                if (position < starts[run] || position >= starts[run + 1]) {
                    int at = Arrays.binarySearch(starts, 0, ids.runs, position);
                    run = at < 0 ? ~at - 1 : at;
                }
                writeIds[i] = ids.writeIds[run];
                buckets[i] = ids.buckets[run];
                numbers[i] = ids.firstNumbers[run] + position - starts[run];
            }
            return new StructVector(
                    count,
                    List.of(
                            new LongVector(count, writeIds, null),
                            new LongVector(count, buckets, null),
                            new LongVector(count, numbers, null)),
                    null);
        }

        @Override
        public long retainedBytes() {
            return 0;
        }
    }
}
