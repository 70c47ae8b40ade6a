package dev.skep.tables.statistics;

import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;

/// Estimates a column's distinct values from blocks of neighbouring rows.
///
/// Each run of equal values counts once, which makes sorted and clustered columns look like keys. The runs then go
/// through the estimator Duj1 of Haas and Stokes, which takes the values seen just once as the sign of unseen ones.
final class DistinctValues {
    private final long[] hashes;
    private final byte[] sightings;
    private int blocks;
    private long rows;
    private long nulls;
    private long runs;
    private long distinct;
    private long singles;

    DistinctValues(int mostRows) {
        this.hashes = new long[4 * Integer.highestOneBit(Math.max(1, mostRows))];
        this.sightings = new byte[hashes.length];
    }

    void add(Vector block) {
        long[] rowHashes = Hashing.ofAll(block, Scratch.HEAP);
        boolean mayHaveNulls = block.mayHaveNulls();
        long before = runs;
        long previous = 0;
        for (int row = 0; row < block.size(); row++) {
            if (mayHaveNulls && block.isNull(row)) {
                nulls++;
            } else if (runs == before || rowHashes[row] != previous) {
                previous = rowHashes[row];
                addRun(previous);
            }
        }
        rows += block.size();
        blocks += runs > before ? 1 : 0;
    }

    private void addRun(long hash) {
        int slot = (int) (hash >>> 32) & (hashes.length - 1);
        while (sightings[slot] != 0 && hashes[slot] != hash) {
            slot = (slot + 1) & (hashes.length - 1);
        }
        if (sightings[slot] == 0) {
            hashes[slot] = hash;
            sightings[slot] = 1;
            distinct++;
            singles++;
        } else if (sightings[slot] == 1) {
            sightings[slot] = 2;
            singles--;
        }
        runs++;
    }

    long rows() {
        return rows;
    }

    /// The distinct values in the blocks themselves.
    long seen() {
        return distinct;
    }

    double nullFraction() {
        return rows == 0 ? 0 : (double) nulls / rows;
    }

    double estimate(long tableRows) {
        if (runs == 0 || tableRows <= rows) {
            return distinct;
        }
        // A block's first run may have started before it, so only the changes within blocks are scaled.
        double tableRuns = blocks + (double) (runs - blocks) * (tableRows - 1) / Math.max(1, rows - blocks);
        double estimate = (double) runs * distinct / (runs - singles + (double) singles * runs / tableRuns);
        return Math.max((double) distinct, Math.min(estimate, tableRows * (1 - nullFraction())));
    }
}
