package dev.skep.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RepeatedKeysTest {
    @Test
    void keepsTheFirstPlaceAndTheLastValueOfEachKey() {
        Random random = new Random(7);
        Type entries = new ArrayType(
                new StructType(List.of(new Field("k", PrimitiveType.INT), new Field("v", PrimitiveType.INT))));
        VectorBuilder written = VectorBuilder.of(entries);
        List<List<List<Long>>> expected = new ArrayList<>();
        for (int row = 0; row < 300; row++) {
            List<List<Long>> pairs = new ArrayList<>();
            Map<Long, List<Long>> map = new LinkedHashMap<>();
            for (long left = random.nextInt(row + 1); left > 0; left--) {
                pairs.add(List.of(random.nextLong(200), left));
                map.put(pairs.getLast().getFirst(), pairs.getLast());
            }
            Values.append(entries, written, pairs);
            expected.add(List.copyOf(map.values()));
        }

        ArrayVector resolved = RepeatedKeys.resolve((ArrayVector) written.build());

        for (int row = 0; row < expected.size(); row++) {
            assertThat(Values.get(entries, resolved, row)).isEqualTo(expected.get(row));
        }
    }
}
