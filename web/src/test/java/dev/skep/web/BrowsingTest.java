package dev.skep.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skep.tables.fs.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Tables and files.
class BrowsingTest {
    private static final String WAREHOUSE = "/user/hive/warehouse";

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

    @Test
    void theTreeIsPagedAndSearched() {
        site.sql(
                "CREATE DATABASE tree; CREATE TABLE tree.b_1 (a INT); CREATE EXTERNAL TABLE tree.bx1 (a INT); CREATE VIEW tree.a AS SELECT 1");
        JsonNode first = client.get("/api/tables?database=TREE&limit=2").json();
        assertThat(Client.each(first.get("tables"), "kind")).containsExactly("view", "table");
        assertThat(first.get("more").asBoolean()).isTrue();
        assertThat(client.get("/api/tables?database=tree&limit=2&offset=2").text())
                .contains("bx1", "\"more\":false");
        assertThat(Client.each(client.get("/api/tables?search=B_").json().get("tables"), "name"))
                .containsExactly("b_1");
        assertThat(Client.each(client.get("/api/tables?search=tree.b").json().get("tables"), "name"))
                .containsExactly("b_1", "bx1");
        client.delete("/api/tables/tree/a").json();
        client.get("/api/tables/tree/a").refusal(404);
    }

    @Test
    void aTableShowsAllAboutItselfAndComesBackFromADrop() {
        site.sql("""
                CREATE TABLE trips (id INT COMMENT '<b>key</b>') COMMENT 'at sea' PARTITIONED BY (port STRING) CLUSTERED BY (id) INTO 2 BUCKETS
                STORED AS PARQUET TBLPROPERTIES ('my.password'='hunter22');
                INSERT INTO trips VALUES (1, 'a/b'), (1, 'c'), (1, 'c')""");
        String table = "/api/tables/default/trips";
        assertThat(client.get(table).text())
                .contains(
                        "\"comment\":\"at sea\"",
                        "\"comment\":\"<b>key</b>\",\"partition\":false",
                        "\"format\":\"PARQUET\"",
                        "\"buckets\":{\"count\":2,\"columns\":[\"id\"]}",
                        "\"location\":\"" + WAREHOUSE + "/trips\"",
                        "CREATE TABLE")
                .doesNotContain("hunter22");
        assertThat(client.get(table + "/size").text()).contains("\"files\":2,\"rows\":3");
        JsonNode partitions = client.get(table + "/partitions?limit=1").json();
        assertThat(partitions.get("total").asInt()).isEqualTo(2);
        String folder = Client.encoded(partitions.at("/partitions/0/location").asText());
        String file = Client.encoded(client.get("/api/files?path=" + folder)
                .json()
                .at("/entries/0/path")
                .asText());
        assertThat(client.get("/api/files/preview?path=" + file).json().get("rows"))
                .hasToString("[[\"1\"]]");

        client.delete(table).json();
        assertThat(Client.each(client.get("/api/dropped").json().get("tables"), "name"))
                .contains("trips");
        client.post(table + "/undrop", "").json();
        assertThat(client.get(table + "/sample?limit=2").json().get("rows"))
                .hasToString("[[\"1\",\"a/b\"],[\"1\",\"c\"]]");
    }

    @Test
    void theTreeAndSavedQueriesWorkOverAHiveMetastore(@TempDir Path service, @TempDir Path own) {
        String warehouse = service.resolve("tables").toUri().toString();
        try (Site metastore = Site.trusting(
                service.resolve("home"),
                Map.of("skep.metastore.port", "0", "hive.metastore.warehouse.dir", warehouse))) {
            metastore.sql(
                    "CREATE TABLE a1 (a INT); CREATE TABLE a2 (a INT); CREATE VIEW a3 AS SELECT 1; CREATE TABLE b (a INT)");
            Map<String, String> settings =
                    Map.of("hive.metastore.uris", "thrift://127.0.0.1:" + metastore.server.metastorePort());
            try (Site first = Site.withPasswords(own, settings)) {
                first.admin
                        .post("/api/grants", Map.of("user", "ann", "table", "a2", "privilege", "SELECT"))
                        .json();
                assertThat(Client.each(
                                first.admin
                                        .get("/api/tables?search=a&offset=1")
                                        .json()
                                        .get("tables"),
                                "name"))
                        .containsExactly("a2", "a3");
                assertThat(Client.each(first.ann.get("/api/tables").json().get("tables"), "name"))
                        .containsExactly("a2");
                assertThat(first.ann.get("/api/status").json().at("/compactions/rows"))
                        .isEmpty();
                first.ann
                        .put("/api/saved/q", Map.of("name", "kept", "sql", "SELECT 1"))
                        .json();
            }
            try (Site second = Site.withPasswords(own, settings)) {
                assertThat(Client.each(second.ann.get("/api/saved").json().get("queries"), "name"))
                        .containsExactly("kept");
            }
        }
    }

