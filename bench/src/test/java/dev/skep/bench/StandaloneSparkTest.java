package dev.skep.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.skep.bench.data.BenchQuery;
import dev.skep.bench.data.DataFormat;
import dev.skep.bench.data.DataSet;
import dev.skep.bench.tpch.Tpch;
import dev.skep.core.error.SkepException;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.testkit.Peer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// Statements on a real master and two worker processes, and on YARN, with their tables on HDFS.
@Tag("peers")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StandaloneSparkTest {
    private static final String BY_ORDER =
            "SELECT l_orderkey AS k, sum(l_quantity) AS q FROM lineitem GROUP BY l_orderkey DISTRIBUTE BY k";

    @TempDir
    static Path folder;

    private static TestCluster cluster;
    private static DataSet data;
    private static Skep skep;
    private static Session local;
    private Session spark;

    @BeforeAll
    static void start() throws IOException, InterruptedException {
        cluster = new TestCluster(folder, 1, 1024);
        data = new DataSet(new Tpch(), 0.01, folder.resolve("data"), Peer.script("run"));
        data.ensure(DataFormat.TEXT);
        UnaryOperator<String> relocate = cluster.copyToHdfs(data.folder().resolve("text"));
        skep = Skep.open(cluster.home(), Map.of("fs.defaultFS", cluster.hdfs(), "dfs.replication", "1"));
        local = skep.openSession();
        data.declarations(DataFormat.TEXT).forEach(sql -> local.update(relocate.apply(sql)));
    }

    @AfterAll
    static void stop() {
        try (TestCluster _ = cluster;
                Skep _ = skep) {
            local.close();
        }
    }

    @BeforeEach
    void openSession() {
        spark = skep.openSession();
        cluster.settings().forEach(spark::set);
        spark.set("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1");
        // Such small tables would otherwise make one task, and never be shuffled.
        spark.set("skep.stages.task.min.size", "1k");
        spark.set("skep.stages.broadcast.size", "4k");
    }

    @AfterEach
    void closeSession() {
        spark.close();
    }

    @Test
    void tpchGivesTheLocalAnswers() {
        for (BenchQuery query : data.queries(0)) {
            assertThat(Printer.run(spark, query.hiveSql()))
                    .as(query.name())
                    .containsExactlyInAnyOrderElementsOf(Printer.run(local, query.hiveSql()));
        }
    }

    @Test
    void aKilledExecutorChangesNoAnswer() throws Exception {
        String query = "SELECT count(*), sum(k), sum(q) FROM (%s) t";
        Pause pause = new Pause("query");
        var answer = meanwhile(() -> Printer.run(spark, query.formatted(pause.around(BY_ORDER))));
        pause.killExecutor(answer);
        assertThat(answer.get()).isEqualTo(Printer.run(local, query.formatted(BY_ORDER)));
    }

    @Test
    void aKilledExecutorDoublesNoRow() throws Exception {
        spark.update("CREATE TABLE totals (k BIGINT, q DECIMAL(25, 2)) PARTITIONED BY (p INT) STORED AS ORC");
        Pause pause = new Pause("insert");
        var written = meanwhile(
                () -> spark.update("INSERT INTO totals SELECT k, q, k % 3 FROM (" + pause.around(BY_ORDER) + ") t"));
        pause.killExecutor(written);
        List<String> expected = Printer.run(local, BY_ORDER);
        assertThat(written.get()).isEqualTo(expected.size());
        assertThat(Printer.run(local, "SELECT k, q FROM totals").stream().sorted())
                .isEqualTo(expected.stream().sorted().toList());
    }

    @Test
    void aCancelledStatementStopsItsTasks() throws Exception {
        Pause pause = new Pause("cancel");
        var answer = meanwhile(() -> Printer.run(spark, pause.around(BY_ORDER)));
        ProcessHandle script = pause.await(answer);
        assertThat(spark.progress()).isPositive();
        spark.cancel();
        assertThatThrownBy(answer::get).hasMessageContaining("cancelled");
        script.onExit().get(1, TimeUnit.MINUTES);
    }

    @Test
    void anErrorReadsAsItDoesLocally() {
        String query = "SELECT max(l_orderkey + 9223372036854775807) FROM lineitem WHERE l_orderkey = 7";
        SkepException expected = catchThrowableOfType(SkepException.class, () -> Printer.run(local, query));
        SkepException actual = catchThrowableOfType(SkepException.class, () -> Printer.run(spark, query));
        assertThat(actual.headline()).isEqualTo(expected.headline());
        assertThat(actual.hint()).isEqualTo(expected.hint());
    }

    @Test
    void mergesAndCompacts() {
        spark.update("CREATE TABLE prices (k BIGINT, p DECIMAL(15, 2)) CLUSTERED BY (k) INTO 3 BUCKETS STORED AS ORC"
                + " TBLPROPERTIES ('transactional'='true')");
        spark.update("INSERT INTO prices SELECT o_orderkey, 0 FROM orders WHERE o_orderkey % 2 = 0");
        spark.update("MERGE INTO prices USING orders ON k = o_orderkey WHEN MATCHED THEN UPDATE SET p = o_totalprice"
                + " WHEN NOT MATCHED THEN INSERT VALUES (o_orderkey, o_totalprice)");
        spark.update("ALTER TABLE prices COMPACT 'major' AND WAIT");
        assertThat(Printer.run(spark, "SELECT count(*), sum(k * p) FROM prices"))
                .isEqualTo(Printer.run(local, "SELECT count(*), sum(o_orderkey * o_totalprice) FROM orders"));
    }

    @Test
    void usersJarsFilesAndArchivesReachExecutors() throws IOException {
        Path own = Files.createDirectory(folder.resolve("user's files"));
        Path source = Files.writeString(own.resolve("Twice.java"), """
                public class Twice extends org.apache.hadoop.hive.ql.exec.UDF {
                    public String evaluate(String text) { return text + text; }
                }""");
        Path hive = TestCluster.plugins().resolve("hive-udf/hive-exec.jar");
        tool("javac", "-proc:none", "-nowarn", "-cp", hive.toString(), source.toString());
        tool("jar", "cf", folder.resolve("twice.jar").toString(), "-C", own.toString(), "Twice.class");
        Files.writeString(own.resolve("suffix"), "!");
        tool("jar", "cMf", folder.resolve("extras.zip").toString(), "-C", own.toString(), "suffix");
        Path script = Files.writeString(folder.resolve("mark.sh"), "sed \"s/$/$(cat extras.zip/suffix)/\"");
        spark.update("ADD JAR " + folder.resolve("twice.jar"));
        spark.update("ADD ARCHIVE " + folder.resolve("extras.zip"));
        spark.update("ADD FILE " + script);
        spark.update("CREATE TEMPORARY FUNCTION twice AS 'Twice'");
        String query = "SELECT TRANSFORM(twice(r_name)) USING 'sh mark.sh' AS x FROM region WHERE r_regionkey = 2";
        assertThat(Printer.run(spark, query)).containsExactly("ASIAASIA!");

        Files.writeString(script, "tr A-Z a-z");
        assertThat(Printer.run(spark, query)).containsExactly("asiaasia");
    }

    /// It is last because other settings restart the application.
    @Test
    @Order(Integer.MAX_VALUE)
    void runsOnYarnAndThenOnLocalWorkers() {
        cluster.startYarn();
        spark.set("spark.master", "yarn");
        spark.set("spark.driver.host", "127.0.0.1");
        spark.set("spark.yarn.am.extraJavaOptions", "-XX:TieredStopAtLevel=1");
        spark.set("spark.executorEnv.JAVA_HOME", System.getProperty("java.home"));
        spark.set("spark.yarn.appMasterEnv.JAVA_HOME", System.getProperty("java.home"));
        spark.update("CREATE TABLE from_yarn STORED AS PARQUET AS " + BY_ORDER);
        String query = "SELECT count(*), sum(k), sum(q) FROM (%s) t";
        List<String> expected = Printer.run(local, query.formatted(BY_ORDER));
        assertThat(Printer.run(spark, query.formatted("SELECT * FROM from_yarn")))
                .isEqualTo(expected);

        // These have a secret of their own, which that of the application on YARN must not replace.
        spark.set("spark.master", "local-cluster[1,1,1024]");
        assertThat(Printer.run(spark, query.formatted("SELECT * FROM from_yarn")))
                .isEqualTo(expected);
    }

    /// On a thread of its own: the common pool may have only one, which `ProcessHandle.onExit` needs.
    private static <T> CompletableFuture<T> meanwhile(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Thread.ofPlatform()::start);
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    /// A script that passes rows on. The first of its runs to reach the end of its input then waits, so that its task
    /// has read blocks and written rows, and has not finished.
    private static final class Pause {
        private final Path mark;
        private final Path script;

        Pause(String name) throws IOException {
            this.mark = folder.resolve(name + ".pid");
            this.script = Files.writeString(
                    folder.resolve(name + ".sh"),
                    "cat; if ln -s $$ '%s' 2>/dev/null; then exec sleep 120; fi".formatted(mark));
        }

        String around(String query) {
            return "SELECT TRANSFORM(k, q) USING 'sh %s' AS (k BIGINT, q DECIMAL(25, 2)) FROM (%s) s"
                    .formatted(script, query);
        }

        ProcessHandle await(CompletableFuture<?> statement) throws Exception {
            while (!Files.isSymbolicLink(mark)) {
                assertThat(statement.getNow(null)).isNull();
                Thread.sleep(Duration.ofMillis(20));
            }
            return ProcessHandle.of(Long.parseLong(Files.readSymbolicLink(mark).toString()))
                    .orElseThrow();
        }

        void killExecutor(CompletableFuture<?> statement) throws Exception {
            ProcessHandle waiting = await(statement);
            ProcessHandle executor = waiting;
            while (!executor.info().command().orElseThrow().endsWith("/java")) {
                executor = executor.parent().orElseThrow();
            }
            assertThat(ProcessHandle.current().descendants()).contains(executor);
            executor.destroyForcibly();
            executor.onExit().get();
            waiting.destroyForcibly();
        }
    }
}
