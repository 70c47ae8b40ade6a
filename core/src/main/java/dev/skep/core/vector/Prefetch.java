package dev.skep.core.vector;

/// Brings scattered values into the processor's cache, for a loop whose branches would have it wait for one at a time.
/// Java has no instruction for that, but the reads of a loop without branches overlap in the same way.
public final class Prefetch {
    /// Less than this is probably in the cache already.
    private static final int LEAST_BYTES = 1 << 19;

    /// A place for what was read, without which the compiler would drop the reads. It is as good as never written.
    private static final long[] SINK = new long[1];

    /// Keeps the compiler from proving that a small sum is never the one that is written.
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private Prefetch() {}

    /// The fewer instructions a read takes, the more of them overlap. So this pays even before a loop without branches.
    public static void elements(long[] values, int[] places, int count) {
        if (values.length < LEAST_BYTES / Long.BYTES) {
            return;
        }
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += values[places[i]];
        }
        keep(sum);
    }

    public static void elements(int[] values, int[] places, int count) {
        if (values.length < LEAST_BYTES / Integer.BYTES) {
            return;
        }
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += values[places[i]];
        }
        keep(sum * SPREAD);
    }

    /// Both ends of the `count` strings from `from` on.
    public static void text(BytesVector strings, int from, int count) {
        byte[] data = strings.data();
        if (data.length < LEAST_BYTES) {
            return;
        }
        int[] starts = strings.starts();
        int[] ends = strings.ends();
        int last = data.length - 1;
        long sum = 0;
        for (int i = from; i < from + count; i++) {
            sum += data[Math.min(starts[i], last)] + data[Math.min(ends[i], last)];
        }
        keep(sum * SPREAD);
    }

    private static void keep(long sum) {
        if (sum == Long.MIN_VALUE + 1) {
            SINK[0] = sum;
        }
    }
}
