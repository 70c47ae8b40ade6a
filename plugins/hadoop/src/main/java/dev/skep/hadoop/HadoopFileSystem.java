package dev.skep.hadoop;

import static dev.skep.hadoop.Client.path;

import dev.skep.tables.fs.Access;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.OpenFile;
import dev.skep.tables.fs.RangedFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Trash;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/// One cluster, bucket or container.
final class HadoopFileSystem implements FileSystem {
    private final Client client;
    private final Executor requests;

    HadoopFileSystem(Client client, Executor requests) {
        this.client = client;
        this.requests = requests;
    }

    @Override
    public @Nullable FileStatus status(Location location) {
        var found = Statuses.find(client, location);
        return found == null ? null : Statuses.convert(location, found);
    }

    @Override
    public List<FileStatus> list(Location folder, Predicate<String> names) {
        // ABFS lists a folder of the blob service twice, for its marker and for what is in it.
        Set<FileStatus> entries =
                new TreeSet<>(Comparator.comparing(FileStatus::name).thenComparing(FileStatus::folder));
        client.run("list", folder, hadoop -> {
            try {
                for (var entry : hadoop.listStatus(path(folder))) {
                    String name = entry.getPath().getName();
                    if (entry.isFile() && entry.getPath().toUri().getPath().equals(folder.path())) {
                        throw new IOException("Not a directory");
                    }
                    if (names.test(name)) {
                        entries.add(Statuses.convert(folder.child(name), entry));
                    }
                }
            } catch (FileNotFoundException _) {
                // A folder that is missing has no entries.
            }
        });
        return List.copyOf(entries);
    }

    @Override
    public @Nullable OpenFile open(Location location, FileStatus expected) {
        RangedFile.Source source = location.isObjectStore()
                ? ObjectSource.open(client, location, expected)
                : HdfsSource.open(client, location, expected);
        return source == null ? null : new RangedFile(expected, source, requests);
    }

    @Override
    public List<String> hosts(FileStatus file, long position) {
        if (file.location().isObjectStore()) {
            return List.of();
        }
        return client.call("locate", file.location(), hadoop -> {
            try {
                var blocks = hadoop.getFileBlockLocations(path(file.location()), position, 1);
                return blocks.length == 0 ? List.<String>of() : List.of(blocks[0].getHosts());
            } catch (FileNotFoundException _) {
                // Whoever reads it will say so.
                return List.<String>of();
            }
        });
    }

    @Override
    public OutputStream create(Location file) {
        return new HadoopOutput(client, file, client.call("create", file, hadoop -> hadoop.create(path(file), false)));
    }

    @Override
    public void replace(Location file, Contents contents) {
        if (client.call(
                "write",
                file,
                hadoop -> hadoop.hasPathCapability(path(file), CommonPathCapabilities.ABORTABLE_STREAM))) {
            upload(file, contents);
            return;
        }
        Location partial = file.parent()
                .child(".skep-copying-" + ThreadLocalRandom.current().nextLong(Long.MAX_VALUE));
        try {
            client.run("write", file, hadoop -> {
                try (OutputStream out = create(partial)) {
                    contents.writeTo(out);
                }
                if (hadoop instanceof DistributedFileSystem hdfs) {
                    hdfs.rename(path(partial), path(file), Options.Rename.OVERWRITE);
                } else {
                    hadoop.delete(path(file), false);
                    rename(partial, file);
                }
            });
        } finally {
            delete(partial);
        }
    }

    /// An S3 object appears, whole, when its stream is closed.
    private void upload(Location file, Contents contents) {
        client.run("write", file, hadoop -> {
            FSDataOutputStream out = hadoop.create(path(file), true);
            try {
                contents.writeTo(out);
            } catch (IOException | RuntimeException e) {
                out.abort();
                throw e;
            }
            out.close();
        });
    }

    @Override
    public void makeFolders(Location folder) {
        client.run("create the folder", folder, hadoop -> require(hadoop.mkdirs(path(folder))));
    }

    @Override
    public void rename(Location from, Location to) {
        client.run("move", from + " to " + to, hadoop -> {
            if (hadoop instanceof DistributedFileSystem hdfs) {
                hdfs.rename(path(from), path(to), Options.Rename.NONE);
            } else if (hadoop.exists(path(to))) {
                // Hadoop would move it into a folder of that name.
                throw new IOException("File exists");
            } else {
                require(hadoop.rename(path(from), path(to)));
            }
        });
    }

    @Override
    public void delete(Location location) {
        client.run("delete", location, hadoop -> require(hadoop.delete(path(location), true) || !exists(location)));
    }

    @Override
    public void deleteIfEmpty(Location folder) {
        if (status(folder) instanceof FileStatus found
                && found.folder()
                && list(folder).isEmpty()) {
            client.run("delete", folder, hadoop -> hadoop.delete(path(folder), false));
        }
    }

    @Override
    public boolean moveToOwnTrash(Location location) {
        return client.call(
                "move to the trash",
                location,
                hadoop -> Trash.moveToAppropriateTrash(hadoop, path(location), hadoop.getConf()));
    }

    /// Files are durable once they are closed, and folders once they are made.
    @Override
    public void sync(Collection<Location> locations) {}

    @Override
    public boolean sameVolume(Location first, Location second) {
        return first.sharesStoreWith(second);
    }

    @Override
    public Location canonical(Location location) {
        return location.usualSpelling();
    }

    /// No one folder will do: permissions and encryption zones differ from place to place.
    @Override
    public Location workFolder(Location location) {
        return new Location(Location.OWN, "", "/");
    }

    @Override
    public boolean isLink(Location location) {
        return false;
    }

    @Override
    public Access access(Location location) {
        var found = client.call("look at", location, hadoop -> hadoop.getFileStatus(path(location)));
        return new Access(
                found.getOwner(),
                found.getGroup(),
                found.getPermission().toShort(),
                Math.max(1, found.getReplication()));
    }

    @Override
    public boolean allows(Location location, boolean write) {
        return client.call("look at", location, hadoop -> {
            try {
                hadoop.access(path(location), write ? FsAction.WRITE : FsAction.READ);
                return true;
            } catch (AccessControlException _) {
                return false;
            }
        });
    }

    @Override
    public void setMode(Location location, int mode) {
        client.run(
                "change the permissions of",
                location,
                hadoop -> hadoop.setPermission(path(location), new FsPermission((short) mode)));
    }

    @Override
    public void setModified(Location location, long millis) {
        client.run("change the time of", location, hadoop -> hadoop.setTimes(path(location), millis, -1));
    }

    void close() {
        client.run("close", "a remote file system", hadoop -> hadoop.close());
    }

    /// Some of Hadoop's calls report failure with no more than `false`.
    private static void require(boolean succeeded) throws IOException {
        if (!succeeded) {
            throw new IOException("The store refused, and gave no reason");
        }
    }
}
