package dev.skep.tables.scan;

import java.util.function.Predicate;

/// A piece of a scan that one thread reads, once. Morsels are cheapest when they are started in order.
public interface Morsel {
    long estimatedRows();

    /// Delivers the chunks in file order, until `consumer` returns false.
    void read(Predicate<Chunk> consumer);
}
