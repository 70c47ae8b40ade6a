package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import dev.skep.metastore.Table;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.commit.Compaction;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DetachedCompactionTest {
    private static final String ROWS =
            "SELECT pos, concat(uuid(), uuid()) FROM (SELECT posexplode(split(space(49999), ' '))) n";

    @Test
    void aCompactionTooLargeToWaitForIsDoneAfterTheShellHasGone(@TempDir Path folder) throws Exception {
        Path home = folder.resolve("home");
        Launcher launcher = new Launcher(folder);
        launcher.environment().put("SKEP_HOME", home.toString());
        try (Skep skep = Skep.open(home, Map.of("hive.compactor.initiator.on", "false"));
                Session session = skep.openSession()) {
            session.update(
                    "CREATE TRANSACTIONAL TABLE log (id INT, line STRING) STORED AS ORC"
                            + " TBLPROPERTIES ('orc.compress'='NONE', 'compactorthreshold.hive.compactor.delta.num.threshold'='2')");
            session.update("INSERT INTO log " + ROWS);
            session.update("INSERT INTO log " + ROWS);
            Location table = Location.parse(session.warehouseLocation()).child("log");

            // While this lock is held no compaction can start, so the shell cannot have been the one to do it.
            Table log = session.call(execution -> execution.catalog().requireTable("default", "log"));
            int exitCode = session.call(execution -> {
                try (Commit commit = execution.warehouse().begin(execution.context())) {
                    Compaction _ = commit.compact(log, List.of());
                    return launcher.skep("-e", "DELETE FROM log WHERE id < 10").exitCode();
                } catch (IOException | InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            });
            assertThat(exitCode).isZero();

            long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(5);
            while (!folders(session, table).equals(List.of("base_0000003")) && System.nanoTime() - deadline < 0) {
                Thread.sleep(100);
            }
            assertThat(folders(session, table)).containsExactly("base_0000003");
            assertThat(launcher.skep("-e", "SELECT count(*), min(id) FROM log").rows())
                    .isEqualTo("99980\t10\n");
        }
    }

    private static List<String> folders(Session session, Location table) {
        return session.call(execution -> Lists.map(execution.files().list(table), FileStatus::name));
    }
}
