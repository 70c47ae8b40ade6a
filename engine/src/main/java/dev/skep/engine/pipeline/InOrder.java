package dev.skep.engine.pipeline;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Scratch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Passes the rows of parallel workers to one sink, one call at a time and in the order of their morsels.
///
/// The worker whose morsel is next pushes straight through. The others park copies, and wait once too many are parked.
public final class InOrder implements Receiver {
    private static final long MOST_PARKED_BYTES = 32L << 20;
    private static final long STOP_CHECK_MILLIS = 10;

    private final List<Type> types;
    private final Sink target;
    private final Map<Integer, List<Page>> finishedEarly = new HashMap<>();
    private @Nullable Pipeline pipeline;
    private int turn;
    private long parkedBytes;

    public InOrder(List<Type> types, Sink target) {
        this.types = types;
        this.target = target;
    }

    @Override
    public synchronized Sink open(Worker worker) {
        if (pipeline != worker.pipeline()) {
            pipeline = worker.pipeline();
            turn = 0;
        }
        List<Page> parked = new ArrayList<>();
        worker.afterEachMorsel(() -> endMorsel(worker.morsel(), parked));
        return batch -> {
            if (awaitTurnOrRoom(worker)) {
                return deliver(parked) && target.push(batch);
            }
            Page page = Page.copyOf(batch, types);
            parked.add(page);
            countParked(page.retainedBytes());
            return !worker.pipeline().isStopped();
        };
    }

    /// True if it is the worker's turn.
    private synchronized boolean awaitTurnOrRoom(Worker worker) {
        while (turn != worker.morsel()
                && parkedBytes > MOST_PARKED_BYTES
                && !worker.pipeline().isStopped()) {
            try {
                wait(STOP_CHECK_MILLIS);
            } catch (InterruptedException e) {
                throw new SkepException(ErrorCode.CANCELLED, "The statement was interrupted").causedBy(e);
            }
        }
        return turn == worker.morsel();
    }

    private boolean endMorsel(int morsel, List<Page> parked) {
        List<Page> next = parked;
        synchronized (this) {
            if (turn != morsel) {
                finishedEarly.put(morsel, new ArrayList<>(parked));
                parked.clear();
                return true;
            }
        }
        while (next != null) {
            if (!deliver(next)) {
                return false;
            }
            next = passTurn();
        }
        return true;
    }

    /// The pages of the next morsel, if that has already ended.
    private synchronized @Nullable List<Page> passTurn() {
        turn++;
        notifyAll();
        return finishedEarly.remove(turn);
    }

    private boolean deliver(List<Page> pages) {
        Scratch scratch = Scratch.ofThread();
        long mark = scratch.mark();
        for (Page page : pages) {
            if (!target.push(page.toBatch(scratch))) {
                return false;
            }
            scratch.reset(mark);
            countParked(-page.retainedBytes());
        }
        pages.clear();
        return true;
    }

    private synchronized void countParked(long bytes) {
        parkedBytes += bytes;
    }
}
