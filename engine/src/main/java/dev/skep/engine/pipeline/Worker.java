package dev.skep.engine.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/// One thread's part in one pipeline.
public final class Worker {
    private final Pipeline pipeline;
    private final int index;
    private final List<BooleanSupplier> morselListeners = new ArrayList<>();
    private int morsel;

    Worker(Pipeline pipeline, int index) {
        this.pipeline = pipeline;
        this.index = index;
    }

    /// Below the statement's thread count, and distinct among the workers that feed a receiver at one time.
    public int index() {
        return index;
    }

    /// Grows with the order in which one thread would deliver the morsels of all pipelines.
    public long sequence() {
        return (long) pipeline.number() << 32 | morsel;
    }

    /// Calls `listener` after each morsel, even an empty one. It returns false to stop the pipeline.
    public void afterEachMorsel(BooleanSupplier listener) {
        morselListeners.add(listener);
    }

    Pipeline pipeline() {
        return pipeline;
    }

    public Source source() {
        return pipeline.source();
    }

    public int morsel() {
        return morsel;
    }

    void beginMorsel(int number) {
        morsel = number;
    }

    boolean endMorsel() {
        boolean more = true;
        for (BooleanSupplier listener : morselListeners) {
            more &= listener.getAsBoolean();
        }
        return more;
    }
}
