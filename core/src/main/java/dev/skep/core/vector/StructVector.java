package dev.skep.core.vector;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Structs or unions, as one vector for each field. The fields of a NULL struct hold any value.
public record StructVector(int size, List<FlatVector> fields, boolean @Nullable [] nulls) implements FlatVector {
    @Override
    public StructVector withNulls(boolean @Nullable [] mask) {
        return new StructVector(size, fields, mask);
    }

    @Override
    public StructVector slice(int from, int count, Scratch scratch) {
        List<FlatVector> sliced = new ArrayList<>(fields.size());
        for (FlatVector field : fields) {
            sliced.add(field.slice(from, count, scratch));
        }
        return new StructVector(count, sliced, Slots.slice(nulls, from, count, scratch));
    }

    @Override
    public StructVector gather(int[] rows, int count, Scratch scratch) {
        List<FlatVector> gathered = new ArrayList<>(fields.size());
        for (FlatVector field : fields) {
            gathered.add(field.gather(rows, count, scratch));
        }
        return new StructVector(count, gathered, Slots.gather(nulls, rows, count, scratch));
    }

    @Override
    public long retainedBytes() {
        long bytes = Slots.bytes(nulls);
        for (FlatVector field : fields) {
            bytes += field.retainedBytes();
        }
        return bytes;
    }
}
