package dev.skep.functions.document;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Environment;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.core.text.ValueParser;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.TypeParser;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.row.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
/// The scanners that spare the full parsers must agree with them, on sound documents and on damaged ones.

class ShortcutsTest {
    private static final String JSON =
            "{\"a\":{\"b\":[1,-0,12.50,\"x\\n\\u00e9é\",null],\"c\":true},\"d\": 0.010,\"e\":[{\"b\":-7},[]],\"d\":\"long enough\"}";
    private static final String XML = "<a id=\"1\" x='é'>t<b id=\"2\">12</b> <b/><c><b>x</b></c><b>3.5</b></a>";

    @Test
    void jsonPathsPickWhatTheParserPicks() {
        Random random = new Random(1);
        List<JsonPath> paths = Stream.of(
                        "$",
                        "$.a",
                        "$.a.b[1]",
                        "$.a.b[2]",
                        "$.a.b[3]",
                        "$.a.c",
                        "$.d",
                        "$.e",
                        "$.e.b",
                        "$.e[0].b",
                        "$.z",
                        "$[0]")
                .map(JsonPath::new)
                .toList();
        for (int i = 0; i < 30_000; i++) {
            Bytes json = damaged(
                    i % 2 == 0 ? JSON : JSON.replace(",\"d\":\"long", ",\"f\":\"long"), "{}[]\",:\\ 019.-ena", random);
            JsonPath path = paths.get(random.nextInt(paths.size()));
            BytesBuilder out = new BytesBuilder();
            JsonPath.get(json, path, out);
            assertThat(out.size() == 0 ? null : out.build().string(0))
                    .as("%s", json)
                    .isEqualTo(path.pickWithParser(json));
        }
    }

    @Test
    void jsonIsReadAsTheParserReadsIt() {
        Type type =
                TypeParser.parse("struct<n:int,s:struct<a:string,b:boolean>,l:array<struct<x:double,y:array<int>>>>");
        String sound = "{\"l\":[{\"y\":[1,null],\"x\":2.5},null,{}],\"n\":1,\"s\":{\"a\":\"é\",\"b\":true},\"n\":-7}";
        Environment environment = Environment.of(Settings.DEFAULTS, "tester", "default");
        BoundFunction function = new CallSite("json_read", List.of(), environment).bound(type);
        JsonRead.Reader reader = new JsonRead.Reader(function, environment);
        Random random = new Random(3);
        int plain = 0;
        for (int i = 0; i < 10_000; i++) {
            Bytes json = damaged(sound, "{}[]\",: 019.-nsly", random);
            VectorBuilder out = VectorBuilder.of(type);
            if (new PlainJsonReader(type, new ValueParser(environment.zone())).append(json, out)) {
                plain++;
                // The parser stops at the end of the value, and an escape anywhere leaves the text to it.
                JsonRead.read(bytes(json + " \\"), bytes(type.toString()), reader, out);
                assertThat(Values.get(type, out.build(), 0)).as("%s", json).isEqualTo(Values.get(type, out.build(), 1));
            }
        }
        assertThat(plain).isGreaterThan(3_000);
    }

    @Test
    void xmlPathsPickWhatTheParserPicks() {
        Random random = new Random(2);
        for (String path : List.of("a/b", "/a/b/text()", "a/text()", "a/b/@id", "a/@x", "a/c", "a/z")) {
            assertThat(Objects.requireNonNull(PlainXmlPath.of(path)).follow(bytes("<a id='1'>plain</a>")))
                    .isTrue();
            XmlPath plain = new XmlPath(path);
            XmlPath full = new XmlPath("(" + path + ")");
            for (int i = 0; i < 500; i++) {
                Bytes xml = damaged(XML, "<>/=\"' &ab1.\n", random);
                assertThat(results(xml, plain)).as("%s in %s", path, xml).isEqualTo(results(xml, full));
            }
        }
    }

    private static String results(Bytes xml, XmlPath path) {
        try {
            ArrayBuilder values = new ArrayBuilder(new BytesBuilder());
            XmlPath.values(xml, path, values);
            return Values.get(new ArrayType(PrimitiveType.STRING), values.build(), 0) + "|" + XmlPath.string(xml, path)
                    + "|" + XmlPath.number(xml, path) + "|" + XmlPath.test(xml, path);
        } catch (SkepException _) {
            return "refused";
        }
    }

    private static Bytes damaged(String sound, String characters, Random random) {
        StringBuilder text = new StringBuilder(sound);
        for (int i = random.nextInt(3); i > 0; i--) {
            int at = random.nextInt(text.length());
            int which = random.nextInt(characters.length());
            text.replace(at, at + random.nextInt(2), characters.substring(which, which + random.nextInt(2)));
        }
        return bytes(text.toString());
    }

    private static Bytes bytes(String text) {
        byte[] data = text.getBytes(StandardCharsets.UTF_8);
        return new Bytes().point(data, 0, data.length);
    }
}
