package dev.skep.formats.orc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.type.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Columns that are decoded as bytes, also where a larger value ends that in the middle of a chunk.
class SmallValuesTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
    void readsThemAsWritten(int seed) throws IOException {
        Random random = new Random(seed);
        List<Field> columns = OrcFiles.columns("rate:decimal(6,3),wide:decimal(30,3),code:string,count:int");
        List<List<Object>> values = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        int rows = seed % 4 == 0 ? 70_000 : 7_000;
        int largeRow = seed % 2 == 0 ? random.nextInt(rows) : -1;
        int repeats = 1 + seed * seed;
        int digits = 0;
        int scale = 0;
        for (int row = 0; row < rows; row++) {
            if (random.nextInt(repeats) == 0) {
                digits = random.nextInt(-64, 64);
                scale = random.nextInt(4);
            }
            boolean missing = seed % 3 == 0 && random.nextInt(9) == 0;
            BigDecimal decimal =
                    BigDecimal.valueOf(row == largeRow ? 987 : digits, scale).setScale(3);
            values.get(0).add(missing ? null : decimal);
            values.get(1).add(decimal);
            values.get(2).add(missing ? null : "c" + Math.floorMod(digits, 2 + seed));
            values.get(3).add(row == largeRow ? 1L << 20 : digits % 8L);
        }
        Map<String, String> properties = Map.of(
                "orc.compress.size", seed % 5 == 0 ? "300" : "262144",
                "orc.write.format", seed == 7 ? "0.11" : "0.12",
                "orc.encoding.strategy", seed < 6 ? "SPEED" : "COMPRESSION");

        assertThat(OrcFiles.read(OrcCore.write(columns, values, properties), columns))
                .isEqualTo(values);
    }
}
