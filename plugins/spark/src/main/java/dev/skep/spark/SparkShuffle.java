package dev.skep.spark;

import dev.skep.spark.task.BlockRange;
import dev.skep.stages.cluster.Shuffle;
import dev.skep.stages.cluster.Slice;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.Dependency;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/// A finished stage's blocks, which Spark keeps on its executors' disks.
///
/// @param dependency null if the stage had no tasks
record SparkShuffle(
        SparkContext spark,
        @Nullable ShuffleDependency<Integer, byte[], byte[]> dependency,
        @Nullable Broadcast<byte[]> code,
        List<byte[]> reports)
        implements Shuffle {
    static BlockRange range(Slice slice) {
        var dependency = ((SparkShuffle) slice.shuffle()).dependency;
        return new BlockRange(
                dependency == null ? null : dependency.shuffleHandle(),
                slice.fromTask(),
                slice.toTask(),
                slice.fromPartition(),
                slice.toPartition());
    }

    static List<Dependency<?>> dependencies(Stream<Slice> slices) {
        return slices.<Dependency<?>>flatMap(slice -> Stream.ofNullable(((SparkShuffle) slice.shuffle()).dependency))
                .distinct()
                .toList();
    }

    /// Left alone, Spark would free them only once the driver collects garbage. If a later stage's blocks are lost, it
    /// can still make these again.
    @Override
    public void close() {
        if (spark.isStopped()) {
            return;
        }
        if (dependency != null && spark.cleaner().isDefined()) {
            spark.cleaner().get().doCleanupShuffle(dependency.shuffleId(), false);
        }
        if (code != null) {
            code.unpersist(false);
        }
    }
}
