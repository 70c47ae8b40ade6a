package dev.skep.bench.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.bench.TemporaryFolder;
import dev.skep.bench.Timings;
import dev.skep.bench.engine.ServerProcess;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import java.io.BufferedWriter;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// What the web page waits for, as far as that is the server's doing.
@Command(
        name = "web",
        description = "Times a small query and the tree of tables through the web API, and its larger calls.",
        showDefaultValues = true)
public final class WebTimes implements Callable<Integer> {
    private static final String PASSWORD = "bench-password";
    private static final String SMALL = "SELECT kind, count(*), sum(price) FROM few GROUP BY kind";
    private static final int FEW_TABLES = 10;

    /// The page's budget for a query, and the least difference that a person notices in the tree.
    private static final double QUERY_MARGIN_MILLIS = 100;

    private static final double TREE_MARGIN_MILLIS = 16;

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    @Option(names = "--tables", description = "The tables of the large warehouse.")
    private int tables = 10_000;

    @Option(names = "--rows", description = "The rows to import, keep, sort and download.")
    private int rows = 1_000_000;

    @Option(names = "--rounds", description = "How often each small call is made. The median counts.")
    private int rounds = 100;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ObjectMapper json = new ObjectMapper();
    private @Nullable ServerProcess server;
    private String adminPassword = "";

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (TemporaryFolder work = TemporaryFolder.create();
                ServerProcess started = ServerProcess.skep(work.path());
                Skep skep = Skep.open(work.path().resolve("home"));
                Session shell = skep.openSession("admin")) {
            server = started;
            adminPassword = started.password();
            skep.users().add("ann", PASSWORD, false);
            shell.update(
                    "CREATE TABLE few STORED AS PARQUET AS SELECT n % 10 AS kind, n / 4 AS price FROM (SELECT posexplode(split(space(999), ' ')) AS (n, blank)) t");
            shell.update("GRANT SELECT ON few TO USER ann");
            addTables(shell, 1, FEW_TABLES);
            boolean held = timeQuery(shell) & timeTree(shell);
            timeLargeCalls(work.path().resolve("rows.csv"));
            System.out.println(held ? "Both floors hold." : "A floor is missed.");
            return held ? 0 : 1;
        }
    }

    private boolean timeQuery(Session shell) throws IOException, InterruptedException {
        double embedded = median(() -> shell.query(SMALL).toList(), () -> {});
        call("ann", "/api/login", null);
        Work query = () -> {
            if (run("ann", SMALL).at("/statements/0/result/rows").size() != 10) {
                throw new IOException("The query gave other rows");
            }
        };
        double first = once(query);
        double warm = median(query, () -> {});
        print("A small query in a warm session", embedded);
        print("  through the API", warm);
        print("  as the server's first", first);
        return warm <= embedded + QUERY_MARGIN_MILLIS;
    }

    private boolean timeTree(Session shell) throws IOException, InterruptedException {
        // Or the few tables would be timed on colder code.
        tree("ann", shell);
        double[] few = {tree("admin", shell), tree("ann", shell)};
        addTables(shell, FEW_TABLES, tables);
        double[] many = {tree("admin", shell), tree("ann", shell)};
        print("The tree, " + FEW_TABLES + " tables", few[0]);
        print("  " + tables + " tables", many[0]);
        print("The tree of a user who sees one of " + FEW_TABLES, few[1]);
        print("  of " + tables, many[1]);
        print(
                "A search among " + tables,
                median(() -> call("admin", "/api/tables?search=99", null), () -> touch(shell)));
        print(
                "The warehouse's folder, for that user",
                once(() -> call("ann", "/api/files?path=/user/hive/warehouse", null)));
        return many[0] <= few[0] + TREE_MARGIN_MILLIS && many[1] <= few[1] + TREE_MARGIN_MILLIS;
    }

    private double tree(String user, Session shell) throws IOException, InterruptedException {
        return median(
                () -> {
                    call(user, "/api/databases", null);
                    call(user, "/api/tables?database=default", null);
                },
                () -> touch(shell));
    }

    /// Any change makes the server read the metastore again, so no timing is that of an answer which it has kept.
    private static void touch(Session shell) {
        shell.update("ALTER TABLE t1 SET TBLPROPERTIES ('touched'='" + System.nanoTime() + "')");
    }

    private static void addTables(Session shell, int from, int to) {
        for (int i = from; i < to; i++) {
            shell.update("CREATE TABLE t" + i + " (id BIGINT, name STRING, price DECIMAL(10,2))");
        }
    }

    private void timeLargeCalls(Path file) throws IOException, InterruptedException {
        Random random = new Random(1);
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write("id,name,price,day\n");
            for (int id = 0; id < rows; id++) {
                out.write(id + ",name-" + random.nextLong(1L << 40) + "," + random.nextInt(100_000) / 100.0 + ","
                        + LocalDate.ofEpochDay(random.nextInt(20_000)) + "\n");
            }
        }
        JsonNode[] last = new JsonNode[1];
        print(
                "Upload and preview " + rows + " rows of CSV",
                once(() -> last[0] =
                        call("admin", "/api/imports?name=rows.csv", HttpRequest.BodyPublishers.ofFile(file))));
        print(
                "  make the table",
                once(() -> call(
                        "admin",
                        "/api/imports/" + last[0].get("id").asText() + "/table",
                        body(Map.of("table", "many")))));
        print("  SELECT * FROM it", once(() -> last[0] = run("admin", "SELECT * FROM many")));
        String result = "/api/runs/" + last[0].get("id").asText() + "/results/0";
        print("  a page", median(() -> call("admin", result + "?offset=" + random.nextInt(rows), null), () -> {}));
        print("  sort by a text", once(() -> call("admin", result + "?sort=1", null)));
        print(
                "  a sorted page",
                median(() -> call("admin", result + "?sort=1&offset=" + random.nextInt(rows), null), () -> {}));
        for (String format : List.of("csv", "json", "parquet", "xlsx")) {
            print(
                    "  download as " + format,
                    once(() -> send(
                            "admin",
                            result + "/download?format=" + format,
                            null,
                            HttpResponse.BodyHandlers.discarding())));
        }
    }

    private JsonNode run(String user, String sql) throws IOException, InterruptedException {
        JsonNode run = call(user, "/api/runs", body(Map.of("sql", sql, "session", "bench", "wait", 30_000)));
        if (!run.get("state").asText().equals("succeeded")) {
            throw new IOException(sql + " gave " + run);
        }
        return run;
    }

    private HttpRequest.BodyPublisher body(Map<String, Object> members) throws IOException {
        return HttpRequest.BodyPublishers.ofByteArray(json.writeValueAsBytes(members));
    }

    private JsonNode call(String user, String path, HttpRequest.@Nullable BodyPublisher body)
            throws IOException, InterruptedException {
        return json.readTree(
                send(user, path, body, HttpResponse.BodyHandlers.ofByteArray()).body());
    }

    private <T> HttpResponse<T> send(
            String user, String path, HttpRequest.@Nullable BodyPublisher body, HttpResponse.BodyHandler<T> reader)
            throws IOException, InterruptedException {
        HttpRequest.Builder request =
                Objects.requireNonNull(server).request(path, user, user.equals("admin") ? adminPassword : PASSWORD);
        HttpResponse<T> response = http.send((body == null ? request : request.POST(body)).build(), reader);
        if (response.statusCode() != 200) {
            throw new IOException(path + " was answered with " + response.statusCode());
        }
        return response;
    }

    /// @param before is not timed
    private double median(Work work, Work before) throws IOException, InterruptedException {
        double[] millis = new double[Math.max(1, rounds)];
        for (int i = 0; i < millis.length; i++) {
            before.run();
            millis[i] = once(work);
        }
        return Timings.median(millis);
    }

    private static double once(Work work) throws IOException, InterruptedException {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    private static void print(String what, double millis) {
        System.out.printf(Locale.ROOT, "%-44s %9.1f ms%n", what, millis);
    }
}
