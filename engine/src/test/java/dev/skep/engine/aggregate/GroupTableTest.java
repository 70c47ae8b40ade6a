package dev.skep.engine.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.LongVector;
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
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(longs = {0, -5, Long.MIN_VALUE, Long.MAX_VALUE - 100_000})
    void keepsItsGroupsWhenARisingKeyFalls(long start) {
        Random random = new Random(start);
        GroupTable table = new GroupTable(List.of(PrimitiveType.BIGINT));
        Map<Long, Integer> expected = new HashMap<>();
        long key = start;
        for (int batch = 0; batch < 20; batch++) {
            long[] keys = new long[1 + random.nextInt(500)];
            for (int i = 0; i < keys.length; i++) {
                keys[i] = batch < 10 ? key : start + random.nextInt(9000);
                key += random.nextInt(3);
            }
            int[] groups =
                    table.assign(new Vector[] {new LongVector(keys.length, keys, null)}, keys.length, Scratch.HEAP);
            for (int i = 0; i < keys.length; i++) {
                expected.putIfAbsent(keys[i], expected.size());
                assertThat(groups[i]).isEqualTo(expected.get(keys[i]));
            }
        }
        assertThat(table.size()).isEqualTo(expected.size());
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
