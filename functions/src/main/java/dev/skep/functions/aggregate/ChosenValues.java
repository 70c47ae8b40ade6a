package dev.skep.functions.aggregate;

import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;

/// One value of any type for each group: its greatest or its least.
///
/// Winners are appended to one vector, which is compacted when most of it has been beaten.
final class ChosenValues implements Accumulator {
    private final Type type;
    private final int direction;
    private VectorBuilder kept;
    /// A row of `kept`, whose row 0 is NULL; or, during a batch, the complement of a row of the batch.
    private int[] chosen = {};

    /// The best of each group's [Heads], made unsigned so that a new group's 0 is the least.
    private long[] bestHeads = {};

    private int groupCount;

    ChosenValues(Type type, boolean greatest) {
        this.type = type;
        this.direction = greatest ? 1 : -1;
        kept = VectorBuilder.of(type);
        kept.appendNull();
    }

    @Override
    public Type partialType() {
        return type;
    }

    @Override
    public void ensureGroups(int count) {
        chosen = States.grown(chosen, count);
        bestHeads = States.grown(bestHeads, count);
        groupCount = Math.max(groupCount, count);
    }

    @Override
    public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
        merge(groups, count, arguments[0].flatten(scratch), scratch);
    }

    @Override
    public void addToGroup(int group, int count, Vector[] arguments, Scratch scratch) {
        FlatVector values = arguments[0].flatten(scratch);
        int best = 0;
        while (best < count && values.isNull(best)) {
            best++;
        }
        if (best < count) {
            best = bestRow(values, heads(values, count, scratch), best, count);
            merge(new int[] {group}, 1, values.slice(best, 1, scratch), scratch);
        }
    }

    private int bestRow(FlatVector values, long[] heads, int first, int count) {
        int best = first;
        long bestHead = heads[first];
        for (int i = first + 1; i < count; i++) {
            if (heads[i] >= bestHead
                    && (heads[i] > bestHead || (!values.isNull(i) && beats(values, i, values, best)))) {
                best = i;
                bestHead = heads[i];
            }
        }
        return best;
    }

    private long[] heads(FlatVector values, int count, Scratch scratch) {
        return Heads.of(type, values, count, direction > 0 ? 0 : -1, scratch);
    }

    @Override
    public void merge(int[] groups, int count, FlatVector values, Scratch scratch) {
        FlatVector earlier = kept.build();
        int[] rows = scratch.ints(count);
        int contenders = findContenders(groups, count, heads(values, count, scratch), rows);
        for (int c = 0; c < contenders; c++) {
            int i = rows[c];
            int holder = chosen[groups[i]];
            if (!values.isNull(i)
                    && (holder == 0
                            || beats(values, i, holder < 0 ? values : earlier, holder < 0 ? ~holder : holder))) {
                chosen[groups[i]] = ~i;
            }
        }
        for (int c = 0; c < contenders; c++) {
            int i = rows[c];
            if (chosen[groups[i]] == ~i) {
                chosen[groups[i]] = kept.size();
                kept.append(values, i);
            }
        }
        if (kept.size() > 2 * groupCount + 64) {
            compact();
        }
    }

    /// Lists the rows that do not lose on their heads already.
    private int findContenders(int[] groups, int count, long[] heads, int[] rows) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            if (heads[i] >= (bestHeads[groups[i]] ^ Long.MIN_VALUE)) {
                bestHeads[groups[i]] = heads[i] ^ Long.MIN_VALUE;
                rows[found++] = i;
            }
        }
        return found;
    }

    @Override
    public FlatVector partials(int from, int count, Scratch scratch) {
        return results(from, count, scratch);
    }

    @Override
    public FlatVector results(int from, int count, Scratch scratch) {
        return kept.build().gather(Slots.slice(chosen, from, count, scratch), count, scratch);
    }

    @Override
    public long retainedBytes() {
        return 12L * chosen.length + kept.build().retainedBytes();
    }

    /// As in Hive, a NULL inside a value loses, for the least as for the greatest.
    private boolean beats(FlatVector values, int row, FlatVector holders, int holder) {
        int order = values instanceof BytesVector strings
                ? Ordering.compareBytes(strings, row, (BytesVector) holders, holder)
                : Ordering.compare(values, row, holders, holder, direction < 0);
        return Integer.signum(order) == direction;
    }

    private void compact() {
        FlatVector old = kept.build();
        kept = VectorBuilder.of(type);
        kept.appendNull();
        for (int group = 0; group < groupCount; group++) {
            if (chosen[group] != 0) {
                kept.append(old, chosen[group]);
                chosen[group] = kept.size() - 1;
            }
        }
    }
}
