package dev.skep.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// From files as people save them to tables.
class ImportTest {
    private static final String CLEAN =
            "Zip,Queen Name,kg,weighed\n01234,Zoë,1200.5,2024-01-31\n99999,\"Maud, II\",,2024-02-01\n";
    private static final String CLEAN_ROWS =
            "[[\"01234\",\"Zoë\",\"1200.5\",\"2024-01-31\"],[\"99999\",\"Maud, II\",null,\"2024-02-01\"]]";

    @TempDir
    static Path home;

    private static Site site;
    private static Client client;

    @BeforeAll
    static void start() {
        site = Site.trusting(home, Map.of());
        client = site.admin;
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    private static JsonNode upload(String name, Object file) {
        return client.post("/api/imports?name=" + Client.encoded(name), file).json();
    }

    private static JsonNode preview(JsonNode upload, Map<String, Object> adjustment) {
        return client.post("/api/imports/" + upload.get("id").asText() + "/preview", adjustment)
                .json();
    }

    /// Sends back what the preview showed, as the page does.
    private static Client.Reply makeTable(JsonNode shown, String table) {
        return client.post(
                "/api/imports/" + shown.get("id").asText() + "/table",
                Map.of("table", table, "options", shown.get("options"), "columns", shown.get("columns")));
    }

    private static ObjectNode column(JsonNode shown, int number) {
        return (ObjectNode) shown.get("columns").get(number);
    }

    @Test
    void aCleanFileBecomesATable() {
        JsonNode shown = upload("C:\\2024 Récolte (final).csv", CLEAN);
        assertThat(shown.get("table").asText()).isEqualTo("t_2024_recolte_final");
        assertThat(Client.each(shown.get("columns"), "name")).containsExactly("zip", "queen_name", "kg", "weighed");
        assertThat(Client.each(shown.get("columns"), "type")).containsExactly("string", "string", "double", "date");
        assertThat(makeTable(shown, "Clean").json().get("rows").asInt()).isEqualTo(2);
        assertThat(client.rows("SELECT * FROM clean")).isEqualTo(CLEAN_ROWS);
        assertThat(makeTable(upload("a.csv", CLEAN), "clean").refusal(400)).contains("already exists");
    }

    @Test
    void otherWaysToSaveItGiveTheSameRows() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(CLEAN.getBytes(StandardCharsets.UTF_8));
        }
        assertThat(upload("a.csv.gz", packed.toByteArray()).get("rows")).hasToString(CLEAN_ROWS);
        for (Object file : List.of(
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                CLEAN.getBytes(StandardCharsets.UTF_16),
                "Yields of 2024\n\n" + CLEAN.replace("\n9", "\n\n,,,\n9") + "\n\n",
                CLEAN.replace("\n", ",,\n"),
                "Zip;Queen Name;kg;weighed\n01234;Zoë;1.200,5;31.01.2024\n99999;Maud, II;;01.02.2024\n",
                "Zip\tQueen Name\tkg\tweighed\n01234\tZoë\t1,200.5\tJan 31, 2024\n99999\tMaud, II\tN/A\tFeb 1, 2024\n",
                "Zip|Queen Name|kg|weighed\n01234|Zoë|1200.5|1/31/2024\n99999|Maud, II|NULL|2/1/2024")) {
            JsonNode shown = upload("a.csv", file);
            assertThat(shown.get("rows")).as(shown.toString()).hasToString(CLEAN_ROWS);
            assertThat(shown.get("problems")).isEmpty();
            assertThat(preview(shown, Map.of("options", shown.get("options"))).get("rows"))
                    .hasToString(CLEAN_ROWS);
        }
    }

    @Test
    void anotherEncodingIsTheUsersToName() {
        JsonNode shown = upload("a.csv", CLEAN.getBytes(Charset.forName("windows-1252")));
        assertThat(shown.at("/problems/0/message").asText())
                .contains("line 2 is not UTF-8", "windows-1252")
                .doesNotContain("TBLPROPERTIES");
        client.post("/api/imports/" + shown.get("id").asText() + "/table", Map.of("table", "garbled"))
                .refusal(400);
        ((ObjectNode) shown.get("options")).put("encoding", "windows-1252");
        assertThat(preview(shown, Map.of("options", shown.get("options"))).get("rows"))
                .hasToString(CLEAN_ROWS);
    }

    @Test
    void whatIsAmbiguousStaysTextUntilTheUserSays() {
        JsonNode shown =
                upload("a.csv", "day;amount;other\n03/04/2030;1.234;13/04/2030\n05/06/2030;2.500;05/06/2030\n");
        assertThat(Client.each(shown.get("columns"), "type")).containsExactly("string", "string", "date");
        assertThat(shown.get("notes").toString()).contains("d/M/yyyy or M/d/yyyy", "decimal commas");
        JsonNode adjusted = preview(shown, Map.of("options", Map.of("decimalComma", true)));
        column(adjusted, 0).put("type", "date").put("pattern", "M/d/yyyy");
        makeTable(adjusted, "settled").json();
        assertThat(client.rows("SELECT * FROM settled LIMIT 1"))
                .isEqualTo("[[\"2030-03-04\",\"1234\",\"2030-04-13\"]]");
    }

    @Test
    void aValueThatDoesNotFitStopsTheImport() {
        JsonNode shown = upload(
                "a.csv", "Title\nid,code,n\n" + "1,ab,5\n".repeat(70_000) + "3000000000,abc,unknown\n2.5,NA,6\n");
        column(shown, 0).put("type", "int");
        column(shown, 1).put("type", "varchar(2)");
        column(shown, 2).put("type", "int");
        JsonNode checked = preview(shown, Map.of("columns", shown.get("columns")));
        assertThat(Client.each(checked.get("problems"), "value")).containsExactly("3000000000", "abc", "unknown");
        assertThat(Client.each(checked.get("problems"), "count")).containsExactly("2", "1", "1");
        assertThat(Client.each(checked.get("problems"), "line")).containsOnly("70003");
        assertThat(makeTable(shown, "unfit").refusal(400)).contains("line 70003", "3000000000");
        client.get("/api/tables/default/unfit").refusal(404);

        column(shown, 0).put("skip", true);
        column(shown, 1).put("type", "string");
        ((ArrayNode) shown.at("/options/nullTexts")).add("unknown").add("NA");
        makeTable(shown, "unfit").json();
        assertThat(client.rows("SELECT count(*), count(code), count(n) FROM unfit"))
                .isEqualTo("[[\"70002\",\"70002\",\"70001\"]]");
    }

    @Test
    void oddHeadingsBecomeNamesAndStayText() {
        JsonNode shown = upload("select.csv", "a,A,,\"x`) --\",${system:user.name},Größe\n1,2,3,4,5,6\n");
        assertThat(Client.each(shown.get("columns"), "name"))
                .doesNotHaveDuplicates()
                .hasSize(6);
        column(shown, 3).put("name", "x` int) --");
        column(shown, 4).put("name", "${x}");
        makeTable(shown, shown.get("table").asText()).json();
        assertThat(Client.each(client.get("/api/tables/default/t_select").json().get("columns"), "name"))
                .contains("x` int) --", "${x}");
        assertThat(client.rows("SELECT * FROM t_select")).isEqualTo("[[\"1\",\"2\",\"3\",\"4\",\"5\",\"6\"]]");

        JsonNode typed = upload("a.csv", CLEAN);
        column(typed, 0).put("type", "int) LOCATION '/' --");
        makeTable(typed, "typed").refusal(400);
    }

    @Test
    void aTotalAndAMissingHeaderAreMentioned() {
        JsonNode total = upload("a.csv", "what,n\nwax,1\nTotal,1\n");
        assertThat(total.get("notes").toString()).contains("looks like a total");
        assertThat(preview(total, Map.of("options", Map.of("skipLastLines", 1)))
                        .get("total")
                        .asInt())
                .isEqualTo(1);
        JsonNode bare = upload("a.csv", "wax,1\nhoney,2\n");
        assertThat(bare.get("total").asInt()).isEqualTo(2);
        assertThat(bare.get("notes").toString()).contains("not for a header");
    }

    @Test
    void jsonKeepsItsNestingAndItsLateMembers() {
        JsonNode shown = upload(
                "a.json",
                "[{\"Id\": 9007199254740993, \"tags\": [\"a\"], \"at\": \"2024-01-31T08:00:00\"},\n{\"Id\": 2, \"late one\": {\"x\": 1}}]");
        assertThat(Client.each(shown.get("columns"), "type"))
                .containsExactly("bigint", "array<string>", "timestamp", "struct<x:bigint>");
        makeTable(shown, "nested").json();
        assertThat(client.rows("SELECT id, tags[0], `at`, late_one.x FROM nested"))
                .isEqualTo("[[\"9007199254740993\",\"a\",\"2024-01-31 08:00:00\",null],[\"2\",null,null,\"1\"]]");
    }

    @Test
    void orcAndParquetKeepTheirTypesUnlessTheyAreChanged() {
        for (String format : List.of("orc", "parquet")) {
            site.sql("CREATE TABLE source_" + format + " STORED AS " + format
                    + " AS SELECT 300 AS n, 1.25BD AS d, map('k', array(1)) AS m");
            JsonNode shown = upload(
                    "x",
                    client.get("/api/files/content?path=/user/hive/warehouse/source_" + format + "/000000_0")
                            .bytes());
            assertThat(shown.at("/options/format").asText()).isEqualTo(format);
            column(shown, 0).put("type", "tinyint");
            assertThat(makeTable(shown, "from_" + format).refusal(400)).contains("row 1", "'300'");
            column(shown, 0).put("type", "string");
            client.post(
                            "/api/imports/" + shown.get("id").asText() + "/table",
                            Map.of("table", "from_" + format, "columns", shown.get("columns"), "storedAs", format))
                    .json();
            assertThat(client.rows("SELECT * FROM from_" + format))
                    .isEqualTo(client.rows("SELECT * FROM source_" + format));
        }
    }

    @Test
    void whatIsNoTableIsExplained() {
        assertThat(upload("a.jsonl", "# export\n{\"a\": 1, \"b\": 2}\n")
                        .at("/problems/0/message")
                        .asText())
                .contains("line 1", "JSON");
        assertThat(client.post("/api/imports?name=a.csv", "").refusal(400)).contains("is empty");
        assertThat(client.post("/api/imports?name=a.xlsx", "PK\3\4....").refusal(400))
                .contains("workbook");
        assertThat(upload("a.csv", "a,b\n1,2\n3,4\n5,6,7\n")
                        .at("/problems/0/message")
                        .asText())
                .contains("line 4", "3 fields");
    }
}
