package dev.skep.tables.acid;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberSetTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5_000, 16_384, 200_000})
    void holdsWhatWasAddedInTwoBytesEachOrLess(int count) {
        Random random = new Random(count);
        long first = 5L << 32;
        TreeSet<Long> expected = new TreeSet<>();
        NumberSet half = new NumberSet();
        NumberSet set = new NumberSet();
        for (int i = 0; i < count; i++) {
            long number = first + random.nextInt(4 << 16);
            expected.add(number);
            (random.nextBoolean() ? set : half).add(number);
        }
        set.addAll(half.seal());
        set.seal();
        for (int trial = 0; trial < 10; trial++) {
            long from = first - 1000 + random.nextInt(4 << 16);
            int length = random.nextInt(1 << random.nextInt(19));
            List<Long> found = new ArrayList<>();
            set.forEach(from, length, 7, number -> found.add(number - 7));
            assertThat(found).isEqualTo(List.copyOf(expected.subSet(from, from + length)));
        }
        BitSet block = new BitSet();
        expected.headSet(first + (1 << 16)).forEach(number -> block.set((int) (number - first)));
        assertThat(set.block(first >> 16)).isEqualTo(block.isEmpty() ? null : block);
        assertThat(set.retainedBytes()).isLessThan(1000 + Math.min(2L * count, 4 * 8192));
    }
}
