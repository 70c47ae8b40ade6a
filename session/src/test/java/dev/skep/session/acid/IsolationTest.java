package dev.skep.session.acid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.transaction.TableLock;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.session.TextResult;
import dev.skep.tables.journal.Ledger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// Statements that overlap. One is held in mid-flight by a script that waits for a file.
@Timeout(120)
class IsolationTest {
    private static final String TOTAL = "SELECT sum(v) FROM t";

    @TempDir
    Path home;

    private final List<Session> others = new ArrayList<>();
    private Skep skep;
    private Session session;

    Map<String, String> settings() {
        return Map.of();
    }

    @BeforeEach
    void open() {
        skep = Skep.open(home, settings());
        session = skep.openSession();
        session.update(
                "CREATE TRANSACTIONAL TABLE t (k INT, v INT) PARTITIONED BY (p INT) STORED AS ORC LOCATION '/t'");
        session.update("INSERT INTO t VALUES (1, 10, 1), (2, 20, 1)");
    }

    @AfterEach
    void close() throws IOException {
        release();
        others.forEach(Session::close);
        session.close();
        skep.close();
    }

    /// A query of one row and column, `k = 1`, which arrives only after [#release].
    private String gate() throws IOException {
        Path script = Files.writeString(
                home.resolve("gate.sh"),
                "cd \"$(dirname \"$0\")\"; touch reached; until [ -e open ]; do sleep 0.01; done; cat");
        return "SELECT TRANSFORM (1) USING 'sh " + script + "' AS (k INT)";
    }

    private void release() throws IOException {
        Files.writeString(home.resolve("open"), "");
    }

    private CompletableFuture<List<String>> start(String statement) {
        Session other = skep.openSession();
        others.add(other);
        return CompletableFuture.supplyAsync(
                () -> TextResult.of(other, statement),
                work -> Thread.ofPlatform().start(work));
    }

    private CompletableFuture<List<String>> hold(String statement) throws IOException {
        CompletableFuture<List<String>> running = start(statement.replace("GATE", gate()));
        await(() -> running.isDone() || Files.exists(home.resolve("reached")));
        return running;
    }

