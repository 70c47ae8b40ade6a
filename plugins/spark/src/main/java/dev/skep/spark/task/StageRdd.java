package dev.skep.spark.task;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/// A stage's tasks, whose records are blocks under the numbers of their partitions.
public final class StageRdd extends RDD<Product2<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    /// @param places as Spark writes them, the best first
    public record Part(int index, byte[] work, List<BlockRange> inputs, List<String> places) implements Partition {}

    public record Report(int task, byte[] bytes) implements Serializable {}

    /// @param code small code is here, and travels with the stage
    /// @param largeCode spares each task of an executor a copy of its own
    /// @param files by their paths on the driver
    public record Common(
            Installation installation,
            byte[] code,
            @Nullable Broadcast<byte[]> largeCode,
            Map<String, Parcel> files,
            CollectionAccumulator<Report> reports)
            implements Serializable {}

    private final Common common;
    private final transient List<Part> parts;

    public StageRdd(SparkContext spark, List<Dependency<?>> inputs, Common common, List<Part> parts) {
        super(spark, CollectionConverters.asScala(inputs).toList(), ClassTag.apply(Product2.class));
        this.common = common;
        this.parts = parts;
    }

    @Override
    public Partition[] getPartitions() {
        return parts.toArray(new Partition[0]);
    }

    @Override
    public scala.collection.immutable.Seq<String> getPreferredLocations(Partition partition) {
        return CollectionConverters.asScala(((Part) partition).places).toList();
    }

    @Override
    public scala.collection.Iterator<Product2<Integer, byte[]>> compute(Partition partition, TaskContext context) {
        Part part = (Part) partition;
        Engine engine = ThisExecutor.engine(common.installation);
        byte[] code = common.largeCode == null ? common.code : common.largeCode.value();
        Attempt attempt = new Attempt(context, part.inputs, common.files);
        return attempt.start(() -> common.reports.add(new Report(part.index, engine.run(code, part.work, attempt))));
    }
}
