package dev.skep.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skep.core.Lists;
import dev.skep.server.SkepServer;
import dev.skep.session.Skep;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// What strangers, other sites and a user with few grants can get.
class GuardsTest {
    private static final String WAREHOUSE = "/user/hive/warehouse";

    @TempDir
    static Path home;

    private static Site site;
    private static Client admin;
    private static Client ann;

    @BeforeAll
    static void start() throws IOException {
        site = Site.withPasswords(home, Map.of("skep.web.upload.size", "100k", "skep.web.hosts", "Skep.Example"))
                .withNumbers();
        admin = site.admin;
        ann = site.ann;
        site.sql("""
                CREATE DATABASE vault; CREATE TABLE vault.pay AS SELECT 'classified' AS note;
                CREATE TABLE hidden AS SELECT 'classified' AS note;
                CREATE TABLE inbox AS SELECT 'classified' AS note; GRANT INSERT ON inbox TO USER ann;
                CREATE VIEW lengths AS SELECT length(note) AS n FROM hidden; GRANT SELECT ON lengths TO USER ann;
                CREATE TABLE gone AS SELECT 1; DROP TABLE gone;
                CREATE EXTERNAL TABLE shared (open STRING, dropped STRING) PARTITIONED BY (day INT);
                INSERT INTO shared VALUES ('public', 'classified', 1), ('classified', 'classified', 2);
                ALTER TABLE shared DROP PARTITION (day=2); ALTER TABLE shared REPLACE COLUMNS (open STRING);
                GRANT SELECT ON shared TO USER ann;
                CREATE TRANSACTIONAL TABLE ledger (note STRING) STORED AS ORC; INSERT INTO ledger VALUES ('classified');
                DELETE FROM ledger WHERE true; GRANT SELECT ON ledger TO USER ann;
                CREATE TABLE lodger LOCATION '/data/open/lodger' AS SELECT 'classified' AS note;
                GRANT ALL ON URI '/data/open' TO USER ann""");
        Files.createDirectories(home.resolve("page/assets"));
        Files.writeString(home.resolve("page/index.html"), "<!doctype html>");
        Files.writeString(home.resolve("private.txt"), "classified");
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    private static Client signedIn(Client.Reply login) {
        assertThat(login.json().get("user").isNull()).isFalse();
        String cookie = login.header("Set-Cookie");
        return Client.anonymous(site.server.webUrl()).with("Cookie", cookie.substring(0, cookie.indexOf(';')));
    }

    private static Client.Reply signIn(String user, String password) {
        return Client.anonymous(site.server.webUrl()).post("/api/login", Map.of("user", user, "password", password));
    }

    private static List<String> names(Client client, String folder) {
        return Client.each(
                client.get("/api/files?path=" + Client.encoded(folder)).json().get("entries"), "name");
    }

    /// Every call of the manual, so that none can be added without a sign-in.
    @Test
    void everyDocumentedCallNeedsASignIn() throws IOException {
        Client stranger = Client.anonymous(site.server.webUrl());
        List<MatchResult> calls = Pattern.compile(
                        "`(GET|POST|PUT|DELETE) (/api/(?!login)[^`]*|\\.\\.\\.[^`]*|/metrics)`")
                .matcher(Files.readString(Path.of("../docs/web-api.md")))
                .results()
                .toList();
        assertThat(calls).hasSizeGreaterThan(45);
        for (MatchResult call : calls) {
            stranger.call(
                            call.group(1),
                            call.group(2).replace("...", "/api/tables/default").replaceAll("\\{\\w+}", "x"),
                            "")
                    .refusal(401);
        }
        assertThat(stranger.get("/api/login").text()).contains("\"user\":null").doesNotContain("warehouse\":\"");
        assertThat(stranger.get("/health").text()).isEqualTo("ok\n");
        stranger.with("Authorization", "Basic !").get("/api/tabs").refusal(401);
        stranger.with("Cookie", "skep-" + site.server.webPort() + "=guess")
                .get("/api/tabs")
                .refusal(401);
        Client.basic(site.server.webUrl(), "ann", "wrong password")
                .get("/api/tabs")
                .refusal(401);
    }

    @Test
    void theCookieIsHiddenFromScriptsAndOtherSitesAndEndsWithSigningOut() {
        Client.Reply login = signIn("Ann", Site.PASSWORD);
        assertThat(login.header("Set-Cookie")).contains("HttpOnly", "SameSite=Strict");
        Client browser = signedIn(login);
        assertThat(browser.get("/api/login").text())
                .contains("\"user\":\"ann\",\"admin\":false", "\"home\":\"/user/ann\"");
        browser.delete("/api/login").json();
        browser.get("/api/tabs").refusal(401);
    }

    @Test
    void anAdminManagesAUserFromTheirFirstDayToTheirLast() {
        admin.post("/api/roles", Map.of("name", "clerks")).json();
        admin.post("/api/users", Map.of("name", "bob", "password", "first password", "roles", List.of("nobody")))
                .refusal(404);
        admin.post("/api/users", Map.of("name", "bob", "password", "first password", "roles", List.of("clerks")))
                .json();
        Map<String, String> grant =
                Map.of("role", "clerks", "database", "vault", "table", "pay", "privilege", "select");
        admin.post("/api/grants", grant).json();
        assertThat(admin.get("/api/grants?role=clerks").json().get("grants"))
                .hasToString(
                        "[{\"user\":null,\"role\":\"clerks\",\"database\":\"vault\",\"table\":\"pay\",\"path\":null,\"privilege\":\"SELECT\",\"grantable\":false}]");
        assertThat(admin.get("/api/grants?user=admin").json().get("grants")).isEmpty();
        assertThat(Client.each(ann.get("/api/grants").json().get("grants"), "path"))
                .contains("/data/open");

        Client bob = signedIn(signIn("bob", "first password"));
        Client elsewhere = signedIn(signIn("bob", "first password"));
        assertThat(bob.rows("SELECT * FROM vault.pay")).contains("classified");
        admin.put("/api/users/bob", Map.of("roles", List.of())).json();
        bob.get("/api/tables/vault/pay/sample").refusal(403);
        admin.post("/api/grants/revoke", grant).json();
        assertThat(admin.get("/api/grants?role=clerks").json().get("grants")).isEmpty();

        bob.post("/api/password", Map.of("current", "not this one", "password", "second password"))
                .refusal(403);
        String cookie = bob.post("/api/password", Map.of("current", "first password", "password", "second password"))
                .header("Set-Cookie");
        elsewhere.get("/api/tabs").refusal(401);
        bob = bob.with("Cookie", cookie.substring(0, cookie.indexOf(';')));
        bob.put("/api/saved/his", Map.of("name", "n", "sql", "SELECT 1")).json();
        admin.delete("/api/users/bob").json();
        bob.get("/api/tabs").refusal(401);
        assertThat(site.skep.users().documents().all("bob", "saved")).isEmpty();
        admin.delete("/api/roles/clerks").json();
        admin.delete("/api/users/admin").refusal(400);
        admin.put("/api/users/admin", Map.of("roles", List.of())).refusal(400);
    }

    @Test
    void aUserCannotManageUsersOrGrantWhatIsNotTheirs() {
        ann.get("/api/users").refusal(403);
        ann.get("/api/roles").refusal(403);
        ann.post("/api/users", Map.of("name", "eve", "password", "long enough")).refusal(403);
        ann.put("/api/users/admin", Map.of("password", "long enough")).refusal(403);
        ann.put("/api/users/ann", Map.of("roles", List.of("admin"))).refusal(403);
        ann.delete("/api/users/admin").refusal(403);
        ann.post("/api/roles", Map.of("name", "mine")).refusal(403);
        ann.post("/api/grants", Map.of("user", "ann", "table", "hidden", "privilege", "SELECT"))
                .refusal(403);
        ann.post("/api/grants", Map.of("user", "ann", "path", "/", "privilege", "ALL"))
                .refusal(403);
        assertThat(ann.get("/api/grants").text()).doesNotContain("hidden", "vault");
    }

    @Test
    void theFirstAdminGetsALinkThatWorksOnce(@TempDir Path fresh) {
        try (Skep skep = Site.open(fresh, Map.of("skep.server.tls.proxy", "true"));
                SkepServer server = SkepServer.start(skep, true, _ -> {}, host -> new WebApp(host, null, true))) {
            String welcome = server.welcome();
            assertThat(welcome).contains(fresh.resolve("admin-password").toString(), server.webUrl() + "/#token=");
            assertThat(server.addresses().toString())
                    .contains(server.webUrl() + "/")
                    .doesNotContain("token");
            Map<String, String> token = Map.of("token", welcome.replaceAll("(?s).*#token=(\\w+).*", "$1"));
            Client browser = Client.anonymous(server.webUrl());
            Client.Reply login = browser.post("/api/login", token);
            assertThat(login.header("Set-Cookie")).contains("Secure");
            assertThat(login.text()).contains("\"user\":\"admin\",\"admin\":true", "\"firstPassword\":true");
            browser.post("/api/login", token).refusal(401);
            assertThat(browser.get("/").text()).contains("Node.js");
        }
    }

    private static String statusLine(Site target, String host) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), target.server.webPort())) {
            socket.getOutputStream()
                    .write(("GET /api/login HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                            .getBytes(StandardCharsets.UTF_8));
            return new String(socket.getInputStream().readNBytes(12), StandardCharsets.UTF_8);
        }
    }

    @Test
    void otherOriginsAndForeignHostsAreRefusedWithOrWithoutPasswords(@TempDir Path other) throws IOException {
        try (Site trusting = Site.trusting(other, Map.of())) {
            for (Site target : List.of(site, trusting)) {
                String own = target.server.webUrl();
                for (String origin :
                        List.of("http://other.example", "null", "http://127.0.0.1:1", own + ".other.example")) {
                    target.admin
                            .with("Origin", origin)
                            .post("/api/query", "CREATE TABLE planted (a INT)")
                            .refusal(403);
                }
                target.admin.get("/api/tables/default/planted").refusal(404);
                target.admin
                        .with("Sec-Fetch-Site", "same-site")
                        .get("/api/tables")
                        .refusal(403);
                target.admin
                        .with("Origin", "http://other.example")
                        .call("OPTIONS", "/api/runs", "")
                        .refusal(403);
                target.admin
                        .with("Origin", own)
                        .with("Sec-Fetch-Site", "same-origin")
                        .post("/api/query", "SELECT 1")
                        .json();
                for (String host : List.of(
                        "other.example", "localhost.other.example:80", "127.0.0.1.other.example", "192.0.2.1")) {
                    assertThat(statusLine(target, host)).as(host).isEqualTo("HTTP/1.1 403");
                }
                for (String host : List.of("localhost:8080", "[::1]:1", "127.0.0.1")) {
                    assertThat(statusLine(target, host)).as(host).isEqualTo("HTTP/1.1 200");
                }
            }
            assertThat(statusLine(site, "skep.example:443")).isEqualTo("HTTP/1.1 200");
        }
    }

    @Test
    void thePageHasAStrictPolicyAndNoOtherFiles() {
        Client stranger = Client.anonymous(site.server.webUrl());
        Client.Reply page = stranger.with("Sec-Fetch-Site", "cross-site").get("/");
        assertThat(page.text()).isEqualTo("<!doctype html>");
        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'self'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(ann.get("/api/tables").header("Cache-Control")).isEqualTo("no-store");
        for (String path : List.of(
                "/../private.txt",
                "/assets/../../private.txt",
                "/assets/..%2F..%2Fprivate.txt",
                "/%2e%2e/private.txt")) {
            assertThat(stranger.get(path).text()).doesNotContain("classified");
        }
    }

    @Test
    void aUserSeesOnlyTheTablesThatWereGranted() {
        assertThat(ann.get("/api/databases").json().get("databases")).hasToString("[\"default\"]");
        assertThat(Client.each(ann.get("/api/tables").json().get("tables"), "name"))
                .containsExactly("inbox", "ledger", "lengths", "numbers", "shared");
        assertThat(ann.get("/api/tables?database=vault").json().get("tables")).isEmpty();
        assertThat(ann.get("/api/tables?search=hid").json().get("tables")).isEmpty();
        assertThat(ann.get("/api/dropped").json().get("tables")).isEmpty();
        assertThat(ann.get("/api/tables/default/hiden").text()).doesNotContain("hidden");
        ann.get("/api/tables/default/hidden").refusal(403);
        assertThat(ann.get("/api/tables/default/inbox").text())
                .contains("\"readable\":false", "\"ddl\":null", "\"location\":null");
        for (String table : List.of("default/hidden", "default/inbox", "vault/pay")) {
            List.of("/size", "/partitions", "/sample")
                    .forEach(call -> ann.get("/api/tables/" + table + call).refusal(403));
            ann.delete("/api/tables/" + table).refusal(403);
        }
        ann.delete("/api/tables/default/numbers").refusal(403);
        assertThat(ann.post("/api/tables/default/gone/undrop", "").status()).isIn(403, 404);
        assertThat(ann.get("/api/tables/default/lengths/sample").json().get("rows"))
                .hasToString("[[\"10\"]]");
        assertThat(ann.run("SELECT * FROM hidden")
                        .at("/statements/0/error/code")
                        .asText())
                .isEqualTo("ACCESS_DENIED");
        assertThat(ann.run(Map.of("sql", "SELECT 1", "variables", Map.of("system:user.dir", "/")))
                        .get("state")
                        .asText())
                .isEqualTo("failed");
        ann.post("/api/query", "SELECT * FROM hidden").refusal(403);
    }

    @Test
    void aUserSeesNobodyElsesRunsJobsOrTexts() {
        JsonNode run = admin.run(Map.of("sql", "SELECT note AS confidential FROM hidden", "session", "tab"));
        admin.put("/api/tabs", Map.of("sql", "confidential")).json();
        admin.put("/api/saved/q", Map.of("name", "n", "sql", "confidential")).json();
        String upload = "/api/imports/"
                + admin.post("/api/imports?name=a.csv", "confidential\n1\n")
                        .json()
                        .get("id")
                        .asText();
        String path = "/api/runs/" + run.get("id").asText();
        String job = "/api/jobs/" + run.at("/statements/0/id").asText();
        List.of(path, path + "/results/0", path + "/results/0/download", job)
                .forEach(call -> ann.get(call).refusal(404));
        List.of(path + "/cancel", job + "/kill", upload + "/preview", upload + "/table")
                .forEach(call -> ann.post(call, "{}").refusal(404));
        List.of(path, upload, "/api/saved/q").forEach(call -> ann.delete(call).refusal(404));
        ann.run(Map.of("sql", "SELECT 'hers'", "session", "tab"));
        ann.delete("/api/sessions/tab").json();
        for (String call : List.of(
                "/api/jobs",
                "/api/jobs?user=admin",
                "/api/status",
                "/api/history",
                "/api/tabs",
                "/api/saved",
                "/metrics")) {
            assertThat(ann.get(call).text()).as(call).doesNotContain("confidential", "\"user\":\"admin\"");
        }
        assertThat(admin.get(path + "/results/0").text()).contains("classified");
        assertThat(admin.get("/api/jobs").text()).contains("'hers'", "confidential");
    }

    @Test
    void aUserSeesOnlyTheFilesThatAQueryWouldRead() {
        assertThat(names(ann, "/")).containsExactly("data", "user");
        assertThat(names(ann, WAREHOUSE)).containsExactly("ledger", "numbers", "shared");
        assertThat(names(ann, WAREHOUSE + "/shared")).containsExactly("day=1");
        assertThat(names(admin, WAREHOUSE + "/shared")).containsExactly("day=1", "day=2");
        assertThat(names(ann, "/data/open")).doesNotContain("lodger");
        String granted = WAREHOUSE + "/shared/day=1/000000_0";
        assertThat(ann.get("/api/files/preview?path=" + granted).json().get("rows"))
                .hasToString("[[\"public\"]]");
        assertThat(admin.get("/api/files/content?path=" + granted).text()).contains("classified");

        String delta = WAREHOUSE + "/ledger/"
                + Lists.filter(names(ann, WAREHOUSE + "/ledger"), name -> name.startsWith("delta"))
                        .getFirst();
        List<String> closed = List.of(
                WAREHOUSE + "/hidden/000000_0",
                WAREHOUSE + "/hidden/missing",
                WAREHOUSE + "/inbox/000000_0",
                WAREHOUSE + "/vault.db/pay/000000_0",
                WAREHOUSE + "/shared/day=2/000000_0",
                delta + "/" + names(ann, delta).getLast(),
                "/data/open/lodger/000000_0",
                "/user/admin/x",
                "/tmp/hive/admin");
        closed.forEach(file -> ann.get("/api/files/preview?path=" + file).refusal(403));
        for (String file : Lists.concat(closed, List.of(granted))) {
            ann.get("/api/files/content?path=" + file).refusal(403);
            ann.put("/api/files/content?overwrite=true&path=" + file, "x").refusal(403);
            ann.post("/api/files/rename?to=/user/ann/taken&path=" + file, "").refusal(403);
            ann.delete("/api/files?path=" + file).refusal(403);
        }
        ann.get("/api/files?path=" + WAREHOUSE + "/hidden").refusal(403);
        ann.post("/api/files/folder?path=" + WAREHOUSE + "/squat", "").refusal(403);
        assertThat(ann.post("/api/files/rename?path=/data/open&to=/user/ann/taken", "")
                        .refusal(400))
                .doesNotContain("lodger");
        ann.put("/api/files/content?path=/user/ann/own.txt", "hers").json();
        ann.post("/api/files/rename?path=/user/ann/own.txt&to=" + WAREHOUSE + "/hidden/own.txt", "")
                .refusal(403);
        ann.post("/api/files/rename?path=/user/ann/own.txt&to=/data/open/own.txt", "")
                .json();
        assertThat(ann.get("/api/files/content?path=/data/open/own.txt").text()).isEqualTo("hers");
    }

    @Test
    void noPathLeavesTheRoot() throws IOException {
        Path own = Files.createDirectories(home.resolve("fs/user/ann/links"));
        Files.createSymbolicLink(own.resolve("out"), home);
        Files.createSymbolicLink(own.resolve("in"), home.resolve("fs" + WAREHOUSE + "/hidden"));
        for (Client client : List.of(admin, ann)) {
            for (String path : List.of(
                    "/../private.txt",
                    "../../../private.txt",
                    "/user/ann/\0",
                    "/user/ann/links/out/private.txt",
                    "file://" + home + "/private.txt",
                    "file:" + home + "/private.txt")) {
                String query = "?overwrite=true&path=" + Client.encoded(path);
                for (Client.Reply reply : List.of(
                        client.get("/api/files/content" + query),
                        client.get("/api/files/preview" + query),
                        client.put("/api/files/content" + query, "x"),
                        client.delete("/api/files" + query))) {
                    assertThat(reply.status()).as(path).isIn(400, 403);
                }
            }
            client.get("/api/files?path=/user/ann/links/out").refusal(403);
        }
        ann.get("/api/files/content?path=/user/ann/links/in/000000_0").refusal(403);
        assertThat(names(ann, "/user/ann/links")).isEmpty();
        assertThat(home.resolve("private.txt")).hasContent("classified");
    }

    @Test
    void namesStayTextInTheStatementsThatAreMadeOfThem() {
        admin.delete("/api/tables/default/" + Client.encoded("numbers` PURGE --"))
                .refusal(404);
        admin.get("/api/tables/default/" + Client.encoded("numbers` UNION SELECT 1 FROM `hidden") + "/sample")
                .refusal(404);
        assertThat(admin.get("/api/tables/default/" + Client.encoded("${system:user.name}") + "/sample")
                        .refusal(404))
                .contains("${system:user.name}");
        admin.post(
                        "/api/grants",
                        Map.of("user", "ann", "table", "hidden", "privilege", "SELECT ON hidden TO USER ann --"))
                .refusal(400);
        admin.post("/api/grants", Map.of("user", "ann", "path", "/it's' TO ROLE public --", "privilege", "SELECT"))
                .json();
        assertThat(Client.each(admin.get("/api/grants?user=ann").json().get("grants"), "path"))
                .contains("/it's' TO ROLE public --");
    }

    @Test
    void aFileIsSentAsAnAttachmentWhateverItHolds() {
        ann.put("/api/files/content?path=/user/ann/page.html", "<script>1</script>")
                .json();
        Client.Reply reply = ann.get("/api/files/content?path=/user/ann/page.html");
        assertThat(reply.header("Content-Type")).isEqualTo("application/octet-stream");
        assertThat(reply.header("Content-Disposition")).startsWith("attachment");
        assertThat(reply.header("X-Content-Type-Options")).isEqualTo("nosniff");
    }

    @Test
    void anUploadPastTheLimitLeavesNothing() {
        ann.put("/api/files/content?path=/user/ann/full", new byte[100 << 10]).json();
        byte[] more = new byte[(100 << 10) + 1];
        // A stream does not state its length.
        Object stream = HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(more));
        assertThat(ann.put("/api/files/content?overwrite=true&path=/user/ann/full", stream)
                        .refusal(413))
                .contains("102400");
        ann.post("/api/imports?name=a.csv", stream).refusal(413);
        assertThat(ann.get("/api/files/content?path=/user/ann/full").bytes()).hasSize(100 << 10);
    }

    @Test
    void oneUsersCallsLeaveRoomForOthers() {
        String run = "/api/runs/"
                + ann.post("/api/runs", Map.of("sql", Site.ENDLESS, "wait", 0))
                        .json()
                        .get("id")
                        .asText();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            AtomicInteger refused = new AtomicInteger();
            for (int i = 0; i < 33; i++) {
                threads.execute(
                        () -> refused.addAndGet(ann.get(run + "?wait=30000").status() == 429 ? 1 : 0));
            }
            Site.eventually(() -> refused.get() > 0);
            admin.post(
                            "/api/jobs/"
                                    + admin.get("/api/jobs")
                                            .json()
                                            .at("/running/0/id")
                                            .asText() + "/kill",
                            "")
                    .json();
        }
        assertThat(ann.get(run + "?wait=30000").json().get("state").asText()).isEqualTo("cancelled");
    }
}
