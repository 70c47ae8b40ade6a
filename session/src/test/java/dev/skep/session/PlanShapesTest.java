package dev.skep.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// That each rewrite happens at all. The SQL files under `optimizer` check that it gives the right rows.
class PlanShapesTest {
    private static Skep skep;
    private static Session session;

    @BeforeAll
    static void createTables(@TempDir Path home) {
        skep = Skep.open(home, Map.of("hive.exec.dynamic.partition.mode", "nonstrict"));
        session = skep.openSession();
        create("visits STORED AS ORC", "n % 200 AS hive, n % 7 AS day, n AS bees", 4000);
        create("hives STORED AS ORC", "n AS id, n % 10 AS yard, concat('hive ', n) AS name", 200);
        create("yards STORED AS ORC", "n AS yard_id, concat('yard ', n) AS owner", 10);
        create("flights PARTITIONED BY (day)", "n AS bees, n % 4 AS day", 40);
    }

    private static void create(String table, String columns, int rows) {
        session.execute(
                "CREATE TABLE %s AS SELECT %s FROM (SELECT posexplode(split(space(%s), ' ')) AS (n, blank)) t"
                        .formatted(table, columns, rows - 1),
                ResultListener.NONE);
    }

    @AfterAll
    static void close() {
        session.close();
        skep.close();
    }

    /// The operators from the top down, with each join's streamed side first, and without projections.
    private static String plan(String query) {
        return TextResult.of(session, "EXPLAIN " + query).stream()
                .map(line -> line.replaceAll("^[|` -]*|  \\[about .*|default\\.|#\\d+", ""))
                .filter(line -> !line.startsWith("Project"))
                .collect(Collectors.joining("\n"));
    }

    @Test
    void aMultiInsertReadsOnceThePartitionsThatItsBranchesWant() {
        String plan = plan(
                "FROM flights INSERT OVERWRITE DIRECTORY '/tmp/a' SELECT bees WHERE day = 1 INSERT OVERWRITE DIRECTORY '/tmp/b' SELECT bees WHERE day = 2");
        assertThat(plan).containsOnlyOnce("Scan flights").contains("2 partitions");
    }

    @Test
    void constantsAreFoldedAndCastsUnwrapped() {
        assertThat(plan("SELECT day FROM visits WHERE bees < 1 + 1.5 AND NOT (hive <> 1 AND hive <> 2)"))
                .contains("Filter bees <= 2 AND hive IN (1, 2)");
    }

    @Test
    void filtersReachBothSidesOfAnEquality() {
        assertThat(plan("SELECT name, bees FROM visits, hives WHERE hive = id AND id < 5"))
                .contains("Filter hive < 5\nScan visits", "Filter id < 5\nScan hives");
    }

    @Test
    void aDisjunctionGivesAJoinKeyAndAFilterForEachTable() {
        assertThat(
                        plan(
                                "SELECT bees FROM visits, hives WHERE hive = id AND day = 1 AND yard = 1 OR hive = id AND day = 2 AND yard = 2"))
                .contains("Join on hive = id AND", "Filter day IN (1, 2)", "Filter yard IN (1, 2)");
    }

    @Test
    void arithmeticThatCannotOverflowPassesAJoin() {
        assertThat(plan("SELECT name FROM visits JOIN hives ON hive = id WHERE bees + day < 9"))
                .contains("Filter (bees + day) < 9\nScan visits");
    }

    @Test
    void partitionsArePrunedThroughAJoin() {
        assertThat(plan("SELECT owner FROM flights JOIN yards ON day = yard_id WHERE yard_id = 2"))
                .contains("Scan flights (1 partition");
    }

    @Test
    void joinsAreOrderedWithoutCrossProductsAndStreamTheLargestTable() {
        assertThat(plan("SELECT owner, bees FROM yards, visits, hives WHERE hive = id AND yard = yard_id"))
                .doesNotContain("Cross join")
                .containsPattern("^(Join .*\n)+Scan visits");
    }

    @Test
    void theSmallerSideIsHeldWhateverTheKindOfJoin() {
        assertThat(plan("SELECT name, bees FROM hives LEFT JOIN visits ON hive = id WHERE yard = 1"))
                .startsWith("Right join");
        assertThat(plan("SELECT name FROM hives WHERE yard = 1 AND id IN (SELECT hive FROM visits)"))
                .startsWith("Right semi join");
        assertThat(plan("SELECT name FROM hives WHERE yard = 1 AND id NOT IN (SELECT hive FROM visits)"))
                .startsWith("Right anti join");
    }

    @Test
    void outerJoinsBecomeSimplerOnes() {
        assertThat(plan("SELECT name FROM visits LEFT JOIN hives ON hive = id WHERE yard = 1"))
                .startsWith("Join on");
        assertThat(plan("SELECT bees FROM visits LEFT JOIN hives ON hive = id WHERE id IS NULL"))
                .startsWith("Anti join");
        assertThat(plan("SELECT bees FROM visits LEFT JOIN (SELECT DISTINCT id FROM hives) t ON hive = id"))
                .startsWith("Scan visits");
    }

    @Test
    void onlyACorrelationOtherThanEqualityReadsTheOuterRowsAgain() {
        assertThat(plan("SELECT (SELECT max(bees) FROM visits WHERE hive = id + 0.0) FROM hives"))
                .doesNotContain("Shared");
        assertThat(plan("SELECT (SELECT max(bees) FROM visits WHERE hive < id) FROM hives"))
                .contains("Shared subplan")
                .containsOnlyOnce("Scan hives");
    }

    @Test
    void aggregatesGoBelowJoinsAndGroupingSets() {
        assertThat(plan("SELECT name, avg(bees) FROM visits JOIN hives ON hive = id GROUP BY name"))
                .contains("by hive\nScan visits");
        assertThat(plan("SELECT day, sum(bees) FROM visits GROUP BY ROLLUP (day)"))
                .contains("by day\nScan visits");
    }

    @Test
    void aRepeatedAggregateRunsOnceUnlessItsUsesFilterItDifferently() {
        String totals = "WITH t AS (SELECT day, sum(bees) AS n FROM visits GROUP BY day) ";
        assertThat(plan(totals + "SELECT day FROM t WHERE n = (SELECT max(n) FROM t)"))
                .containsOnlyOnce("Scan visits");
        assertThat(plan(totals + "SELECT a.n, b.n FROM t a, t b WHERE a.day = 1 AND b.day = 2"))
                .contains("Filter day = 1\nScan visits", "Filter day = 2\nScan visits");
    }

    @Test
    void aTableJoinedToItsOwnAggregateIsReadOnce() {
        assertThat(
                        plan(
                                "SELECT bees FROM visits, hives WHERE hive = id AND name = 'hive 7' AND bees > (SELECT avg(bees) FROM visits WHERE hive = id)"))
                .contains("Window avg")
                .containsOnlyOnce("Scan visits");
    }

    @Test
    void aRepeatedExpressionIsComputedOnce() {
        assertThat(String.join(
                        "\n", TextResult.of(session, "EXPLAIN SELECT length(upper(name)), upper(name) FROM hives")))
                .containsOnlyOnce("upper(");
    }

    @Test
    void limitsMeetTheirSortsAndEmptyInputsVanish() {
        assertThat(plan("SELECT n + 1 FROM (SELECT bees AS n FROM visits ORDER BY n) t LIMIT 3"))
                .startsWith("Limit 3\nSort");
        assertThat(plan("SELECT id FROM hives UNION ALL SELECT hive FROM visits WHERE 1 = 0"))
                .startsWith("Scan hives");
    }
}
