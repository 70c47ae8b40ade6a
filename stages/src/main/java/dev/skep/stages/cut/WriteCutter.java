package dev.skep.stages.cut;

import dev.skep.core.Lists;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.stages.exchange.Partitioning;
import dev.skep.tables.write.FileTarget;
import java.util.Arrays;
import java.util.List;

/// Gives each bucket of each partition one writer, and few rows few writers, so that files are few and large.
record WriteCutter(Cutter cutter, Cutting cutting, OrderCutter orders) {
    /// Positions in the input of a target whose rows have ids.
    private static final int PARTITION_NAME = 0;

    private static final int BUCKET_CODE = 2;

    Fragment cut(Plan.Write write) {
        Fragment rows = write.target() instanceof FileTarget target
                ? arranged(write.input(), target)
                : cutter.cut(write.input(), Demand.ALL_IN_ORDER);
        int[] writers = {0};
        return cutting.above(rows, write)
                .unhashed()
                .map(piece -> piece.withLanes(Lists.map(piece.lanes(), lane -> new Lane(lane.feeds(), writers[0]++))));
    }

    private Fragment arranged(Plan input, FileTarget target) {
        List<Expression> columns = List.copyOf(input.outputs());
        if (target.takesIds()) {
            return byBuckets(
                    input,
                    target,
                    target.hasDynamicPartitions() ? List.of(columns.get(PARTITION_NAME)) : List.of(),
                    List.of(columns.get(BUCKET_CODE)));
        }
        int dynamic = target.partitionKeys().size() - target.staticValues().size();
        if (dynamic > 0 || target.bucketing().isBucketed()) {
            return byBuckets(
                    input,
                    target,
                    columns.subList(columns.size() - dynamic, columns.size()),
                    Arrays.stream(target.bucketColumns()).mapToObj(columns::get).toList());
        }
        Fragment rows = cutter.cut(input, Demand.ALL_IN_ORDER);
        long least = cutting.sizing.leastFile();
        return rows.isSingle() || cutting.estimates.bytes(input) / rows.lanes() >= (double) least
                ? rows
                : cutting.spread(cutting.run(rows, Partitioning.InOrder.UNSAMPLED), rows.outputs(), input, least);
    }

    private Fragment byBuckets(
            Plan input, FileTarget target, List<Expression> partitionKeys, List<Expression> bucketKeys) {
        int split = partitionKeys.size();
        return orders.sortedWithin(input, Lists.concat(partitionKeys, bucketKeys), (rows, keys, sortedLater) -> {
            int partitions = cutting.sizing.partitions(cutting.estimates.bytes(rows.like()));
            Output output = cutting.run(
                    rows,
                    new Partitioning.ByBucket(
                            target, keys.subList(0, split), keys.subList(split, keys.size()), partitions));
            // A large partition without buckets may have several writers.
            return cutting.byPartitions(
                    output, rows.like(), cutting.sizing.leastFile(), bucketKeys.isEmpty() && !sortedLater);
        });
    }
}
