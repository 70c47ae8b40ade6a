package dev.skep.core.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FlagsTest {
    @Test
    void listsTheSetFlagsAtEveryDensityAndLength() {
        Random random = new Random(1);
        for (int trial = 0; trial < 2000; trial++) {
            int size = random.nextInt(400);
            double density = random.nextDouble() * 1.1;
            byte[] flags = new byte[size];
            for (int i = 0; i < size; i++) {
                flags[i] = (byte) (random.nextDouble() < density ? 1 : 0);
            }
            int[] rows = new int[size];
            int count = Flags.list(flags, size, rows);
            assertThat(Arrays.copyOf(rows, count))
                    .isEqualTo(
                            IntStream.range(0, size).filter(i -> flags[i] == 1).toArray());
        }
    }
}