    private static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(Thread.interrupted()).as("timed out").isFalse();
            LockSupport.parkNanos(5_000_000);
        }
    }

    private List<String> rows(String query) {
        return TextResult.of(session, query);
    }

    /// Some columns of a listing, without its row of headings.
    private List<String> listed(String show, int... columns) {
        return rows(show).stream()
                .skip(1)
                .map(row -> row.split("\t", -1))
                .map(cells ->
                        Arrays.stream(columns).mapToObj(column -> cells[column]).collect(Collectors.joining(" ")))
                .toList();
    }

    private List<String> folders() {
        return Lists.map(rows("dfs -ls -C /t/p=1"), path -> path.substring(path.lastIndexOf('/') + 1));
    }

    @Test
    void aSecondUpdateWaitsWhileReadersAndInsertsDoNot() throws IOException {
        var first = hold("UPDATE t SET v = v + 1 WHERE k IN (GATE)");
        var second = start("UPDATE t SET v = v * 2");
        await(() -> listed("SHOW LOCKS t", 4, 6).equals(List.of("ACQUIRED EXCL_WRITE", "WAITING EXCL_WRITE")));

        session.update("INSERT INTO t VALUES (3, 100, 1)");
        assertThat(rows(TOTAL)).containsExactly("130");
        release();
        CompletableFuture.allOf(first, second).join();

        assertThat(rows(TOTAL)).containsExactly("262");
        assertThat(listed("SHOW TRANSACTIONS", 0)).isEmpty();
    }

    @Test
    void anOverwriteWaitsOnlyForTheWritersOfItsPartition() throws IOException {
        var insert = hold("INSERT INTO t PARTITION (p = 1) SELECT k, 5 FROM (GATE) g");
        session.update("INSERT OVERWRITE TABLE t PARTITION (p = 2) VALUES (7, 700)");
        var overwrite = start("INSERT OVERWRITE TABLE t PARTITION (p = 1) SELECT 0, sum(v) FROM t WHERE p = 1");
        await(() -> listed("SHOW LOCKS t PARTITION (p = 1)", 3, 4).equals(List.of("p=1 ACQUIRED", "p=1 WAITING")));
        assertThat(listed("SHOW LOCKS t PARTITION (p = 2)", 0)).isEmpty();
        release();
        CompletableFuture.allOf(insert, overwrite).join();

        assertThat(rows("SELECT v FROM t ORDER BY v")).containsExactly("35", "700");
    }

    @Test
    void anAbortedTransactionChangesNothingAndFreesItsLocks() throws IOException {
        var doomed = hold("DELETE FROM t WHERE k IN (GATE)");
        session.update("ABORT TRANSACTIONS " + listed("SHOW TRANSACTIONS", 0).getFirst());
        session.update("UPDATE t SET v = v + 1");
        release();

        assertThatThrownBy(doomed::join)
                .cause()
                .isInstanceOfSatisfying(
                        SkepException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED));
        assertThat(rows(TOTAL)).containsExactly("32");
    }

    @Test
    void theLocksOfADeadProcessHoldNobodyUp() {
        session.call(execution -> execution
                .catalog()
                .transactions()
                .orElseThrow()
                .begin(
                        Ledger.FIRST_FREE_KEY,
                        "gone",
                        List.of(TableLock.of(
                                execution.catalog().requireTable("default", "t"),
                                List.of(),
                                TableLock.Mode.EXCLUSIVE))));

        assertThat(session.update("DELETE FROM t WHERE k = 1")).isOne();
        assertThat(listed("SHOW TRANSACTIONS", 0)).isEmpty();
    }

    @Test
    void compactionStopsBelowAnOpenWriteWhoseDeletesStillApply() throws IOException {
        session.update("INSERT INTO t VALUES (3, 30, 1)");
        var update = hold("UPDATE t SET v = 11 WHERE k IN (GATE)");
        session.update("INSERT INTO t VALUES (4, 40, 1)");
        session.update("ALTER TABLE t COMPACT 'major'");
        assertThat(folders()).contains("base_0000002");
        release();
        update.join();

        assertThat(rows("SELECT v FROM t ORDER BY k")).containsExactly("11", "20", "30", "40");
    }

    @Test
    void theCleanerLeavesWhatARunningQueryHasListed() throws IOException {
        session.update("DELETE FROM t WHERE k = 2");
        var query = hold("SELECT k FROM (GATE) g UNION ALL SELECT v FROM t");
        session.update("UPDATE t SET v = 0");
        session.update("ALTER TABLE t COMPACT 'major'");
        assertThat(listed("SHOW COMPACTIONS", 3, 4, 5)).containsExactly("p=1 MAJOR ready for cleaning");
        assertThat(folders()).contains("base_0000003", "delta_0000001_0000001_0000");
        release();

        assertThat(query.join()).containsExactlyInAnyOrder("1", "10");
        await(() -> listed("SHOW COMPACTIONS", 5).equals(List.of("succeeded")));
        assertThat(folders()).containsExactly("base_0000003");
    }

    @Test
    void deltasThatPileUpAreCompactedUnlessTheTableDeclines() {
        session.set("hive.compactor.delta.num.threshold", "4");
        session.update("CREATE TRANSACTIONAL TABLE kept (k INT) TBLPROPERTIES ('NO_AUTO_COMPACTION'='true')");
        for (int i = 0; i < 5; i++) {
            session.update("INSERT INTO kept VALUES (1)");
        }
        session.update("UPDATE t SET v = v + 1");
        session.update("UPDATE t SET v = v + 1");

        await(() -> listed("SHOW COMPACTIONS", 2, 4, 5, 14).equals(List.of("t MAJOR succeeded automatic")));
        assertThat(folders()).containsExactly("base_0000003");
        assertThat(rows(TOTAL)).containsExactly("34");
    }
}
