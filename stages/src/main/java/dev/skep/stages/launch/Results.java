package dev.skep.stages.launch;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Page;
import dev.skep.stages.cluster.Cluster;
import dev.skep.stages.cluster.Monitor;
import dev.skep.stages.cut.Output;
import dev.skep.stages.exchange.Block;
import dev.skep.stages.exchange.Written;
import java.util.List;
import java.util.function.Consumer;

/// Brings the rows of a plan's last stage to the driver, a few tens of megabytes at a time.
record Results(Cluster cluster, Monitor monitor, Output output, Consumer<Batch> consumer) {
    private static final long FETCHED_BYTES = 32 << 20;

    /// Any attempt's rows will do for a task that is fetched in one go, so only larger ones are verified.
    void deliver() {
        List<Written> tasks = output.tasks();
        int from = 0;
        while (from < tasks.size()) {
            int to = from + 1;
            if (tasks.get(from).blocks() instanceof List<byte[]> reported) {
                deliver(reported);
            } else if (tasks.get(from).blockBytes() > FETCHED_BYTES) {
                deliverInParts(from);
            } else {
                long bytes = tasks.get(from).blockBytes();
                while (to < tasks.size() && bytes + tasks.get(to).blockBytes() <= FETCHED_BYTES) {
                    bytes += tasks.get(to++).blockBytes();
                }
                deliver(fetch(
                        new Output.Cells(from, to, 0, output.partitioning().count())));
            }
            from = to;
        }
    }

    private void deliverInParts(int task) {
        long[] sizes = output.tasks().get(task).sizes();
        int from = 0;
        while (from < sizes.length && sizes[from] > 0) {
            int to = from;
            for (long bytes = 0; to < sizes.length && bytes < FETCHED_BYTES; to++) {
                bytes += sizes[to];
            }
            Output.Cells cells = new Output.Cells(task, task + 1, from, to);
            List<byte[]> blocks = fetch(cells);
            output.verify(cells, blocks);
            deliver(blocks);
            from = to;
        }
    }

    private List<byte[]> fetch(Output.Cells cells) {
        return cluster.fetch(output.slice(cells), monitor);
    }

    private void deliver(List<byte[]> blocks) {
        Scratch scratch = Scratch.ofThread();
        long mark = scratch.mark();
        try {
            for (byte[] block : blocks.stream().sorted(Block.READING_ORDER).toList()) {
                monitor.checkCancelled();
                Page page = Block.decode(block);
                Batches.forEach(page.size(), scratch, (from, count) -> {
                    consumer.accept(Batch.slice(page.columns(), from, count, scratch));
                    return true;
                });
            }
        } finally {
            scratch.reset(mark);
        }
    }
}
