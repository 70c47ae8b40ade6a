package dev.skep.formats.text;

import static dev.skep.formats.TestFiles.UTC;
import static dev.skep.formats.TestFiles.columns;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.SplitReader;
import dev.skep.formats.TestFiles;
import dev.skep.formats.Unparsed;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedTextTest {
    private static final TextFormat COMMAS = TextFormat.of(Map.of("field.delim", "44"));
    private static final Environment QUIRKS = TestFiles.environment("skep.quirks", "true");

    @Test
    void nestedValuesFollowHivesRules() {
        TextFormat format = TextFormat.of(Map.of("field.delim", "|", "collection.delim", ",", "mapkey.delim", ":"));
        String schema = "a:array<string>,m:map<string,int>,s:struct<x:int,y:string>";
        assertThat(read(format, schema, "||\na,,\\N|k:1,k:2,j,\\N:4|1,x,y\n\\N", UTC))
                .isEqualTo("[[[], [a, , null], null], [{}, {k=1, j=null}, null], [[null, null], [1, x], null]]");
    }

    @Test
    void blankLinesAreRowsOnlyForOneColumnOrByQuirk() {
        assertThat(read(COMMAS, "a:string,b:int", "\uFEFFx,1\r\n\r\ny,2", UTC)).isEqualTo("[[x, y], [1, 2]]");
        assertThat(read(COMMAS, "a:string,b:int", "x,1\r\n\r\ny,2", QUIRKS)).isEqualTo("[[x, , y], [1, null, 2]]");
        assertThat(read(COMMAS, "a:string", "x\n\ny\n", UTC)).isEqualTo("[[x, , y]]");
    }

    @Test
    void aCutQuotationIsAnErrorThatNamesItsLine() {
        String text = "1,\"whole\",5\" disk\n".repeat(20_000) + "\n2,\"Oslo, Norway\",x\n";
        InputFile file = InputFile.of("/d/a.csv", text.getBytes(UTF_8));
        ReadRequest request = TestFiles.all(columns("a:int,b:string,c:string"), UTC);
        assertThatThrownBy(() -> TestFiles.read(new TextFile(COMMAS, file, 150_000), file, request))
                .hasMessage("The delimiter ',' cuts the quoted field \"Oslo, Norway\" in /d/a.csv, line 20002");
        assertThat(read(COMMAS, "a:string,b:string", "\"x,y\"", QUIRKS)).isEqualTo("[[\"x], [y\"]]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '~', textBlock = """
            id:int,n:string     @ ~id,n/1,a~          @ 1 @ 'skip.header.line.count'='1'
            n:string,id:int     @ ~title//n,id/a,1~   @ 3 @ 'skip.header.line.count'='3'
            id:int,n:string     @ 1;a/2;b             @ 1 @ 'field.delim'=';'
            a:string,b:string   @ x|y/z|w             @ 1 @ 'field.delim'='|'
            id:int,day:date     @ 1,/2,31.12.2030     @ 2 @ yyyy-MM-dd
            id:int,n:int        @ 1,2/2,NULL          @ 2 @ 'serialization.null.format'='NULL'
            id:int,n:int        @ 1,2/2,3000000000    @ 2 @ too large for int
            id:int,n:array<int> @ 1,2/2,"3"           @ 2 @ STORED AS CSV
            """)
    void anUnparsedFieldHasALineAndALikelyCause(String schema, String lines, int line, String cause) {
        InputFile file = InputFile.of("a.csv", lines.replace('/', '\n').getBytes(UTF_8));
        DataFile opened = COMMAS.open(file);
        SplitReader reader = opened.read(file, 0, TestFiles.all(columns(schema), UTC));
        reader.next();
        Unparsed first = reader.unparsed().getFirst();
        assertThat(first.cause()).contains(cause);
        assertThat(opened.locate(file, first.position())).isEqualTo("line " + line);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,b", "a\nb", "\\N"})
    void aValueThatWouldNotReadBackIsRefusedUnlessItCanBeEscaped(String value) {
        List<Field> columns = columns("note:string");
        List<List<String>> values = List.of(List.of(value));
        assertThatThrownBy(() -> TestFiles.write(COMMAS, columns, values, UTC)).hasMessageContaining("column note");
        assertThat(new String(TestFiles.write(COMMAS, columns, values, QUIRKS), UTF_8))
                .isEqualTo(value + "\n");
        TextFormat escaped = TextFormat.of(Map.of("field.delim", ",", "escape.delim", "\\"));
        assertThat(TestFiles.read(
                        escaped, InputFile.of("a", TestFiles.write(escaped, columns, values, UTC)), columns, UTC))
                .isEqualTo(values);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16", "UTF-16LE", "GB18030"})
    void compressedFilesInOtherEncodings(String encoding) {
        TextFormat format = TextFormat.of(Map.of("serialization.encoding", encoding, "skip.footer.line.count", "1"));
        Environment compressing = TestFiles.environment("hive.exec.compress.output", "true");
        List<List<String>> values = List.of(Collections.nCopies(40_000, "Åland"));
        byte[] bytes = TestFiles.write(format, columns("a:string"), values, compressing);
        String name = "000000_0" + format.extension(compressing);
        assertThat(TestFiles.read(format, InputFile.of(name, bytes), columns("a:string"), UTC))
                .isEqualTo(values);
        InputFile cut = InputFile.of(name, Arrays.copyOf(bytes, bytes.length / 2));
        assertThatThrownBy(() -> TestFiles.read(format, cut, columns("a:string"), UTC))
                .hasMessageStartingWith("Cannot read 000000_0.deflate");
    }

    @Test
    void timestampsInOtherSpellings() {
        TextFormat format = TextFormat.of(Map.of("timestamp.formats", "dd/MM/yyyy HH:mm,MMM d\\, yyyy,millis"));
        assertThat(read(
                        format,
                        "t:timestamp",
                        "31/12/2030 23:59\nFeb 3, 2001\n1500\n2001-02-03 04:05:06\nx\n31/02/2030 00:00",
                        UTC))
                .isEqualTo(
                        "[[2030-12-31T23:59, 2001-02-03T00:00, 1970-01-01T00:00:01.500, 2001-02-03T04:05:06, null, null]]");
    }

    @Test
    void rowsKnowTheirOffsets() {
        InputFile file = InputFile.of("a", "head\r\nab\r\nc\ndef\ng".getBytes(UTF_8));
        DataFile sliced = new TextFile(TextFormat.of(Map.of("skip.header.line.count", "1")), file, 10);
        assertThat(TestFiles.read(sliced, file, new ReadRequest(columns("a:string"), List.of(1, 0), UTC)))
                .hasToString("[[6, 10, 12, 16], [ab, c, def, g]]");
    }

    private static String read(TextFormat format, String schema, String text, Environment environment) {
        return TestFiles.read(format, InputFile.of("a.csv", text.getBytes(UTF_8)), columns(schema), environment)
                .toString();
    }
}
