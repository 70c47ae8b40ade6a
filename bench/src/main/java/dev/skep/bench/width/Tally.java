package dev.skep.bench.width;

import java.io.IOException;

/// What is checked of a result. It costs the client so little that the time remains the engine's.
///
/// @param sum of the whole numbers that the rows start with
record Tally(long rows, long sum) {
    static final Tally NONE = new Tally(0, 0);

    static Tally single(long value) {
        return new Tally(1, value);
    }

    Tally plus(Tally other) {
        return new Tally(rows + other.rows, sum + other.sum);
    }

    void expect(Tally wanted) throws IOException {
        if (!equals(wanted)) {
            throw new IOException("The answer is " + this + ", not " + wanted);
        }
    }

    void expectRows(long wanted) throws IOException {
        expect(new Tally(wanted, sum));
    }
}
