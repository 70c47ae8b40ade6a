package dev.skep.engine.pipeline;

import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;

/// A batch copied out of scratch memory, so that it can be kept.
public record Page(int size, Vector[] columns) {
    public static Page copyOf(Batch batch, List<Type> types) {
        Vector[] columns = new Vector[types.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = switch (batch.column(i)) {
                case DictionaryVector(int size, FlatVector dictionary, int[] codes) ->
                    new DictionaryVector(size, dictionary, Arrays.copyOf(codes, size));
                case LongVector(int size, long[] values, boolean[] nulls, int bits) ->
                    new LongVector(size, Arrays.copyOf(values, size), Slots.copy(nulls, size), bits);
                case Vector other -> VectorBuilder.copy(types.get(i), other, batch.scratch());
            };
        }
        return new Page(batch.size(), columns);
    }

    public Batch toBatch(Scratch scratch) {
        return Batch.of(size, scratch, columns);
    }

    /// Leaves out dictionaries, which many pages share.
    public long retainedBytes() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column instanceof DictionaryVector ? (long) Integer.BYTES * size : column.retainedBytes();
        }
        return bytes;
    }

    public static long rowCount(List<Page> pages) {
        long rows = 0;
        for (Page page : pages) {
            rows += page.size;
        }
        return rows;
    }
}
