package dev.skep.formats.orc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.RandomColumns;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Whatever orc-core encodes, our decoders give back. `-Dseeds=N` runs more cases.
class OrcPropertyTest {
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 48));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void readsWhatOrcCoreWrites(int seed) throws IOException {
        Random random = new Random(seed * 7919L);
        RandomColumns source = new RandomColumns(random);
        List<Field> columns = source.fields(6, 2);
        int rows = seed % 16 == 0 ? 70_000 : random.nextInt(seed % 3 == 0 ? 20 : 9000);
        List<List<Object>> values = columns.stream()
                .map(column -> source.values(column.type(), rows))
                .toList();
        Map<String, String> properties = properties(random, seed % 16 != 0);
        byte[] bytes = OrcCore.write(columns, values, properties);

        List<List<Object>> read = OrcFiles.read(bytes, columns);
        for (int i = 0; i < columns.size(); i++) {
            assertThat(read.get(i).size()).isEqualTo(rows);
            for (int row = 0; row < rows; row++) {
                if (!Objects.equals(read.get(i).get(row), values.get(i).get(row))) {
                    assertThat(read.get(i).get(row))
                            .as("row %d of %s with %s", row, columns.get(i), properties)
                            .isEqualTo(values.get(i).get(row));
                }
            }
        }
        checkStatistics(InputFile.of("sample", bytes), columns, values);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void damageGivesAnErrorThatNamesTheFile(int seed) throws IOException {
        Random random = new Random(seed * 104_729L);
        RandomColumns source = new RandomColumns(random);
        List<Field> columns = source.fields(4, 2);
        List<List<Object>> values = columns.stream()
                .map(column -> source.values(column.type(), 120))
                .toList();
        byte[] sound = OrcCore.write(
                columns, values, seed % 4 == 0 ? properties(random, true) : Map.of("orc.compress", "NONE"));

        int refused = 0;
        for (int attempt = 0; attempt < 200; attempt++) {
            byte[] damaged = Arrays.copyOf(sound, attempt % 20 == 0 ? random.nextInt(1, sound.length) : sound.length);
            for (int flips = random.nextInt(1, 4); flips > 0; flips--) {
                damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            }
            try {
                OrcFiles.read(damaged, columns);
            } catch (SkepException e) {
                assertThat(e).hasMessageContaining("/data/sample.orc");
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    private static Map<String, String> properties(Random random, boolean smallStripes) {
        return Map.of(
                "orc.compress", one(random, "NONE", "ZLIB", "SNAPPY", "LZO", "LZ4", "ZSTD"),
                "orc.compress.size", one(random, "300", "5000", "262144"),
                "orc.write.format", one(random, "0.11", "0.12", "0.12", "0.12"),
                "orc.encoding.strategy", one(random, "SPEED", "COMPRESSION"),
                "orc.dictionary.key.threshold", one(random, "0", "0.8", "1"),
                "orc.bloom.filter.columns", one(random, "", "f0"),
                "orc.stripe.row.count", smallStripes ? "1000" : "1000000");
    }

    private static String one(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static void checkStatistics(InputFile file, List<Field> columns, List<List<Object>> values) {
        DataFile opened = new OrcFormat(Map.of()).open(file);
        int from = 0;
        for (int split = 0; split < opened.splits().size(); split++) {
            int to = from + (int) opened.splits().get(split).rows();
            for (int i = 0; i < columns.size(); i++) {
                Type type = columns.get(i).type();
                List<Object> part = values.get(i).subList(from, to);
                ColumnStatistics facts = opened.statistics(split, i, OrcFiles.all(columns));
                assertThat(facts.nulls())
                        .isIn(-1L, part.stream().filter(Objects::isNull).count());
                if (type.layout() == Layout.LONG && type != PrimitiveType.BOOLEAN) {
                    VectorBuilder builder = VectorBuilder.of(type);
                    part.forEach(value -> Values.append(type, builder, value));
                    assertThat(facts.range()).as(type.toString()).isEqualTo(LongRange.of((LongVector) builder.build()));
                }
            }
            from = to;
        }
    }
}
