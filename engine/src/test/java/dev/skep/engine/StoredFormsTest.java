package dev.skep.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.skep.core.type.Type;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Hashing;
import dev.skep.core.vector.Packing;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.spill.PageDecoder;
import dev.skep.engine.spill.PageEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Values and their hashes are the same in every form in which the engine holds them.
class StoredFormsTest {
    static IntStream seeds() {
        return IntStream.range(0, 60);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void packingAndSpillingKeepValuesAndHashes(int seed) {
        Random random = new Random(seed * 7919L);
        Type type = RandomVectors.TYPES.get(seed % RandomVectors.TYPES.size());
        int size = 2 + random.nextInt(3000);
        Vector vector = RandomVectors.vector(type, size, 1 << random.nextInt(12), random);
        List<Object> values = RandomVectors.values(type, vector);
        Column packed = Packing.pack(type, vector);
        Page page = new Page(size, new Vector[] {vector});
        PageEncoder encoder = PageEncoder.plain();
        Page spilled = PageDecoder.decode(encoder.encode(page));
        Page sent = PageDecoder.decode(PageEncoder.withDictionaries().encode(page));
        assertThat(encoder.decodedBytes()).isCloseTo(spilled.retainedBytes(), within(64L));

        for (Column form : List.of(packed, spilled.columns()[0], sent.columns()[0])) {
            assertThat(RandomVectors.values(type, form.slice(1, size - 1, Scratch.HEAP)))
                    .isEqualTo(values.subList(1, size));
            int[] rows = random.ints(100, 0, size).toArray();
            assertThat(RandomVectors.values(type, form.gather(rows, rows.length, Scratch.HEAP)))
                    .isEqualTo(Arrays.stream(rows).mapToObj(values::get).toList());
            assertThat(Hashing.ofAll(form.slice(0, size, Scratch.HEAP), Scratch.HEAP))
                    .isEqualTo(Hashing.ofAll(vector, Scratch.HEAP));
        }
    }
}
