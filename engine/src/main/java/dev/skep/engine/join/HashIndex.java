package dev.skep.engine.join;

import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Prefetch;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Execution;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// An index for any codes: open addressing, with each code beside its row so that a probe reads one cache line.
///
/// A probe is a pass over the batch for each step away from the home slot, with no branches. To fill the table, each
/// thread takes a region of it.
final class HashIndex implements RowIndex {
    /// So many rows' cache misses are started before the first of them is needed.
    private static final int ROWS_AHEAD = 512;

    private static final int MOST_HOMES = (1 << 30) - (1 << 24);

    /// Follow the last home, so that probes need not wrap round.
    private static final int SPARE_SLOTS = 16;

    /// Pairs of a code and its first row plus one. The last pair is always empty.
    private long[] table = {};

    private int homeCount;

    @Override
    public int @Nullable [] link(long[] codes, boolean @Nullable [] nulls, int size, Execution execution) {
        Links links = new Links(size);
        long members = size;
        for (int row = 0; nulls != null && row < size; row++) {
            members -= nulls[row] ? 1 : 0;
        }
        // A small table is left emptier, because most probes that miss end at once then.
        homeCount = (int) Math.min(MOST_HOMES, members + Math.max(members * 2 / 3, Math.min(7 * members, 1 << 15)) + 1);
        table = new long[2 * (homeCount + SPARE_SLOTS)];
        int regions = Links.regions(size, execution);
        int[][] leftOver = new int[regions][];
        execution.forEach(
                regions,
                size,
                (region, _) -> leftOver[region] =
                        fill(slotAt(region, regions), slotAt(region + 1, regions), codes, nulls, size, links));
        for (int[] rows : leftOver) {
            for (int row : rows) {
                while (!insert(codes[row], row, home(codes[row]), table.length - 2, links)) {
                    table = Arrays.copyOf(table, Math.addExact(table.length, table.length - 2 * homeCount));
                }
            }
        }
        return links.next();
    }

    @Override
    public int find(long[] codes, int count, int[] probeRows, int[] buildRows, Scratch scratch) {
        int[] homes = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            homes[i] = home(codes[i]);
            probeRows[i] = i;
        }
        Prefetch.elements(table, homes, count);
        for (int open = count, step = 0; open > 0; step += 2) {
            open = probe(codes, homes, step, probeRows, open, buildRows);
        }
        return RowIndex.dropMissing(count, probeRows, buildRows);
    }

    /// Tries one slot for each of `rows`, and leaves there those that met another code.
    private int probe(long[] codes, int[] homes, int step, int[] rows, int count, int[] buildRows) {
        long[] slots = table;
        int open = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int slot = homes[row] + step;
            long difference = slots[slot] ^ codes[row];
            int first = (int) slots[slot + 1] - 1;
            buildRows[row] = first;
            rows[open] = row;
            open += (int) ((difference | -difference) >>> 63) & (~first >>> 31);
        }
        return open;
    }

    /// Inserts the rows whose homes lie from `from` up to `to`, the last first. Returns those that found no room there.
    private int[] fill(int from, int to, long[] codes, boolean @Nullable [] nulls, int size, Links links) {
        IntStream.Builder leftOver = IntStream.builder();
        int[] rows = new int[ROWS_AHEAD];
        int[] homes = new int[ROWS_AHEAD];
        for (int end = size; end > 0; end -= ROWS_AHEAD) {
            int count = select(from, to, codes, nulls, end, rows, homes);
            Prefetch.elements(table, homes, count);
            for (int i = 0; i < count; i++) {
                if (!insert(codes[rows[i]], rows[i], homes[i], to, links)) {
                    leftOver.add(rows[i]);
                }
            }
        }
        return leftOver.build().toArray();
    }

    /// Writes a region's rows among the last few before `end`, backwards, and returns their number.
    private int select(int from, int to, long[] codes, boolean @Nullable [] nulls, int end, int[] rows, int[] homes) {
        int count = 0;
        for (int row = end - 1; row >= Math.max(0, end - ROWS_AHEAD); row--) {
            int home = home(codes[row]);
            rows[count] = row;
            homes[count] = home;
            count += ~((home - from) | (to - 1 - home) | (nulls != null && nulls[row] ? -1 : 0)) >>> 31;
        }
        return count;
    }

    /// False if the code has no slot before `limit`.
    private boolean insert(long code, int row, int home, int limit, Links links) {
        long[] slots = table;
        int slot = home;
        while (slot < limit && slots[slot + 1] != 0 && slots[slot] != code) {
            slot += 2;
        }
        if (slot >= limit) {
            return false;
        }
        if (slots[slot + 1] != 0) {
            links.set(row, (int) slots[slot + 1] - 1);
        }
        slots[slot] = code;
        slots[slot + 1] = row + 1L;
        return true;
    }

    private int slotAt(int region, int regions) {
        return 2 * (int) ((long) homeCount * region / regions);
    }

    private int home(long code) {
        return 2 * (int) (((Hashing.ofLong(code) >>> 32) * homeCount) >>> 32);
    }
}
