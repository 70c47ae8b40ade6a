package dev.skep.formats;

import java.util.ArrayList;
import java.util.List;

/// A row group, a stripe, or a slice of a text file.
///
/// @param rows the exact number, or [#UNKNOWN_ROWS]
public record Split(long offset, long length, long rows) {
    public static final long UNKNOWN_ROWS = -1;

    private static final long SHORTEST = 4L << 20;
    private static final long LONGEST = 32L << 20;

    /// Short enough to share a small file among cores, and otherwise long, so that most chunks are full.
    public static long usualLength(long fileBytes) {
        return Math.clamp(fileBytes / 8, SHORTEST, LONGEST);
    }

    /// The bytes from `from` up to `to`, in splits of equal length, which is about `most` or less.
    public static List<Split> evenly(long from, long to, long most) {
        long count = Math.ceilDiv(to - from, most);
        List<Split> splits = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            long length = (to - from) / count;
            long offset = from + length * i;
            splits.add(new Split(offset, i == count - 1 ? to - offset : length, UNKNOWN_ROWS));
        }
        return List.copyOf(splits);
    }
}
