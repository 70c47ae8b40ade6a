package dev.skep.functions;

import dev.skep.core.Lists;
import dev.skep.core.type.Type;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import java.util.List;

/// Turns columns into one vector that goes row by row: the first row of each, then the second of each, and so on.
public final class Interleaving {
    private Interleaving() {}

    /// @param columns each has `size` values of `type`
    public static FlatVector of(Type type, List<Vector> columns, int size, Scratch scratch) {
        List<FlatVector> flat = Lists.map(columns, column -> column.flatten(scratch));
        int width = flat.size();
        int total = Math.multiplyExact(width, size);
        if (width > 0 && Lists.all(flat, LongVector.class::isInstance)) {
            long[] values = scratch.longs(total);
            boolean[] nulls = Lists.any(flat, FlatVector::mayHaveNulls) ? new boolean[total] : null;
            for (int column = 0; column < width; column++) {
                LongVector longs = (LongVector) flat.get(column);
                spread(longs.values(), size, values, column, width);
                if (nulls != null && longs.nulls() instanceof boolean[] own) {
                    spread(own, size, nulls, column, width);
                }
            }
            return new LongVector(total, values, nulls);
        }
        VectorBuilder all = VectorBuilder.of(type);
        all.reserve(total);
        int[] order = scratch.ints(total);
        for (int column = 0; column < width; column++) {
            all.appendAll(flat.get(column));
            for (int row = 0; row < size; row++) {
                order[row * width + column] = column * size + row;
            }
        }
        return all.build().gather(order, total, scratch);
    }

    private static void spread(long[] values, int size, long[] out, int first, int step) {
        for (int row = 0; row < size; row++) {
            out[first + row * step] = values[row];
        }
    }

    private static void spread(boolean[] values, int size, boolean[] out, int first, int step) {
        for (int row = 0; row < size; row++) {
            out[first + row * step] = values[row];
        }
    }
}
