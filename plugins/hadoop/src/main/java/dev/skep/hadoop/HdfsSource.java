package dev.skep.hadoop;

import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.RangedFile;
import java.io.FileNotFoundException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/// Reads ranges of a file on HDFS. The one stream serves many threads, and knows the blocks wherever the file goes.
record HdfsSource(Client client, Location location, FSDataInputStream in) implements RangedFile.Source {
    /// Null if the file at `location` is not `expected`.
    static @Nullable HdfsSource open(Client client, Location location, FileStatus expected) {
        return client.<@Nullable HdfsSource>call("read", location, hadoop -> {
            FSDataInputStream in;
            try {
                in = hadoop.open(Client.path(location));
            } catch (FileNotFoundException _) {
                return null;
            }
            boolean same = false;
            try {
                same = Statuses.matches(location, Statuses.find(client, location), expected);
            } finally {
                if (!same) {
                    in.close();
                }
            }
            return same ? new HdfsSource(client, location, in) : null;
        });
    }

    @Override
    public void fetch(long position, byte[] target) {
        client.run("read", location, _ -> in.readFully(position, target));
    }

    @Override
    public void close() {
        client.run("close", location, _ -> in.close());
    }
}
