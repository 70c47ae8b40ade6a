package dev.skep.stages.cut;

import dev.skep.core.Lists;
import dev.skep.plan.Symbol;
import dev.skep.stages.cluster.Shuffle;
import dev.skep.stages.cluster.Slice;
import dev.skep.stages.exchange.Block;
import dev.skep.stages.exchange.Partitioning;
import dev.skep.stages.exchange.Written;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The rows of a stage that has run, and their sizes.
public final class Output {
    /// What a range of tasks wrote to a range of partitions. Both exclude their ends.
    public record Cells(int fromTask, int toTask, int fromPartition, int toPartition) {}

    private final int stage;
    private final List<Symbol> layout;
    private final Partitioning partitioning;
    private final List<Written> tasks;
    private final @Nullable Shuffle shuffle;
    private final boolean repeatable;
    private final long[] partitionSizes;
    private @Nullable List<byte[]> blocks;

    /// @param shuffle null if the stage did not run on the cluster
    /// @param repeatable whether a task that runs again is sure to give each partition the same rows
    public Output(
            int stage,
            List<Symbol> layout,
            Partitioning partitioning,
            List<Written> tasks,
            @Nullable Shuffle shuffle,
            boolean repeatable) {
        this.stage = stage;
        this.layout = layout;
        this.partitioning = partitioning;
        this.tasks = tasks;
        this.shuffle = shuffle;
        this.repeatable = repeatable;
        partitionSizes = new long[partitioning.count()];
        for (Written task : tasks) {
            Arrays.setAll(partitionSizes, partition -> partitionSizes[partition] + task.sizes()[partition]);
        }
        if (Lists.all(tasks, task -> task.blocks() != null)) {
            blocks = tasks.stream()
                    .flatMap(task -> Objects.requireNonNull(task.blocks()).stream())
                    .toList();
        }
    }

    public int stage() {
        return stage;
    }

    public List<Symbol> layout() {
        return layout;
    }

    public Partitioning partitioning() {
        return partitioning;
    }

    public List<Written> tasks() {
        return tasks;
    }

    public long rows() {
        return tasks.stream().mapToLong(Written::rows).sum();
    }

    /// The bytes that the rows take in memory.
    public long size() {
        return Arrays.stream(partitionSizes).sum();
    }

    long size(int partition) {
        return partitionSizes[partition];
    }

    public long blockBytes() {
        return tasks.stream().mapToLong(Written::blockBytes).sum();
    }

    public Cells all() {
        return partitions(0, partitioning.count());
    }

    Cells partitions(int from, int to) {
        return new Cells(0, tasks.size(), from, to);
    }

    /// Whether the driver has the blocks.
    public boolean isAtHand() {
        return blocks != null;
    }

    /// Takes all the blocks, once they have been fetched.
    public void keep(List<byte[]> fetched) {
        verify(all(), fetched);
        blocks = fetched;
    }

    /// Only if they are at hand.
    public List<byte[]> blocks(List<Cells> wanted) {
        return Lists.filter(
                Objects.requireNonNull(blocks),
                block -> Lists.any(
                        wanted,
                        cells -> Block.task(block) >= cells.fromTask
                                && Block.task(block) < cells.toTask
                                && Block.partition(block) >= cells.fromPartition
                                && Block.partition(block) < cells.toPartition));
    }

    public Slice slice(Cells cells) {
        return new Slice(
                Objects.requireNonNull(shuffle), cells.fromTask, cells.toTask, cells.fromPartition, cells.toPartition);
    }

    /// What the blocks must add up to; null if any attempt's will do.
    public @Nullable Long checksum(List<Cells> wanted) {
        if (repeatable) {
            return null;
        }
        long sum = 0;
        for (Cells cells : wanted) {
            for (Written task : tasks.subList(cells.fromTask, cells.toTask)) {
                sum += Arrays.stream(task.checksums(), cells.fromPartition, cells.toPartition)
                        .sum();
            }
        }
        return sum;
    }

    public void verify(Cells cells, List<byte[]> fetched) {
        if (checksum(List.of(cells)) instanceof Long expected
                && expected != fetched.stream().mapToLong(Block::checksum).sum()) {
            throw Block.changed();
        }
    }
}
