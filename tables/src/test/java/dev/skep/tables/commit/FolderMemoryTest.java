package dev.skep.tables.commit;

import static dev.skep.tables.Site.TEXT;
import static dev.skep.tables.Site.define;
import static dev.skep.tables.Site.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableType;
import dev.skep.tables.Site;
import dev.skep.tables.SiteTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/// What a commit remembers for the next must not hide what others do in between.
class FolderMemoryTest extends SiteTest {
    private Table crowdedTable() {
        Table table = site.create(define("t", TEXT, "id:int", ""));
        for (int i = 0; i < 70; i++) {
            site.insert(table, List.of(row(i)));
        }
        return table;
    }

    @Test
    void aRunOfInsertsKeepsItsNamesAndTotals() {
        Table table = crowdedTable();
        try (Site other = new Site(home)) {
            other.insert(table, List.of(row(70)));
        }
        site.insert(table, List.of(row(71)));
        site.insert(table, List.of(row(72)));

        assertThat(Site.contents(site.folder("t"))).hasSize(73).containsEntry("000000_0_copy_72", "72\n");
        assertThat(site.table("t").parameters())
                .containsEntry("numFiles", "73")
                .containsEntry("numRows", "73")
                .containsEntry("totalSize", "209");
    }

    @Test
    void anotherProgramsFileIsNoticed() {
        Table table = crowdedTable();
        site.listSettled("t");
        Site.put(site.folder("t").resolve("000000_0_copy_70"), "-1\n");
        site.insert(table, List.of(row(70)));

        assertThat(Site.contents(site.folder("t"))).containsEntry("000000_0_copy_71", "70\n");
        assertThat(site.table("t").parameters()).containsEntry("numFiles", "72").doesNotContainKey("numRows");
    }

    @Test
    void anInsertThatWasUndoneIsForgotten() {
        Table table = crowdedTable();
        assertThatThrownBy(() -> site.commit(commit -> {
                    site.write(commit, commit.insertInto(table, Map.of(), false), List.of(row(-1)));
                    commit.inCatalog(() -> site.catalog.createTable(table));
                }))
                .hasMessageContaining("already exists");
        site.insert(table, List.of(row(70)));

        assertThat(Site.contents(site.folder("t"))).hasSize(71).containsEntry("000000_0_copy_70", "70\n");
        assertThat(site.table("t").parameters()).containsEntry("numRows", "71");
    }

    @Test
    void claimsThatComeAndGoCountAtOnceInALargeWarehouse() {
        site.catalog.atomically(() -> {
            for (int i = 0; i < 500; i++) {
                site.catalog.createTable(define("filler" + i, TEXT, "id:int", ""));
            }
        });
        Table table = site.create(define("t", TEXT, "id:int", ""));
        Table parted = site.create(define("parted", TEXT, "id:int", "p:int"));
        site.insert(table, List.of(row(1)));
        site.overwrite(table, List.of(row(2)));

        Table twin = site.catalog.createTable(table.withName("default", "twin").withType(TableType.EXTERNAL_TABLE));
        assertThatThrownBy(() -> site.overwrite(table, List.of(row(3)))).hasMessageContaining("default.twin");
        site.catalog.dropTable(twin);
        site.overwrite(table, List.of(row(4)));

        Partition inside = Partition.of(parted, List.of("1"));
        site.catalog.putPartitions(
                parted, List.of(inside.withStorage(inside.storage().withLocation(table.location() + "/below"))));
        assertThatThrownBy(() -> site.overwrite(table, List.of(row(5))))
                .hasMessageContaining("the partition p=1 of default.parted lies inside it");
        assertThat(site.select("t")).containsExactly(row(4));
    }
}
