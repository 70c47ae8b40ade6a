package dev.skep.spark.task;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.runtime.AbstractFunction1;

/// One task that reads blocks for the driver. As a task, it makes Spark compute lost blocks again.
public final class FetchRdd extends RDD<byte[]> {
    private static final long serialVersionUID = 1;

    private record Only(int index) implements Partition {}

    /// What the job makes of the task's records.
    public static final class Collect extends AbstractFunction1<scala.collection.Iterator<byte[]>, List<byte[]>>
            implements Serializable {
        private static final long serialVersionUID = 1;

        @Override
        public List<byte[]> apply(scala.collection.Iterator<byte[]> records) {
            List<byte[]> blocks = new ArrayList<>();
            CollectionConverters.asJava(records).forEachRemaining(blocks::add);
            return blocks;
        }
    }

    private final BlockRange range;

    public FetchRdd(SparkContext spark, List<Dependency<?>> inputs, BlockRange range) {
        super(spark, CollectionConverters.asScala(inputs).toList(), ClassTag.apply(byte[].class));
        this.range = range;
    }

    @Override
    public Partition[] getPartitions() {
        return new Partition[] {new Only(0)};
    }

    @Override
    public scala.collection.Iterator<byte[]> compute(Partition partition, TaskContext context) {
        return CollectionConverters.asScala(range.read(context));
    }
}
