package dev.skep.engine.pipeline;

import dev.skep.core.StatementContext;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/// The rows that one operator delivered and the time around it, summed over threads.
public final class Meter {
    private final Queue<Tally> tallies = new ConcurrentLinkedQueue<>();
    private final AtomicLong busyNanos = new AtomicLong();

    /// One worker's counts. A counter that cores took turns to write would cost more than many a batch does.
    private static final class Tally {
        long rows;
        long downstreamNanos;
    }

    /// While pipelines run, this may lag behind them.
    public long rows() {
        return tallies.stream().mapToLong(tally -> tally.rows).sum();
    }

    /// Time in the operators that took this one's rows.
    public long downstreamNanos() {
        return tallies.stream().mapToLong(tally -> tally.downstreamNanos).sum();
    }

    /// Time in the pipelines that this operator started.
    public long busyNanos() {
        return busyNanos.get();
    }

    void addBusy(long nanos) {
        busyNanos.addAndGet(nanos);
    }

    /// Every batch of every operator passes here, which also makes it the place to notice a cancel.
    Sink counting(Sink sink, StatementContext context) {
        Tally tally = new Tally();
        tallies.add(tally);
        return batch -> {
            context.checkCancelled();
            long start = System.nanoTime();
            boolean more = sink.push(batch);
            tally.downstreamNanos += System.nanoTime() - start;
            tally.rows += batch.size();
            return more;
        };
    }
}
