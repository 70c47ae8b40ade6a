package dev.skep.functions.aggregate;

import dev.skep.core.text.Words;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.WideVector;

/// One value of any type for each group: its greatest, its least or its first that is not NULL.
///
/// Winners are appended to one vector, which is compacted when most of it has been beaten.
final class ChosenValues implements Accumulator {
    private final Type type;
    private final int direction;
    private VectorBuilder kept;
    /// A row of `kept`, whose row 0 is NULL; or, during a batch, the complement of a row of the batch.
    private int[] chosen = {};

    /// The first word of each group's value, unsigned and turned so that greater is better.
    private long[] bestHeads = {};

    private int groupCount;

    /// @param direction 1 for the greatest, -1 for the least and 0 for the first
    ChosenValues(Type type, int direction) {
        this.type = type;
        this.direction = direction;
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
            best = direction == 0 ? best : bestRow(values, best, count);
            merge(new int[] {group}, 1, values.slice(best, 1, scratch), scratch);
        }
    }

    private int bestRow(FlatVector values, int first, int count) {
        if (values instanceof BytesVector strings) {
            return bestString(strings, first, count);
        }
        if (values instanceof WideVector wide) {
            return bestWide(wide, first, count);
        }
        int best = first;
        for (int i = first + 1; i < count; i++) {
            best = !values.isNull(i) && beats(values, i, values, best) ? i : best;
        }
        return best;
    }

    private int bestWide(WideVector values, int first, int count) {
        long[] high = values.high();
        long[] low = values.low();
        int best = first;
        for (int i = first + 1; i < count; i++) {
            if (direction * Ordering.compareWide(high[i], low[i], high[best], low[best]) > 0 && !values.isNull(i)) {
                best = i;
            }
        }
        return best;
    }

    /// Most strings lose on their first eight bytes.
    private int bestString(BytesVector values, int first, int count) {
        long flip = direction > 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        int best = first;
        long bestHead = head(values, first) ^ flip;
        for (int i = first + 1; i < count; i++) {
            if (!values.isNull(i)) {
                long head = head(values, i) ^ flip;
                if (head > bestHead
                        || (head == bestHead && direction * Ordering.compareBytes(values, i, values, best) > 0)) {
                    best = i;
                    bestHead = head;
                }
            }
        }
        return best;
    }

    private static long head(BytesVector values, int row) {
        int start = values.starts()[row];
        int end = values.ends()[row];
        return Long.reverseBytes(
                end - start < Long.BYTES
                        ? Hashing.shortWord(values.data(), start, end)
                        : Words.readLong(values.data(), start));
    }

    @Override
    public void merge(int[] groups, int count, FlatVector values, Scratch scratch) {
        FlatVector earlier = kept.build();
        int[] rows = scratch.ints(count);
        int contenders = findContenders(groups, count, values, rows);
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

    /// Lists the rows that do not lose on their first word already.
    private int findContenders(int[] groups, int count, FlatVector values, int[] rows) {
        BytesVector strings = direction != 0 && values instanceof BytesVector text ? text : null;
        long[] highs = direction != 0 && values instanceof WideVector wide && !(type instanceof DecimalType)
                ? wide.high()
                : null;
        boolean[] nulls = values.nulls();
        long flip = direction > 0 ? 0 : -1;
        int found = 0;
        for (int i = 0; i < count; i++) {
            long head = (strings != null ? head(strings, i) : highs != null ? highs[i] ^ Long.MIN_VALUE : 0) ^ flip;
            if (Long.compareUnsigned(head, bestHeads[groups[i]]) >= 0 && (nulls == null || !nulls[i])) {
                bestHeads[groups[i]] = head;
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
        return direction != 0
                && Integer.signum(Ordering.compare(values, row, holders, holder, direction < 0)) == direction;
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
