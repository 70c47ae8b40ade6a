package dev.skep.functions.cast;

import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;

/// Turns values of one type into another. For one thread.
interface Conversion {
    Conversion NONE = new Unchanged();

    FlatVector apply(FlatVector values, Scratch scratch);

    /// For types that are stored alike.
    record Unchanged() implements Conversion {
        @Override
        public FlatVector apply(FlatVector values, Scratch scratch) {
            return values;
        }
    }

    /// For a source that has no value of the type.
    record ToNull(Type type) implements Conversion {
        @Override
        public FlatVector apply(FlatVector values, Scratch scratch) {
            return new ConstantVector(values.size(), Values.vectorOf(type, null)).flatten(scratch);
        }
    }
}
