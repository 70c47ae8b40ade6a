package dev.skep.formats.text;

import static dev.skep.formats.TestFiles.UTC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.ValueParser;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.RandomColumns;
import dev.skep.formats.TestFiles;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DelimitedPropertyTest {
    @Test
    void whateverIsWrittenReadsBackUnchanged() {
        int written = 0;
        for (int seed = 0; seed < 1500; seed++) {
            Random random = new Random(seed);
            RandomColumns source = new RandomColumns(random);
            List<Field> columns = source.fields(random.nextInt(1, 4), 2);
            int rows = seed % 300 == 0 ? 70_000 : random.nextInt(1, 12);
            List<List<Object>> values = Lists.map(
                    columns,
                    column -> column.type() == PrimitiveType.STRING
                            ? Stream.<Object>generate(() -> text(random, "a,|\\Nn\n\r\" \1é\uFEFF", 4))
                                    .limit(rows)
                                    .toList()
                            : source.values(column.type(), rows));
            Map<String, String> properties = new HashMap<>();
            maybe(random, properties, "field.delim", ",", "|", "-", " ", "\t");
            maybe(random, properties, "collection.delim", ":", ";", ".");
            maybe(random, properties, "mapkey.delim", "=", "/");
            maybe(random, properties, "escape.delim", "\\", "\"");
            maybe(random, properties, "serialization.null.format", "", "N", "0", "na");
            maybe(random, properties, "skip.header.line.count", "1", "2");
            maybe(random, properties, "skip.footer.line.count", "1", "3");
            maybe(random, properties, "serialization.last.column.takes.rest", "true");
            TextFormat format = TextFormat.of(properties);
            byte[] bytes;
            try {
                bytes = TestFiles.write(format, columns, values, UTC);
            } catch (SkepException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.INVALID_VALUE);
                continue;
            }
            written++;
            List<List<Object>> read = TestFiles.read(format, InputFile.of("/t/000000_0", bytes), columns, UTC);
            TestFiles.assertSame("seed " + seed + " with " + properties, columns, read, values);
        }
        assertThat(written).isGreaterThan(750);
    }

    @Test
    void linesAndFieldsAreThoseOfAPlainSplitWhereverSlicesEnd() {
        List<Field> columns = TestFiles.columns("a:string,b:string,c:string");
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            String text = text(
                    random,
                    seed % 2 == 0 ? "ab||\n\r" : "abcdefghijklmnopqrstuvwxyz|\n",
                    seed % 50 < 2 ? 400_000 : 600);
            int skipped = seed % 3;
            TextFormat format = TextFormat.of(Map.of(
                    "field.delim",
                    "|",
                    "skip.header.line.count",
                    "" + skipped,
                    "skip.footer.line.count",
                    "" + skipped));
            List<String> lines = text.lines().toList();
            List<List<Object>> expected = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
            for (int line = skipped; line < lines.size() - skipped; line++) {
                String[] fields = lines.get(line).split("\\|", -1);
                for (int i = 0; i < 3 && !lines.get(line).isEmpty(); i++) {
                    expected.get(i).add(i < fields.length ? fields[i] : null);
                }
            }
            InputFile file = InputFile.of("/t/brought.txt", text.getBytes(UTF_8));
            int slice = 1 + text.length() / random.nextInt(1, 60);
            DataFile sliced = new TextFile(format, file, slice);
            TestFiles.assertSame(
                    "seed " + seed, columns, TestFiles.read(sliced, file, TestFiles.all(columns, UTC)), expected);
        }
    }

    @Test
    void theWordLoopsAgreeWithTheValueParser() {
        List<Field> columns = TestFiles.columns(
                "a:tinyint,b:smallint,c:int,d:bigint,e:decimal(15,2),f:decimal(18,0),g:decimal(8,8),h:decimal(18,8),i:date");
        Random random = new Random(7);
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < 30_000; i++) {
            StringBuilder text = new StringBuilder(
                    i % 5 == 0
                            ? LocalDate.ofEpochDay(random.nextInt(40_000)).toString()
                            : text(random, "0123456789", 20));
            for (int edits = random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(3) == 0 ? 0 : random.nextInt(text.length() + 1);
                text.replace(at, at + random.nextInt(2), "" + "....--+/:e 9é".charAt(random.nextInt(13)));
            }
            texts.add(text.toString());
        }
        String lines =
                texts.stream().map(text -> (text + "\1").repeat(columns.size())).collect(Collectors.joining("\n"));
        ValueParser parser = ValueParser.forFiles(ZoneOffset.UTC);
        TestFiles.assertSame(
                "parsing",
                columns,
                TestFiles.read(TextFormat.of(Map.of()), InputFile.of("a", lines.getBytes(UTF_8)), columns, UTC),
                Lists.map(columns, column -> Lists.map(texts, text -> parser.parse(column.type(), text))));
    }

    @Test
    void anyBytesGiveARowForEachLine() {
        for (int seed = 0; seed < 1000; seed++) {
            Random random = new Random(seed);
            List<Field> columns = new RandomColumns(random).fields(3, 3);
            String text = text(random, "\1\1\2\2\3\4\5\\N0011-.:=e\"é\0\n\r", 300);
            TextFormat format = TextFormat.of(seed % 2 == 0 ? Map.of() : Map.of("escape.delim", "\\"));
            InputFile file = InputFile.of("000001_0_copy_2", text.getBytes(StandardCharsets.ISO_8859_1));
            assertThat(TestFiles.read(format, file, columns, UTC).getLast())
                    .hasSize((int) text.lines().count());
        }
    }

    private static void maybe(Random random, Map<String, String> properties, String key, String... values) {
        if (random.nextBoolean()) {
            properties.put(key, values[random.nextInt(values.length)]);
        }
    }

    private static String text(Random random, String alphabet, int longest) {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(longest + 1); i > 0; i--) {
            text.append(alphabet.charAt(random.nextInt(alphabet.length())));
        }
        return text.toString();
    }
}
