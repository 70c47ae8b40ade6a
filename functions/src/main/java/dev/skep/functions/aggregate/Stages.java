package dev.skep.functions.aggregate;

import dev.skep.core.Environment;
import dev.skep.core.type.Type;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.FunctionCatalog;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Splits any aggregate in two: one stage that returns its state, and one that merges such states into its result.
/// A stage is an aggregate too, so it can be split again.
public final class Stages {
    private static final String PARTIAL = "$partial";
    private static final String MERGE = "$merge";
    /// A stage keeps the function that it wraps as a constant at no argument's position.
    private static final int WRAPPED = -1;

    private Stages() {}

    /// Takes the arguments of `function`, and returns its state. It never overflows.
    public static BoundFunction partial(BoundFunction function, Environment environment) {
        if (function.overload().equals(PARTIAL)) {
            return function;
        }
        Type state =
                FunctionCatalog.builtins().accumulator(function, environment).partialType();
        return stage("partial_", PARTIAL, function, function.parameterTypes(), state);
    }

    /// Takes states of `function`, and returns its result.
    public static BoundFunction merge(BoundFunction function, Type state) {
        return stage("merge_", MERGE, function, List.of(state), function.resultType());
    }

    private static BoundFunction stage(
            String prefix, String overload, BoundFunction function, List<Type> parameters, Type result) {
        return new BoundFunction(
                prefix + function.name(),
                overload,
                parameters,
                result,
                Map.of(WRAPPED, function),
                function.deterministic(),
                false,
                false);
    }

    /// The function that `stage` is a stage of; null if it is a whole aggregate.
    public static @Nullable BoundFunction wrapped(BoundFunction stage) {
        return (BoundFunction) stage.constants().get(WRAPPED);
    }

    /// @param whole an accumulator of the function that `stage` wraps
    public static Accumulator accumulator(BoundFunction stage, Accumulator whole) {
        return new Stage(whole, stage.overload().equals(MERGE));
    }

    private static final class Stage extends ForwardingAccumulator {
        private final Accumulator whole;
        private final boolean merges;

        Stage(Accumulator whole, boolean merges) {
            super(whole);
            this.whole = whole;
            this.merges = merges;
        }

        @Override
        public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
            if (merges) {
                whole.merge(groups, count, arguments[0].flatten(scratch), scratch);
            } else {
                whole.add(groups, count, arguments, scratch);
            }
        }

        @Override
        public void addToGroup(int group, int count, Vector[] arguments, Scratch scratch) {
            if (merges) {
                super.addToGroup(group, count, arguments, scratch);
            } else {
                whole.addToGroup(group, count, arguments, scratch);
            }
        }

        @Override
        public FlatVector results(int from, int count, Scratch scratch) {
            return merges ? whole.results(from, count, scratch) : whole.partials(from, count, scratch);
        }
    }
}
