package dev.skep.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.error.SkepException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Queries of the sizes that generated SQL brings run, and larger ones are refused in words.
class LargeQueryTest {
    private Skep skep;
    private Session session;

    @BeforeEach
    void open(@TempDir Path home) {
        skep = Skep.open(home, Map.of());
        session = skep.openSession();
        TextResult.of(session, "CREATE TABLE t AS SELECT * FROM (VALUES (1, 'x'), (2, 'y')) v (a, b)");
    }

    @AfterEach
    void close() {
        session.close();
        skep.close();
    }

    @Test
    void manyBranches() {
        String union = join(1000, " UNION ALL ", i -> "SELECT a + " + i + " AS n FROM t");
        assertAnswer("SELECT count(*), max(n) FROM (" + union + ") u", "2000\t1001");
    }

    @Test
    void longConditions() {
        assertAnswer("SELECT b FROM t WHERE " + join(5000, " OR ", i -> "a * 2 = " + (i + 3)), "y");
        assertAnswer(
                "SELECT max(CASE a " + join(5000, " ", i -> "WHEN " + i + " THEN " + i * 10) + " END) FROM t", "20");
        assertAnswer("SELECT b FROM t WHERE a IN (" + join(100_000, ", ", i -> Integer.toString(i * 2)) + ")", "y");
    }

    @Test
    void manyRows() {
        String rows = join(100_000, ", ", i -> "(" + i + ", 'v')");
        assertAnswer("SELECT count(*), max(col1) FROM (VALUES " + rows + ") v", "100000\t99999");
    }

    @Test
    void manyColumns() {
        String columns = join(5000, ", ", i -> "a + " + i + " AS c" + i);
        assertAnswer("SELECT c4999 FROM (SELECT DISTINCT " + columns + " FROM t ORDER BY c7 DESC LIMIT 1) w", "5001");
    }

    @Test
    void aJoinOnManyKeys() {
        TextResult.of(session, "CREATE TABLE w AS SELECT " + join(500, ", ", i -> "0 AS c" + i) + ", a FROM t");
        String keys = join(500, ", ", i -> "c" + i);
        assertAnswer("SELECT count(*), sum(a) FROM w x JOIN w y USING (" + keys + ", a) WHERE x.c499 = 0", "2\t3");
    }

    @Test
    void manyAliasesInHaving() {
        String totals = join(500, ", ", i -> "sum(a + " + i + ") AS s" + i);
        String tests = join(500, " AND ", i -> "s" + i + " > " + (i + 1));
        assertAnswer("SELECT s499 FROM (SELECT " + totals + " FROM t GROUP BY b HAVING " + tests + ") g", "501");
    }

    @Test
    void manyBranchesOverTheSameGroups() {
        String union = join(300, " UNION ALL ", i -> "SELECT sum(a + " + i + ") AS n FROM t GROUP BY b");
        assertAnswer("SELECT count(*), max(n) FROM (" + union + ") u", "600\t301");
    }

    @Test
    void manyJoinsAndSubqueries() {
        String joins = join(200, " ", i -> "JOIN t t" + (i + 1) + " ON t" + i + ".a = t" + (i + 1) + ".a");
        assertAnswer("SELECT t0.b FROM t t0 " + joins + " WHERE t200.a > 1", "y");
        String tests = join(100, " AND ", i -> "EXISTS (SELECT 1 FROM t u WHERE u.a = t.a AND u.a > " + (i - 98) + ")");
        assertAnswer("SELECT b FROM t WHERE " + tests, "y");
    }

    @Test
    void aChainOfCommonTablesThatEachFilter() {
        String steps = join(
                200,
                ", ",
                i -> "c" + (i + 1) + " AS (SELECT a + 1 AS a FROM c" + i + " WHERE a > " + (i == 150 ? i + 1 : i)
                        + ")");
        assertAnswer("WITH c0 AS (SELECT a FROM t), " + steps + " SELECT a FROM c200", "202");
    }

    @Test
    void aLongChainOfOperators() {
        assertAnswer("SELECT max(" + join(5000, " + ", _ -> "a") + ") FROM t", "10000");
    }

    @Test
    void aLongChainOfCommonTables() {
        assertAnswer(chain(1000), "1002");
        assertRefused(chain(3000), "nested more than 2000 deep");
    }

    @Test
    void commonTablesThatEachReadTheLastTwice() {
        String doubling = join(
                40, ", ", i -> "c" + (i + 1) + " AS (SELECT x.a FROM c" + i + " x JOIN c" + i + " y ON x.a = y.a)");
        assertAnswer("WITH c0 AS (SELECT a FROM t), " + doubling + " SELECT sum(a) FROM c40", "3");
    }

    @Test
    void operandsThatWouldBeCopiedWithoutEnd() {
        assertAnswer("SELECT max(" + "nullif(".repeat(8) + "a" + ", 2)".repeat(8) + ") FROM t", "1");
        assertRefused("SELECT " + "nullif(".repeat(40) + "a" + ", 2)".repeat(40) + " FROM t", "more than 100000 times");
    }

    private static String chain(int length) {
        String steps = join(length, ", ", i -> "c" + (i + 1) + " AS (SELECT a + 1 AS a FROM c" + i + ")");
        return "WITH c0 AS (SELECT a FROM t), " + steps + " SELECT max(a) FROM c" + length;
    }

    private static String join(int count, String separator, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
    }

    private void assertAnswer(String query, String row) {
        assertThat(TextResult.of(session, query)).containsExactly(row);
    }

    private void assertRefused(String query, String problem) {
        assertThatThrownBy(() -> TextResult.of(session, query))
                .isInstanceOf(SkepException.class)
                .hasMessageContaining(problem);
    }
}
