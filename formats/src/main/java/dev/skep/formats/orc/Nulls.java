package dev.skep.formats.orc;

import org.jspecify.annotations.Nullable;

/// The NULLs among some rows. A file holds values only for the other rows, so readers decode those to the front of an
/// array and then spread them out.
record Nulls(boolean @Nullable [] mask, int count) {
    static final Nulls NONE = new Nulls(null, 0);

    /// Moves the values at the front to their rows, and puts 0 under each NULL.
    void spread(long[] values, int rows) {
        if (mask != null) {
            for (int row = rows - 1, left = rows - count; row >= left; row--) {
                int present = mask[row] ? 0 : 1;
                left -= present;
                values[row] = values[left] & -present;
            }
        }
    }

    void spread(int[] values, int rows, int filler) {
        if (mask != null) {
            for (int row = rows - 1, left = rows - count; row >= left; row--) {
                values[row] = mask[row] ? filler : values[--left];
            }
        }
    }

    void spread(double[] values, int rows) {
        if (mask != null) {
            for (int row = rows - 1, left = rows - count; row >= left; row--) {
                values[row] = mask[row] ? 0 : values[--left];
            }
        }
    }
}
