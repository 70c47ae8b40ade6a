package dev.skep.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.sql.parser.Limits;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Query;
import java.util.List;
import org.junit.jupiter.api.Test;

class LargeStatementTest {
    @Test
    void longListsStayFlat() {
        var union = (Query.SetOperation) SqlParser.query("(SELECT 1)" + " UNION ALL (SELECT a FROM t)".repeat(5_000))
                .body();
        var or = (Expr.Or) SqlParser.expression("a" + " OR (a = 1 AND b)".repeat(20_000));
        var in = (Expr.In) SqlParser.expression("a IN (0" + ", 1".repeat(100_000) + ")");
        var choice = (Expr.Case) SqlParser.expression("CASE" + " WHEN a THEN 1".repeat(20_000) + " END");
        var values = (Query.Values) SqlParser.query("VALUES (0, 'a')" + ", (1, 'b')".repeat(100_000))
                .body();

        assertThat(union.operands()).hasSize(5_001);
        assertThat(or.terms()).hasSize(20_001);
        assertThat(in.candidates()).hasSize(100_001);
        assertThat(choice.branches()).hasSize(20_000);
        assertThat(values.rows()).hasSize(100_001);
    }

    @Test
    void nestsUpToTheLimitAndRefusesMore() {
        String[][] forms = {
            {"SELECT ", "(", "1", ")", ""},
            {"SELECT ", "f(a, NOT b = -", "1", " + 1) OVER ()", ""},
            {"SELECT ", "CASE WHEN a THEN ", "1", " END", ""},
            {"SELECT ", "a[", "1", "]", ""},
            {"", "SELECT * FROM t JOIN (", "SELECT 1", ") s ON a", ""},
            {"", "SELECT 1 FROM t WHERE a IN (", "SELECT 1", ")", ""},
            {"", "(", "SELECT 1", ") UNION SELECT 1", ""},
            {"CREATE TABLE t (a ", "ARRAY<", "INT", ">", ")"}
        };
        for (String[] form : forms) {
            assertThat(SqlParser.statement(nested(form, Limits.MAX_NESTING - 1)))
                    .isNotNull();
            assertRefused(nested(form, Limits.MAX_NESTING + 1));
        }
    }

    private static String nested(String[] form, int depth) {
        return form[0] + form[1].repeat(depth) + form[2] + form[3].repeat(depth) + form[4];
    }

    @Test
    void chainsUpToTheLimitAndRefusesMore() {
        for (String link : List.of(" + a", " = a", ".a", " JOIN t")) {
            String start = link.contains("JOIN") ? "SELECT 1 FROM t" : "SELECT a";
            assertThat(SqlParser.statement(start + link.repeat(Limits.MAX_DEPTH)))
                    .isNotNull();
            assertRefused(start + link.repeat(Limits.MAX_DEPTH + 1));
        }
    }

    private static void assertRefused(String text) {
        assertThatThrownBy(() -> SqlParser.statement(text))
                .isInstanceOfSatisfying(
                        SkepException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
    }
}
