package dev.skep.hiveudf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Plugins;
import dev.skep.core.error.SkepException;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.session.ResultListener;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Compiles functions against Hive into a jar, and calls them from SQL.
class HiveFunctionsTest {
    private static final String HIVE = "org.apache.hadoop.hive.ql.udf.";

    @TempDir
    static Path folder;

    private static Path jar;
    private static Skep skep;
    private Session session;

    @BeforeAll
    static void buildJar() throws IOException {
        Path source = folder.resolve("Functions.java");
        try (InputStream in = HiveFunctionsTest.class.getResourceAsStream("/example/Functions.java.txt")) {
            Files.copy(in, source);
        }
        jar = folder.resolve("functions.jar");
        compile(source, jar);
        skep = Skep.open(folder.resolve("home"), Map.of());
    }

    private static void compile(Path source, Path target) throws IOException {
        Path plugin = Path.of(System.getProperty(Plugins.FOLDER_PROPERTY), "hive-udf");
        String path = plugin.resolve("hive-exec.jar") + File.pathSeparator + plugin.resolve("hadoop-client-api.jar");
        String classes = Files.createTempDirectory(folder, "classes").toString();
        tool("javac", "-proc:none", "-nowarn", "-cp", path, "-d", classes, source.toString());
        tool("jar", "cf", target.toString(), "-C", classes, ".");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @AfterAll
    static void closeWarehouse() {
        skep.close();
    }

    @BeforeEach
    void openSession() {
        session = skep.openSession();
        run("ADD JAR " + jar);
        for (String name : List.of("Shout", "Sequence", "Same", "Setting", "Words", "Joined")) {
            run("CREATE TEMPORARY FUNCTION " + name + " AS 'example.Functions$" + name + "'");
        }
    }

    @AfterEach
    void closeSession() {
        session.close();
    }

    @Test
    void hiveIsOnlyInThePlugin() {
        assertThatThrownBy(() -> Class.forName("org.apache.hadoop.hive.ql.exec.UDF"))
                .isInstanceOf(ClassNotFoundException.class);
    }

    @Test
    void picksAnOverloadAndPassesNulls() {
        assertThat(run("SELECT shout(x), shout('b', 2Y) FROM (SELECT explode(array('a', NULL)) x) t"))
                .containsExactly("a!\t[\"b\",\"b\"]", "silence\t[\"b\",\"b\"]");
    }

    @Test
    void callsAStatefulFunctionForEachRow() {
        assertThat(run("SELECT sequence() FROM (SELECT explode(array(7, 7, 7))) t"))
                .containsExactly("1", "2", "3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "true",
                "-3Y",
                "300S",
                "70000",
                "-9223372036854775807L",
                "CAST(0.1 AS FLOAT)",
                "1e300",
                "'blåbær'",
                "CAST('ab' AS CHAR(4))",
                "CAST('ab ' AS VARCHAR(4))",
                "CAST('ab' AS BINARY)",
                "1.50BD",
                "-12345678901234567890123456.789BD",
                "DATE '1500-03-01'",
                "TIMESTAMP '1969-12-31 23:59:58.123456789'",
                "CAST('2024-05-01 10:00:00.5 UTC' AS TIMESTAMP WITH LOCAL TIME ZONE)",
                "INTERVAL '-1-2' YEAR TO MONTH",
                "INTERVAL '-1 2:03:04.5' DAY TO SECOND",
                "array(array(1, NULL), NULL)",
                "map('k', array(1.5BD))",
                "named_struct('a', 1, 'b', map(2, 'x'))",
                "create_union(1, 2, 'b')",
                "NULL"
            })
    void passesEveryTypeBothWays(String value) {
        run("SET hive.local.time.zone=Europe/Oslo");
        String rows = " FROM (SELECT explode(array(" + value + ", NULL)) x) t";
        assertThat(run("SELECT same(x), typeof(same(x))" + rows)).isEqualTo(run("SELECT x, typeof(x)" + rows));
        assertThat(run("SELECT same(" + value + ")")).isEqualTo(run("SELECT " + value));
    }

    @Test
    void configuresWithTheSessionsSettings() {
        run("SET my.colour=green");
        assertThat(run("SELECT setting('my.colour')")).containsExactly("green");
    }

    @Test
    void keepsTheRowsThatATableFunctionMakesOnClosing() {
        assertThat(run("SELECT words('a b')")).containsExactly("a", "b", "2 words");
        assertThat(
                        run(
                                "SELECT n, w FROM (SELECT stack(3, 1, 'a b', 2, NULL, 3, 'c') AS (n, s)) t LATERAL VIEW OUTER words(s) v AS w"))
                .containsExactly("1\ta", "1\tb", "2\tNULL", "3\tc", "3\t3 words");
    }

    @Test
    void aggregatesOverWindowsInOrder() {
        assertThat(run("""
                SELECT joined(x) OVER (ORDER BY x), joined(x) OVER (ORDER BY x ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)
                FROM (SELECT explode(array('b', 'c', 'a')) x) t ORDER BY 1""")).containsExactly("a\tabc", "ab\tbc", "abc\tc");
        String letters = "abcdefghijklmnopqrstuvwxyz";
        assertThat(run("SELECT max(j) FROM (SELECT joined(x) OVER (ORDER BY x) j FROM (SELECT explode(split('" + letters
                        + "', '')) x) t) u"))
                .containsExactly(letters);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"skep.threads=3", "skep.debug.spill=true", "skep.debug.serialize=true", "skep.debug.stages=3"})
    void aggregatesAgreeWithTheBuiltInOnes(String setting) {
        run("CREATE TEMPORARY FUNCTION mean AS '" + HIVE + "generic.GenericUDAFAverage'");
        run("CREATE TEMPORARY FUNCTION gather AS '" + HIVE + "generic.GenericUDAFCollectSet'");
        run("CREATE TEMPORARY TABLE n AS SELECT i FROM (SELECT posexplode(split(space(69999), ' ')) AS (i, s)) t");
        run("INSERT INTO n SELECT i + 1 FROM n");
        run("SET " + setting);
        String query =
                "SELECT i %% 997 k, %1$s(i), %1$s(DISTINCT i %% 5), size(%2$s(i %% 11)) FROM n GROUP BY i %% 997 ORDER BY k";
        assertThat(run(query.formatted("mean", "gather")))
                .hasSize(997)
                .isEqualTo(run(query.formatted("avg", "collect_set")));
        assertThat(run("SELECT mean(i) FROM n WHERE i < 0")).containsExactly("NULL");
    }

