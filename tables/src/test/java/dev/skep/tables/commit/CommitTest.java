package dev.skep.tables.commit;

import static dev.skep.tables.Site.TEXT;
import static dev.skep.tables.Site.contents;
import static dev.skep.tables.Site.define;
import static dev.skep.tables.Site.put;
import static dev.skep.tables.Site.row;
import static dev.skep.tables.Site.rows;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableType;
import dev.skep.tables.Site;
import dev.skep.tables.SiteTest;
import dev.skep.tables.fs.Location;
import dev.skep.tables.layout.PartitionDiscovery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CommitTest extends SiteTest {
    private Table boats() {
        return site.create(define("boats", TEXT, "id:int,name:string", ""));
    }

    private Table trips() {
        return site.create(define("trips", TEXT, "boat:int", "day:string,port:string"));
    }

    @Test
    void insertsTakeHivesNamesAndKeepTotalsTrue() {
        Table boats = boats();
        site.insert(boats, List.of(row(1, "Gull")));
        site.insert(boats, List.of(row(2, null)));
        site.insert(boats, List.of());
        assertThat(contents(site.folder("boats")))
                .containsExactly(entry("000000_0", "1,Gull\n"), entry("000000_0_copy_1", "2,\\N\n"));
        assertThat(site.table("boats").parameters())
                .contains(entry("numFiles", "2"), entry("numRows", "2"), entry("totalSize", "12"));

        put(site.folder("boats").resolve("brought.csv"), "3,Tern\n");
        site.insert(boats, List.of(row(4, "Wren")));
        assertThat(site.table("boats").parameters())
                .contains(entry("numFiles", "4"))
                .doesNotContainKey("numRows");
    }

    @Test
    void overwrittenFilesStayInTheTrashUntilTheyExpire() {
        Table boats = boats();
        site.insert(boats, List.of(row(1, "Gull")));
        site.overwrite(boats, List.of(row(2, "Tern")));
        assertThat(contents(site.folder("boats"))).containsExactly(entry("000000_0", "2,Tern\n"));
        assertThat(contents(home.resolve("trash"))).containsValue("1,Gull\n");

        site.set("skep.trash.days", "0");
        site.insert(boats, List.of());
        assertThat(contents(home.resolve("trash"))).containsOnlyKeys("last-emptied");
    }

    @Test
    void dynamicPartitionsAreEscapedAndOverwrittenOneByOne() {
        Table trips = trips();
        site.insert(
                trips, List.of(row(1, "mon", "a/b: c"), row(2, "tue", null), row(3, "tue", ""), row(4, "tue", "Å")));
        site.overwrite(trips, List.of(row(5, "tue", "Å")));
        assertThat(contents(site.folder("trips")))
                .containsOnly(
                        entry("day=mon/port=a%2Fb%3A c/000000_0", "1\n"),
                        entry("day=tue/port=__HIVE_DEFAULT_PARTITION__/000000_0", "2\n3\n"),
                        entry("day=tue/port=Å/000000_0", "5\n"));
        assertThat(site.select("trips"))
                .containsExactly(row(1, "mon", "a/b: c"), row(2, "tue", null), row(3, "tue", null), row(5, "tue", "Å"));
    }

    @Test
    void tooManyDynamicPartitionsLeaveNothing() {
        Table trips = trips();
        site.set("hive.exec.max.dynamic.partitions", "3");
        assertThatThrownBy(() -> site.insert(trips, rows(4, i -> row(i, "mon", "p" + i))))
                .hasMessageContaining("more than 3 dynamic partitions");
        assertThat(site.catalog.partitions(trips)).isEmpty();
        assertThat(home.resolve("staging")).isEmptyDirectory();
    }

    @Test
    void bucketsAreHives() {
        Table plain = define("berths", TEXT, "id:int", "");
        Table berths =
                site.create(plain.withStorage(plain.storage().withBucketing(new Bucketing(List.of("id"), List.of(), 4)))
                        .withParameters(Map.of("bucketing_version", "2")));
        site.insert(berths, rows(6, i -> row(i + 1)));
        site.insert(berths, List.of(row(7)));
        assertThat(contents(site.folder("berths")))
                .containsExactly(
                        entry("000000_0", "2\n6\n"),
                        entry("000000_0_copy_1", "7\n"),
                        entry("000001_0", "1\n4\n"),
                        entry("000002_0", "3\n"),
                        entry("000003_0", "5\n"));
    }

    @Test
    void manyPartitionsInLittleMemoryKeepEveryRowInOrder() {
        Table notes = site.create(define("notes", TEXT, "id:int,body:string", "shelf:int"));
        site.memory.setLimit(1 << 20);
        String body = "x".repeat(1000);
        site.insert(notes, rows(50_000, i -> row(i, body, i % 40)));
        assertThat(site.list("notes").fileCount()).isGreaterThan(40);
        List<List<Object>> read = new ArrayList<>(site.read(site.list("notes"), List.of(2, 0), Map.of()));
        read.sort(Comparator.comparing(row -> (Long) row.getFirst()));
        assertThat(read).isEqualTo(rows(50_000, i -> row(i / 1250, i % 1250 * 40 + i / 1250)));
        assertThat(site.memory.reserved()).isEqualTo(site.warehouse.cache().bytes());
    }

    @Test
    void loadCopiesOrMovesAndNeverReplaces() {
        Table boats = boats();
        put(outside.resolve("b.csv"), "1,Gull\n");
        Location source = Location.of(outside).child("*.csv");
        site.commit(commit -> commit.load(boats, List.of(), source, true, false));
        site.commit(commit -> commit.load(boats, List.of(), source, false, false));
        assertThat(contents(site.folder("boats"))).containsOnlyKeys("b.csv", "b_copy_1.csv");
        assertThat(outside).isEmptyDirectory();

        Location own = Location.parse(boats.location()).child("b.csv");
        site.commit(commit -> commit.load(boats, List.of(), own, false, true));
        assertThat(contents(site.folder("boats"))).containsExactly(entry("b.csv", "1,Gull\n"));
    }

    @Test
    void loadRefusesTheWrongFormatAndPointsToTheDisk() {
        Table orc = site.create(define("orc", Site.ORC, "id:int", ""));
        put(outside.resolve("b.csv"), "1\n");
        assertThatThrownBy(() -> site.commit(commit -> commit.load(orc, List.of(), Location.of(outside), false, false)))
                .hasMessageContaining("Wrong file format");
        Location misread = Location.parse("skep:" + outside + "/b.csv");
        assertThatThrownBy(() -> site.commit(commit -> commit.load(orc, List.of(), misread, false, false)))
                .isInstanceOfSatisfying(
                        SkepException.class, e -> assertThat(e.hint()).contains("file://" + outside + "/b.csv"));
        assertThat(outside.resolve("b.csv")).exists();
    }

    @Test
    void aDirectoryOnTheDiskIsReplacedOnlyIfItHoldsJobOutput() {
        Runnable export = () -> site.commit(commit -> site.write(
                commit,
                commit.overwriteDirectory(Location.of(outside), TEXT, List.of(new Field("id", PrimitiveType.INT))),
                List.of(row(7))));
        put(outside.resolve("part-00000"), "old");
        put(outside.resolve("_SUCCESS"), "");
        export.run();
        put(outside.resolve("part-list.txt"), "mine");
        assertThatThrownBy(export::run).hasMessageContaining("part-list.txt");
        assertThat(contents(outside)).containsExactly(entry("000000_0", "7\n"), entry("part-list.txt", "mine"));
    }

    @Test
    void droppingTheLastPartitionOfAFolderRemovesIt() {
        Table trips = trips();
        site.insert(trips, List.of(row(1, "mon", "a"), row(2, "tue", "a"), row(3, "tue", "b")));
        site.commit(commit -> commit.dropPartitions(trips, List.of(List.of("mon", "a"), List.of("tue", "a")), false));
        assertThat(site.folder("trips").toFile().list()).containsExactly("day=tue");
        assertThat(site.select("trips")).containsExactly(row(3, "tue", "b"));
    }

    @Test
    void purgeSkipsTheTrashAndExternalFilesStay() {
        Table boats = boats();
        Table external = site.create(define("kept", TEXT, "id:int", "").withType(TableType.EXTERNAL_TABLE));
        site.insert(boats, List.of(row(1, "Gull")));
        site.insert(external, List.of(row(9)));
        site.commit(commit -> List.of(boats, external).forEach(table -> commit.dropTable(table, true)));
        assertThat(contents(site.folder("."))).containsExactly(entry("kept/000000_0", "9\n"));
        assertThat(contents(home.resolve("trash"))).doesNotContainValue("1,Gull\n");
    }

    @Test
    void aTableOverTheWholeWarehouseNeverTakesIt() {
        site.insert(boats(), List.of(row(1, "Gull")));
        Table plain = define("all", TEXT, "id:int", "");
        Table all = site.create(plain.withStorage(plain.storage().withLocation(Site.WAREHOUSE.toString())));
        assertThatThrownBy(() -> site.commit(commit -> commit.truncate(all, List.of())))
                .hasMessageContaining("Refusing");
        site.commit(commit -> commit.dropTable(all, true));
        assertThat(site.select("boats")).containsExactly(row(1, "Gull"));
    }

    @Test
    void aTableInsideAnothersFolderKeepsItsFiles() {
        Table boats = boats();
        Table plain = define("inner", TEXT, "id:int", "");
        site.insert(
                site.create(plain.withStorage(plain.storage().withLocation(boats.location() + "/inner"))),
                List.of(row(1)));
        assertThatThrownBy(() -> site.overwrite(boats, List.of())).hasMessageContaining("default.inner lies inside");
        site.commit(commit -> commit.dropTable(boats, true));
        assertThat(site.select("inner")).containsExactly(row(1));
        assertThat(site.messages).singleElement().asString().contains("were kept");
    }

    @Test
    void aFailedCommitLeavesTheFolderThatWasInItsWay() {
        put(outside.resolve("data/_notes"), "mine");
        assertThatThrownBy(() -> site.commit(commit -> commit.fillFolder(
                        Location.of(outside), staging -> site.files.makeFolders(staging.child("data")))))
                .hasMessageContaining("File exists");
        assertThat(contents(outside)).containsOnlyKeys("data/_notes");
    }

    @Test
    void anInsertIntoATableThatWasDroppedMeanwhileFails() {
        Table boats = boats();
        assertThatThrownBy(() -> site.commit(commit -> {
                    site.write(commit, commit.insertInto(boats, Map.of(), false), List.of(row(1, "Gull")));
                    site.commit(other -> other.dropTable(boats, false));
                }))
                .hasMessageContaining("dropped or altered");
        assertThat(site.folder("boats")).doesNotExist();
    }

    @Test
    void repairFindsNewFoldersLostOnesAndStrays() {
        Table casks = site.create(define("casks", TEXT, "id:int", "month:int"));
        site.insert(casks, List.of(row(1, 5), row(2, 6)));
        site.files.delete(Location.parse(casks.location()).child("month=5"));
        List.of("MONTH=01", "month=__HIVE_DEFAULT_PARTITION__", "month=may", "_tmp", "misc")
                .forEach(name -> put(site.folder("casks").resolve(name).resolve("f"), "3\n"));
        PartitionDiscovery found = PartitionDiscovery.of(site.files, site.catalog, casks, site.context());
        assertThat(found.unregistered())
                .extracting(Partition::values)
                .containsExactly(List.of("1"), List.of(PartitionNames.DEFAULT_VALUE));
        assertThat(found.unregistered().getFirst().location()).endsWith("/MONTH=01");
        assertThat(found.missing()).extracting(Partition::values).containsExactly(List.of("5"));
        assertThat(found.strays()).extracting(Location::name).containsExactly("misc", "month=may");
    }
}
