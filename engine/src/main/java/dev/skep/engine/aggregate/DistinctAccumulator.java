package dev.skep.engine.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Buckets;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.FunctionCatalog;
import dev.skep.functions.aggregate.Accumulator;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Gives another accumulator each group's distinct arguments. Its partial state is the list of them.
public final class DistinctAccumulator implements Accumulator {
    private final Accumulator inner;
    private final List<Type> argumentTypes;
    /// Keyed by the group's number, then the arguments.
    private final GroupTable seen;

    private int groupCount;
    /// How many entries of `seen` the inner accumulator has had. It gets them only when results are asked for.
    private int delivered;
    /// The entries of `seen` ordered by group, and where each group's start; null when outdated.
    private int @Nullable [] byGroup;

    private int[] groupStarts = {};

    private DistinctAccumulator(Accumulator inner, List<Type> argumentTypes) {
        this.inner = inner;
        this.argumentTypes = argumentTypes;
        seen = new GroupTable(Lists.concat(List.of(PrimitiveType.INT), argumentTypes));
    }

    /// The accumulator for a call of `function`, with or without `DISTINCT`.
    public static Accumulator of(BoundFunction function, boolean distinct, Environment environment) {
        Accumulator plain = FunctionCatalog.builtins().accumulator(function, environment);
        return distinct ? new DistinctAccumulator(plain, function.parameterTypes()) : plain;
    }

    @Override
    public Type partialType() {
        return new ArrayType(new StructType(Lists.map(argumentTypes, type -> new Field("argument", type))));
    }

    @Override
    public void ensureGroups(int count) {
        groupCount = Math.max(groupCount, count);
        byGroup = null;
    }

    @Override
    public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
        long[] numbers = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            numbers[i] = groups[i];
        }
        Vector[] keys = new Vector[arguments.length + 1];
        keys[0] = new LongVector(count, numbers, null);
        System.arraycopy(arguments, 0, keys, 1, arguments.length);
        seen.assign(keys, count, scratch);
        byGroup = null;
    }

    @Override
    public void merge(int[] groups, int count, FlatVector partials, Scratch scratch) {
        ArrayVector lists = (ArrayVector) partials;
        IntStream.Builder elements = IntStream.builder();
        IntStream.Builder owners = IntStream.builder();
        for (int i = 0; i < count; i++) {
            for (int element = lists.starts()[i]; element < lists.ends()[i]; element++) {
                elements.add(element);
                owners.add(groups[i]);
            }
        }
        int[] rows = elements.build().toArray();
        int[] rowGroups = owners.build().toArray();
        Batches.forEach(rows.length, scratch, (from, size) -> {
            StructVector values =
                    (StructVector) lists.elements().gather(Slots.slice(rows, from, size, scratch), size, scratch);
            add(
                    Slots.slice(rowGroups, from, size, scratch),
                    size,
                    values.fields().toArray(new Vector[0]),
                    scratch);
            return true;
        });
    }

    @Override
    public FlatVector partials(int from, int count, Scratch scratch) {
        int[] order = byGroup != null ? byGroup : orderByGroup();
        byGroup = order;
        int first = groupStarts[from];
        int[] rows = Arrays.copyOfRange(order, first, groupStarts[from + count]);
        Column[] keys = seen.keys();
        List<FlatVector> fields = Lists.map(
                List.of(keys).subList(1, keys.length),
                key -> key.gather(rows, rows.length, scratch).flatten(scratch));
        int[] starts = scratch.ints(count);
        int[] ends = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            starts[i] = groupStarts[from + i] - first;
            ends[i] = groupStarts[from + i + 1] - first;
        }
        return new ArrayVector(count, new StructVector(rows.length, fields, null), starts, ends, null);
    }

    @Override
    public FlatVector results(int from, int count, Scratch scratch) {
        inner.ensureGroups(groupCount);
        Column[] keys = seen.keys();
        long[] numbers = ((LongVector) keys[0]).values();
        Batches.forEach(seen.size() - delivered, scratch, (offset, size) -> {
            int start = delivered + offset;
            int[] groups = scratch.ints(size);
            for (int i = 0; i < size; i++) {
                groups[i] = (int) numbers[start + i];
            }
            Vector[] arguments = new Vector[keys.length - 1];
            Arrays.setAll(arguments, a -> keys[a + 1].slice(start, size, scratch));
            inner.add(groups, size, arguments, scratch);
            return true;
        });
        delivered = seen.size();
        return inner.results(from, count, scratch);
    }

    @Override
    public long retainedBytes() {
        return seen.retainedBytes() + inner.retainedBytes();
    }

    private int[] orderByGroup() {
        long[] numbers = ((LongVector) seen.keys()[0]).values();
        int[] groups = new int[seen.size()];
        Arrays.setAll(groups, i -> (int) numbers[i]);
        Buckets buckets = Buckets.of(groups, groups.length, groupCount, Scratch.HEAP);
        groupStarts = buckets.starts();
        return buckets.rows();
    }
}