    @Test
    void aTemporaryFunctionHidesABuiltInOne() {
        run("CREATE TEMPORARY FUNCTION max AS 'example.Functions$Joined'");
        assertThat(run("SELECT max(x) FROM (SELECT explode(array('b', 'a', 'a')) x) t"))
                .containsExactly("baa");
        run("DROP TEMPORARY FUNCTION max");
        assertThat(run("SELECT max(x) FROM (SELECT explode(array('b', 'a')) x) t"))
                .containsExactly("b");
    }

    @Test
    void permanentFunctionsOutliveTheSession() {
        run("CREATE DATABASE tools");
        run("dfs -put " + jar + " /f.jar");
        run("CREATE FUNCTION tools.loud AS 'example.Functions$Shout' USING JAR 'hdfs:///f.jar'");
        session.close();
        session = skep.openSession();
        assertThat(run("SHOW FUNCTIONS LIKE '%loud'")).containsExactly("tools.loud");
        assertThat(run("DESCRIBE FUNCTION EXTENDED tools.loud"))
                .startsWith(
                        "tools.loud(text) - Louder.",
                        "Try tools.loud('a').",
                        "Function class:example.Functions$Shout",
                        "Function type:PERSISTENT");
        fails("SELECT loud('a')", "Invalid function loud");
        fails("CREATE FUNCTION tools.loud AS '" + HIVE + "UDFPI'", "already exists");
        fails("DROP DATABASE tools", "functions exist");
        run("USE tools");
        run("CREATE VIEW default.v AS SELECT loud(x) l FROM (SELECT 'a' x) t");
        run("USE default");
        assertThat(run("SELECT tools.loud(l) FROM v")).containsExactly("a!!");
        run("DROP FUNCTION tools.loud");
        fails("SELECT * FROM v", "Invalid function");
    }

