package dev.skep.spark.task;

import java.io.Serializable;
import java.util.Collections;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleHandle;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.collection.Iterator;

/// The blocks that some tasks of a stage wrote to some partitions. Both ranges exclude their ends.
///
/// @param shuffle null if the stage had no tasks
public record BlockRange(@Nullable ShuffleHandle shuffle, int fromTask, int toTask, int fromPartition, int toPartition)
        implements Serializable {
    java.util.Iterator<byte[]> read(TaskContext context) {
        if (shuffle == null || fromTask >= toTask || fromPartition >= toPartition) {
            return Collections.emptyIterator();
        }
        Iterator<Product2<Integer, byte[]>> records = SparkEnv.get()
                .blockingShuffleManager()
                .<Integer, byte[]>getReader(
                        shuffle,
                        fromTask,
                        toTask,
                        fromPartition,
                        toPartition,
                        context,
                        context.taskMetrics().createTempShuffleReadMetrics())
                .read();
        return new java.util.Iterator<>() {
            @Override
            public boolean hasNext() {
                return records.hasNext();
            }

            @Override
            public byte[] next() {
                return records.next()._2();
            }
        };
    }
}
