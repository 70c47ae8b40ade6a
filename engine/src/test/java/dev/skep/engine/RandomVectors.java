package dev.skep.engine;

import dev.skep.core.type.ArrayType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/// Seeded vectors of every layout, with the repeats, NULLs and extremes that break operators.
public final class RandomVectors {
    public static final List<Type> TYPES = List.of(
            PrimitiveType.BIGINT,
            PrimitiveType.INT,
            PrimitiveType.DOUBLE,
            PrimitiveType.STRING,
            PrimitiveType.TIMESTAMP,
            new DecimalType(38, 2),
            new ArrayType(PrimitiveType.STRING),
            new StructType(List.of(new Field("a", PrimitiveType.INT), new Field("b", PrimitiveType.STRING))));

    private RandomVectors() {}

    public static Type type(Random random) {
        return TYPES.get(random.nextInt(TYPES.size()));
    }

    /// @param variety about how many different values there are
    public static Vector vector(Type type, int size, int variety, Random random) {
        boolean withNulls = random.nextBoolean();
        boolean coded = random.nextInt(3) == 0;
        VectorBuilder builder = VectorBuilder.of(type);
        for (int i = 0; i < (coded ? variety : size); i++) {
            Values.append(
                    type,
                    builder,
                    withNulls && random.nextInt(10) == 0 ? null : value(type, random.nextInt(variety) - variety / 2));
        }
        return coded
                ? new DictionaryVector(
                        size, builder.build(), random.ints(size, 0, variety).toArray())
                : builder.build();
    }

    public static List<Object> values(Type type, Vector vector) {
        return IntStream.range(0, vector.size())
                .mapToObj(row -> Values.get(type, vector, row))
                .toList();
    }

    private static Object value(Type type, int seed) {
        return switch (type) {
            case DecimalType _ -> BigDecimal.valueOf(seed, seed % 50 == 49 ? -25 : 2);
            case ArrayType array -> Collections.nCopies(Math.abs(seed % 3), value(array.element(), seed / 3));
            case StructType _ -> List.of((long) (seed % 4), "s" + seed / 4);
            case PrimitiveType.BIGINT -> seed == 40 ? Long.MAX_VALUE : seed == -40 ? Long.MIN_VALUE : seed * 1_000_003L;
            case PrimitiveType.INT -> (long) seed;
            case PrimitiveType.DOUBLE -> seed == 3 ? Double.NaN : seed / 8.0;
            case PrimitiveType.TIMESTAMP -> LocalDateTime.ofEpochSecond(seed / 3, Math.abs(seed % 3), ZoneOffset.UTC);
            default ->
                "ä shared prefix ".repeat(Math.abs(seed % 3))
                        + Integer.toString(seed, 3).substring(1);
        };
    }
}
