package dev.skep.engine.join;

import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.LongBitmap;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.RuntimeFilter;
import org.jspecify.annotations.Nullable;

/// The values of one key on the build side, as a filter for the probe side. Each form is made on first need.
public final class KeySet implements RuntimeFilter.Keys {
    /// A bitmap this long is always cheap enough, and a longer one only if it has few bits to spare for each key.
    private static final long SMALL_BITMAP_BITS = 1 << 23;

    private static final long MOST_BITS_PER_KEY = 128;

    private final FlatVector keys;
    private final boolean integers;
    private final LongRange range;
    private long @Nullable [] codes;
    private @Nullable LongBitmap bitmap;
    private @Nullable BloomFilter bloom;

    /// @param integers whether all vectors of this key's type are `LongVector`s
    public KeySet(FlatVector keys, boolean integers) {
        this.keys = keys;
        this.integers = integers;
        range = integers ? LongRange.of((LongVector) keys) : LongRange.ALL;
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
            bitmap = new LongBitmap((LongVector) keys, range);
        }
        return bitmap;
    }

    /// A NULL may slip through on the strength of the value that lies under it; the join drops it.
    @Override
    public int select(Vector values, int[] rows, Scratch scratch) {
        LongBitmap exact = bitmap();
        long[] tested = codes(values, scratch);
        return exact != null
                ? exact.select(tested, values.size(), rows, scratch)
                : bloom().select(tested, values.size(), rows, scratch);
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
