package dev.skep.engine.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.engine.RandomVectors;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GroupTableTest {
    static IntStream seeds() {
        return IntStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void groupsAsAMapOfObjectsDoes(int seed) {
        Random random = new Random(seed * 7919L);
        List<Type> types = Stream.generate(() -> RandomVectors.type(random))
                .limit(1 + random.nextInt(3))
                .toList();
        GroupTable table = new GroupTable(types);
        Map<List<Object>, Integer> expected = new HashMap<>();
        Scratch scratch = new Scratch();
        // The variety grows, so that the table has to change its index again and again.
        for (int variety = 2; variety < 40_000; variety *= 3) {
            int size = 1 + random.nextInt(Batch.MAX_ROWS);
            Vector[] keys = new Vector[types.size()];
            for (int k = 0; k < keys.length; k++) {
                keys[k] = RandomVectors.vector(types.get(k), size, variety, random);
            }
            int[] groups = table.assign(keys, size, scratch);
            int[] earlier = new int[size];
            for (int row = 0; row < size; row++) {
                int group = groups[row];
                earlier[row] = expected.computeIfAbsent(keyOf(types, keys, row), _ -> group);
            }
            assertThat(Arrays.copyOf(groups, size)).isEqualTo(earlier);
            scratch.reset(0);
        }
        Map<List<Object>, Integer> stored = new HashMap<>();
        for (int group = 0; group < table.size(); group++) {
            stored.put(keyOf(types, table.keys(), group), group);
        }
        assertThat(stored).hasSize(table.size()).isEqualTo(expected);
    }

    @Test
    void tellsApartKeysWhoseHashesShareTheirUpperHalf() {
        // Among this many 32-bit tags, some dozens are bound to be equal.
        int keys = 150 * Batch.MAX_ROWS;
        GroupTable table = new GroupTable(List.of(PrimitiveType.DOUBLE));
        for (int from = 0; from < 2 * keys; from += Batch.MAX_ROWS) {
            double[] values = IntStream.range(from, from + Batch.MAX_ROWS)
                    .mapToDouble(i -> Math.sqrt(i % keys))
                    .toArray();
            table.assign(new Vector[] {new DoubleVector(values.length, values, null)}, values.length, Scratch.HEAP);
        }
        assertThat(table.size()).isEqualTo(keys);
    }

    private static List<Object> keyOf(List<Type> types, Column[] keys, int row) {
        return IntStream.range(0, keys.length)
                .mapToObj(k -> Values.get(types.get(k), keys[k].slice(row, 1, Scratch.HEAP), 0))
                .toList();
    }
}
