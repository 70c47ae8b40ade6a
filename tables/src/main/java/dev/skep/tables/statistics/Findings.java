package dev.skep.tables.statistics;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// What statements have learnt of one set of files. Thread-safe; two that learn the same thing at once do no harm.
final class Findings {
    /// The first chunks of a few splits, which is all that is cheap to decode.
    final AtomicReference<@Nullable Sample> coldSample = new AtomicReference<>();

    /// Chunks from everywhere, for the columns that are in memory.
    final AtomicReference<@Nullable Sample> warmSample = new AtomicReference<>();

    /// Only those that no later look can improve.
    final Map<Integer, ColumnFacts> facts = new ConcurrentHashMap<>();

    volatile long exactRows = -1;

    /// In files that do not state their rows; negative until measured.
    volatile double rowsPerByte = -1;
}
