package dev.skep.functions.aggregate;

import dev.skep.core.type.Type;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;

/// Another accumulator, for a subclass to change what goes into it or comes out.
abstract class ForwardingAccumulator implements Accumulator {
    private final Accumulator inner;

    ForwardingAccumulator(Accumulator inner) {
        this.inner = inner;
    }

    @Override
    public Type partialType() {
        return inner.partialType();
    }

    @Override
    public void ensureGroups(int count) {
        inner.ensureGroups(count);
    }

    @Override
    public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
        inner.add(groups, count, arguments, scratch);
    }

    @Override
    public void merge(int[] groups, int count, FlatVector partials, Scratch scratch) {
        inner.merge(groups, count, partials, scratch);
    }

    @Override
    public FlatVector partials(int from, int count, Scratch scratch) {
        return inner.partials(from, count, scratch);
    }

    @Override
    public FlatVector results(int from, int count, Scratch scratch) {
        return inner.results(from, count, scratch);
    }

    @Override
    public long retainedBytes() {
        return inner.retainedBytes();
    }
}
