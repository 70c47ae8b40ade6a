package dev.skep.session;

import static dev.skep.session.Team.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Fails each change to files or metastore of each kind of write in turn. Another process must then find everything
/// as before if the statement failed, or everything as after if it did not, and nothing left over.
class FailedStepTest {
    private static final String FLAT = "CREATE TABLE d.flat AS SELECT 1 AS id;";
    private static final String PARTS =
            "CREATE TABLE d.parts PARTITIONED BY (p) AS SELECT 2 AS id, 'a' AS p UNION ALL SELECT 3, 'b';";
    private static final String INBOX = "INSERT OVERWRITE DIRECTORY '${area}/inbox' SELECT 4;";
    private static final String VIEW = "CREATE MATERIALIZED VIEW d.made PARTITIONED ON (p) AS SELECT * FROM d.parts;";
    private static final String ACID =
            "CREATE TRANSACTIONAL TABLE d.acid (id INT) PARTITIONED BY (p STRING) STORED AS ORC;"
                    + "INSERT INTO d.acid VALUES (1, 'a'), (2, 'a');";
    private static final String DELTAS = ACID + "DELETE FROM d.acid WHERE id = 1; INSERT INTO d.acid VALUES (3, 'a');";
    private static final String EXPORT = "EXPORT TABLE d.parts TO '${area}/export';";

    @TempDir
    Path folder;

    enum Write {
        INSERT(FLAT, "INSERT INTO d.flat VALUES (9)"),
        OVERWRITE(FLAT, "INSERT OVERWRITE TABLE d.flat SELECT id + 1 FROM d.flat"),
        DYNAMIC_PARTITIONS(PARTS, "INSERT OVERWRITE TABLE d.parts VALUES (7, 'a'), (8, 'c')"),
        MULTI_INSERT(
                FLAT + PARTS, "FROM d.flat INSERT OVERWRITE TABLE d.parts SELECT id, 'a' INSERT INTO d.flat SELECT 9"),
        DIRECTORY(INBOX, "INSERT OVERWRITE DIRECTORY '${area}/inbox' SELECT 'other'"),
        LOAD(FLAT + INBOX, "LOAD DATA INPATH '${area}/inbox' OVERWRITE INTO TABLE d.flat"),
        LOAD_LOCAL(PARTS, "LOAD DATA LOCAL INPATH '${local}' INTO TABLE d.parts PARTITION (p = 'c')"),
        CREATE("", "CREATE TABLE d.made (id INT)"),
        CREATE_AS("", "CREATE TABLE d.made PARTITIONED BY (p) AS SELECT 1 AS id, 'a' AS p"),
        EXPORT_TABLE(PARTS, EXPORT),
        IMPORT(PARTS + EXPORT, "IMPORT TABLE d.made FROM '${area}/export'"),
        ADD_PARTITIONS(PARTS, "ALTER TABLE d.parts ADD PARTITION (p = 'c') PARTITION (p = 'd')"),
        RENAME(PARTS, "ALTER TABLE d.parts RENAME TO d.moved"),
        RENAME_PARTITION(PARTS, "ALTER TABLE d.parts PARTITION (p = 'a') RENAME TO PARTITION (p = 'c')"),
        EXCHANGE(
                PARTS + "CREATE TABLE d.twin LIKE d.parts",
                "ALTER TABLE d.twin EXCHANGE PARTITION (p = 'a') WITH TABLE d.parts"),
        CONCATENATE(FLAT + "INSERT INTO d.flat VALUES (2)", "ALTER TABLE d.flat CONCATENATE"),
        TRUNCATE(PARTS, "TRUNCATE TABLE d.parts"),
        DROP_PARTITIONS(PARTS, "ALTER TABLE d.parts DROP PARTITION (p > '')"),
        DROP(PARTS, "DROP TABLE d.parts"),
        DROP_PURGE(PARTS, "DROP TABLE d.parts PURGE"),
        DROP_DATABASE(FLAT + PARTS, "DROP DATABASE d CASCADE"),
        CREATE_MATERIALIZED_VIEW(PARTS, VIEW),
        REBUILD(
                PARTS + VIEW + "INSERT OVERWRITE TABLE d.parts VALUES (7, 'a')",
                "ALTER MATERIALIZED VIEW d.made REBUILD"),
        UNDROP(PARTS + "DROP TABLE d.parts", "UNDROP TABLE d.parts"),
        RESTORE(PARTS + "INSERT OVERWRITE TABLE d.parts VALUES (7, 'a'), (8, 'c')", "RESTORE TABLE d.parts"),
        RESTORE_BESIDE_NEW_ROWS(FLAT + "TRUNCATE TABLE d.flat; INSERT INTO d.flat VALUES (5)", "RESTORE TABLE d.flat"),
        ACID_INSERT(ACID, "INSERT INTO d.acid VALUES (3, 'b')"),
        ACID_OVERWRITE(ACID, "INSERT OVERWRITE TABLE d.acid VALUES (3, 'a')"),
        ACID_RESTORE(ACID + "INSERT OVERWRITE TABLE d.acid VALUES (3, 'a')", "RESTORE TABLE d.acid"),
        UPDATE(ACID, "UPDATE d.acid SET id = id + 5"),
        DELETE(ACID, "DELETE FROM d.acid WHERE id = 1"),
        MERGE(
                ACID,
                "MERGE INTO d.acid a USING (SELECT explode(array(2, 3)) AS id) s ON a.id = s.id"
                        + " WHEN MATCHED THEN UPDATE SET id = 9 WHEN NOT MATCHED THEN INSERT VALUES (s.id, 'b')"),
        MINOR_COMPACTION(DELTAS, "ALTER TABLE d.acid PARTITION (p = 'a') COMPACT 'minor' AND WAIT"),
        MAJOR_COMPACTION(DELTAS, "ALTER TABLE d.acid PARTITION (p = 'a') COMPACT 'major' AND WAIT");

