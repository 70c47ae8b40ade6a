package dev.skep.stages.cut;

import dev.skep.plan.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Groups the measured partitions of one or two outputs into tasks of like size.
final class OutputLanes {
    /// A partition is skewed if it is this much larger than a task should be.
    private static final double SKEW = 1.5;

    /// @param splittable whether a partition's rows may be divided among tasks that each get all of the other side's
    record Side(int input, Output output, boolean splittable) {}

    private final List<Side> sides;
    private final int partitions;
    private final List<Lane> lanes = new ArrayList<>();
    private final List<Integer> bounds = new ArrayList<>(List.of(0));
    private boolean split;

    private OutputLanes(List<Side> sides) {
        this.sides = sides;
        this.partitions = sides.getFirst().output.partitioning().count();
    }

    /// @param sides all with the same number of partitions
    static OutputLanes byPartitions(List<Side> sides, Sizing sizing, long leastBytes) {
        OutputLanes grouped = new OutputLanes(sides);
        double total =
                (double) sides.stream().mapToLong(side -> side.output.size()).sum();
        grouped.group(Math.max(1, total / sizing.tasks(total, leastBytes)));
        return grouped;
    }

    private void group(double target) {
        int start = 0;
        long lane = -1;
        double passed = 0;
        for (int partition = 0; partition < partitions; partition++) {
            double size = 0;
            for (Side side : sides) {
                size += (double) side.output.size(partition);
            }
            Side skewed = size > SKEW * target ? skewedSide(partition, size) : null;
            long own = size == 0 ? lane : (long) ((passed + size / 2) / target);
            if (lane >= 0 && (own != lane || skewed != null)) {
                add(start, partition);
                start = partition;
            }
            lane = skewed == null ? own : -1;
            passed += size;
            if (skewed != null) {
                addSplit(skewed, partition, target);
                start = partition + 1;
            }
        }
        if (lane >= 0 || lanes.isEmpty()) {
            add(start, partitions);
        }
    }

    private @Nullable Side skewedSide(int partition, double size) {
        for (Side side : sides) {
            if (side.splittable
                    && side.output.tasks().size() > 1
                    && 2.0 * (double) side.output.size(partition) > size) {
                return side;
            }
        }
        return null;
    }

    private void add(int from, int to) {
        lanes.add(laneOf(from, to));
        bounds.add(to * (Sizing.MOST_PARTITIONS / partitions));
    }

    private Lane laneOf(int from, int to) {
        Lane lane = Lane.EMPTY;
        for (Side side : sides) {
            lane = lane.with(side.input, new Feed.Rows(side.output, List.of(side.output.partitions(from, to))));
        }
        return lane;
    }

    /// Divides the rows by the task that wrote them.
    private void addSplit(Side side, int partition, double target) {
        split = true;
        long[] sizes = side.output.tasks().stream()
                .mapToLong(task -> task.sizes()[partition])
                .toArray();
        int[] cuts = cuts(sizes, (int) Math.ceil((double) side.output.size(partition) / target));
        for (int i = 1; i < cuts.length; i++) {
            Output.Cells cells = new Output.Cells(cuts[i - 1], cuts[i], partition, partition + 1);
            lanes.add(laneOf(partition, partition + 1).with(side.input, new Feed.Rows(side.output, List.of(cells))));
        }
    }

    List<Lane> lanes() {
        return lanes;
    }

    boolean isSplit() {
        return split;
    }

    /// Null if a partition was split.
    @Nullable
    Hashed hashed(List<Expression> keys) {
        return split ? null : new Hashed(Hashed.columnsOf(keys), bounds);
    }

    /// Up to `count` lanes that have the rows of `output` by the task that wrote them, and then by partition.
    static List<Lane> inOrder(int input, Output output, int count) {
        int width = output.partitioning().count();
        int[] cuts = cuts(
                output.tasks().stream()
                        .flatMapToLong(task -> Arrays.stream(task.sizes()))
                        .toArray(),
                count);
        List<Lane> lanes = new ArrayList<>();
        for (int i = 1; i < cuts.length; i++) {
            List<Output.Cells> cells = new ArrayList<>();
            for (int at = cuts[i - 1]; at < cuts[i]; ) {
                int task = at / width;
                int wholeTasks = at % width == 0 ? (cuts[i] - at) / width : 0;
                int to = Math.min(width, cuts[i] - task * width);
                cells.add(new Output.Cells(task, task + Math.max(1, wholeTasks), at % width, to));
                at = wholeTasks > 0 ? at + wholeTasks * width : task * width + to;
            }
            lanes.add(Lane.EMPTY.with(input, new Feed.Rows(output, cells)));
        }
        return lanes;
    }

    /// Where each of up to `count` runs of like total starts, and then where the last ends.
    static int[] cuts(long[] sizes, int count) {
        double target = Math.max(1, (double) Arrays.stream(sizes).sum() / count);
        IntStream.Builder cuts = IntStream.builder().add(0);
        long run = -1;
        double passed = 0;
        for (int i = 0; i < sizes.length; i++) {
            long own = sizes[i] == 0 ? run : (long) ((passed + (double) sizes[i] / 2) / target);
            if (run >= 0 && own != run) {
                cuts.add(i);
            }
            run = own;
            passed += (double) sizes[i];
        }
        return cuts.add(sizes.length).build().toArray();
    }
}
