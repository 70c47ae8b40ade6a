package dev.skep.expressions;

import dev.skep.core.Environment;
import dev.skep.core.settings.Settings;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/// Columns of given values, stored in a randomly chosen way.
final class RandomColumns {
    static final Environment DEFAULTS = Environment.of(Settings.DEFAULTS, "user", "default");
    static final Environment QUIRKS = Environment.of(Settings.DEFAULTS.with("skep.quirks", "true"), "user", "default");

    private RandomColumns() {}

    static Vector of(Type type, List<Object> values, Random random) {
        List<Object> distinct = new ArrayList<>(new LinkedHashSet<>(values));
        if (distinct.size() == 1 && random.nextBoolean()) {
            return new ConstantVector(values.size(), flat(type, distinct));
        }
        return random.nextBoolean()
                ? flat(type, values)
                : new DictionaryVector(
                        values.size(),
                        flat(type, distinct),
                        values.stream().mapToInt(distinct::indexOf).toArray());
    }

    static List<Object> valuesOf(Type type, Vector vector) {
        if (vector instanceof LongVector longs) {
            for (int i = 0; i < longs.size(); i++) {
                if (LongVector.bitsOf(longs.values()[i]) > longs.bits()) {
                    throw new AssertionError(longs.values()[i] + " has more than " + longs.bits() + " bits");
                }
            }
        }
        return IntStream.range(0, vector.size())
                .mapToObj(row -> Values.get(type, vector, row))
                .toList();
    }

    private static FlatVector flat(Type type, List<Object> values) {
        VectorBuilder builder = VectorBuilder.of(type);
        values.forEach(value -> Values.append(type, builder, value));
        return builder.build();
    }
}
