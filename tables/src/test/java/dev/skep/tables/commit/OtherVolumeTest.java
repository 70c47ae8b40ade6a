package dev.skep.tables.commit;

import static dev.skep.tables.Site.TEXT;
import static dev.skep.tables.Site.contents;
import static dev.skep.tables.Site.define;
import static dev.skep.tables.Site.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.tables.Site;
import dev.skep.tables.SiteTest;
import dev.skep.tables.fs.Location;
import dev.skep.tables.layout.FileSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class OtherVolumeTest extends SiteTest {
    @Test
    void aPartitionOnAnotherVolumeHasItsOwnStagingAndTrash() throws IOException {
        Path memory = Path.of("/dev/shm");
        assumeTrue(Files.isWritable(memory) && !site.files.sameVolume(Location.of(memory), Location.of(home)));
        Path volume = Files.createTempDirectory(memory, "skep");
        try {
            Table table = site.create(define("t", TEXT, "id:int", "p:int"));
            Partition far = Partition.of(table, List.of("1"));
            site.catalog.putPartitions(
                    table,
                    List.of(far.withStorage(far.storage()
                            .withLocation(Location.of(volume).child("p").toString()))));
            site.insert(table, List.of(row(1, 1), row(2, 2)));
            FileSet before = site.list("t");
            Site.put(outside.resolve("f"), "3\n");
            site.commit(commit -> commit.load(table, List.of("1"), Location.of(outside), false, true));
            assertThat(site.select("t")).containsExactly(row(3, 1), row(2, 2));
            assertThat(site.read(before)).containsExactly(row(1, 1), row(2, 2));
            assertThat(outside).isEmptyDirectory();

            site.set("skep.trash.days", "0");
            site.commit(commit -> commit.dropTable(table, false));
            assertThat(contents(volume)).isEmpty();
            assertThat(volume).isEmptyDirectory();
        } finally {
            site.files.delete(Location.of(volume));
        }
    }
}
