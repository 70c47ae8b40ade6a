package dev.skep.formats.csv;

import static dev.skep.formats.TestFiles.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Types;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.RandomColumns;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.SplitReader;
import dev.skep.formats.TestFiles;
import dev.skep.formats.text.TextFile;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CsvPropertyTest {
    private static final List<Field> TEXTS = TestFiles.columns("a:string,b:string,c:string");

    @Test
    void whateverIsWrittenReadsBackUnchangedWhereverSlicesEnd() {
        for (int seed = 0; seed < 600; seed++) {
            Random random = new Random(seed);
            RandomColumns source = new RandomColumns(random);
            List<Field> columns =
                    Lists.filter(source.fields(random.nextInt(1, 4), 0), column -> !Types.isNested(column.type()));
            columns = Lists.concat(columns, List.of(new Field("some text", PrimitiveType.STRING)));
            int rows = seed % 300 == 0 ? 70_000 : random.nextInt(1, 40);
            List<List<Object>> values = Lists.map(
                    columns,
                    column -> column.type() == PrimitiveType.STRING
                            ? texts(random, rows)
                            : source.values(column.type(), rows));
            Map<String, String> properties = new HashMap<>();
            maybe(random, properties, "field.delim", ";", "\t", " ", "-");
            maybe(random, properties, "escape.delim", "\\");
            maybe(random, properties, "csv.header", "false");
            maybe(random, properties, "csv.decimal.mark", ",");
            maybe(random, properties, "csv.date.format", "dd/MM/yy", "MMM d, yyyy");
            maybe(random, properties, "csv.trim", "true");
            maybe(random, properties, "serialization.null.format", "a", "0");
            maybe(random, properties, "skip.header.line.count", "1", "2");
            maybe(random, properties, "skip.footer.line.count", "1");
            CsvFormat format = CsvFormat.of(properties);
            InputFile file = InputFile.of("/t/000000_0", TestFiles.write(format, columns, values, UTC));
            TextFile sliced = new TextFile(format, file, rows > 100 ? 300_000 : random.nextInt(5, 300));
            TestFiles.assertSame(
                    "seed " + seed + " with " + properties,
                    columns,
                    TestFiles.read(sliced, file, TestFiles.all(columns, UTC)),
                    values);
        }
    }

    @Test
    void openCsvReadsBackWhatItWrote() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            CsvFormat format = CsvFormat.ofOpenCsv(Map.of());
            List<List<Object>> values = Lists.map(TEXTS, _ -> texts(random, 20));
            InputFile file = InputFile.of("/t/000000_0", TestFiles.write(format, TEXTS, values, UTC));
            values.forEach(column -> column.replaceAll(value -> value == null ? "" : value));
            TextFile sliced = new TextFile(format, file, random.nextInt(5, 300));
            TestFiles.assertSame(
                    "seed " + seed, TEXTS, TestFiles.read(sliced, file, TestFiles.all(TEXTS, UTC)), values);
        }
    }

    @Test
    void anyTextGivesTheSameRowsInSlicesAsWholeOrAnError() {
        int read = 0;
        for (int seed = 0; seed < 4000; seed++) {
            Random random = new Random(seed);
            CsvFormat format = seed % 2 == 0
                    ? CsvFormat.ofOpenCsv(Map.of())
                    : CsvFormat.of(Map.of("csv.header", "false", "csv.ignore.extra.fields", "true"));
            InputFile file = file(text(random, seed % 4 < 2 ? "aaa,,\"\n" : "aaaa,,,\"\"\n\n\r \\é", 200));
            Object whole = outcome(format.open(file), file);
            read += whole instanceof List ? 1 : 0;
            assertThat(outcome(new TextFile(format, file, random.nextInt(3, 70)), file))
                    .as("seed %d", seed)
                    .isEqualTo(whole);
        }
        assertThat(read).isGreaterThan(400);
    }

    @Test
    void inferenceGivesColumnsOrAnErrorForAnyText() {
        int inferred = 0;
        for (int seed = 0; seed < 1500; seed++) {
            InputFile file = file(text(new Random(seed), "ab01122,,;;./-\"\n\n :", 60) + "\n");
            try {
                CsvInference inference = new CsvInference(Map.of(), UTC);
                inference.add(file);
                List<Field> columns = inference.finish();
                assertThat(TestFiles.read(CsvFormat.of(inference.found()), file, columns, UTC))
                        .hasSameSizeAs(columns);
                inferred++;
            } catch (SkepException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.BAD_FILE);
                assertThat(e.getMessage()).as("seed %d", seed).doesNotContain("No header");
            }
        }
        assertThat(inferred).isGreaterThan(300);
    }

    @Test
    void aFileWithoutQuotesIsDivided() {
        InputFile file = file("a,b,c\n" + "1,22,333\n".repeat(600_000));
        DataFile opened = CsvFormat.of(Map.of()).open(file);
        try (SplitReader second = opened.read(file, 1, TestFiles.all(TEXTS, UTC))) {
            assertThat(second.next()).isNotNull();
        }
        assertThat(TestFiles.read(opened, file, new ReadRequest(TEXTS, List.of(2), UTC))
                        .getFirst())
                .hasSize(600_000);
    }

    @Test
    void aFieldOfSeveralMegabytesIsOneValue() {
        String prose = "word after word\n".repeat(400_000);
        InputFile file = file("a,b,c\n1,\"" + prose + "\",3\n4,5,6\n");
        assertThat(TestFiles.read(CsvFormat.of(Map.of()), file, TEXTS, UTC)
                        .get(1)
                        .equals(List.of(prose, "5")))
                .isTrue();
    }

    @Test
    void aFieldThatHoldsMegabytesOfRowsIsRefusedUnlessOneCoreReadsIt() {
        InputFile file = file("a,b,c\n1,\"" + "7,8,9\n".repeat(1_000_000) + "\",3\n");
        assertThatThrownBy(() -> TestFiles.read(CsvFormat.of(Map.of()), file, TEXTS, UTC))
                .hasMessageContaining("line 2");
        assertThat(TestFiles.read(CsvFormat.of(Map.of("csv.parallel", "false")), file, TEXTS, UTC)
                        .get(2))
                .containsExactly("3");
    }

    @Test
    void positionsCountTheLinesInsideQuotes() {
        InputFile file = file("a,b\n" + "1,\"x\ny\"\n".repeat(50) + "oops,z\n");
        List<Field> columns = TestFiles.columns("a:int,b:string");
        TextFile sliced = new TextFile(CsvFormat.of(Map.of()), file, 37);
        List<String> places = new ArrayList<>();
        for (int split = 0; split < sliced.splits().size(); split++) {
            try (SplitReader reader = sliced.read(file, split, TestFiles.all(columns, UTC))) {
                var _ = reader.next();
                reader.unparsed().forEach(fields -> places.add(sliced.locate(file, fields.position())));
            }
        }
        assertThat(places).containsExactly("line 102");
    }

    private static Object outcome(DataFile opened, InputFile file) {
        try {
            return TestFiles.read(opened, file, TestFiles.all(TEXTS, UTC));
        } catch (SkepException e) {
            return e.code();
        }
    }

    private static InputFile file(String text) {
        return InputFile.of("/t/a.csv", text.getBytes(StandardCharsets.UTF_8));
    }

    private static List<Object> texts(Random random, int count) {
        String alphabet = random.nextBoolean() ? "ab,\"\n" : "a0,;\\\n\r\" \té";
        List<Object> texts = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            texts.add(random.nextInt(8) == 0 ? null : text(random, alphabet, 6));
        }
        return texts;
    }

    private static String text(Random random, String alphabet, int longest) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(longest), 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
        return text.toString();
    }

    private static void maybe(Random random, Map<String, String> properties, String key, String... values) {
        if (random.nextInt(3) == 0) {
            properties.put(key, values[random.nextInt(values.length)]);
        }
    }
}
