package dev.skep.session.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// What keeps users from the machine, and secrets from everyone.
class AllowListsTest {
    private static final String SECRET = "hunter2hunter2";
    private static final String REFLECT = "reflect('java.lang.Math', 'abs', -1)";

    @TempDir
    Path folder;

    private GuardedWarehouse house;

    @BeforeEach
    void open() {
        house = new GuardedWarehouse(
                folder.resolve("home"),
                Map.of("fs.s3a.secret.key", SECRET, "team.url", "jdbc:x://db?user=a&password=" + SECRET));
    }

    @AfterEach
    void close() {
        house.close();
    }

    @Test
    void aForbiddenFunctionIsRefusedHoweverItIsWrapped() {
        house.shell(
                "CREATE VIEW wrapped AS SELECT " + REFLECT + " AS a",
                "CREATE VIEW piped AS SELECT TRANSFORM(1) USING 'cat' AS a",
                "CREATE TABLE filled (a INT CHECK (" + REFLECT + " = '1'))",
                "GRANT SELECT ON wrapped TO ROLE public",
                "GRANT SELECT ON piped TO ROLE public",
                "GRANT INSERT ON filled TO ROLE public");
        house.as("ann", "CREATE TABLE t (a INT) PARTITIONED BY (p STRING)", "SET hivevar:f=reflect");
        house.denied(
                "ann",
                "SELECT " + REFLECT,
                "SELECT `JAVA_METHOD`('java.lang.Math', 'abs', -1)",
                "SELECT ${f}('java.lang.Math', 'abs', -1)",
                "SELECT reflect2('a', 'length')",
                "SELECT in_file('a', 'b')",
                "SELECT explode(array(" + REFLECT + "))",
                "SELECT * FROM wrapped",
                "SELECT * FROM piped",
                "FROM t MAP a USING 'cat'",
                "EXPLAIN SELECT " + REFLECT,
                "CREATE TEMPORARY MACRO m() " + REFLECT,
                "CREATE VIEW v AS SELECT " + REFLECT + " AS a",
                "CREATE TABLE c (a INT CHECK (" + REFLECT + " = '1'))",
                "INSERT INTO filled VALUES (1)",
                "SHOW PARTITIONS t WHERE p = " + REFLECT);
        assertThat(house.error("ann", "CREATE TABLE c (a INT CHECK (a IN (SELECT a FROM t)))"))
                .contains("Subqueries");
        assertThat(house.as("admin", "SELECT * FROM wrapped")).containsExactly("1");

        house.as("admin", "CREATE TEMPORARY MACRO m() " + REFLECT, "SET ROLE NONE");
        house.denied("admin", "SELECT m()");
    }

    @Test
    void xpathReadsNothingButItsDocument() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), SECRET);
        assertThat(house.error("ann", "SELECT xpath_string('<a/>', \"concat('', system-property ('user.home'))\")"))
                .contains("no function");
        assertThat(house.as(
                        "ann",
                        "SELECT xpath_string('<!DOCTYPE a [<!ENTITY x SYSTEM \"" + file.toUri()
                                + "\">]><a>-&x;</a>', 'a')"))
                .containsExactly("-");
        assertThat(house.as("ann", "SELECT xpath_string('<system-property>x</system-property>', 'system-property')"))
                .containsExactly("x");
    }

    @Test
    void usersSetAndReadOnlyWhatIsTheirs() {
        house.denied(
                "ann",
                "SELECT '${env:PATH}'",
                "SELECT '${system:user.home}'",
                "SET env:PATH",
                "SET system:user.home",
                "SET system:user.home=/",
                "SET spark.master=local",
                "SET spark.executor.extraJavaOptions=-verbose",
                "SET spark.executorEnv.JAVA_HOME=/tmp",
                "SET spark.jars=/a.jar",
                "SET spark.files=/etc/passwd",
                "SET skep.spark.shared.disk=true",
                "SET fs.defaultFS=file:///",
                "SET hiveconf:metastore.warehouse.dir=/",
                "SET hive.added.jars.path=/a.jar",
                "SET hive.users.in.admin.role=ann",
                "RESET -d fs.s3a.secret.key");
        assertThatThrownBy(() -> house.session("ann").set("fs.defaultFS", "file:///"))
                .hasMessageContaining("only an admin");
        house.session("ann").set("hivevar:later", "${env:PATH}");
        house.denied("ann", "SELECT '${later}'");

        assertThat(house.as("ann", "SELECT '${hiveconf:fs.s3a.secret.key}'"))
                .containsExactly("${hiveconf:fs.s3a.secret.key}");
        assertThat(house.as("ann", "SET -v")).noneMatch(line -> line.contains("s3a") || line.contains("team.url"));

        house.as("ann", "SET day=7", "SET mapreduce.job.reduces=3", "SET hive.execution.engine=tez");
        assertThat(house.as("ann", "SELECT ${hiveconf:day} * ${hiveconf:mapreduce.job.reduces}"))
                .containsExactly("21");
        assertThat(house.session("ann").settings().values()).doesNotContainKeys("day", "mapreduce.job.reduces");
    }

    @Test
    void secretsAreShownToNobody() {
        String property = "('db.password'='" + SECRET + "', 'url'='https://h/?sig=" + SECRET + "')";
        house.shell(
                "SET copy=${hiveconf:fs.s3a.secret.key}",
                "SET hivevar:password=" + SECRET,
                "CREATE DATABASE d WITH DBPROPERTIES " + property,
                "CREATE TABLE t (a INT) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' WITH SERDEPROPERTIES "
                        + property + " TBLPROPERTIES " + property);
        for (String statement : List.of(
                "SET",
                "SET team.url",
                "SHOW CREATE TABLE t",
                "SHOW TBLPROPERTIES t",
                "SHOW TBLPROPERTIES t('db.password')",
                "DESCRIBE FORMATTED t",
                "DESCRIBE EXTENDED t",
                "EXPLAIN DDL SELECT * FROM t",
                "SHOW CREATE DATABASE d",
                "DESCRIBE DATABASE EXTENDED d")) {
            assertThat(String.join("\n", house.shell(statement)))
                    .as(statement)
                    .contains("<hidden>")
                    .doesNotContain(SECRET);
        }
    }

    @Test
    void aUsersExportHoldsNoSecrets() throws IOException {
        house.shell(
                "CREATE TABLE t (a INT) PARTITIONED BY (p INT) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' WITH SERDEPROPERTIES ('password'='"
                        + SECRET + "') TBLPROPERTIES ('password'='" + SECRET + "')",
                "INSERT INTO t VALUES (1, 2)",
                "ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS",
                "GRANT SELECT ON t TO USER ann");
        assertThat(house.as("ann", "EXPORT TABLE t TO 'out'", "IMPORT TABLE copy FROM 'out'", "SELECT * FROM copy"))
                .containsExactly("1\t2");
        assertThat(Files.readString(house.onDisk("/user/ann/out/_metadata"))).doesNotContain(SECRET);
    }

    @Test
    void aNewHomeIsItsOwnersAlone() throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(house.home)))
                .isEqualTo("rwx------");
    }

    @Test
    void aNameThatIsNoFolderNameOpensNoSession() {
        for (String name : List.of("", "..", "../hive", "a/b", "a b", "\u212Aim")) {
            assertThatThrownBy(() -> house.skep.openCheckedSession(name)).hasMessageContaining("cannot be the name");
        }
    }
}
