package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    @TempDir
    Path folder;

    @Test
    void reportsEachFaultOnceAndChangesNothing() throws Exception {
        Launcher launcher = new Launcher(folder);
        launcher.environment().put("SKEP_HOME", folder.resolve("home").toString());
        launcher.skep("-e", """
                CREATE TABLE trips (miles INT) PARTITIONED BY (day INT);
                INSERT INTO trips VALUES (7, 1), (8, 2);
                """).rows();
        launcher.write("setup.hql", "SET hive.tez.container.size=4096;\nSET own.variable=1;\n");
        launcher.write("jobs/a.hql", """
                source setup.hql;
                ALTER TABLE trips DROP PARTITION (day = 1);
                ALTER TABLE trips RENAME TO voyages;
                DESCRIBE voyages PARTITION (day = 2);
                DESCRIBE voyages PARTITION (day = 1);
                CREATE TABLE far AS
                  SELECT mils FROM voyages;
                CREATE VIEW farther AS SELECT * FROM far;
                SELECT * FROM farther;
                CREATE TABLE near AS SELECT TRANSFORM(miles) USING 'touch ran' FROM voyages;
                !touch ran;
                dfs -rm -r /user/hive/warehouse/trips;
                INSERT OVERWRITE LOCAL DIRECTORY 'ran' SELECT 1;
                CREATE TEMPORARY FUNCTION mine AS 'org.example.Mine';
                SELECT mine(miles) FROM voyages;
                DROP TABLE voyages PURGE;
                """);
        launcher.write("jobs/b.SQL", """
                \uFEFFSET hive.tez.container.size=1024;\r
                SELECT * FROM trips WHERE day = ${day};\r
                SELECT ${day};\r
                SELECT * FROM near;\r
                source gone.hql;\r
                """);
        launcher.write("jobs/notes.txt", "Not a script");
        List<String> before = state();

        Launcher.Result result = launcher.skep("check", "jobs");
        assertThat(result.exitCode()).as(result.err()).isEqualTo(1);
        assertThat(result.out()).contains("Did you mean 'miles'?", "--hivevar day=...");
        assertThat(result.out()
                        .lines()
                        .filter(line -> !line.startsWith(" "))
                        .map(line -> line.replaceAll("(ed: \\S+).*", "$1")))
                .containsExactly(
                        "jobs/a.hql:5: refused: Partition",
                        "jobs/a.hql:7: refused: Invalid",
                        "jobs/a.hql:11: unchecked: A",
                        "jobs/a.hql:14: unchecked: The",
                        "jobs/a.hql:15: unchecked: It",
                        "jobs/b.SQL:2: refused: ${day}",
                        "jobs/b.SQL:4: refused: Table",
                        "jobs/b.SQL:5: refused: Cannot",
                        "setup.hql:1: ignored: hive.tez.container.size",
                        "2 scripts, 22 statements: 5 refused, 3 unchecked, 3 more that depend on those, 1 setting ignored");
        assertThat(launcher.skep("check", "--together", "--hivevar", "day=1", "jobs")
                        .out())
                .contains("b.SQL:2: refused: Table not found trips")
                .doesNotContain("b.SQL:4");
        assertThat(launcher.skep("check", "setup.hql").exitCode()).isZero();
        assertThat(launcher.skep("check", "setup.hql", "gone.hql").exitCode()).isEqualTo(2);
        assertThat(state()).isEqualTo(before);
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    private List<String> state() throws IOException {
        List<String> state = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(folder.resolve("home"))) {
            for (Path path : paths.sorted().toList()) {
                state.add(path + (Files.isDirectory(path) ? "" : " " + Arrays.hashCode(Files.readAllBytes(path))));
            }
        }
        return state;
    }
}
