package dev.skep.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import dev.skep.sql.ScriptSplitter.Piece;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScriptSplitterTest {
    @Test
    void semicolonsInQuotesAndCommentsAreText() {
        assertThat(texts("SELECT 'a;\\';', \";\", `;\\`; SELECT 1 -- it's;\n /* ; ' */ + 2;;"))
                .containsExactly("SELECT 'a;\\';', \";\", `;\\`", "SELECT 1 -- it's;\n /* ; ' */ + 2");
        assertThat(texts("SELECT 'a;\n-- b;'")).containsExactly("SELECT 'a;\n-- b;'");
    }

    @Test
    void piecesStartAtTheirFirstWordAndKnowItsLine() {
        assertThat(ScriptSplitter.split("\uFEFF-- head\r\n/* a\n b */ SELECT\r\n 1;\r\n\r\nUSE d; -- tail"))
                .containsExactly(new Piece("SELECT\r\n 1", 3), new Piece("USE d", 6));
    }

    @Test
    void commandsHoldRawText() {
        assertThat(texts("SET a=it's;\nSET b=';';\nSET c=x\\;y;\ndfs -ls /a/*;\nSET d=x--y; SELECT 1"))
                .containsExactly("SET a=it's", "SET b=';'", "SET c=x;y", "dfs -ls /a/*", "SET d=x--y", "SELECT 1");
    }

    @Test
    void anExternalCommandEndsWithItsLine() {
        assertThat(texts("!ls --all\n!echo it's; SELECT\n!a")).containsExactly("!ls --all", "!echo it's", "SELECT\n!a");
    }

    @Test
    void givesEachStatementAsSoonAsItEnds() {
        ScriptSplitter splitter = new ScriptSplitter();

        assertThat(splitter.addLine("USE a; SELECT")).containsExactly(new Piece("USE a", 1));
        assertThat(splitter.isUnfinished()).isTrue();
        assertThat(splitter.addLine("1; -- done")).containsExactly(new Piece("SELECT\n1", 1));
        assertThat(splitter.isUnfinished()).isFalse();
    }

    @Test
    void anUnclosedCommentDoesNotSilentlyDropTheRest() {
        assertThat(ScriptSplitter.split("USE a;\n/* oops\nUSE b;"))
                .containsExactly(new Piece("USE a", 1), new Piece("/*", 2));
    }

    private static List<String> texts(String script) {
        return Lists.map(ScriptSplitter.split(script), Piece::text);
    }
}
