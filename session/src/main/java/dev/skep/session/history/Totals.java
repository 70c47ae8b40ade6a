package dev.skep.session.history;

import java.util.Objects;

/// How the statements of this process have ended since it started. Thread-safe.
public final class Totals {
    private final long[] counts = new long[StatementRecord.State.values().length];
    private double millis;

    synchronized StatementRecord counting(StatementRecord ended) {
        counts[ended.state().ordinal()]++;
        millis += Objects.requireNonNullElse(ended.millis(), 0.0);
        return ended;
    }

    public synchronized long count(StatementRecord.State state) {
        return counts[state.ordinal()];
    }

    /// The time that all of them took.
    public synchronized double seconds() {
        return millis / 1000;
    }
}
