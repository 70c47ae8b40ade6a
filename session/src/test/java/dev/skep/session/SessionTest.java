package dev.skep.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.vector.Batch;
import dev.skep.sql.ScriptSplitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
    @TempDir
    Path home;

    private Skep open() {
        return Skep.open(home, Map.of());
    }

    private static Outcome run(Session session, String statement) {
        return session.execute(statement, ResultListener.NONE);
    }

    @Test
    void outcomesCountRowsReturnedOrWritten() {
        try (Skep skep = open();
                Session session = skep.openSession()) {
            assertThat(run(session, "CREATE TABLE t (id INT)")).isEqualTo(new Outcome(false, 0));
            assertThat(run(session, "INSERT INTO t VALUES (1), (2), (3)")).isEqualTo(new Outcome(false, 3));
            assertThat(run(session, "SELECT * FROM t WHERE id > 1")).isEqualTo(new Outcome(true, 2));
            assertThat(session.columnNames("default", "t")).containsExactly("id");
        }
    }

    @Test
    void aFileIsPrintedLineByLineWhereverItsReadsEnd() throws Exception {
        Random random = new Random(3);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 20_000; i++) {
            lines.add(i % 7 == 0 ? "" : i + "é".repeat(i % 5000 == 4 ? 900_000 : random.nextInt(40)));
        }
        lines.add("no line break");
        Path file = Files.writeString(home.resolve("lines"), String.join("\n", lines));
        try (Skep skep = open();
                Session session = skep.openSession()) {
            assertThat(TextResult.of(session, "dfs -cat file://" + file)).isEqualTo(lines);
        }
    }

    @Test
    void sessionsThatStartTogetherAllInsertIntoOneTable() throws Exception {
        Callable<Outcome> shell = () -> {
            try (Skep skep = open();
                    Session session = skep.openSession()) {
                run(session, "CREATE DATABASE IF NOT EXISTS d");
                run(session, "CREATE TABLE IF NOT EXISTS d.t (id INT) PARTITIONED BY (p INT)");
                run(session, "ALTER TABLE d.t ADD IF NOT EXISTS PARTITION (p = 1)");
                return run(session, "INSERT INTO d.t VALUES (1, 1), (2, 2)");
            }
        };
        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            for (Future<Outcome> done : threads.invokeAll(Collections.nCopies(8, shell))) {
                assertThat(done.get().rows()).isEqualTo(2);
            }
        }
        try (Skep skep = open();
                Session session = skep.openSession()) {
            assertThat(TextResult.of(session, "SELECT p, count(*) FROM d.t GROUP BY p ORDER BY p"))
                    .containsExactly("1\t8", "2\t8");
            assertThat(TextResult.of(session, "DESCRIBE EXTENDED d.t").getLast())
                    .contains("numRows=16");
        }
    }

    @Test
    void temporaryTablesAndSettingsBelongToOneSessionAndGoWithIt() {
        try (Skep skep = open();
                Session other = skep.openSession("ann")) {
            try (Session session = skep.openSession("ann")) {
                run(session, "SET system:colour=red");
                run(session, "CREATE TEMPORARY TABLE scratch AS SELECT 1 AS id");
                assertThat(other.tableNames("default")).isEmpty();
                assertThat(other.get("system:colour")).isEmpty();
                assertThat(TextResult.of(other, "dfs -ls -R /tmp/hive/ann")).isNotEmpty();
            }
            assertThat(TextResult.of(other, "dfs -ls -R /tmp/hive/ann")).isEmpty();
        }
    }

    @Test
    void cancellingEndsOnlyTheRunningStatement() {
        try (Skep skep = open();
                Session session = skep.openSession()) {
            String digits = "(SELECT explode(split(repeat('1,', 2000), ',')) AS d)";
            ResultListener cancelling = new ResultListener() {
                @Override
                public void rows(Batch batch) {
                    session.cancel();
                }
            };
            assertThatThrownBy(() -> session.execute(
                            "SELECT * FROM " + digits + " a, " + digits + " b, " + digits + " c", cancelling))
                    .isInstanceOfSatisfying(
                            SkepException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED));
            assertThat(TextResult.of(session, "SELECT 1")).containsExactly("1");
        }
    }

    @Test
    void anUnexpectedExceptionIsLoggedAndTheSessionLivesOn() throws IOException {
        try (Skep skep = open();
                Session session = skep.openSession()) {
            ResultListener broken = new ResultListener() {
                @Override
                public void columns(List<Field> columns) {
                    throw new IllegalStateException("out of order");
                }
            };
            assertThatThrownBy(() -> session.execute("SELECT 42", broken))
                    .isInstanceOfSatisfying(
                            SkepException.class,
                            e -> assertThat(e.hint())
                                    .contains(home.resolve("logs").toString()));
            assertThat(TextResult.of(session, "SELECT 1")).containsExactly("1");
        }
        try (Stream<Path> logs = Files.list(home.resolve("logs"))) {
            assertThat(logs.findFirst().orElseThrow()).content().contains("SELECT 42", "out of order", "at dev.skep.");
        }
    }

    @Test
    void theSiteFileGivesWayToOverridesAndResetReturnsToBoth() throws IOException {
        Files.writeString(Files.createDirectories(home.resolve("conf")).resolve("hive-site.xml"), """
                <?xml version="1.0"?>
                <?xml-stylesheet type="text/xsl" href="configuration.xsl"?>
                <configuration>
                  <property><name>root</name><value>/from-site</value></property>
                  <property>
                    <name> hive.metastore.warehouse.dir </name>
                    <value>${root}/r&amp;d</value>
                    <description>Where tables <b>go</b>.</description>
                  </property>
                </configuration>
                """);
        try (Skep skep = Skep.open(home, Map.of("root", "/given"));
                Session session = skep.openSession()) {
            run(session, "SET hive.metastore.warehouse.dir=/changed");
            run(session, "RESET");
            assertThat(session.warehouseLocation()).isEqualTo("skep:/given/r&d");
        }
        Files.writeString(home.resolve("conf/hive-site.xml"), "<configuration><property>");
        assertThatThrownBy(this::open).isInstanceOf(SkepException.class).hasMessageContaining("hive-site.xml");
    }

    @Test
    void aMistypedMetastoreIsRefusedAndNotIgnored() {
        assertThatThrownBy(() -> Skep.open(home, Map.of("hive.metastore.uris", "metastore:9083")))
                .hasMessageContaining("hive.metastore.uris");
    }

    @Test
    void whatShowCreateTablePrintsMakesTheSameTable() {
        try (Skep skep = open();
                Session session = skep.openSession()) {
            run(session, """
                    CREATE EXTERNAL TABLE `odd ``name` (
                      `select` INT NOT NULL COMMENT 'it\\'s; \\\\ \\u0024{x}\\n注', s STRUCT<`a b`:ARRAY<CHAR(2)>>,
                      n INT DEFAULT 3 CHECK (n > 0), UNIQUE (n) DISABLE NOVALIDATE)
                    PARTITIONED BY (p DATE) CLUSTERED BY (n, `select`) SORTED BY (n DESC) INTO 2 BUCKETS
                    SKEWED BY (n) ON (1, 2) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\002' ESCAPED BY '\\\\'""");
            String show = "SHOW CREATE TABLE `odd ``name`";
            String text = String.join("\n", TextResult.of(session, show));
            run(session, "DROP TABLE `odd ``name`");
            ScriptSplitter.split(text).forEach(piece -> run(session, piece.text()));

            String times = "(?s), \n  '(last_modified|transient)[^)]*";
            assertThat(String.join("\n", TextResult.of(session, show)).replaceAll(times, ""))
                    .isEqualTo(text.replaceAll(times, ""));
        }
    }

    @Test
    void explainAnalyzeOfAnInsertWritesNothing() {
        try (Skep skep = open();
                Session session = skep.openSession()) {
            run(session, "CREATE TABLE t AS SELECT 1 AS id");
            assertThat(TextResult.of(session, "EXPLAIN ANALYZE INSERT INTO t SELECT id + 1 FROM t"))
                    .anyMatch(line -> line.startsWith("Write into table t"))
                    .anyMatch(line -> line.contains("default.t"));
            assertThat(TextResult.of(session, "SELECT * FROM t")).containsExactly("1");
        }
    }
}
