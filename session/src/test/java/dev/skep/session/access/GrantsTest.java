package dev.skep.session.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Lists;
import dev.skep.session.Rows;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.session.TextResult;
import dev.skep.session.metadata.Metadata;
import dev.skep.testkit.Relay;
import dev.skep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GrantsTest {
    /// What must hold on every database.
    abstract static class Contract {
        @TempDir
        Path folder;

        Map<String, String> settings = Map.of();
        GuardedWarehouse house;

        abstract TestDatabase database();

        @BeforeEach
        void open() {
            settings = database().fresh();
            house = new GuardedWarehouse(folder, settings);
            house.as("olga", "CREATE DATABASE shop", "CREATE TABLE shop.t AS SELECT 1 AS a");
        }

        @AfterEach
        void close() {
            house.close();
        }

        @Test
        void eachPrivilegeAllowsOnlyItsOwnStatements() {
            house.as("olga", "GRANT INSERT ON shop.t TO USER gus");
            house.as("gus", "INSERT INTO shop.t VALUES (2)", "DESCRIBE shop.t");
            house.denied(
                    "gus",
                    "SELECT * FROM shop.t",
                    "INSERT OVERWRITE TABLE shop.t SELECT 3",
                    "DESCRIBE FORMATTED shop.t",
                    "INSERT INTO shop.t SELECT * FROM shop.t",
                    "SELECT (SELECT max(a) FROM shop.t)",
                    "WITH c AS (SELECT * FROM shop.t) SELECT 1 FROM c",
                    "DELETE FROM shop.t",
                    "UPDATE shop.t SET a = 1");
            house.as("olga", "REVOKE INSERT ON shop.t FROM USER gus", "GRANT SELECT ON shop.t TO USER GUS");
            assertThat(house.as("gus", "SELECT sum(a) FROM shop.t")).containsExactly("3");
            house.denied(
                    "gus",
                    "INSERT INTO shop.t VALUES (2)",
                    "FROM shop.t INSERT OVERWRITE DIRECTORY 'x' SELECT a INSERT INTO shop.t SELECT a");
        }

        @Test
        void changingRowsNeedsThePrivilegeOfEachChange() {
            house.as(
                    "olga",
                    "CREATE TRANSACTIONAL TABLE shop.x (a INT) STORED AS ORC",
                    "GRANT SELECT, UPDATE ON shop.x TO USER gus");
            String merge = "MERGE INTO shop.x USING (SELECT 1 AS b) s ON a = b WHEN MATCHED THEN UPDATE SET a = 2";
            house.as("gus", "UPDATE shop.x SET a = 1", merge);
            house.denied(
                    "gus",
                    "DELETE FROM shop.x",
                    merge + " WHEN NOT MATCHED THEN INSERT VALUES (b)",
                    merge.replace("(SELECT 1 AS b)", "(SELECT a AS b FROM shop.t)"),
                    "UPDATE shop.x SET a = 1 WHERE a IN (SELECT a FROM shop.t)");
        }

        @Test
        void aTemporaryTableOfTheSameNameGivesNoRights() {
            house.as(
                    "olga",
                    "CREATE TABLE t AS SELECT 1 AS a",
                    "INSERT OVERWRITE TABLE t SELECT 2",
                    "CREATE VIEW v AS SELECT 1 AS a");
            house.as("gus", "CREATE TEMPORARY TABLE t (a INT)", "CREATE TEMPORARY TABLE v (a INT)");
            for (String statement : List.of(
                    "RESTORE TABLE t",
                    "GRANT SELECT ON t TO ROLE public",
                    "ALTER VIEW v AS SELECT 2 AS a",
                    "CREATE OR REPLACE VIEW v AS SELECT 2 AS a",
                    "DROP VIEW v")) {
                assertThat(house.error("gus", statement)).doesNotContain("Internal");
            }
            assertThat(house.as("gus", "SHOW GRANT ON t")).noneMatch(row -> row.contains("olga"));
            assertThat(house.as("olga", "SELECT * FROM t JOIN v")).containsExactly("2\t1");
        }

        @Test
        void aRevokeThroughAnotherConnectionCountsAtOnce() {
            try (Skep other = Skep.open(folder, settings);
                    Session shell = other.openSession()) {
                shell.update("CREATE ROLE readers");
                shell.update("GRANT SELECT ON shop.t TO ROLE readers");
                for (int round = 0; round < 3; round++) {
                    shell.update("GRANT readers TO USER gus");
                    house.as("gus", "SELECT * FROM shop.t", "SELECT * FROM shop.t");
                    shell.update("REVOKE readers FROM USER gus");
                    house.denied("gus", "SELECT * FROM shop.t");
                }
            }
        }

        @Test
        void grantsFollowARenameAndEndWithADrop() {
            house.as(
                    "olga",
                    "GRANT SELECT ON shop.t TO USER gus",
                    "ALTER TABLE shop.t RENAME TO shop.u",
                    "CREATE TABLE shop.t (a INT)");
            house.as("gus", "SELECT * FROM shop.u");
            house.as("olga", "DROP TABLE shop.u", "CREATE TABLE shop.u (a INT)");
            house.denied("gus", "SELECT * FROM shop.t", "SELECT * FROM shop.u");
        }

        @Test
        void theGrantOptionPassesOnOnlyItsPrivilege() {
            house.as(
                    "olga",
                    "GRANT SELECT ON shop.t TO USER gus WITH GRANT OPTION",
                    "GRANT SELECT ON shop.t TO USER zoe");
            house.as("gus", "GRANT SELECT ON shop.t TO USER sam");
            house.denied(
                    "gus",
                    "GRANT ALL ON shop.t TO USER sam",
                    "GRANT SELECT ON shop.t TO USER gus",
                    "REVOKE SELECT ON shop.t FROM USER zoe");
            assertThat(withoutTimes(house.as("gus", "SHOW GRANT")))
                    .containsExactly(
                            "shop\tt\t\t\tgus\tUSER\tSELECT\ttrue\t<time>\tolga",
                            "shop\tt\t\t\tsam\tUSER\tSELECT\tfalse\t<time>\tgus");
            house.as("olga", "REVOKE ALL ON shop.t FROM USER sam");
            house.denied("sam", "SELECT * FROM shop.t");
            assertThat(house.error("olga", "REVOKE SELECT ON shop.t FROM USER sam"))
                    .contains("Cannot find a grant");
        }

        @Test
        void rolesNestAndSetRoleNarrowsThem() {
            house.as(
                    "admin",
                    "CREATE ROLE inner_",
                    "CREATE ROLE Outer_",
                    "GRANT inner_ TO ROLE outer_",
                    "GRANT ROLE outer_ TO USER gus WITH ADMIN OPTION",
                    "ALTER TABLE shop.t SET OWNER ROLE inner_");
            assertThat(house.error("admin", "GRANT outer_ TO ROLE inner_")).contains("cycle");
            assertThat(house.as("admin", "SHOW ROLES")).containsExactly("admin", "inner_", "outer_", "public");
            assertThat(withoutTimes(house.as("gus", "SHOW ROLE GRANT USER gus")))
                    .containsExactly("outer_\ttrue\t<time>\tadmin", "public\tfalse\t0\t");
            assertThat(withoutTimes(house.as("gus", "SHOW PRINCIPALS outer_")))
                    .containsExactly("gus\tUSER\ttrue\tadmin\tUSER\t<time>");
            assertThat(house.as("gus", "ALTER TABLE shop.t TOUCH", "SHOW CURRENT ROLES"))
                    .containsExactly("inner_", "outer_", "public");

            assertThat(house.as("gus", "SET ROLE outer_", "SELECT * FROM shop.t", "SHOW CURRENT ROLES"))
                    .containsExactly("outer_");
            house.as("gus", "SET ROLE NONE");
            house.denied("gus", "SELECT * FROM shop.t", "SET ROLE admin");
            house.as("gus", "SET ROLE inner_");
            house.as("admin", "DROP ROLE outer_", "SET ROLE NONE");
            house.denied("gus", "SELECT * FROM shop.t");
            house.denied("admin", "SELECT * FROM shop.t", "CREATE ROLE r");
        }

        @Test
        void listingsShowOnlyWhatTheUserMaySee() {
            house.as(
                    "olga",
                    "CREATE DATABASE vault",
                    "CREATE TABLE vault.gold (a INT)",
                    "CREATE TABLE shop.prices (a INT)",
                    "CREATE TABLE default.diary (a INT)",
                    "GRANT SELECT ON shop.t TO USER gus",
                    "DROP TABLE vault.gold");
            assertThat(house.as("gus", "SHOW DATABASES")).containsExactly("default", "shop");
            assertThat(house.as("gus", "SHOW TABLES")).isEmpty();
            assertThat(house.as("gus", "SHOW TRASH")).isEmpty();
            assertThat(house.as("gus", "SHOW TABLES IN shop")).containsExactly("t");
            assertThat(house.as("gus", "SHOW TABLE EXTENDED IN shop LIKE 'prices'"))
                    .isEmpty();
            assertThat(house.as("gus", "SELECT table_name FROM information_schema.columns"))
                    .containsExactly("t");
            assertThat(house.as("gus", "SELECT schema_name FROM information_schema.schemata"))
                    .containsExactly("default", "shop");
            assertThat(house.error("gus", "SELECT * FROM shop.price")).doesNotContain("prices");
            assertThat(house.error("gus", "USE vaults")).doesNotContain("'vault'");
            assertThat(house.session("gus").columnNames("shop", "prices")).isEmpty();
            Metadata metadata = house.session("gus").metadata();
            assertThat(metadata.columns("shop", "prices", null, Metadata.Dialect.JDBC)
                            .finish()
                            .rows())
                    .isZero();
            assertThat(metadata.tables(null, "diary", null).finish().rows()).isZero();
            assertThat(metadata.tables(null, "t", null).finish().rows()).isOne();
            try (Rows tables = new Rows(metadata.tables(null, null, null), ZoneOffset.UTC)) {
                assertThat(Lists.map(tables.toList(), row -> row.getString("TABLE_NAME")))
                        .containsExactly("t");
            }
        }

        @Test
        void theHistoryShowsUsersTheirOwnStatements() {
            house.as("olga", "CREATE VIEW shop.v AS SELECT * FROM shop.t", "GRANT SELECT ON shop.v TO USER gus");
            house.as("gus", "SET hivevar:password=hunter2hunter2", "SELECT * FROM shop.v");
            assertThat(house.as(
                            "gus", "SELECT statement, size(plan) > 0 FROM sys.query_history WHERE state = 'SUCCEEDED'"))
                    .containsExactly("SELECT * FROM shop.v\tfalse", "SET hivevar:password=<hidden>\tfalse");
        }

        @Test
        void aPartitionOutsideItsTableIsProtected() {
            house.shell(
                    "GRANT ALL ON URI '/data' TO USER gus",
                    "CREATE TABLE far (a INT) PARTITIONED BY (p INT) LOCATION '/data/får'",
                    "ALTER TABLE far ADD PARTITION (p=1) LOCATION '/data/fårther'");
            house.denied("gus", "CREATE TABLE x (a INT) LOCATION '/data/fårther'");
        }

        @Test
        void aRemovedUserLosesSessionsAndGrants() {
            house.skep.users().add("Gus", "first secret", false);
            house.as("olga", "GRANT SELECT ON shop.t TO USER gus");
            house.as("gus", "CREATE TABLE kept (a INT)", "CREATE TEMPORARY TABLE scratch (a INT)");
            assertThat(house.skep.users().remove("gus")).containsExactly("default.kept");
            house.denied("gus", "SELECT 1", "SHOW TABLES");
            try (Session again = house.skep.openCheckedSession("gus")) {
                assertThatThrownBy(() -> TextResult.of(again, "SELECT * FROM shop.t"))
                        .hasMessageContaining("Permission denied");
            }
        }

        private static List<String> withoutTimes(List<String> rows) {
            return Lists.map(rows, row -> row.replaceAll("\\d{10}000", "<time>"));
        }
    }

    abstract static class OnServer extends Contract {
        @Test
        void theChecksAddNoRoundTripToAWarmQuery(@TempDir Path home) throws IOException {
            try (Relay relay = new Relay(database().port());
                    GuardedWarehouse counted =
                            new GuardedWarehouse(home, database().fresh(relay.port()))) {
                counted.shell("CREATE ROLE r", "GRANT r TO USER gus");
                counted.as(
                        "olga",
                        "CREATE TABLE t LOCATION 't' AS SELECT 1 AS a",
                        "CREATE VIEW v AS SELECT * FROM t WHERE a > 0",
                        "GRANT SELECT ON v TO ROLE r");
                String query = "SELECT abs(a) + ${n} + length('${hiveconf:hive.compat}') FROM v";
                counted.as("gus", "SET hivevar:n=1", query, query);
                // Others' work in the background can only add to a count.
                int fewest = Integer.MAX_VALUE;
                for (int round = 0; round < 10; round++) {
                    int before = relay.roundTrips();
                    counted.as("gus", query);
                    fewest = Math.min(fewest, relay.roundTrips() - before);
                }
                assertThat(fewest).isBetween(1, 2);
            }
        }
    }

    @Nested
    class OnSqlite extends Contract {
        @Override
        TestDatabase database() {
            return TestDatabase.SQLITE;
        }
    }

    @Nested
    @Tag("peers")
    class OnMariaDb extends OnServer {
        @Override
        TestDatabase database() {
            return TestDatabase.MARIADB;
        }
    }

    @Nested
    @Tag("peers")
    class OnPostgresql extends OnServer {
        @Override
        TestDatabase database() {
            return TestDatabase.POSTGRESQL;
        }
    }
}
