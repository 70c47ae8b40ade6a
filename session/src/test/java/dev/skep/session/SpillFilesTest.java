package dev.skep.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.error.SkepException;
import dev.skep.core.vector.Batch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/// Spill files have no names, so a kill leaves none, and they are closed however their statement ends.
@EnabledOnOs(OS.LINUX)
class SpillFilesTest {
    private static final String SORTED = "SELECT n, word FROM many ORDER BY word";

    @TempDir
    Path home;

    private Skep skep;
    private Session session;

    @BeforeEach
    void open() {
        skep = Skep.open(home, Map.of());
        session = skep.openSession();
        TextResult.of(session, """
                CREATE TABLE many STORED AS ORC AS
                SELECT n, md5(string(n)) AS word FROM (SELECT posexplode(split(space(59999), ' ')) AS (n, blank)) t""");
        session.set("skep.memory.limit", "1500k");
    }

    @AfterEach
    void close() {
        session.close();
        skep.close();
    }

    @Test
    void theyGoAfterACancel() {
        List<Long> counts = new ArrayList<>();
        ResultListener cancelling = new ResultListener() {
            @Override
            public void rows(Batch batch) {
                counts.add(openSpillFiles());
                counts.add((long)
                        Objects.requireNonNull(home.resolve("spill").toFile().list()).length);
                session.cancel();
            }
        };
        assertThatThrownBy(() -> session.execute(SORTED, cancelling)).hasMessageContaining("cancel");
        assertThat(counts.getFirst()).isPositive();
        assertThat(counts.get(1)).isZero();
        assertThat(openSpillFiles()).isZero();
    }

    @Test
    void theyGoAfterAnErrorAndTheSessionLivesOn() {
        String failing = "SELECT assert_true(row_number() OVER (ORDER BY word) < 50000) FROM many";
        assertThatThrownBy(() -> TextResult.of(session, failing)).isInstanceOf(SkepException.class);
        assertThat(openSpillFiles()).isZero();
        assertThatThrownBy(() -> TextResult.of(session, "SELECT size(collect_list(repeat(word, 9))) FROM many"))
                .hasMessageContaining("not enough memory");
        assertThat(openSpillFiles()).isZero();
        assertThat(TextResult.of(session, SORTED)).hasSize(60_000);
    }

    private long openSpillFiles() {
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            return descriptors.filter(this::isSpillFile).count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean isSpillFile(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).startsWith(home.resolve("spill"));
        } catch (IOException _) {
            // Another thread has closed it meanwhile.
            return false;
        }
    }
}
