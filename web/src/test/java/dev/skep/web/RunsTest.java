package dev.skep.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skep.session.Cursor;
import dev.skep.session.Session;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/// Scripts, their results and their downloads.
class RunsTest {
    private static final String EVERY_KIND = """
            SELECT NULL AS nothing, 'NULL' AS word, '' AS empty, 9223372036854775807 AS big, 12345678901234567890.123456789012345678BD AS exact,
              unhex('00FF') AS bytes, named_struct('ids', array(9007199254740993, NULL), 'm', map('a"b', 1.50BD)) AS nested,
              DATE '1500-03-01' AS old, TIMESTAMP '2024-02-29 23:59:59.123456789' AS at, CAST('NaN' AS DOUBLE) AS nan, create_union(1, 1, 'u') AS either,
              INTERVAL '1' DAY AS span""";

    @TempDir
    static Path home;

    private static Site site;
    private static Client client;

    @BeforeAll
    static void start() {
        site = Site.trusting(home, Map.of("skep.web.result.rows", "900000")).withNumbers();
        client = site.admin;
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    private static String resultOf(JsonNode run) {
        return "/api/runs/" + run.get("id").asText() + "/results/0";
    }

    @Test
    void oneCallRunsAScriptUpToItsFirstFailure() {
        String sql =
                "-- lead\nCREATE TEMPORARY TABLE t (a INT);; INSERT INTO t VALUES (1), (2);\nSELECT * FROM t;\nSELECT '😀', nope FROM t; SELECT 5";
        JsonNode run =
                client.post("/api/runs", Map.of("sql", sql, "wait", 30_000)).json();
        JsonNode statements = run.get("statements");
        assertThat(run.get("state").asText()).isEqualTo("failed");
        assertThat(Client.each(statements, "state"))
                .containsExactly("succeeded", "succeeded", "succeeded", "failed", "skipped");
        assertThat(stretch(sql, statements.get(1))).isEqualTo("INSERT INTO t VALUES (1), (2)");
        assertThat(statements.at("/1/written").asInt()).isEqualTo(2);
        assertThat(statements.at("/2/result/columns")).hasToString("[{\"name\":\"a\",\"type\":\"int\"}]");
        assertThat(statements.at("/2/result/rows")).hasToString("[[\"1\"],[\"2\"]]");
        assertThat(stretch(sql, statements.at("/3/error"))).isEqualTo("nope");
        assertThat(statements.at("/3/error/line").asInt()).isEqualTo(4);
    }

    private static String stretch(String sql, JsonNode place) {
        return sql.substring(place.get("from").asInt(), place.get("to").asInt());
    }

    @Test
    void anErrorIsPlacedInTheTextAsItWasTyped() {
        Map<String, String> variables = Map.of("list", "1,\n2,\n3", "y", "24", "c_24", "n", "bad", "1 + nope");
        for (String[] each : new String[][] {
            {"SELECT ${list}, ${c_${y}},\r\n 1 /* ; */, nope FROM numbers", "nope"},
            {"SELECT ${hivevar:list}, ${bad} FROM numbers", "${bad}"},
            {"SET x=a\\;b; SELECT ${y} FROM missing", "missing"}
        }) {
            JsonNode run = client.run(Map.of("sql", each[0], "variables", variables));
            assertThat(stretch(each[0], run.findParents("hint").getFirst())).isEqualTo(each[1]);
        }
    }

    @Test
    void theCursorPicksOneStatement() {
        String sql = "SELECT 1; SELECT 2;  \n\n  SELECT 3";
        Map.of(0, "1", 9, "1", 10, "2", 21, "2", 22, "2", 23, "3", 999, "3")
                .forEach((cursor, value) -> assertThat(
                                client.run(Map.of("sql", sql, "cursor", cursor)).findValues("rows"))
                        .as("at " + cursor)
                        .hasToString("[[[\"" + value + "\"]]]"));
        assertThat(client.run(Map.of("sql", " -- nothing", "cursor", 3)).get("statements"))
                .isEmpty();
    }

    @Test
    void aNamedSessionLastsUntilItIsClosed() {
        JsonNode first = client.run(Map.of(
                "sql", "CREATE DATABASE tabbed; USE tabbed; CREATE TEMPORARY TABLE own AS SELECT 7", "session", "tab"));
        assertThat(first.get("database").asText()).isEqualTo("tabbed");
        assertThat(client.run(Map.of("sql", "SELECT * FROM own", "session", "tab"))
                        .at("/statements/0/result/rows"))
                .hasToString("[[\"7\"]]");
        client.get("/api/runs/" + first.get("id").asText()).refusal(404);
        client.delete("/api/sessions/tab").json();
        assertThat(client.run(Map.of("sql", "SELECT * FROM own", "session", "tab", "database", "tabbed"))
                        .at("/statements/0/error/code")
                        .asText())
                .isEqualTo("TABLE_NOT_FOUND");
    }

    @Test
    void aRunIsCancelledKilledOrTimedOut() {
        String run = "/api/runs/"
                + client.post("/api/runs", Map.of("sql", Site.ENDLESS + "; SELECT 1", "wait", 0))
                        .json()
                        .get("id")
                        .asText();
        Site.eventually(() -> client.get("/api/jobs").json().get("running").size() == 1);
        assertThat(client.get("/api/status").json().get("sessions").toString())
                .contains(client.get(run + "?wait=0")
                        .json()
                        .at("/statements/0/id")
                        .asText());
        client.post(run + "/cancel", "").json();
        assertThat(Client.each(client.get(run + "?wait=30000").json().get("statements"), "state"))
                .containsExactly("cancelled", "skipped");

        String killed = "/api/runs/"
                + client.post("/api/runs", Map.of("sql", Site.ENDLESS, "wait", 0))
                        .json()
                        .get("id")
                        .asText();
        Site.eventually(() -> client.get("/api/jobs").json().get("running").size() == 1);
        client.post(
                        "/api/jobs/"
                                + client.get("/api/jobs")
                                        .json()
                                        .at("/running/0/id")
                                        .asText() + "/kill",
                        "")
                .json();
        assertThat(client.get(killed + "?wait=30000").json().get("state").asText())
                .isEqualTo("cancelled");

        assertThat(client.run("SET hive.query.timeout.seconds=50ms; " + Site.ENDLESS)
                        .at("/statements/1/error/code")
                        .asText())
                .isEqualTo("TIMED_OUT");
    }

    @Test
    void aJobHasItsPlanAndCountsInTheMetrics() {
        String id = client.run("SELECT n % 3, count(*) FROM numbers WHERE n < 600 GROUP BY n % 3")
                .at("/statements/0/id")
                .asText();
        JsonNode job = client.get("/api/jobs/" + id).json();
        assertThat(job.get("rows").asInt()).isEqualTo(3);
        assertThat(Client.each(job.get("plan"), "rows")).contains("3");
        assertThat(job.at("/plan/0/inputs")).hasToString("[2]");
        assertThat(Client.each(
                        client.get("/api/jobs?search=N+%3C+600&state=succeeded")
                                .json()
                                .get("past"),
                        "id"))
                .containsExactly(id);
        site.sql(
                "CREATE TRANSACTIONAL TABLE tidy (a INT); INSERT INTO tidy VALUES (1); INSERT INTO tidy VALUES (2); ALTER TABLE tidy COMPACT 'major' AND WAIT");
        assertThat(client.get("/api/status").json().at("/compactions/rows"))
                .singleElement()
                .asString()
                .contains("tidy");
        assertThat(client.get("/api/jobs?search=compactions").json().get("past"))
                .isEmpty();
        String metrics = client.get("/metrics").text();
        assertThat(metrics).containsPattern("\nskep_statements_total\\{state=\"succeeded\"} [1-9]");
        assertThat(metrics.lines())
                .allMatch(line -> line.matches("# (HELP|TYPE) \\w+ .+|\\w+(\\{\\w+=\"\\w+\"})? [0-9.E-]+"));
    }

    @Test
    void valuesAreExact() {
        assertThat(client.rows(EVERY_KIND)).isEqualTo("""
                [[null,"NULL","","9223372036854775807","12345678901234567890.123456789012345678","AP8=",\
                "{\\"ids\\":[9007199254740993,null],\\"m\\":{\\"a\\\\\\"b\\":1.5}}","1500-03-01","2024-02-29 23:59:59.123456789","NaN",\
                "{1:\\"u\\"}","1 00:00:00.000000000"]]""");
        assertThat(client.post("/api/query", EVERY_KIND).text()).isEqualTo("""
                [
                {"nothing":null,"word":"NULL","empty":"","big":9223372036854775807,"exact":12345678901234567890.123456789012345678,\
                "bytes":"AP8=","nested":{"ids":[9007199254740993,null],"m":{"a\\"b":1.5}},"old":"1500-03-01",\
                "at":"2024-02-29 23:59:59.123456789","nan":"NaN","either":"{1:\\"u\\"}","span":"1 00:00:00.000000000"}
                ]
                """);
    }

    @Test
    void aParquetDownloadReadsBackAsTheSameValues() {
        byte[] file = client.post("/api/query?format=parquet", EVERY_KIND).bytes();
        client.put("/api/files/content?path=/data/every/r.parquet", file).json();
        assertThat(client.get("/api/files/preview?path=/data/every/r.parquet")
                        .json()
                        .get("rows"))
                .hasToString(client.rows(EVERY_KIND));
    }

    @Test
    void aLargeResultIsPagedAndSortedFromTheSpool() {
        JsonNode run = client.run(
                "SELECT a.n * 20 + b.n AS id, if(b.n = 7, NULL, a.n) AS k, repeat('x', 30 + b.n) AS pad FROM numbers a, numbers b WHERE b.n < 20 ORDER BY id");
        assertThat(run.at("/statements/0/result/total").asInt()).isEqualTo(200_000);
        assertThat(site.skep.spool().used()).isPositive();
        Function<String, List<String>> ids = query -> client.get(resultOf(run) + query)
                .json()
                .get("rows")
                .valueStream()
                .map(row -> row.get(0).asText())
                .toList();
        assertThat(ids.apply("?offset=199998")).containsExactly("199998", "199999");
        assertThat(ids.apply("?offset=200001")).isEmpty();
        assertThat(ids.apply("?sort=0&descending=true&offset=100000&limit=2")).containsExactly("99999", "99998");
        assertThat(ids.apply("?sort=1&descending=true&limit=2")).containsExactly("199980", "199981");
        assertThat(ids.apply("?sort=1&offset=189999&limit=3")).containsExactly("199999", "7", "27");
        assertThat(ids.apply("?sort=1&descending=true&offset=199999")).containsExactly("199987");
        client.get(resultOf(run) + "?sort=3").refusal(400);
        long before = site.skep.spool().used();
        client.delete("/api/runs/" + run.get("id").asText()).json();
        assertThat(site.skep.spool().used()).isLessThan(before);
    }

    @Test
    void aResultPastTheLimitIsStoppedButDownloadsWhole() {
        String query = "SELECT a.n FROM numbers a, numbers b WHERE b.n < 105";
        JsonNode run = client.run(query);
        assertThat(run.at("/statements/0/result/truncated").asBoolean()).isTrue();
        assertThat(run.at("/statements/0/result/total").asInt()).isEqualTo(900_000);
        assertThat(client.get(resultOf(run) + "/download?format=csv")
                        .text()
                        .lines()
                        .count())
                .isEqualTo(1_050_001);
        assertThat(client.get(resultOf(run) + "/download?format=xlsx&check=true")
                        .refusal(413))
                .contains("1048575 rows");
        assertThat(client.get(resultOf(client.run(query + "; USE default")) + "/download?format=csv")
                        .refusal(400))
                .contains("later statements");
    }

    @Test
    void aResultIsSortedByAColumnOfAnyType() {
        String query = "SELECT e.*, map('k', n) AS m FROM (" + EVERY_KIND + ") e, numbers WHERE n < ";
        for (int rows : List.of(0, 50)) {
            String result = resultOf(client.run(Map.of("sql", query + rows)));
            for (int column = 0; column < 13; column++) {
                assertThat(client.get(result + "?descending=true&sort=" + column)
                                .json()
                                .get("rows"))
                        .hasSize(rows);
            }
        }
    }

    @Test
    void jsonIsUtf8WhateverTheTableHolds() {
        assertThat(client.post("/api/query", "SELECT CAST(unhex('61C3') AS STRING) AS s")
                        .bytes())
                .isEqualTo("[\n{\"s\":\"a\uFFFD\"}\n]\n".getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void csvKeepsFormulasAsText() {
        String query = "SELECT '=1+1' AS `=h`, ' @x', '-5', -5, '+cmd', 'a,\"b\"\\nc', '', NULL, 'x;=1'";
        assertThat(client.post("/api/query?format=csv", query).text())
                .startsWith("\"'=h\",")
                .endsWith("\r\n\"'=1+1\",\"' @x\",-5,-5,\"'+cmd\",\"a,\"\"b\"\"\nc\",\"\",,\"x;=1\"\r\n");
        assertThat(client.post("/api/query?format=csv&exact=true", query).text())
                .contains("\r\n=1+1, @x,");
    }

    @Test
    void xlsxHasNoFormulasAndLosesNoDigits(@TempDir Path folder) throws Exception {
        Path file = Files.write(
                folder.resolve("r.xlsx"),
                client.post(
                                "/api/query?format=xlsx",
                                "SELECT '=1+1' AS `=h`, 9007199254740993, 12.50BD, DATE '2024-01-31', DATE '1850-01-01', true, ' <a>\\001_x0041_😀 ', NULL")
                        .bytes());
        try (ZipFile zip = new ZipFile(file.toFile())) {
            String sheet = new String(
                    zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml")).readAllBytes(),
                    StandardCharsets.UTF_8);
            NodeList cells = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(new InputSource(new StringReader(sheet)))
                    .getElementsByTagName("c");
            List<String> values = IntStream.range(8, cells.getLength())
                    .mapToObj(i -> ((Element) cells.item(i)).getAttribute("t") + " "
                            + cells.item(i).getTextContent())
                    .toList();
            assertThat(sheet).doesNotContain("<f>").contains("xml:space=\"preserve\"");
            assertThat(values)
                    .containsExactly(
                            "inlineStr =1+1",
                            "inlineStr 9007199254740993",
                            "n 12.5",
                            "n 45322.0",
                            "inlineStr 1850-01-01",
                            "b 1",
                            "inlineStr  <a>_x0001__x005F_x0041_😀 ");
        }
        assertThat(client.post("/api/query?format=xlsx", "SELECT repeat('x', 32768) AS essay")
                        .refusal(413))
                .contains("32767", "essay");
    }

    @Test
    void aDownloadsNameStaysText() {
        Client.Reply reply =
                client.post("/api/query?format=csv&name=" + Client.encoded("é\"\r\nSet-Cookie: a=b"), "SELECT 1");
        assertThat(reply.header("Content-Disposition"))
                .isEqualTo(
                        "attachment; filename=\"____Set-Cookie__a_b.csv\"; filename*=UTF-8''%C3%A9%22%0D%0ASet-Cookie%3A%20a%3Db.csv");
        assertThat(reply.header("Set-Cookie")).isEmpty();
    }

    @Test
    void aDownloadThatFailsHalfWayIsBrokenOff() {
        String query =
                "SELECT n, assert_true(n < 90000) FROM (SELECT a.n * 10 + b.n AS n FROM numbers a, numbers b WHERE b.n < 10 ORDER BY 1 LIMIT 100000) t";
        assertThatThrownBy(() -> client.post("/api/query?format=csv", query)).isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void badRequestsAreExplained() {
        assertThat(client.post("/api/runs", "{\"sqll\": 1}").refusal(400)).contains("unknown member sqll");
        assertThat(client.post("/api/runs", "{}").refusal(400)).contains("lacks sql");
        assertThat(client.post("/api/runs", "{\"sql\": [1]}").refusal(400)).contains("sql is not as expected");
        for (String body : List.of("", "null", "[]", "{", "SELECT 1")) {
            client.post("/api/runs", body).refusal(400);
        }
        assertThat(client.post("/api/query", new byte[] {(byte) 0xE9}).refusal(400))
                .contains("UTF-8");
        assertThat(client.post("/api/query?format=pdf", "SELECT 1").refusal(400))
                .contains("pdf");
        client.get("/api/jobs?limit=-1").refusal(400);
        client.post("/api/nothing", "").refusal(404);
        client.get("/api/nothing").refusal(404);
    }

    @Test
    void completionHasFunctionsWithTheirHelp() {
        JsonNode language = client.get("/api/language").json();
        assertThat(language.get("keywords").toString()).contains("\"LATERAL\"");
        assertThat(language.get("functions")
                        .valueStream()
                        .filter(each -> each.get("name").asText().equals("shiftleft"))
                        .toList()
                        .toString())
                .contains("distance");
    }

    @Test
    void unreadResultsOfAllClientsShareOneLimit(@TempDir Path other) {
        try (Site small = Site.trusting(other, Map.of("skep.spool.size", "2m")).withNumbers();
                Session same = small.skep.openSession();
                Session another = small.skep.openSession("bob")) {
            String wide =
                    "SELECT hash(a.n, b.n), concat(a.n, 'abcdefghijklmnopqrstuvwxyz', b.n) FROM numbers a, numbers b";
            JsonNode run = small.admin.run(wide);
            assertThat(run.at("/statements/0/result/truncated").asBoolean()).isTrue();
            long used = small.skep.spool().used();
            assertThat(used).isBetween(1L << 20, 2L << 20);
            for (Session session : List.of(same, another)) {
                try (Cursor unread = session.start(wide)) {
                    // The next statement drives the rest of the unread result to the spool.
                    session.update("SELECT 1");
                    assertThat(unread.failure()).hasMessageContaining("results fill");
                    assertThat(small.skep.spool().used() > used).isEqualTo(session == another);
                }
            }
            small.admin.delete("/api/runs/" + run.get("id").asText()).json();
            assertThat(small.skep.spool().used()).isZero();
        }
    }

    @Test
    void tabsHistoryAndSavedQueriesSurviveARestart(@TempDir Path other) {
        try (Site before = Site.trusting(other, Map.of())) {
            before.admin
                    .put("/api/tabs", "{\"tabs\":[{\"sql\":\"SELECT '😀'\"}]}")
                    .json();
            before.admin
                    .put("/api/saved/q1", Map.of("name", "b", "sql", "SELECT ${x}", "variables", Map.of("x", "1")))
                    .json();
            before.admin
                    .put("/api/saved/q2", Map.of("name", "A", "sql", "SELECT 2"))
                    .json();
            before.admin
                    .put("/api/saved/q3", Map.of("name", "c", "sql", "SELECT 3"))
                    .json();
            before.admin.delete("/api/saved/q3").json();
            before.admin.run(Map.of("sql", "SET my.password=hunter22", "session", "t"));
            before.admin.run(Map.of("sql", "SELECT ${x}", "session", "t", "variables", Map.of("x", "4")));
        }
        try (Site after = Site.trusting(other, Map.of())) {
            assertThat(after.admin.get("/api/tabs").json().at("/tabs/0/sql").asText())
                    .isEqualTo("SELECT '😀'");
            assertThat(Client.each(after.admin.get("/api/saved").json().get("queries"), "id"))
                    .containsExactly("q2", "q1");
            assertThat(Client.each(after.admin.get("/api/history").json().get("runs"), "sql"))
                    .containsExactly("SELECT ${x}", "SET my.password=<hidden>");
            assertThat(Client.each(
                            after.admin.get("/api/history?search=select").json().get("runs"), "rows"))
                    .containsExactly("1");
        }
    }
}
