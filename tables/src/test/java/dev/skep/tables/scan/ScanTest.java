package dev.skep.tables.scan;

import static dev.skep.tables.Site.ORC;
import static dev.skep.tables.Site.TEXT;
import static dev.skep.tables.Site.define;
import static dev.skep.tables.Site.put;
import static dev.skep.tables.Site.row;
import static dev.skep.tables.Site.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.Lists;
import dev.skep.core.vector.LongRange;
import dev.skep.formats.SplitReader;
import dev.skep.formats.skipping.Wanted;
import dev.skep.metastore.Table;
import dev.skep.tables.Site;
import dev.skep.tables.SiteTest;
import dev.skep.tables.layout.FileSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ScanTest extends SiteTest {
    private static final int LARGE = 3 * SplitReader.CHUNK_ROWS + 17;

    private static List<List<Object>> largeRows() {
        Random random = new Random(5);
        return rows(LARGE, i -> row(i, i % 7 == 0 ? null : "kind " + i % 5, random.nextLong()));
    }

    private FileSet large(String name) {
        site.insert(site.create(define(name, ORC, "id:int,kind:string,noise:bigint", "")), largeRows());
        return site.listSettled(name);
    }

    private boolean isCached(FileSet listed, int field) {
        return new Scanner(
                                site.warehouse.files(),
                                site.warehouse.cache(),
                                (file, _) -> site.warehouse.files().open(file.location(), file))
                        .browse(listed, site.context())
                        .getFirst()
                        .inMemory(0, field)
                != null;
    }

    @Test
    void readsSubfoldersInOrderAndSkipsHiddenFiles() {
        site.create(define("t", TEXT, "id:int", ""));
        Map.of("b", "3\n", "a/x", "1\n2\n", "_c", "8\n", ".d/e", "9\n", "empty", "")
                .forEach((name, text) -> put(site.folder("t").resolve(name), text));
        assertThat(site.read(site.list("t"), List.of(0, 1), Map.of()))
                .containsExactly(
                        row(1, "skep:///user/hive/warehouse/t/a/x"),
                        row(2, "skep:///user/hive/warehouse/t/a/x"),
                        row(3, "skep:///user/hive/warehouse/t/b"));
    }

    @Test
    void aFileChangedInPlaceIsSeenEvenIfItsLengthAndTimeAreKept() throws IOException {
        site.create(define("t", TEXT, "id:int", ""));
        Path file = site.folder("t").resolve("f");
        put(file, "1\n");
        FileTime modified = Files.getLastModifiedTime(file);
        assertThat(site.read(site.listSettled("t"))).containsExactly(row(1));
        assertThat(isCached(site.list("t"), 0)).isTrue();
        put(file, "2\n");
        Files.setLastModifiedTime(file, modified);
        assertThat(site.select("t")).containsExactly(row(2));
    }

    @Test
    void threadsShareOneLargeSplitColdPartlyCachedAndWarm() {
        FileSet listed = large("t");
        site.set("skep.threads", "4");
        for (List<Integer> fields : List.of(List.of(1), List.of(2, 1, 0), List.of(0, 2), List.<Integer>of())) {
            ScanJob job = site.warehouse.scan(listed, fields, Map.of(), Wanted.ANYTHING, site.context());
            assertThat(job.morsels()).hasSize(4);
            List<List<Object>> read = job.morsels().parallelStream()
                    .flatMap(morsel -> {
                        List<List<Object>> own = new ArrayList<>();
                        morsel.read(chunk -> own.addAll(Site.rowsOf(chunk, listed, fields)));
                        return own.stream();
                    })
                    .toList();
            job.finish();
            assertThat(read.equals(Lists.map(largeRows(), row -> Lists.map(fields, row::get))))
                    .isTrue();
        }
    }

    @Test
    void rangesSkipSplitsAndCachedChunks() {
        FileSet listed = large("t");
        assertThat(site.read(listed, List.of(0), Map.of(0, new LongRange(-9, -1))))
                .isEmpty();
        Map<Integer, LongRange> last = Map.of(0, new LongRange(LARGE - 1, LARGE));
        assertThat(site.read(listed, List.of(0), last).size()).isEqualTo(LARGE);
        assertThat(site.read(listed, List.of(0), last)).hasSize(17);
    }

    @Test
    void aScanThatStopsEarlyOrBypassesTheCacheKeepsNoColumn() {
        FileSet listed = large("t");
        ScanJob job = site.warehouse.scan(listed, List.of(0, 2), Map.of(), Wanted.ANYTHING, site.context());
        job.morsels().getFirst().read(_ -> false);
        job.finish();
        site.set("skep.cache.enabled", "false");
        site.read(listed, List.of(0), Map.of());
        assertThat(site.memory.reserved()).isLessThan(20_000);
    }

    @Test
    void aTableInUseSurvivesALargerOneAndYieldsOnceItIsIdle() {
        FileSet daily = large("daily");
        FileSet other = large("other");
        site.memory.setLimit(12L * LARGE);
        for (int round = 0; round < 3; round++) {
            site.read(daily, List.of(2), Map.of());
            site.read(other, List.of(2), Map.of());
            assertThat(isCached(daily, 2)).isTrue();
        }
        site.read(other, List.of(2), Map.of());
        assertThat(List.of(isCached(daily, 2), isCached(other, 2))).containsExactly(false, true);

        assertThat(site.memory.tryReserve(site.memory.limit())).isTrue();
        assertThat(site.warehouse.cache().bytes()).isZero();
    }

    @Test
    void aReadOfAFileTooNewToKeepStillCountsAsAUse() {
        FileSet idle = large("idle");
        FileSet settled = large("fresh");
        long written = settled.folders().getFirst().files().getFirst().changed() / 1_000_000;
        FileSet tooNew = new FileSet(settled.table(), settled.folders(), written);
        site.memory.setLimit(12L * LARGE);
        site.read(idle, List.of(2), Map.of());
        site.read(tooNew, List.of(2), Map.of());
        assertThat(List.of(isCached(idle, 2), isCached(tooNew, 2))).containsExactly(true, false);
        site.read(settled, List.of(2), Map.of());
        assertThat(List.of(isCached(idle, 2), isCached(settled, 2))).containsExactly(false, true);
    }

    @Test
    void unparsedFieldsAreExplainedAlsoFromTheCache() {
        site.create(define("t", TEXT, "id:int", ""));
        put(site.folder("t").resolve("f.csv"), "1\nabc\nxyz\n");
        site.read(site.listSettled("t"));
        site.select("t");
        assertThat(site.messages)
                .hasSize(2)
                .allSatisfy(message -> assertThat(message).contains("2 fields", "'abc'", "f.csv, line 2"));
    }

    @Test
    void oldPartitionsKeepTheirFormatAndTypes() {
        Table table = site.create(define("t", TEXT, "id:double", "p:int"));
        site.insert(table, List.of(row(1.5, 1)));
        put(site.folder("t").resolve("p=1/brought"), "2\n");
        site.catalog.alterTable(
                table.withStorage(table.storage().withFormat(ORC).withColumns(Site.columns("id:string,added:int"))));
        site.insert(site.table("t"), List.of(row("x", 9, 2)));
        assertThat(site.select("t")).containsExactly(row("1.5", null, 1), row("2.0", null, 1), row("x", 9, 2));
        assertThatThrownBy(() -> site.insert(site.table("t"), List.of(row("y", 9, 1))))
                .hasMessageContaining("another format");
        assertThat(site.read(site.list("t"), List.of(0), Map.of(2, new LongRange(2, 5))))
                .containsExactly(row("x"));
    }
}
