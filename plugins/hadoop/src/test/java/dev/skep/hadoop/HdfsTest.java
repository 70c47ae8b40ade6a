package dev.skep.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.core.error.SkepException;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.OpenFile;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;

class HdfsTest extends StoreContract {
    private MiniDFSCluster cluster;

    @Override
    Map<String, String> start() throws IOException {
        Configuration configuration = new Configuration();
        configuration.set("dfs.namenode.fs-limits.min-block-size", "0");
        configuration.set("fs.trash.interval", "60");
        cluster = new MiniDFSCluster.Builder(
                        configuration, folder.resolve("cluster").toFile())
                .build();
        return Map.of(
                "fs.defaultFS", "hdfs://127.0.0.1:" + cluster.getNameNodePort(),
                "dfs.replication", "1",
                "dfs.blocksize", "1m");
    }

    @Override
    void stop() {
        if (cluster != null) {
            cluster.shutdown();
        }
    }

    @Test
    void knowsAFileWhereverItIsMoved() {
        write("/identity/f", "old");
        FileStatus listed = files.status(root.resolve("/identity/f"));
        files.rename(listed.location(), root.resolve("/identity/moved"));
        write("/identity/f", "new");
        assertThat(files.open(listed.location(), listed)).isNull();
        try (OpenFile moved = files.open(root.resolve("/identity/moved"), listed)) {
            assertThat(moved.read(0, 3)).asString().isEqualTo("old");
        }
    }

    @Test
    void removesIntoTheClustersTrash() {
        write("/unwanted", "x");
        sql("dfs -rm hdfs:///unwanted");
        assertThat(contents("/user/" + System.getProperty("user.name") + "/.Trash"))
                .containsExactly("Current/unwanted=x");
    }

    @Test
    void reportsTheClustersRefusalInOneLine() {
        assertThatThrownBy(() -> files.makeFolders(root.resolve("/" + "x".repeat(300))))
                .isInstanceOf(SkepException.class)
                .hasMessageContaining("limit")
                .hasMessageNotContaining("\n");
    }
}
