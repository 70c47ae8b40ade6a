package dev.skep.engine.join;

import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Prefetch;
import dev.skep.engine.pipeline.Execution;
import org.jspecify.annotations.Nullable;

/// Fills an index that has a slot for each code, with a thread for each stretch of the codes' range.
final class SlotLinker {
    private static final int ROWS_AT_ONCE = KeySet.ROWS_PER_ZONE;

    /// Turns distances from the least code into slots, in place.
    @FunctionalInterface
    interface Placer {
        void place(int[] offsets, int count);
    }

    private SlotLinker() {}

    /// As [RowIndex#link].
    ///
    /// @param keys the codes, whose span fits an `int`
    /// @param slots get each code's first row plus one
    static int @Nullable [] link(
            long[] codes,
            boolean @Nullable [] nulls,
            int size,
            KeySet keys,
            Placer placer,
            int[] slots,
            Execution execution) {
        LongRange range = keys.range();
        Links links = new Links(size);
        int regions = Links.regions(size, execution);
        execution.forEach(regions, size, (region, _) -> {
            long from = (range.span() + 1) * region / regions;
            long to = (range.span() + 1) * (region + 1) / regions;
            int[] rows = new int[Math.min(size, ROWS_AT_ONCE)];
            int[] places = new int[rows.length];
            LongRange own = new LongRange(range.min() + from, range.min() + to - 1);
            for (int zone = Math.ceilDiv(size, ROWS_AT_ONCE) - 1; zone >= 0; zone--) {
                // Rows that are clustered by their key are thus read by one thread only.
                if (keys.rangeOfZone(zone).overlaps(own)) {
                    int start = zone * ROWS_AT_ONCE;
                    int count = select(
                            codes,
                            nulls,
                            start,
                            Math.min(size, start + ROWS_AT_ONCE),
                            range.min(),
                            from,
                            to,
                            rows,
                            places);
                    placer.place(places, count);
                    Prefetch.elements(slots, places, count);
                    insert(rows, places, count, slots, links);
                }
            }
        });
        return links.next();
    }

    /// Writes a stretch's rows among those from `start` up to `end`, backwards, and returns their number.
    private static int select(
            long[] codes,
            boolean @Nullable [] nulls,
            int start,
            int end,
            long min,
            long from,
            long to,
            int[] rows,
            int[] offsets) {
        int count = 0;
        for (int row = end - 1; row >= start; row--) {
            long offset = codes[row] - min;
            rows[count] = row;
            offsets[count] = (int) offset;
            count += (int) (~((offset - from) | (to - 1 - offset) | (nulls != null && nulls[row] ? -1 : 0)) >>> 63);
        }
        return count;
    }

    private static void insert(int[] rows, int[] places, int count, int[] slots, Links links) {
        for (int i = 0; i < count; i++) {
            if (slots[places[i]] != 0) {
                links.set(rows[i], slots[places[i]] - 1);
            }
            slots[places[i]] = rows[i] + 1;
        }
    }
}
