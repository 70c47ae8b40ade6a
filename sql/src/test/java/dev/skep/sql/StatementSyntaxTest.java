package dev.skep.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.settings.Settings;
import dev.skep.sql.tree.Alteration;
import dev.skep.sql.tree.Constraint;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Query;
import dev.skep.sql.tree.SessionStatement.*;
import dev.skep.sql.tree.Statement;
import dev.skep.sql.tree.TableStatement;
import dev.skep.sql.tree.ViewStatement;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementSyntaxTest {
    @Test
    void buildsEveryKindOfStatementAndAlteration() throws IOException {
        Set<Class<?>> built = new HashSet<>();
        for (String text : Trees.samples()) {
            Statement statement = SqlParser.statement(text);
            built.add(statement.getClass());
            if (statement instanceof TableStatement.AlterTable alter) {
                built.add(alter.change().getClass());
            }
        }
        built.addAll(List.of(
                SqlParser.statement("SET").getClass(),
                SqlParser.statement("SET a").getClass()));

        assertThat(built).containsAll(records(Statement.class)).containsAll(records(Alteration.class));
    }

    private static List<Class<?>> records(Class<?> type) {
        return type.isRecord()
                ? List.of(type)
                : Stream.of(type.getPermittedSubclasses())
                        .flatMap(subtype -> records(subtype).stream())
                        .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '@', textBlock = """
            FROM t SELECT a WHERE b                      ==> SELECT ALL a FROM t WHERE b;
            SELECT a FROM t CLUSTER BY (a, b)            ==> SELECT a FROM t DISTRIBUTE BY a, b SORT BY a NULLS FIRST, b NULLS FIRST
            SELECT a FROM t LIMIT 2, 3                   ==> SELECT a FROM t LIMIT 3 OFFSET 2
            SELECT a FROM t GROUP BY a, b WITH ROLLUP    ==> SELECT a FROM t GROUP BY ROLLUP (a, b)
            SELECT (n) days, f(1) day, 1 week            ==> SELECT n AS days, f(1) AS day, 1 AS week
            SELECT limit sort FROM cluster limit LIMIT 1 ==> SELECT limit AS sort FROM cluster AS limit LIMIT 1
            SELECT * FROM a, b JOIN c ON x               ==> SELECT * FROM (a CROSS JOIN b) INNER JOIN c ON x
            SELECT * FROM ((SELECT 1)) s                 ==> SELECT * FROM (SELECT 1) AS s
            SELECT * FROM `d.t`                          ==> SELECT * FROM d.t
            SHOW COLUMNS IN t FROM d                     ==> SHOW COLUMNS FROM d.t
            DESC TABLE t                                 ==> DESCRIBE t
            """)
    void readsTwoSpellingsAlike(String text, String other) {
        assertThat(Trees.shape(SqlParser.statement(text))).isEqualTo(Trees.shape(SqlParser.statement(other)));
    }

    @Test
    void setOperatorsShareOnePrecedence() {
        Query query = SqlParser.query("SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3 INTERSECT SELECT 4 ORDER BY 1");

        Query.SetOperation outer = (Query.SetOperation) query.body();
        assertThat(outer.operator()).isEqualTo(Query.SetOperator.INTERSECT);
        assertThat(((Query.SetOperation) outer.operands().getFirst()).operands())
                .hasSize(3);
        assertThat(query.order().orderBy()).hasSize(1);
    }

    @Test
    void tellsBracketedQueriesFromBracketedValues() {
        assertThat(SqlParser.expression("(((SELECT 1)) UNION (SELECT 2))")).isInstanceOf(Expr.Subquery.class);
        assertThat(SqlParser.expression("((SELECT 1), (SELECT 2))")).isInstanceOf(Expr.Row.class);
        assertThat(SqlParser.expression("f((SELECT 1))")).isInstanceOf(Expr.Call.class);
        assertThat(SqlParser.expression("(map(1, 2))")).isInstanceOf(Expr.Call.class);
    }

    @Test
    void keepsTheTextOfViewsAndConstraints() {
        var view = (ViewStatement.CreateView) SqlParser.statement("CREATE VIEW v AS Select 1 -- one\n  a ;");
        var table = (TableStatement.CreateTable)
                SqlParser.statement("CREATE TABLE t (a INT DEFAULT -1 NOT NULL CHECK (a <  9))");

        assertThat(view.text()).isEqualTo("Select 1 -- one\n  a");
        assertThat(table.constraints()).hasSize(3);
        assertThat(((Constraint.Default) table.constraints().get(0).rule())
                        .value()
                        .text())
                .isEqualTo("-1");
        assertThat(((Constraint.Check) table.constraints().get(2).rule())
                        .condition()
                        .text())
                .isEqualTo("(a <  9)");
    }

    @Test
    void takesDoubleQuotesForNamesInStandardMode() {
        Settings standard = Settings.DEFAULTS.with("hive.support.quoted.identifiers", "standard");

        assertThat(Trees.shape(SqlParser.statement("SELECT \"a\"\"b`\", '\"' FROM \"t/u\" -- \"", standard)))
                .isEqualTo(Trees.shape(SqlParser.statement("SELECT `a\"b```, '\"' FROM `t/u`")));
    }

    @Test
    void commandsTakeRawText() {
        assertThat(SqlParser.statement("-- c\nset a.b = it's x=y--z /*  -- comment"))
                .isEqualTo(new SetValue("a.b", "it's x=y--z /*"));
        assertThat(SqlParser.statement("SET hivevar:q='a -- b'")).isEqualTo(new SetValue("hivevar:q", "'a -- b'"));
        assertThat(SqlParser.statement("SET a=")).isEqualTo(new SetValue("a", ""));
        assertThat(SqlParser.statement("SET -v")).isEqualTo(new ShowValues(true));
        assertThat(SqlParser.statement("SET TIME ZONE LOCAL")).isEqualTo(new SetTimeZone(null));
        assertThat(SqlParser.statement("dfs -put \"a b\" /c/*")).isEqualTo(new Dfs(List.of("-put", "a b", "/c/*")));
    }
}
