package dev.skep.session.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.session.Cursor;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.session.TextResult;
import dev.skep.session.history.StatementRecord.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// What statements leave behind, who sees it, and `KILL QUERY`. A second `Skep` on the home acts as another process.
class HistoryTest {
    private static final String ENDLESS = "SELECT max(hash(a.pos, b.pos, c.pos)) FROM n a, n b, n c";

    @TempDir
    Path home;

    private Skep skep;
    private Session admin;

    @BeforeEach
    void open() {
        skep = Skep.open(home);
        admin = skep.openSession("keeper");
        run(admin, "CREATE TABLE n AS SELECT posexplode(split(space(9999), ' '))");
    }

    @AfterEach
    void close() {
        admin.close();
        skep.close();
    }

    @Test
    void aStatementLeavesItsOutcomeAndPlan() {
        String text = "SELECT pos % 2, count(*) FROM n\n\tWHERE val <> 'é\"\\\\' GROUP BY pos % 2";
        run(admin, text);
        String id = skep.history().recent(null, 1).getFirst().id();
        StatementRecord record = skep.history().find(null, id).orElseThrow();
        assertThat(record)
                .extracting(StatementRecord::text, StatementRecord::user, StatementRecord::state, StatementRecord::rows)
                .containsExactly(text, "keeper", State.SUCCEEDED, 2L);
        assertThat(record.plan())
                .anyMatch(step -> step.operator().startsWith("Filter")
                        && Objects.equals(step.rows(), 10_000L)
                        && step.millis() > 0);
        assertThat(run(
                        admin,
                        "SELECT row_count FROM sys.query_operators WHERE id = '" + id
                                + "' AND operator LIKE 'Aggregate%'"))
                .containsExactly("2");
        assertThat(run(
                        admin,
                        "SELECT length(statement), unix_timestamp(started) FROM sys.query_history WHERE id = '" + id
                                + "'"))
                .containsExactly(text.length() + "\t" + record.started().getEpochSecond());
    }

    @Test
    void aSharedSubplanIsListedOnce() {
        run(admin, "WITH c AS (SELECT pos, rand() r FROM n) SELECT count(*) FROM c x JOIN c y ON x.r = y.r");
        List<StatementRecord.Step> shared =
                Lists.filter(latest().plan(), step -> step.operator().startsWith("Shared"));
        assertThat(shared).hasSize(2);
        assertThat(shared.getFirst().inputs())
                .hasSize(1)
                .isEqualTo(shared.getLast().inputs());
    }

    @Test
    void failuresOfEveryStageAreKept() {
        admin.set("hivevar:loop", "${loop}");
        for (String text : List.of("SELECT ${loop}", "SELEC 1", "SELECT nope", "SELECT assert_true(pos < 5) FROM n")) {
            SkepException failure = catchThrowableOfType(SkepException.class, () -> run(admin, text));
            assertThat(latest())
                    .extracting(StatementRecord::text, StatementRecord::state, StatementRecord::error)
                    .containsExactly(text, State.FAILED, failure.headline());
        }
        assertThat(latest().plan()).isNotEmpty();
    }

    @Test
    void secretsReachNoFile() throws IOException {
        admin.set("system:db.password", "hunter-1");
        for (String text : List.of(
                "SET fs.s3a.secret.key=hunter-2 and more",
                "SET hivevar:copy=${system:db.password}",
                "SELECT count(*) FROM n WHERE val = '${copy}'",
                "CREATE TABLE t (a INT) TBLPROPERTIES ('jdbc.password' = 'hunter-3')",
                "CREATE TABLE u (a INT) TBLPROPERTIES ('jdbc.password' = 'hunter-4' 7)",
                "CREATE TABLE v (a INT) LOCATION 's3a://me:hunter-5/x@bucket/t'",
                "SELECT count(AES_ENCRYPT(val, 'hunter-678901234')) FROM n")) {
            var _ = catchThrowable(() -> run(admin, text));
        }
        assertThat(skep.history().recent(null, 100)).hasSize(8);
        assertThat(Files.readString(logs().getFirst())).doesNotContain("hunter").contains("fs.s3a.secret.key=<hidden>");
    }

