package dev.skep.bench.width;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.bench.width.Times.Time;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WidthTest {
    @Test
    void everyFeatureGivesTheRightAnswersInTheSameSteps(@TempDir Path work)
            throws IOException, InterruptedException, SQLException {
        try (Readings readings = new Readings(work.resolve("readings"));
                Clients clients = new Clients(work, null)) {
            Trials trials = new Trials(clients, readings, work);
            for (Feature feature : Width.FEATURES) {
                Times times = new Times(feature.unit().equals("rows") ? 500 : 3);
                trials.run(feature, Route.EMBEDDED, times, 0);
                if (feature.routes().contains(Route.DUCKDB)) {
                    trials.run(feature, Route.DUCKDB, times, 0);
                }
                assertThat(trials.anyFailed()).as(feature.name()).isFalse();
                assertThat(times.steps())
                        .isNotEmpty()
                        .allMatch(step -> times.of(step).containsKey(Route.EMBEDDED));
            }
        }
    }

    @Test
    void eachFloorIsFlagged() {
        assertThat(row(1, 100, Route.DUCKDB, 0.1, 51).brokenFloors()).isEmpty();
        assertThat(row(1, 100, Route.DUCKDB, 1, 49).brokenFloors()).containsExactly("DuckDB");
        assertThat(row(1, 100, Route.HIVE, 0.9, 500).brokenFloors()).containsExactly("Hive");
        assertThat(row(1, 151, Route.HIVE, 2, 5000).brokenFloors()).containsExactly("growth");
    }

    @Test
    void aCellShowsWhatWasStoppedOrLeftOut() {
        Row row = new Row(Map.of(Route.HIVE, new Time(5, false), Route.SHELL, new Time(6, true)), Map.of());
        assertThat(row.cell(Route.HIVE)).isEqualTo("over 5,000 / not run");
        assertThat(row.cell(Route.SHELL)).isEqualTo("**6,000 / not run**");
        assertThat(row.cell(Route.DUCKDB)).isEmpty();
    }

    @Test
    void linesOfAnyLengthAreTallied() throws IOException {
        String text = "12\ta\n".repeat(30_000) + "\n\"7\t" + "x".repeat(200_000) + "\"\nname\n";
        assertThat(Lines.tally(new ByteArrayInputStream(text.getBytes(UTF_8)))).isEqualTo(new Tally(30_003, 360_007));
    }

    private static Row row(double small, double large, Route peer, double peerSmall, double peerLarge) {
        return new Row(
                Map.of(Route.SHELL, new Time(small, true), peer, new Time(peerSmall, true)),
                Map.of(Route.SHELL, new Time(large, true), peer, new Time(peerLarge, true)));
    }
}
