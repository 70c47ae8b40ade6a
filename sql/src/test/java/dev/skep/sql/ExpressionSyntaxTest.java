package dev.skep.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.error.Position;
import dev.skep.sql.tree.Expr;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionSyntaxTest {
    /// The right side spells out, with brackets or plainer words, how Hive reads the left.
    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '@', textBlock = """
            a || b + c & d | e ^ f * g           ==> ((a || (b + c)) & d) | ((e ^ f) * g)
            a - b - c DIV d % e                  ==> (a - b) - ((c DIV d) % e)
            -a ^ ~b[0].c                         ==> (-a) ^ (~((b[0]).c))
            NOT a = b AND c OR d                 ==> ((NOT (a = b)) AND c) OR d
            ! a == b                             ==> NOT (a = b)
            a = b IS NULL                        ==> (a = b) IS NULL
            a = b LIKE c                         ==> a = (b LIKE c)
            a != b < c                           ==> a <> (b < c)
            a BETWEEN 1 AND 2 AND b              ==> (a BETWEEN 1 AND 2) AND b
            a NOT REGEXP b                       ==> NOT (a RLIKE b)
            a IS DISTINCT FROM b + 1             ==> NOT (a <=> (b + 1))
            a IS NOT UNKNOWN                     ==> NOT (a IS NULL)
            a IN (SELECT 1)                      ==> a = SOME (SELECT 1)
            a IN ((SELECT 1))                    ==> a IN (SELECT 1)
            ((SELECT 1) + 1)                     ==> (SELECT 1) + 1
            d + 3 days - (2) hours               ==> d + INTERVAL 3 DAY - INTERVAL (2) HOUR
            EXTRACT(week FROM d)                 ==> weekofyear(d)
            TRIM(LEADING 'x' FROM s)             ==> ltrim(s, 'x')
            trim(FROM s)                         ==> trim(s)
            FLOOR(t TO quarter)                  ==> floor_quarter(t)
            CURRENT_DATE                         ==> CURRENT_DATE()
            CAST(a AS NUMERIC)                   ==> CAST(a AS DECIMAL(10, 0))
            'a' "b" /* c */ 'd'                  ==> 'abd'
            _UTF-8 0xC3A9                        ==> 'é'
            lag(a IGNORE NULLS) OVER (CLUSTER BY b) ==> lag(a) IGNORE NULLS OVER (PARTITION BY b ORDER BY b NULLS FIRST)
            """)
    void readsAsHiveDoes(String text, String spelledOut) {
        assertThat(Trees.shape(SqlParser.expression(text))).isEqualTo(Trees.shape(SqlParser.expression(spelledOut)));
    }

    @Test
    void resolvesEscapes() {
        assertThat(string("'\\t\\n\\r\\b\\0\\Z\\'\\\"\\\\'")).isEqualTo("\t\n\r\b\0\032'\"\\");
        assertThat(string("'\\001\\073\\177'")).isEqualTo("\001;\177");
        assertThat(string("'\\u00e9\\uD83D\\uDC1D'")).isEqualTo("é🐝");
        assertThat(string("'\\%\\_'")).isEqualTo("\\%\\_");
        assertThat(string("'\\d\\200\\u12\\01'")).isEqualTo("d200u12\0" + "1");
    }

    @Test
    void readsNames() {
        assertThat(((Expr.Name) SqlParser.expression("`a``b c`")).identifier().text())
                .isEqualTo("a`b c");
        for (String name : List.of("1a", "2024_sales", "limit", "sort", "day", "key", "_c0", "0x1F")) {
            assertThat(SqlParser.expression(name)).isInstanceOf(Expr.Name.class);
        }
        assertThat(SqlParser.expression("t.date")).isInstanceOf(Expr.Member.class);
    }

    @Test
    void positionsCountJavaCharsAndCoverWholeNodes() {
        Expr.Binary concat = (Expr.Binary) SqlParser.expression("'🐝' || (a +\n b)");

        assertThat(concat.position()).isEqualTo(new Position(1, 0, 16));
        assertThat(concat.right().position()).isEqualTo(new Position(1, 9, 6));
        assertThat(((Expr.Binary) concat.right()).right().position()).isEqualTo(new Position(2, 1, 1));
    }

    private static String string(String literal) {
        return ((Expr.StringLiteral) SqlParser.expression(literal)).value();
    }
}
