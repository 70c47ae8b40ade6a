package dev.skep.formats.json;

import static dev.skep.formats.TestFiles.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.formats.InputFile;
import dev.skep.formats.RandomColumns;
import dev.skep.formats.TestFiles;
import dev.skep.formats.csv.CsvFormat;
import dev.skep.formats.text.LineFormat;
import dev.skep.formats.text.TextFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonPropertyTest {
    private static final JsonFormat LINES = JsonFormat.of(Map.of());
    private static final JsonMapper JACKSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    @Test
    void whateverIsWrittenReadsBackUnchanged() {
        int written = 0;
        for (int seed = 0; seed < 600; seed++) {
            Random random = new Random(seed);
            RandomColumns source = new RandomColumns(random);
            List<Field> columns = source.fields(random.nextInt(1, 4), 2);
            int rows = seed % 300 == 0 ? 70_000 : random.nextInt(1, 20);
            List<List<Object>> values = Lists.map(columns, column -> source.values(column.type(), rows));
            LineFormat format = seed % 3 == 2
                    ? CsvFormat.of(Map.of())
                    : seed % 3 == 1 ? JsonFormat.of(Map.of("json.multiline", "true")) : LINES;
            InputFile file;
            try {
                file = InputFile.of("/t/000000_0", TestFiles.write(format, columns, values, UTC));
            } catch (SkepException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.NOT_SUPPORTED);
                continue;
            }
            written++;
            TextFile sliced = new TextFile(format, file, rows > 100 ? 300_000 : random.nextInt(20, 500));
            TestFiles.assertSame(
                    "seed " + seed, columns, TestFiles.read(sliced, file, TestFiles.all(columns, UTC)), values);
        }
        assertThat(written).isGreaterThan(400);
    }

    @Test
    void aDamagedLineIsJsonExactlyIfJacksonTakesIt() {
        String sound =
                "{\"s\":\"a\\n\\u00e9\\ud83d\\ude00\\\"\", \"a_name_of_more_than_24_bytes\":-1.5e3,\"n\":[1,{\"k\":null},true],\"m\":{\"x\":false}}";
        String alphabet = "{}[]\",:\\ 0-.eu\tn";
        List<Field> columns = TestFiles.columns("s:string,n:array<struct<k:int>>,m:map<string,string>");
        int accepted = 0;
        for (int seed = 0; seed < 6000; seed++) {
            Random random = new Random(seed);
            StringBuilder line = new StringBuilder(sound);
            for (int edits = random.nextInt(1, 3); edits > 0; edits--) {
                int at = random.nextInt(line.length());
                line.replace(
                        at,
                        at + random.nextInt(2),
                        random.nextBoolean() ? "" : "" + alphabet.charAt(random.nextInt(alphabet.length())));
            }
            InputFile file = file(sound + "\n" + line);
            JsonNode expected = parse(line.toString());
            if (!expected.isObject()) {
                assertThatThrownBy(() -> TestFiles.read(LINES, file, columns, UTC), line.toString())
                        .isInstanceOf(SkepException.class)
                        .hasMessageContaining("line 2");
            } else if (expected.path("s").isTextual()) {
                accepted++;
                String text =
                        new String(expected.get("s").asText().getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
                assertThat(TestFiles.read(LINES, file, columns, UTC).getFirst().get(1))
                        .as(line.toString())
                        .isEqualTo(text);
            }
        }
        assertThat(accepted).isGreaterThan(1000);
    }

    @Test
    void objectsMaySpanLinesAndBlocks() {
        InputFile file =
                file("[\n" + "  {\n    \"a\": [\n 1,\n 2\n ],\r\n    \"b\"\n:\n7\n  },\n".repeat(20_000) + "{}]");
        List<List<Object>> read = TestFiles.read(
                JsonFormat.of(Map.of("json.multiline", "true")), file, TestFiles.columns("a:string,b:string"), UTC);
        assertThat(read.get(0)).hasSize(20_001).containsOnly("[1,2]", null).containsOnlyOnce((Object) null);
        assertThat(read.get(1)).containsOnly("7", null).containsOnlyOnce((Object) null);
    }

    @Test
    void endlessNestingIsRefused() {
        InputFile file = file("{\"a\":" + "[".repeat(100_000));
        assertThatThrownBy(() -> TestFiles.read(LINES, file, TestFiles.columns("a:string"), UTC))
                .isInstanceOf(SkepException.class);
    }

    private static JsonNode parse(String text) {
        try {
            return JACKSON.readTree(text);
        } catch (JsonProcessingException _) {
            return JACKSON.missingNode();
        }
    }

    private static InputFile file(String text) {
        return InputFile.of("/t/a.json", text.getBytes(StandardCharsets.UTF_8));
    }
}
