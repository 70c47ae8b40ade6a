package dev.skep.functions.aggregate;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Binary;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A [Summary] of the first argument for each group. The other arguments are constants.
final class Summaries implements Accumulator {
    private final Type resultType;
    private final Supplier<Summary> empty;
    private @Nullable Summary[] summaries = {};
    private long summaryBytes;

    Summaries(Type resultType, Supplier<Summary> empty) {
        this.resultType = resultType;
        this.empty = empty;
    }

    @Override
    public Type partialType() {
        return PrimitiveType.BINARY;
    }

    @Override
    public void ensureGroups(int count) {
        if (count > summaries.length) {
            summaries = Arrays.copyOf(summaries, Math.max(count, 2 * summaries.length));
        }
    }

    @Override
    public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
        add(groups, count, arguments[0].flatten(scratch));
    }

    private void add(int[] groups, int count, FlatVector values) {
        for (int i = 0; i < count; i++) {
            if (!values.isNull(i)) {
                Summary summary = summary(groups[i]);
                long before = summary.retainedBytes();
                summary.add(values, i);
                summaryBytes += summary.retainedBytes() - before;
            }
        }
    }

    @Override
    public void merge(int[] groups, int count, FlatVector partials, Scratch scratch) {
        BytesVector states = (BytesVector) partials;
        for (int i = 0; i < count; i++) {
            if (!states.isNull(i)) {
                Summary summary = summary(groups[i]);
                long before = summary.retainedBytes();
                summary.merge(ByteBuffer.wrap(states.data(), states.starts()[i], states.length(i)));
                summaryBytes += summary.retainedBytes() - before;
            }
        }
    }

    @Override
    public FlatVector partials(int from, int count, Scratch scratch) {
        BytesBuilder out = new BytesBuilder();
        for (int i = 0; i < count; i++) {
            Summary summary = summaries[from + i];
            Values.append(PrimitiveType.BINARY, out, summary == null ? null : new Binary(summary.toBytes()));
        }
        return out.build();
    }

    @Override
    public FlatVector results(int from, int count, Scratch scratch) {
        VectorBuilder out = VectorBuilder.of(resultType);
        for (int i = 0; i < count; i++) {
            Summary summary = summaries[from + i];
            Values.append(resultType, out, (summary == null ? empty.get() : summary).result());
        }
        return out.build();
    }

    @Override
    public long retainedBytes() {
        return summaryBytes + 8L * summaries.length;
    }

    private Summary summary(int group) {
        Summary summary = summaries[group];
        if (summary == null) {
            summary = empty.get();
            summaries[group] = summary;
            summaryBytes += summary.retainedBytes();
        }
        return summary;
    }
}
