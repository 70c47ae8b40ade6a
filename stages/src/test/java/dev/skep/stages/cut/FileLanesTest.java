package dev.skep.stages.cut;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.core.Lists;
import dev.skep.core.settings.Settings;
import dev.skep.core.vector.Hashing;
import dev.skep.formats.Split;
import dev.skep.metastore.Database;
import dev.skep.metastore.Owner;
import dev.skep.metastore.Storage;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.layout.FileSet;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// The tasks of a terabyte table, whose blocks lie on three each of twenty hosts.
class FileLanesTest {
    private static final int HOSTS = 20;
    private static final long FILE_BYTES = 500 << 20;
    private static final long SPLIT_BYTES = 50 << 20;
    private static final Location FOLDER = Location.parse("hdfs://names/big");
    private static final StorageFormat TEXT = new StorageFormat(
            "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
            "org.apache.hadoop.mapred.TextInputFormat",
            "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
            Map.of("field.delim", ","));
    private static final Sizing SIZING = Sizing.of(4 * HOSTS, Settings.DEFAULTS);

    private final List<FileStatus> files = IntStream.range(0, 2000)
            .mapToObj(i -> new FileStatus(FOLDER.child("part-" + i), false, FILE_BYTES, 0, i, 0))
            .toList();

    private static List<String> holders(FileStatus file) {
        return new Random(Hashing.ofLong(file.id()))
                .ints(0, HOSTS)
                .distinct()
                .limit(3)
                .mapToObj(host -> "host" + host)
                .toList();
    }

    private List<Feed.Files> feeds(boolean ordered) {
        Storage storage = new Storage(List.of(), FOLDER.toString(), TEXT);
        Table table = Table.of(Database.DEFAULT, "big", Owner.user("ann"), storage);
        FileSet set = new FileSet(table, List.of(new FileSet.Folder(List.of(), storage, files)), 0);
        FileSystem names = (FileSystem) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {FileSystem.class},
                (_, _, arguments) -> holders((FileStatus) arguments[0]));
        return Lists.map(new FileLanes(names, SIZING, set.bytes()).of(1, set, 1, ordered), lane ->
                (Feed.Files) lane.feeds().get(1));
    }

    @Test
    void everySplitIsInOneTaskOfAboutTheUsualSize() {
        for (boolean ordered : List.of(true, false)) {
            List<Feed.Files> feeds = feeds(ordered);
            List<String> read = new ArrayList<>();
            for (Feed.Files feed : feeds) {
                assertThat(feed.bytes()).isLessThan(SIZING.task() * 3 / 2);
                for (FileStatus file : feed.files().folders().getFirst().files()) {
                    for (long offset = 0; offset < FILE_BYTES; offset += SPLIT_BYTES) {
                        if (feed.files().includes(file, new Split(offset, SPLIT_BYTES, 1))) {
                            read.add(file.name() + "@" + offset);
                        }
                    }
                }
            }
            assertThat(read.size()).isEqualTo(Set.copyOf(read).size()).isEqualTo(10 * files.size());
        }
    }

    @Test
    void mostFilesAreOnTheFirstHostOfTheirTask() {
        int near = 0;
        int all = 0;
        for (Feed.Files feed : feeds(false)) {
            for (FileStatus file : feed.files().folders().getFirst().files()) {
                near += holders(file).contains(feed.hosts().getFirst()) ? 1 : 0;
                all++;
            }
        }
        assertThat((double) near / all).isGreaterThan(0.8);
    }
}