        final String setUp;
        final String statement;

        Write(String setUp, String statement) {
            this.setUp = setUp;
            this.statement = statement;
        }
    }

    private enum Fault {
        /// That call fails, and the process goes on.
        ONCE,
        /// That call and all after it fail, as if the process had died there.
        FOR_GOOD,
        CANCEL
    }

    @ParameterizedTest
    @EnumSource(names = {"MULTI_INSERT", "LOAD", "CREATE_AS", "RENAME", "DROP_PURGE", "RESTORE"})
    void aProcessThatStopsAtAnyStep(Write write) throws Exception {
        try (Team team = new Team(TestDatabase.SQLITE, folder)) {
            new Trial(team).failEachStep(write, List.of(Fault.FOR_GOOD));
        }
    }

    @ParameterizedTest
    @EnumSource
    @EnabledIfSystemProperty(named = "skep.test.all", matches = ".*")
    void everyFaultAtEveryStep(Write write) throws Exception {
        try (Team team = new Team(TestDatabase.SQLITE, folder)) {
            new Trial(team).failEachStep(write, List.of(Fault.values()));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MULTI_INSERT", "RENAME", "DROP_PURGE", "ACID_RESTORE", "MERGE"})
    void aReaderDoesNotWaitForAWriterThatIsHeldAtAnyStep(Write write) throws Exception {
        try (Team team = new Team(TestDatabase.SQLITE, folder)) {
            new Trial(team).holdEachStep(write);
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "skep.test.all", matches = ".*")
    void aReaderWaitsForNoKindOfWrite() throws Exception {
        try (Team team = new Team(TestDatabase.SQLITE, folder)) {
            List.of(Write.values()).forEach(new Trial(team)::holdEachStep);
        }
    }

    @Test
    void temporaryTablesOfADeadSessionAreDeleted() throws Exception {
        try (Team team = new Team(TestDatabase.SQLITE, folder)) {
            Tripwire wire = new Tripwire();
            Session dying = team.open("one", wire).openSession("ann");
            Session next = team.join("next");
            run(dying, "CREATE TEMPORARY TABLE brief AS SELECT 1 AS id");
            run(next, "CREATE DATABASE early");
            assertThat(run(dying, "SELECT * FROM brief")).containsExactly("1");
            wire.action = _ -> {
                throw new SkepException(ErrorCode.FILE_SYSTEM, "Died");
            };
            assertThatThrownBy(dying::close).hasMessage("Died");
            run(next, "CREATE DATABASE late");
            assertThat(team.home("one").resolve("fs/tmp/hive/ann")).isEmptyDirectory();
        }
    }

    /// A real file system of a few megabytes, with a page more room each time until the statement fits.
    @Tag("peers")
    @Test
    void aFullDisk() throws Exception {
        assumeTrue(
                exec("mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder.toString()), "This user cannot mount");
        try (Team team = new Team(TestDatabase.SQLITE, folder)) {
            Trial trial = new Trial(team);
            for (Write write :
                    List.of(Write.MULTI_INSERT, Write.CREATE_AS, Write.DROP_DATABASE, Write.RESTORE, Write.UPDATE)) {
                trial.fillDisk(write);
            }
        } finally {
            exec("umount", "-l", folder.toString());
        }
    }

    private static boolean exec(String... command) throws IOException, InterruptedException {
        return new ProcessBuilder(command).start().waitFor() == 0;
    }

    @Tag("peers")
    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "POSTGRESQL"})
    void anotherHomeRecoversThroughASharedDatabase(TestDatabase database) throws Exception {
        try (Team team = new Team(database, folder)) {
            Trial trial = new Trial(team);
            // What differs on a server is the ledger, which these use in all the ways that the others do.
            for (Write write : List.of(
                    Write.MULTI_INSERT,
                    Write.LOAD,
                    Write.CREATE_AS,
                    Write.RENAME,
                    Write.DROP_PARTITIONS,
                    Write.DROP_PURGE,
                    Write.DROP_DATABASE,
                    Write.UNDROP,
                    Write.RESTORE,
                    Write.UPDATE,
                    Write.MAJOR_COMPACTION)) {
                trial.failEachStep(
                        write, write == Write.MULTI_INSERT ? List.of(Fault.values()) : List.of(Fault.FOR_GOOD));
                trial.holdEachStep(write);
            }
        }
    }

    private static final class Trial {
        private final Team team;
        private final Tripwire wire = new Tripwire();
        private final Session writer;
        private final Session next;

        Trial(Team team) throws IOException {
            this.team = team;
            writer = team.join(team.open("writer", wire));
            next = team.join(team.open("next", new Tripwire()));
            for (Session session : List.of(writer, next)) {
                session.set("hive.compactor.initiator.on", "false");
                session.set("hivevar:area", session.warehouseLocation() + "/area");
                session.set(
                        "hivevar:local",
                        Files.writeString(team.folder.resolve("local"), "6\n").toString());
            }
        }

        void failEachStep(Write write, List<Fault> faults) {
            String before = setUp(write);
            run(writer, write.statement);
            String after = state();
            assertThat(after).isNotEqualTo(before);
            for (Fault fault : faults) {
                boolean succeeded = true;
                AtomicInteger callsLeft = new AtomicInteger(-1);
                for (int calls = 0; callsLeft.get() < 0; calls++) {
                    if (succeeded) {
                        assertThat(setUp(write)).isEqualTo(before);
                    }
                    callsLeft.set(calls);
                    succeeded = attempt(write, fault, callsLeft);
                    if (succeeded && write.name().endsWith("COMPACTION")) {
                        // Removing the old folders is a commit of its own, which the next compaction makes up for.
                        assertThat(after).startsWith(rows());
                        run(next, write.statement);
                    }
                    assertThat(state())
                            .as("%s %s after %d calls", write, fault, calls)
                            .isEqualTo(succeeded ? after : before);
                }
                assertThat(succeeded).isTrue();
            }

            // The very next statement is the same one again, and finds nothing in its way.
            setUp(write);
            AtomicBoolean dead = new AtomicBoolean();
            wire.action = call -> {
                if (dead.get() || (call.equals("markCommit") && !dead.getAndSet(true))) {
                    throw new SkepException(ErrorCode.FILE_SYSTEM, "Died");
                }
            };
            assertThatThrownBy(() -> run(writer, write.statement)).hasMessageContaining("Died");
            wire.action = _ -> {};
            run(next, write.statement);
            assertThat(state()).as("%s again", write).isEqualTo(after);
        }

        /// The writer stands still at each of its steps until the reader has its answer: first through a commit that is
        /// undone at the last moment, and then through one that takes effect.
        void holdEachStep(Write write) {
            setUp(write);
            String before = rows();
            for (boolean undone : List.of(true, false)) {
                List<String> seen = new CopyOnWriteArrayList<>();
                wire.action = call -> {
                    seen.add(assertTimeoutPreemptively(Duration.ofMinutes(2), this::rows, write + " at " + call));
                    if (undone && call.equals("markCommit")) {
                        throw new SkepException(ErrorCode.FILE_SYSTEM, "Refused");
                    }
                };
                try {
                    if (undone) {
                        assertThatThrownBy(() -> run(writer, write.statement)).hasMessageContaining("Refused");
                    } else {
                        run(writer, write.statement);
                    }
                } finally {
                    wire.action = _ -> {};
                }
                String after = undone ? before : rows();
                assertThat(seen).as("%s", write).startsWith(before);
                assertThat(seen.subList(seen.lastIndexOf(before) + 1, seen.size()))
                        .as("%s", write)
                        .allMatch(after::equals);
                assertThat(seen.subList(0, seen.lastIndexOf(before)))
                        .as("%s", write)
                        .allMatch(before::equals);
            }
        }

        void fillDisk(Write write) throws IOException {
            setUp(write);
            run(writer, write.statement);
            String after = state();
            String before = setUp(write);
            Path ballast = team.folder.resolve("ballast");
            for (int pages = 0; ; pages++) {
                // An emptied log must grow again, so the metastore meets the full disk too.
                try (Connection metastore = DriverManager.getConnection(
                        "jdbc:sqlite:" + team.home("writer").resolve("metastore.db"))) {
                    metastore.createStatement().execute("PRAGMA wal_checkpoint(TRUNCATE)");
                } catch (SQLException e) {
                    throw new IOException(e);
                }
                Files.write(
                        ballast, new byte[(int) Files.getFileStore(team.folder).getUsableSpace() - pages * 4096]);
                try {
                    run(writer, write.statement);
                    Files.delete(ballast);
                    assertThat(pages).isPositive();
                    assertThat(state()).as("%s with %d pages", write, pages).isEqualTo(after);
                    return;
                } catch (SkepException e) {
                    assertThat(e.getMessage()).containsAnyOf("No space left on device", "disk is full");
                }
                assertThat(before).as("while the disk is full").startsWith(rows());
                Files.delete(ballast);
                assertThat(state()).as("%s with %d pages", write, pages).isEqualTo(before);
            }
        }

        private boolean attempt(Write write, Fault fault, AtomicInteger callsLeft) {
            AtomicBoolean marked = new AtomicBoolean();
            AtomicBoolean committed = new AtomicBoolean();
            wire.action = call -> {
                committed.compareAndSet(false, marked.get() && call.equals("committed"));
                int left = callsLeft.decrementAndGet();
                if (left == -1 && fault == Fault.CANCEL) {
                    writer.cancel();
                } else if (left == -1 || (left < 0 && fault == Fault.FOR_GOOD)) {
                    throw new SkepException(ErrorCode.FILE_SYSTEM, "No space left on device");
                }
                marked.compareAndSet(false, call.equals("markCommit"));
            };
            try {
                run(writer, write.statement);
                return true;
            } catch (SkepException e) {
                assertThat(e.getMessage()).containsAnyOf("No space left on device", "was cancelled");
                // Only a process that died as the metastore committed cannot say so.
                return fault == Fault.FOR_GOOD && committed.get();
            } finally {
                wire.action = _ -> {};
            }
        }

        private String setUp(Write write) {
            run(next, "SET skep.trash.days=0; DROP DATABASE IF EXISTS d CASCADE; SHOW TRASH");
            run(next, "dfs -rm -r -f ${area} " + next.warehouseLocation() + "/d.db; dfs -mkdir -p ${area}");
            run(next, "SET skep.trash.days=7; CREATE DATABASE d;" + write.setUp);
            return state();
        }

        private String rows() {
            List<Object> state = new ArrayList<>(next.databaseNames());
            for (String table : next.tableNames("d")) {
                state.add(table + run(next, "SELECT * FROM d." + table));
                state.add(Lists.filter(run(next, "SHOW TBLPROPERTIES d." + table), line -> line.startsWith("num")));
                if (next.columnNames("d", table).contains("p")) {
                    state.add(run(next, "SHOW PARTITIONS d." + table));
                }
            }
            return state.toString();
        }

        /// What queries see, and then what is on disk once a statement has tidied up.
        private String state() {
            String rows = rows();
            List<Object> state = new ArrayList<>();
            state.add(
                    Lists.map(
                                    run(next, "SHOW TRASH"),
                                    row -> List.of(row.split("\t", -1))
                                            .subList(1, 5)
                                            .toString())
                            .stream()
                            .sorted()
                            .toList());
            state.add(Team.tree(team.warehouse()).stream()
                    .map(path -> path.replaceAll("(trash-|base_|delta_)[0-9a-f_]+", "$1"))
                    .sorted()
                    .toList());
            assertThat(Team.tree(team.home("writer").resolve("staging"))).isEmpty();
            assertThat(Team.tree(team.home("writer").resolve("commits"))).containsExactly("locks");
            assertThat(Team.tree(team.home("writer").resolve("trash"))).noneMatch(path -> path.contains("-purge"));
            assertThat(run(next, "SHOW LOCKS")).allMatch(line -> line.startsWith("Lock ID"));
            return rows + state;
        }
    }
}
