package dev.skep.formats.skipping;

import static dev.skep.formats.TestFiles.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.core.value.Values;
import dev.skep.core.vector.FlatVector;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.DataFile;
import dev.skep.formats.FileFormat;
import dev.skep.formats.InputFile;
import dev.skep.formats.RandomColumns;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.TestFiles;
import dev.skep.formats.orc.OrcFormat;
import dev.skep.formats.parquet.ParquetFormat;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SkippingPropertyTest {
    /// A file of one split.
    private record Written(InputFile file, DataFile footer, ReadRequest request) implements Evidence {
        static Written of(String formatName, List<Field> columns, List<? extends List<?>> values) {
            String names = String.join(",", Lists.map(columns, Field::name));
            Map<String, String> properties =
                    values.getFirst().size() % 2 == 0 ? Map.of(formatName + ".bloom.filter.columns", names) : Map.of();
            FileFormat format = formatName.equals("orc") ? new OrcFormat(properties) : ParquetFormat.of(properties);
            InputFile file = InputFile.of("test", TestFiles.write(format, columns, values, UTC));
            return new Written(file, format.open(file), TestFiles.all(columns, UTC));
        }

        @Override
        public long rows() {
            return footer.splits().getFirst().rows();
        }

        @Override
        public ColumnStatistics statistics(int field) {
            return footer.statistics(0, field, request);
        }

        @Override
        public BloomFilter bloomFilter(int field) {
            return footer.bloomFilter(file, 0, field, request);
        }

        FlatVector value(int field, Object value) {
            return Values.vectorOf(request.columns().get(field).type(), value);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet"})
    void neverRulesOutAValueThatIsThere(String format) {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            RandomColumns source = new RandomColumns(random);
            List<Field> columns = source.fields(12, 0);
            int rows = 1 + random.nextInt(40);
            Written split =
                    Written.of(format, columns, Lists.map(columns, column -> source.values(column.type(), rows)));
            List<List<Object>> stored = TestFiles.read(split.footer, split.file, split.request);
            for (int field = 0; field < columns.size(); field++) {
                for (Object value : stored.get(field)) {
                    assertThat(passedBy(field, split.value(field, value)).mayBeIn(split))
                            .as("seed %d: %s in %s", seed, value, columns.get(field))
                            .isTrue();
                }
            }
        }
    }

    private static Wanted passedBy(int field, FlatVector value) {
        return value.isNull(0)
                ? new Wanted.Null(field)
                : new Wanted.AllOf(List.of(
                        new Wanted.NotNull(field),
                        new Wanted.OneOf(field, value),
                        new Wanted.AtLeast(field, value),
                        new Wanted.AtMost(field, value)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet"})
    void boundsRuleOutValuesBeyondThem(String format) {
        Written split = Written.of(
                format,
                TestFiles.columns("s:string,r:double,w:decimal(30,0)"),
                List.of(List.of("elm"), List.of(2.5), List.of(BigDecimal.TEN)));
        List<Wanted> impossible = List.of(
                new Wanted.AtLeast(0, split.value(0, "élan")),
                new Wanted.AtMost(0, split.value(0, "el")),
                new Wanted.Null(0),
                new Wanted.OneOf(1, split.value(1, 3.0)),
                new Wanted.AtMost(2, split.value(2, BigDecimal.ONE)));
        assertThat(impossible).noneMatch(wanted -> wanted.mayBeIn(split));
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet"})
    void bloomFiltersRuleOutMostValuesInTheGaps(String format) {
        List<Long> even = IntStream.range(-500, 500).mapToObj(i -> 2L * i).toList();
        Written split = Written.of(
                format,
                TestFiles.columns("i:int,b:bigint,s:string"),
                List.of(even, even, Lists.map(even, String::valueOf)));
        for (int field = 0; field < 3; field++) {
            int passed = 0;
            for (long number = -1000; number < 1000; number++) {
                Object value = field == 2 ? String.valueOf(number) : (Object) number;
                boolean passes = new Wanted.OneOf(field, split.value(field, value)).mayBeIn(split);
                assertThat(passes || number % 2 != 0).isTrue();
                passed += passes ? 1 : 0;
            }
            assertThat(passed).isLessThan(1050);
        }
    }
}
