package dev.skep.engine.join;

import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongBitmap;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.BloomFilter;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.RuntimeFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// The values of one key on the build side, as a filter for the probe side. Each form is made on first need.
public final class KeySet implements RuntimeFilter.Keys {
    static final int ROWS_PER_ZONE = 1024;

    /// A bitmap this long is always cheap enough, and a longer one only if it has few bits to spare for each key.
    private static final long SMALL_BITMAP_BITS = 1 << 23;

    private static final long MOST_BITS_PER_KEY = 128;

    /// Each part of the keys gets a whole bitmap of its own.
    private static final int MOST_PARTS = 4;

    private final FlatVector keys;
    private final @Nullable Execution execution;
    private final boolean integers;
    private final LongRange range;
    private final LongRange[] zones;
    private long @Nullable [] codes;
    private @Nullable LongBitmap bitmap;
    private @Nullable BloomFilter bloom;

    /// @param integers whether all vectors of this key's type are `LongVector`s
    public KeySet(FlatVector keys, boolean integers) {
        this(keys, integers, null);
    }

    /// @param execution whose threads share the work on many keys
    KeySet(FlatVector keys, boolean integers, @Nullable Execution execution) {
        this.keys = keys;
        this.integers = integers;
        this.execution = execution;
        zones = new LongRange[Math.ceilDiv(keys.size(), ROWS_PER_ZONE)];
        LongRange all = integers ? LongRange.EMPTY : LongRange.ALL;
        if (integers) {
            for (LongRange part : inParts(this::measureZones)) {
                all = all.union(part);
            }
        } else {
            Arrays.fill(zones, all);
        }
        range = all;
    }

    /// Those that start from row `from` up to `to`. Returns the range of them all.
    private LongRange measureZones(int from, int to) {
        LongRange all = LongRange.EMPTY;
        for (int zone = Math.ceilDiv(from, ROWS_PER_ZONE); zone < Math.ceilDiv(to, ROWS_PER_ZONE); zone++) {
            int start = zone * ROWS_PER_ZONE;
            zones[zone] = LongRange.of((LongVector) keys, start, Math.min(size(), start + ROWS_PER_ZONE));
            all = all.union(zones[zone]);
        }
        return all;
    }

    /// The range of each [#ROWS_PER_ZONE] rows.
    LongRange rangeOfZone(int zone) {
        return zones[zone];
    }

    private <T> List<T> inParts(BiFunction<Integer, Integer, T> work) {
        int parts = execution == null ? 1 : Math.min(MOST_PARTS, Links.regions(size(), execution));
        if (execution == null || parts == 1) {
            return List.of(work.apply(0, size()));
        }
        List<T> results = Collections.synchronizedList(new ArrayList<>());
        execution.forEach(
                parts,
                size(),
                (part, _) -> results.add(
                        work.apply((int) ((long) size() * part / parts), (int) (size() * (part + 1L) / parts))));
        return results;
    }

    int size() {
        return keys.size();
    }

    @Override
    public LongRange range() {
        return range;
    }

    /// Null if the keys are too thinly spread.
    synchronized @Nullable LongBitmap bitmap() {
        long mostBits = Math.min(Integer.MAX_VALUE - 1L, Math.max(SMALL_BITMAP_BITS, MOST_BITS_PER_KEY * size()));
        if (bitmap == null && range.span() < mostBits) {
            List<LongBitmap> parts = inParts((from, to) -> new LongBitmap((LongVector) keys, from, to, range));
            parts.subList(1, parts.size()).forEach(parts.getFirst()::addAll);
            bitmap = parts.getFirst();
        }
        return bitmap;
    }

    /// A NULL may slip through on the strength of the value that lies under it; the join drops it.
    @Override
    public RuntimeFilter.Test test() {
        LongBitmap exact = bitmap();
        if (exact != null) {
            return (values, rows, scratch) -> exact.select(codes(values, scratch), values.size(), rows, scratch);
        }
        BloomFilter rough = bloom();
        return (values, rows, scratch) -> rough.select(codes(values, scratch), values.size(), rows, scratch);
    }

    /// The keys if they are integers, and otherwise their hashes.
    synchronized long[] codes() {
        if (codes == null) {
            codes = codes(keys, Scratch.HEAP);
        }
        return codes;
    }

    private synchronized BloomFilter bloom() {
        if (bloom == null) {
            bloom = new BloomFilter(codes(), size());
        }
        return bloom;
    }

    private long[] codes(Vector values, Scratch scratch) {
        return integers ? ((LongVector) values.flatten(scratch)).values() : Hashing.ofAll(values, scratch);
    }
}
