package dev.skep.functions.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.functions.AggregateFunction;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;

/// Counts rows.
@Declare(
        name = "count",
        usage = "count(*), count([DISTINCT] value[, value ...])",
        doc = "The number of rows in which no `value` is NULL.")
@Example(sql = "SELECT count(*), count(x) FROM (SELECT explode(array(7, NULL, 7)) AS x) t", result = "3\t2")
public final class Count implements AggregateFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        return call.bound(PrimitiveType.BIGINT, call.types());
    }

    @Override
    public Accumulator accumulator(BoundFunction function, Environment environment) {
        return new Counts();
    }

    private static final class Counts implements Accumulator {
        private long[] counts = {};

        @Override
        public Type partialType() {
            return PrimitiveType.BIGINT;
        }

        @Override
        public void ensureGroups(int count) {
            counts = States.grown(counts, count);
        }

        @Override
        public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
            long[] totals = counts;
            boolean[] nulls = Slots.anyNull(arguments, count, scratch);
            for (int i = 0; i < count; i++) {
                totals[groups[i]] += nulls != null && nulls[i] ? 0 : 1;
            }
        }

        @Override
        public void addToGroup(int group, int count, Vector[] arguments, Scratch scratch) {
            counts[group] += States.countPresent(Slots.anyNull(arguments, count, scratch), count);
        }

        @Override
        public void merge(int[] groups, int count, FlatVector partials, Scratch scratch) {
            long[] more = ((LongVector) partials).values();
            for (int i = 0; i < count; i++) {
                counts[groups[i]] += more[i];
            }
        }

        @Override
        public FlatVector partials(int from, int count, Scratch scratch) {
            return results(from, count, scratch);
        }

        @Override
        public FlatVector results(int from, int count, Scratch scratch) {
            return new LongVector(count, Slots.slice(counts, from, count, scratch), null);
        }

        @Override
        public long retainedBytes() {
            return 8L * counts.length;
        }
    }
}
