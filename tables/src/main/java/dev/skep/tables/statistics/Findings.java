package dev.skep.tables.statistics;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What statements have learnt of one set of files. Thread-safe; two that learn the same thing at once do no harm.
final class Findings {
    /// Only those that no later look can improve.
    final Map<Integer, ColumnFacts> facts = new ConcurrentHashMap<>();

    volatile long exactRows = -1;

    /// In files that do not state their rows; negative until measured.
    volatile double rowsPerByte = -1;

    private @Nullable Sample coldSample;
    private @Nullable Sample warmSample;

    /// The first chunks of a few splits, which is all that is cheap to decode.
    synchronized Sample coldSample(Supplier<List<Survey.Piece>> pieces) {
        if (coldSample == null) {
            coldSample = new Sample(pieces.get());
        }
        return coldSample;
    }

    /// Chunks from everywhere, for the columns that are in memory.
    synchronized Sample warmSample(Supplier<List<Survey.Piece>> pieces) {
        if (warmSample == null) {
            warmSample = new Sample(pieces.get());
        }
        return warmSample;
    }

    synchronized boolean hasWarmSample(int field) {
        return warmSample != null && warmSample.known(field) != null;
    }
}