    @Test
    void aRowCountIsNotShownOnceFilesWereAdded() {
        site.sql("CREATE TABLE counted AS SELECT 1");
        client.put("/api/files/content?path=" + WAREHOUSE + "/counted/more", "2\n")
                .json();
        assertThat(client.get("/api/tables/default/counted/size").text())
                .isEqualTo("{\"bytes\":4,\"files\":2,\"rows\":null}");
        assertThat(client.rows("SELECT count(*) FROM counted")).isEqualTo("[[\"2\"]]");
    }

    @Test
    void everyFormatIsPreviewedInItsTableAndByItself() {
        for (String format :
                List.of("textfile", "csv", "jsonfile", "parquet", "orc", "avro", "sequencefile", "rcfile")) {
            site.sql("CREATE TABLE in_" + format + " STORED AS " + format + " AS SELECT 1 AS id, 'a b' AS name");
            String file = client.get("/api/files?path=" + WAREHOUSE + "/in_" + format)
                    .json()
                    .at("/entries/0/path")
                    .asText();
            assertThat(client.get("/api/files/preview?path=" + file).json().get("rows"))
                    .as(format)
                    .hasToString("[[\"1\",\"a b\"]]");
            client.put(
                            "/api/files/content?path=/loose/" + format,
                            client.get("/api/files/content?path=" + file).bytes())
                    .json();
            Client.Reply loose = client.get("/api/files/preview?path=/loose/" + format);
            switch (format) {
                case "rcfile" -> assertThat(loose.refusal(400)).contains("does not name its columns");
                case "sequencefile" ->
                    assertThat(loose.json().at("/rows/0/0").asText()).isEqualTo("1\1a b");
                default -> assertThat(loose.json().get("rows")).as(format).hasToString("[[\"1\",\"a b\"]]");
            }
        }
        client.put("/api/files/content?path=/loose/notes", "just\n\"some, words\n")
                .json();
        assertThat(client.get("/api/files/preview?path=/loose/notes").json().get("rows"))
                .hasSize(2);
        client.put("/api/files/content?path=/loose/empty", "").json();
        assertThat(client.get("/api/files/preview?path=/loose/empty").json().get("rows"))
                .isEmpty();
        client.put("/api/files/content?path=/loose/image", new byte[] {1, 0, 2}).json();
        client.get("/api/files/preview?path=/loose/image").refusal(400);
    }

    @Test
    void filesAreUploadedRenamedAndDeletedToTheTrash() throws IOException {
        String odd = Client.encoded("/box/a b+%é*.txt");
        client.put("/api/files/content?path=" + odd, "one").json();
        assertThat(client.put("/api/files/content?path=" + odd, "two").refusal(400))
                .contains("already exists");
        client.put("/api/files/content?overwrite=true&path=" + odd, "two").json();
        client.post("/api/files/folder?path=/box/z", "").json();
        assertThat(Client.each(client.get("/api/files?path=/box").json().get("entries"), "name"))
                .containsExactly("z", "a b+%é*.txt");
        assertThat(client.get("/api/files?path=/box&offset=1&limit=5").json().get("entries"))
                .hasSize(1);
        client.post("/api/files/rename?path=" + odd + "&to=/box/z", "").refusal(400);
        client.post("/api/files/rename?path=/box&to=/box/z/box", "").refusal(400);
        client.post("/api/files/rename?path=" + odd + "&to=/box/z/b.txt", "").json();
        client.put("/api/files/content?path=/box/z/b.txt/below", "x").refusal(400);
        assertThat(client.get("/api/files/content?path=/box/z/b.txt").text()).isEqualTo("two");
        client.delete("/api/files?path=/box/z/b.txt").json();
        client.get("/api/files/content?path=/box/z/b.txt").refusal(404);

        List<String> kept = new ArrayList<>();
        for (JsonNode entry : client.post("/api/query", "SHOW TRASH").json()) {
            if (entry.get("statement").asText().equals("DELETE")) {
                kept.add(Files.readString(
                        Path.of(Location.parse(entry.get("location").asText()).path())));
            }
        }
        assertThat(kept).containsExactly("two", "one");
    }

    @Test
    void theFoldersOfTablesAndTheFilesOfTransactionsStay() {
        site.sql(
                "CREATE TABLE rooted (a INT) PARTITIONED BY (p INT); INSERT INTO rooted VALUES (1, 1); CREATE TRANSACTIONAL TABLE acid (a INT)");
        for (String folder : List.of("/", "/user", WAREHOUSE, WAREHOUSE + "/rooted", WAREHOUSE + "/rooted/p=1")) {
            client.delete("/api/files?path=" + folder).refusal(400);
            client.post("/api/files/rename?to=/elsewhere&path=" + folder, "").refusal(400);
        }
        assertThat(client.put("/api/files/content?path=" + WAREHOUSE + "/acid/x", "1")
                        .refusal(400))
                .contains("transactional");
        assertThat(client.rows("SELECT * FROM rooted")).isEqualTo("[[\"1\",\"1\"]]");
    }
}
