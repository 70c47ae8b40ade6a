package dev.skep.hadoop;

import static org.apache.hadoop.fs.Options.OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY;
import static org.apache.hadoop.fs.Options.OpenFileOptions.FS_OPTION_OPENFILE_READ_POLICY_RANDOM;

import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.RangedFile;
import java.io.IOException;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.util.functional.FutureIO;
import org.jspecify.annotations.Nullable;

/// Reads ranges of an object. A stream serves one thread at a time, so each range gets its own. Opening it from a
/// known status costs no request, and ties it to that ETag.
record ObjectSource(Client client, Location location, org.apache.hadoop.fs.FileStatus status, FileStatus expected)
        implements RangedFile.Source {
    /// Null if the object at `location` is not `expected`.
    static @Nullable ObjectSource open(Client client, Location location, FileStatus expected) {
        var found = Statuses.find(client, location);
        return found != null && Statuses.matches(location, found, expected)
                ? new ObjectSource(client, location, found, expected)
                : null;
    }

    @Override
    public void fetch(long position, byte[] target) {
        client.run("read", location, hadoop -> {
            try (FSDataInputStream in = FutureIO.awaitFuture(hadoop.openFile(Client.path(location))
                    .withFileStatus(status)
                    .opt(FS_OPTION_OPENFILE_READ_POLICY, FS_OPTION_OPENFILE_READ_POLICY_RANDOM)
                    .build())) {
                in.readFully(position, target);
            }
            if (!(status instanceof EtagSource)
                    && !Statuses.matches(location, Statuses.find(client, location), expected)) {
                throw new IOException("It was replaced while it was being read");
            }
        });
    }

    @Override
    public void close() {}
}
