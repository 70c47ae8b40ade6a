package dev.skep.engine.sort;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.type.Type;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.engine.RandomVectors;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SorterTest {
    static IntStream seeds() {
        return IntStream.range(0, 80);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void sortsAsAStableComparisonSortDoes(int seed) {
        Random random = new Random(seed * 7919L);
        int size = 1 + random.nextInt(seed % 2 == 0 ? 40 : 5000);
        Vector[] keys = new Vector[1 + random.nextInt(3)];
        List<SortKey> order = new ArrayList<>();
        Comparator<Integer> comparator = (_, _) -> 0;
        for (int k = 0; k < keys.length; k++) {
            Type type = RandomVectors.type(random);
            keys[k] = RandomVectors.vector(type, size, 1 << random.nextInt(12), random);
            SortKey key = new SortKey(new Symbol(k, "key", type), random.nextBoolean(), random.nextBoolean());
            FlatVector flat = keys[k].flatten(Scratch.HEAP);
            order.add(key);
            comparator = comparator.thenComparing((a, b) -> Sorter.compare(key, flat, a, flat, b));
        }
        int[] rows = IntStream.range(0, size).toArray();
        Sorter.sort(keys, order, rows);
        assertThat(rows)
                .isEqualTo(IntStream.range(0, size)
                        .boxed()
                        .sorted(comparator)
                        .mapToInt(row -> row)
                        .toArray());
    }
}