    @Test
    void noticesAReplacedJar() throws IOException {
        Path source = folder.resolve("Edition.java");
        Path changing = folder.resolve("edition.jar");
        for (String edition : List.of("first", "and then the second")) {
            Files.writeString(
                    source,
                    "public class Edition extends org.apache.hadoop.hive.ql.exec.UDF { public String evaluate() { return \""
                            + edition + "\"; } }");
            compile(source, changing);
            if (edition.equals("first")) {
                run("CREATE TEMPORARY FUNCTION edition AS 'Edition' USING JAR '" + changing + "'");
            }
            assertThat(run("SELECT edition()")).containsExactly(edition);
        }
        Files.delete(changing);
        fails("SELECT edition()", "function edition is missing");
    }

    @Test
    void filesAndArchivesAreResourcesOfTheClass() throws IOException {
        Path words = Files.writeString(folder.resolve("words.txt"), "tern");
        run("CREATE FUNCTION resource AS 'example.Functions$Resource' USING JAR '" + jar + "', FILE '" + words
                + "', ARCHIVE '" + jar + "#packed'");
        session.close();
        session = skep.openSession();
        assertThat(
                        run(
                                "SELECT resource('words.txt'), resource('packed/example/Functions.class') IS NULL, resource('none')"))
                .containsExactly("tern\tfalse\tNULL");
        Files.writeString(words, "puffin");
        assertThat(run("SELECT resource('words.txt')")).containsExactly("puffin");
        run("DROP FUNCTION resource");
    }

    @Test
    void errorsNameTheFunction() {
        fails(
                "SELECT shout('a', x) FROM (SELECT explode(array(1, -1)) x) t",
                "shout (example.Functions$Shout) failed: java.lang.IllegalArgumentException: cannot shout -1");
        assertThat(run("SELECT if(x < 0, NULL, shout('a', x)) FROM (SELECT explode(array(-1)) x) t"))
                .containsExactly("NULL");
        fails("SELECT same(1, 2)", "Wrong arguments: same(int, int)");
        fails("SELECT shout(array(1))", "Wrong arguments: shout(array<int>)");
        fails("CREATE TEMPORARY FUNCTION f AS 'example.Missing'", "example.Missing of function f was not found");
        fails("CREATE TEMPORARY FUNCTION f AS 'java.lang.String'", "is not a Hive function");
        fails("DROP TEMPORARY FUNCTION upper", "Cannot drop native function");
    }

    private void fails(String statement, String message) {
        assertThatThrownBy(() -> run(statement))
                .isInstanceOf(SkepException.class)
                .hasMessageContaining(message);
    }

    private List<String> run(String statement) {
        List<String> lines = new ArrayList<>();
        ValueFormatter formatter = new ValueFormatter(session.zone());
        session.execute(statement, new ResultListener() {
            private List<Field> fields = List.of();

            @Override
            public void columns(List<Field> given) {
                fields = given;
            }

            @Override
            public void rows(Batch batch) {
                for (int row = 0; row < batch.size(); row++) {
                    List<String> values = new ArrayList<>();
                    for (int i = 0; i < fields.size(); i++) {
                        Type type = fields.get(i).type();
                        Object value = Values.get(type, batch.column(i), row);
                        values.add(value == null ? "NULL" : formatter.format(type, value));
                    }
                    lines.add(String.join("\t", values));
                }
            }
        });
        return lines;
    }
}
