package dev.skep.engine.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/// State that each worker makes on first use and keeps from one pipeline to the next.
public final class PerWorker<T> {
    private final Map<Integer, T> states = new TreeMap<>();
    private final Supplier<T> factory;

    public PerWorker(Supplier<T> factory) {
        this.factory = factory;
    }

    public synchronized T of(Worker worker) {
        return states.computeIfAbsent(worker.index(), _ -> factory.get());
    }

    public synchronized List<T> all() {
        return new ArrayList<>(states.values());
    }
}
