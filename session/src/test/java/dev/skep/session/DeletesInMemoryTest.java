package dev.skep.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeletesInMemoryTest {
    @Test
    void theDeletesOfManyStatementsAllCount(@TempDir Path home) {
        try (Skep skep = Skep.open(home, Map.of("hive.compactor.initiator.on", "false"));
                Session session = skep.openSession()) {
            session.update(
                    "CREATE TRANSACTIONAL TABLE t STORED AS ORC AS SELECT pos AS id FROM (SELECT posexplode(split(space(19), ' '))) n");
            for (int id = 1; id < 19; id++) {
                session.update("DELETE FROM t WHERE id = " + id);
            }
            assertThat(Team.run(session, "SELECT id FROM t")).containsExactly("0", "19");
        }
    }

    @Test
    void deletesAreCompactAndCounted(@TempDir Path home) {
        try (Skep skep =
                        Skep.open(home, Map.of("hive.compactor.initiator.on", "false", "skep.cache.enabled", "false"));
                Session session = skep.openSession()) {
            Team.run(
                    session,
                    "CREATE TRANSACTIONAL TABLE t STORED AS ORC AS SELECT pos AS id FROM (SELECT posexplode(split(space(599999), ' '))) n;"
                            + "DELETE FROM t WHERE id % 2 = 0");
            // At eight bytes each the 300,000 deletes would take 2.4 MB.
            assertThat(Team.run(session, "SET skep.memory.limit=1m; SELECT id FROM t WHERE id < 4"))
                    .containsExactly("1", "3");
            assertThatThrownBy(() -> Team.run(session, "SET skep.memory.limit=200k; SELECT id FROM t WHERE id < 4"))
                    .hasMessageContaining("The deletes of default.t need more than half of the memory limit");
            assertThat(Team.run(session, "SET skep.memory.limit=1m; SELECT id FROM t WHERE id > 599997"))
                    .containsExactly("599999");
        }
    }
}
