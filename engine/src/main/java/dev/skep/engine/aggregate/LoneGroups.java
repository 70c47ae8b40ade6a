package dev.skep.engine.aggregate;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.BloomFilter;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.Source;
import dev.skep.plan.Plan;
import java.util.Arrays;

/// The groups of one worker's table that the only other table cannot have. They need no merging, which one thread
/// would have to do. Most groups are like that when the keys are nearly unique, or follow the order of the files.
final class LoneGroups {
    private final SpillingGroups larger;
    private final SpillingGroups table;
    private final Execution execution;

    /// For each batch of the table's groups, the places of the lone ones.
    private final int[][] places;

    /// Likewise, those of the others.
    private final int[][] common;

    LoneGroups(SpillingGroups larger, SpillingGroups smaller, Execution execution) {
        this.execution = execution;
        this.larger = larger;
        table = smaller;
        Groups groups = smaller.groups();
        places = new int[Math.ceilDiv(groups.size(), Batch.MAX_ROWS)][];
        BloomFilter[] inLarger = new BloomFilter[1];
        long[][] hashes = new long[1][];
        execution.forEach(2, groups.size(), (side, scratch) -> {
            if (side == 0) {
                inLarger[0] = new BloomFilter(
                        hashesOf(larger.groups(), scratch), larger.groups().size());
            } else {
                hashes[0] = hashesOf(groups, scratch);
            }
        });
        common = new int[places.length][];
        execution.forEach(places.length, groups.size(), (number, scratch) -> {
            int from = number * Batch.MAX_ROWS;
            int count = Math.min(Batch.MAX_ROWS, groups.size() - from);
            int[] found = scratch.ints(count);
            common[number] = Arrays.copyOf(
                    found, inLarger[0].select(Slots.slice(hashes[0], from, count, scratch), count, found, scratch));
            places[number] = others(common[number], count);
        });
    }

    private boolean mergeCommon(Scratch scratch) {
        Groups groups = table.groups();
        return Batches.forEach(groups.size(), scratch, (from, count) -> {
            int[] rows = common[from / Batch.MAX_ROWS];
            if (rows.length > 0) {
                larger.merge(groups.states(from, count, scratch).select(rows, rows.length));
            }
            return true;
        });
    }

    private static long[] hashesOf(Groups groups, Scratch scratch) {
        long[] hashes = new long[groups.size()];
        Batches.forEach(groups.size(), scratch, (from, count) -> {
            Vector[] keys = groups.keysOf(Batch.slice(groups.keys(), from, count, scratch));
            System.arraycopy(Hashing.ofRows(keys, count, scratch), 0, hashes, from, count);
            return true;
        });
        return hashes;
    }

    private static int[] others(int[] ascending, int size) {
        int[] others = new int[size - ascending.length];
        for (int place = 0, passed = 0; place < size; place++) {
            if (passed < ascending.length && ascending[passed] == place) {
                passed++;
            } else {
                others[place - passed] = place;
            }
        }
        return others;
    }

    /// Delivers their results while one thread moves the other groups to the larger table, and gives up the smaller.
    boolean emit(Plan.Aggregate aggregate, Receiver receiver) {
        Groups groups = table.groups();
        Source source = (morsel, sink, scratch) -> {
            if (morsel == 0) {
                return mergeCommon(scratch);
            }
            int number = morsel - 1;
            int[] lone = places[number];
            if (lone.length == 0) {
                return true;
            }
            int from = number * Batch.MAX_ROWS;
            Batch states = groups.states(from, Math.min(Batch.MAX_ROWS, groups.size() - from), scratch);
            return sink.push(Groups.finish(aggregate, states.select(lone, lone.length), execution.environment()));
        };
        boolean more = execution.run(1 + places.length, groups.size(), source, receiver);
        table.close();
        return more;
    }
}