    @Test
    void usersSeeAndKillOnlyTheirOwn() {
        run(admin, "CREATE VIEW few AS SELECT pos FROM n WHERE pos < 3");
        run(admin, "GRANT SELECT ON few TO ROLE public");
        try (Session ann = skep.openCheckedSession("ann");
                Session anna = skep.openCheckedSession("anna");
                Cursor endless = started(admin)) {
            run(anna, "SELECT 1");
            run(ann, "SELECT * FROM few");
            assertThat(latest().plan())
                    .as("it would count the rows that the view hides")
                    .isEmpty();
            assertThat(run(ann, "SELECT DISTINCT user_name FROM sys.query_history"))
                    .containsExactly("ann");
            assertThat(run(ann, "SELECT user_name FROM sys.running_queries")).containsExactly("ann");
            assertThat(run(anna, "SELECT count(DISTINCT id) FROM sys.query_operators"))
                    .containsExactly("1");
            assertThatThrownBy(() -> run(ann, "KILL QUERY '" + endless.id() + "'"))
                    .hasMessageContaining("among yours");
            assertThatThrownBy(() -> run(ann, "SELECT INPUT__FILE__NAME FROM sys.query_history"))
                    .hasMessageContaining("Invalid");
            assertThat(endless.isDone()).isFalse();
        }
        assertThat(run(admin, "SELECT DISTINCT user_name FROM sys.query_history"))
                .containsExactlyInAnyOrder("ann", "anna", "keeper");
    }

    @Test
    void aStatementIsKilledFromHereOrElsewhere() {
        try (Skep other = Skep.open(home)) {
            for (Skep killer : List.of(skep, other)) {
                try (Session session = killer.openSession();
                        Cursor endless = started(admin)) {
                    run(session, "KILL QUERY '" + endless.id() + "'");
                    assertThatThrownBy(endless::finish).hasMessageContaining("cancelled");
                    assertThatThrownBy(() -> run(session, "KILL QUERY '" + endless.id() + "'"))
                            .hasMessageContaining("its state is CANCELLED");
                    assertThatThrownBy(() -> run(session, "KILL QUERY '../x'"))
                            .hasMessageContaining("There is no statement");
                }
            }
        }
        assertThat(home.resolve("statements/processes")).isDirectoryNotContaining("glob:**.{json,kill}");
    }

    @Test
    void aTornRecordHarmsNoOther() throws IOException {
        Path log = logs().getFirst();
        byte[] whole = Files.readAllBytes(log);
        for (int length = 0; length < whole.length; length += 7) {
            Files.write(log, Arrays.copyOf(whole, length), StandardOpenOption.APPEND);
        }
        Files.writeString(log, "\0\0\0\n{\t\n{\"id\":\"\t", StandardOpenOption.APPEND);
        run(admin, "SELECT 7");
        assertThat(run(admin, "SELECT statement FROM sys.query_history WHERE state = 'SUCCEEDED' LIMIT 1"))
                .containsExactly("SELECT 7");
        assertThat(run(admin, "SELECT count(*) FROM sys.query_history WHERE state = 'SUCCEEDED'"))
                .containsExactly("3");
    }

    @Test
    void theOldestStatementsGoFirst() throws IOException {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        Path kept = Files.copy(logs().getFirst(), home.resolve("statements/" + today.minusDays(29) + ".000001.log"));
        Path expired = Files.copy(kept, home.resolve("statements/" + today.minusDays(32) + ".000001.log"));
        assertThat(skep.history().recent(null, 100)).hasSize(2);
        try (Skep small = Skep.open(home, Map.of("skep.history.size", "32k"));
                Session session = small.openSession()) {
            IntStream.range(0, 10).forEach(i -> run(session, "SET n=" + i));
            assertThat(expired).doesNotExist();
            assertThat(kept).exists();
            IntStream.range(10, 300).forEach(i -> run(session, "SET n=" + i));
        }
        assertThat(kept).doesNotExist();
        assertThat(logs().stream().mapToLong(file -> file.toFile().length()).sum())
                .isBetween(24L << 10, 33L << 10);
        run(admin, "SET n=300");
        assertThat(skep.history().recent(null, 2))
                .extracting(StatementRecord::text)
                .containsExactly("SET n=300", "SET n=299");
    }

    @Test
    void aHistoryThatCannotBeWrittenFailsNoStatement(@TempDir Path blocked) throws IOException {
        Files.writeString(blocked.resolve("statements"), "");
        try (Skep other = Skep.open(blocked);
                Session session = other.openSession()) {
            TextResult result = new TextResult(session.zone());
            session.execute("SELECT 1", result);
            assertThat(result.lines()).containsExactly("1");
            assertThat(result.messages()).singleElement().asString().contains("cannot be written");
        }
    }

    private Cursor started(Session session) {
        Cursor cursor = session.start(ENDLESS);
        assertThat(cursor.awaitColumns(Duration.ofMinutes(5))).isTrue();
        return cursor;
    }

    private StatementRecord latest() {
        return skep.history().recent(null, 1).getFirst();
    }

    private List<Path> logs() throws IOException {
        try (Stream<Path> files = Files.list(home.resolve("statements"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private static List<String> run(Session session, String statement) {
        return TextResult.of(session, statement);
    }
}
