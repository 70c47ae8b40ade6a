package dev.skep.hadoop;

import dev.skep.core.vector.Hashing;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import java.io.FileNotFoundException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.jspecify.annotations.Nullable;

/// Tells one file from another with what each store offers.
final class Statuses {
    private Statuses() {}

    static org.apache.hadoop.fs.@Nullable FileStatus find(Client client, Location location) {
        return client.<org.apache.hadoop.fs.@Nullable FileStatus>call("look at", location, hadoop -> {
            try {
                return hadoop.getFileStatus(Client.path(location));
            } catch (FileNotFoundException _) {
                return null;
            }
        });
    }

    static FileStatus convert(Location location, org.apache.hadoop.fs.FileStatus status) {
        long modified = status.getModificationTime();
        return new FileStatus(
                location,
                status.isDirectory(),
                status.isDirectory() ? 0 : status.getLen(),
                modified,
                id(location, status),
                TimeUnit.MILLISECONDS.toNanos(modified));
    }

    /// Whether the file at `location` holds the bytes that were listed as `expected`. One on HDFS may have grown.
    static boolean matches(Location location, org.apache.hadoop.fs.@Nullable FileStatus found, FileStatus expected) {
        return found != null && id(location, found) == expected.id() && found.getLen() >= expected.length();
    }

    /// With no inode and no ETag, a time in seconds and a length tell files apart only under one name.
    private static long id(Location location, org.apache.hadoop.fs.FileStatus status) {
        if (status instanceof HdfsFileStatus hdfs) {
            return hdfs.getFileId();
        }
        String version = status instanceof EtagSource source && source.getEtag() instanceof String tag && !tag.isEmpty()
                ? tag.replace("\"", "")
                : status.getModificationTime() + location.path();
        byte[] bytes = (status.getLen() + " " + version).getBytes(StandardCharsets.UTF_8);
        return Hashing.ofBytes(bytes, 0, bytes.length);
    }
}
