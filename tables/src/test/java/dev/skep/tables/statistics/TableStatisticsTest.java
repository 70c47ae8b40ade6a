package dev.skep.tables.statistics;

import static dev.skep.tables.Site.ORC;
import static dev.skep.tables.Site.TEXT;
import static dev.skep.tables.Site.define;
import static dev.skep.tables.Site.row;
import static dev.skep.tables.Site.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.skep.core.vector.LongRange;
import dev.skep.tables.Site;
import dev.skep.tables.SiteTest;
import dev.skep.tables.layout.FileSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TableStatisticsTest extends SiteTest {
    private static final int ROWS = 400_000;

    private TableStatistics statistics(FileSet listed) {
        return site.warehouse.statistics(listed, site.context());
    }

    @Test
    void distinctValuesAreCloseForKeysRunsAndRandomColumnsColdAndWarm() {
        Random random = new Random(6);
        List<List<Object>> rows = rows(
                ROWS,
                i -> row(
                        3 * i,
                        8 * (i / 4),
                        random.nextInt(50_000) * 9,
                        i / 1000 + random.nextInt(20),
                        i % 4 == 0 ? null : "kind " + random.nextInt(25)));
        site.insert(site.create(define("t", ORC, "key:int,runs:int,spread:int,day:int,kind:string", "")), rows);
        FileSet listed = site.listSettled("t");
        for (boolean warm : List.of(false, true)) {
            TableStatistics statistics = statistics(listed);
            assertThat(statistics.rows()).isEqualTo(ROWS);
            List<Integer> expected = List.of(ROWS, ROWS / 4, 50_000, 420, 25);
            for (int field = 0; field < expected.size(); field++) {
                assertThat(statistics.column(field).distinct())
                        .as("field %d, warm %s", field, warm)
                        .isCloseTo(expected.get(field), withinPercentage(warm && field == 3 ? 70 : 20));
            }
            assertThat(statistics.column(4).nullFraction()).isCloseTo(0.25, withinPercentage(5));
            assertThat(statistics.facts(0)).isEqualTo(new ColumnFacts(new LongRange(0, 3 * (ROWS - 1)), true, warm));
            assertThat(statistics.facts(1).unique() || statistics.facts(4).noNulls())
                    .isFalse();
            site.read(listed);
        }
        List<List<Object>> sample = Site.rowsOf(statistics(listed).sample(List.of(0, 2)), listed, List.of(0, 2));
        assertThat(sample)
                .hasSizeBetween(4000, 4096)
                .allMatch(row ->
                        rows.get((int) ((Long) row.getFirst() / 3)).get(2).equals(row.get(1)));
        assertThat(sample.stream()
                        .filter(row -> (Long) row.getFirst() < 3 * ROWS / 2)
                        .count())
                .isBetween(1950L, 2150L);
    }

    @Test
    void textRowsAreEstimatedUntilTheyHaveBeenRead() {
        site.insert(
                site.create(define("t", TEXT, "id:int,name:string", "")),
                rows(ROWS, i -> row(1_000_000 + i, "some name of a thing")));
        FileSet listed = site.listSettled("t");
        assertThat(statistics(listed).rows()).isCloseTo(ROWS, withinPercentage(25));
        site.read(listed, List.of(), Map.of());
        assertThat(statistics(listed).rows()).isEqualTo(ROWS);
    }

    @Test
    void aSmallTableIsItsOwnSample() {
        List<List<Object>> rows = List.of(row("a", 1), row("b", 1), row("a", 7), row("c", null));
        site.insert(site.create(define("t", TEXT, "name:string", "p:int")), rows);
        FileSet listed = site.list("t");
        TableStatistics statistics = statistics(listed);
        assertThat(Site.rowsOf(statistics.sample(List.of(0, 1)), listed, List.of(0, 1)))
                .isEqualTo(rows);
        assertThat(statistics.column(0).distinct()).isEqualTo(3);
        assertThat(statistics.column(1)).isEqualTo(new ColumnEstimate(2, 0.25, new LongRange(1, 7)));
    }

    @Test
    void anEmptyTableHasNothing() {
        site.create(define("t", ORC, "id:int", ""));
        TableStatistics statistics = statistics(site.list("t"));
        assertThat(statistics.rows()).isZero();
        assertThat(statistics.column(0)).isEqualTo(new ColumnEstimate(0, 0, null));
        assertThat(statistics.sample(List.of(0)).rows()).isZero();
    }
}
