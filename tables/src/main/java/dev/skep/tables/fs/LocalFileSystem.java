package dev.skep.tables.fs;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.Hashing;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The machine's disk (`file:`), and the folder on it that is Skep's own file system (`skep:`).
public final class LocalFileSystem implements FileSystem {
    private static final int FEWEST_LISTED_IN_PARALLEL = 500;
    private static final int FEWEST_DELETED_IN_PARALLEL = 32;
    private static final String ATTRIBUTES = "unix:isDirectory,size,lastModifiedTime,creationTime,ino,ctime";
    private static final int PERMISSION_BITS = 01777;
    private static final int MOST_SYNCS_IN_TURN = 8;

    private final Location ownRoot;
    private final Location home;
    /// By the numbers of a user and a group, their names. To look those up takes far longer than to look at a file.
    private final Map<List<Object>, Access> owners = new ConcurrentHashMap<>();

    /// Makes `/tmp` and the user's folder in Skep's file system, where they are missing.
    ///
    /// @param home `SKEP_HOME`
    public static LocalFileSystem open(Path home) {
        LocalFileSystem files = new LocalFileSystem(home);
        Location root = new Location(Location.OWN, "", "/");
        for (Location folder : List.of(root.child("tmp"), Locations.home(root, System.getProperty("user.name")))) {
            if (!files.exists(folder)) {
                files.makeFolders(folder);
            }
        }
        return files;
    }

    LocalFileSystem(Path home) {
        this.home = Location.of(home);
        this.ownRoot = this.home.child("fs");
    }

    @Override
    public Optional<Path> onDisk(Location location) {
        return location.isRemote() ? Optional.empty() : Optional.of(path(location));
    }

    /// Where `location` is on the machine's disk.
    public Path path(Location location) {
        if (!location.authority().isEmpty()
                || !(location.scheme().equals(Location.DISK)
                        || location.scheme().equals(Location.OWN))) {
            throw unsupported(location);
        }
        String path = location.scheme().equals(Location.OWN) ? ownRoot.path() + location.path() : location.path();
        if (path.indexOf('\0') >= 0) {
            throw new SkepException(ErrorCode.FILE_SYSTEM, "A path cannot hold the character \\0");
        }
        return isAscii(path) ? Path.of(path) : Path.of(URI.create("file://" + percentEncoded(path)));
    }

    @Override
    public @Nullable FileStatus status(Location location) {
        return status(location, path(location));
    }

    private static @Nullable FileStatus status(Location location, Path path) {
        try {
            Map<String, Object> attributes = Files.readAttributes(path, ATTRIBUTES);
            return new FileStatus(
                    location,
                    attribute(attributes, "isDirectory", Boolean.class),
                    attribute(attributes, "size", Long.class),
                    attribute(attributes, "lastModifiedTime", FileTime.class).toMillis(),
                    // An inode's number is used again as soon as its file is deleted; its time of birth is not.
                    Hashing.ofLong(attribute(attributes, "ino", Long.class))
                            + attribute(attributes, "creationTime", FileTime.class)
                                    .to(TimeUnit.NANOSECONDS),
                    attribute(attributes, "ctime", FileTime.class).to(TimeUnit.NANOSECONDS));
        } catch (NoSuchFileException _) {
            return null;
        } catch (IOException e) {
            FileStatus above = location.isRoot() ? null : status(location.parent(), path.resolveSibling(""));
            if (!location.isRoot() && (above == null || !above.folder())) {
                return null;
            }
            throw FileErrors.of("look at", location, e);
        }
    }

    private static <T> T attribute(Map<String, Object> attributes, String name, Class<T> type) {
        return type.cast(Objects.requireNonNull(attributes.get(name)));
    }

    @Override
    public List<FileStatus> list(Location folder, Predicate<String> names) {
        List<Path> wanted;
        try {
            wanted = entries(path(folder), entry -> names.test(name(entry)));
        } catch (IOException e) {
            throw FileErrors.of("list", folder, e);
        }
        return (wanted.size() < FEWEST_LISTED_IN_PARALLEL ? wanted.stream() : wanted.parallelStream())
                .<FileStatus>mapMulti((path, found) -> {
                    if (status(folder.child(name(path)), path) instanceof FileStatus entry) {
                        found.accept(entry);
                    }
                })
                .sorted((a, b) -> a.location().path().compareTo(b.location().path()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /// None if the folder is gone.
    private static List<Path> entries(Path folder, DirectoryStream.Filter<Path> filter) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder, filter)) {
            paths.forEach(entries::add);
            return entries;
        } catch (NoSuchFileException _) {
            return List.of();
        } catch (DirectoryIteratorException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    @Override
    public @Nullable OpenFile open(Location location, FileStatus expected) {
        Path path = path(location);
        try {
            OpenFile opened = new LocalFile(FileChannel.open(path), expected);
            FileStatus found = null;
            try {
                found = status(location, path);
            } finally {
                // A file that has only grown, as logs do, still holds the bytes that were listed.
                if (found == null || found.id() != expected.id() || found.length() < expected.length()) {
                    opened.close();
                    opened = null;
                }
            }
            return opened;
        } catch (NoSuchFileException _) {
            return null;
        } catch (IOException e) {
            throw FileErrors.of("read", location, e);
        }
    }

    @Override
    public OutputStream create(Location file) {
        try {
            return new LocalOutput(
                    FileChannel.open(path(file), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), file);
        } catch (IOException e) {
            throw FileErrors.of("create", file, e);
        }
    }

    @Override
    public void replace(Location file, Contents contents) {
        Path path = path(file);
        Location partial = file.parent()
                .child(".skep-copying-" + ThreadLocalRandom.current().nextLong(Long.MAX_VALUE));
        // Links and devices, such as /dev/stdout, are written through.
        boolean special =
                Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS);
        try {
            try (OutputStream out = special ? Files.newOutputStream(path) : create(partial)) {
                contents.writeTo(out);
            }
            if (!special) {
                sync(partial);
                Files.move(path(partial), path, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw FileErrors.of("write", file, e);
        } finally {
            delete(partial);
        }
    }

    /// A pipe, such as `/dev/stdin`, has bytes though its length is 0.
    @Override
    public void copy(FileStatus file, OutputStream out) throws IOException {
        Path path = path(file.location());
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            Files.copy(path, out);
        } else {
            FileSystem.super.copy(file, out);
        }
    }

    @Override
    public void makeFolders(Location folder) {
        try {
            Files.createDirectories(path(folder));
        } catch (IOException e) {
            throw FileErrors.of("create the folder", folder, e);
        }
    }

    @Override
    public void rename(Location from, Location to) {
        try {
            Path target = path(to);
            if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
                throw new FileAlreadyExistsException(to.toString());
            }
            Files.move(path(from), target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw FileErrors.of("move", from + " to " + to, e);
        }
    }

    @Override
    public void delete(Location location) {
        try {
            delete(path(location));
        } catch (UncheckedIOException e) {
            throw FileErrors.of("delete", location, Objects.requireNonNull(e.getCause()));
        }
    }

    private static void delete(Path path) {
        try {
            if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                List<Path> entries = entries(path, _ -> true);
                if (entries.size() < FEWEST_DELETED_IN_PARALLEL) {
                    entries.forEach(LocalFileSystem::delete);
                } else {
                    entries.parallelStream().forEach(LocalFileSystem::delete);
                }
            }
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void deleteIfEmpty(Location folder) {
        try {
            Path path = path(folder);
            if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                Files.deleteIfExists(path);
            }
        } catch (DirectoryNotEmptyException _) {
            // What it holds belongs to someone else.
        } catch (IOException e) {
            throw FileErrors.of("delete", folder, e);
        }
    }

    @Override
    public void sync(Collection<Location> locations) {
        if (locations.size() <= MOST_SYNCS_IN_TURN) {
            locations.forEach(this::sync);
            return;
        }
        // Syncs that wait at the same time share the disk's flushes, which is many times faster.
        Requests.forEach(locations, this::sync);
    }

    private void sync(Location location) {
        try (FileChannel channel = FileChannel.open(path(location))) {
            channel.force(true);
        } catch (NoSuchFileException _) {
            // It has been moved, and the folder that it left is synced for that.
        } catch (IOException e) {
            throw FileErrors.of("sync", location, e);
        }
    }

    @Override
    public boolean sameVolume(Location first, Location second) {
        Path from = path(nearestExisting(asDiskLocation(first)));
        Path to = path(nearestExisting(asDiskLocation(second)));
        try {
            return Files.getAttribute(from, "unix:dev").equals(Files.getAttribute(to, "unix:dev"))
                    && sameMount(from, to);
        } catch (IOException e) {
            throw FileErrors.of("look at", first + " or " + second, e);
        }
    }

    /// Containers mount one device in several places. Linux refuses a rename between them before it looks for the
    /// file, so moving a file that does not exist tells them apart and changes nothing.
    private static boolean sameMount(Path from, Path to) throws IOException {
        String absent = ".skep-no-such-file";
        try {
            Files.move(from.resolve(absent), to.resolve(absent), StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (FileSystemException e) {
            return !(e instanceof AtomicMoveNotSupportedException);
        }
    }

    private Location asDiskLocation(Location location) {
        return location.scheme().equals(Location.OWN) ? ownRoot.resolve("." + location.path()) : location;
    }

    @Override
    public Location canonical(Location location) {
        Location onDisk = asDiskLocation(location);
        Location existing = nearestExisting(onDisk);
        try {
            return onDisk.moved(existing, Location.of(path(existing).toRealPath()));
        } catch (NoSuchFileException _) {
            return canonical(location); // It went away between the two looks.
        } catch (IOException e) {
            throw FileErrors.of("look at", location, e);
        }
    }

    @Override
    public Location workFolder(Location location) {
        return home;
    }

    @Override
    public boolean isLink(Location location) {
        return Files.isSymbolicLink(path(location));
    }

    @Override
    public Access access(Location location) {
        try {
            Path path = path(location);
            Map<String, Object> attributes = Files.readAttributes(path, "unix:mode,uid,gid");
            List<Object> ids =
                    List.of(attribute(attributes, "uid", Integer.class), attribute(attributes, "gid", Integer.class));
            Access named = owners.get(ids);
            if (named == null) {
                PosixFileAttributes names = Files.readAttributes(path, PosixFileAttributes.class);
                named = new Access(names.owner().getName(), names.group().getName(), 0, 1);
                owners.put(ids, named);
            }
            return new Access(
                    named.owner(), named.group(), attribute(attributes, "mode", Integer.class) & PERMISSION_BITS, 1);
        } catch (IOException e) {
            throw FileErrors.of("look at", location, e);
        }
    }

    @Override
    public void setMode(Location location, int mode) {
        try {
            Files.setAttribute(path(location), "unix:mode", mode);
        } catch (IOException e) {
            throw FileErrors.of("change the permissions of", location, e);
        }
    }

    @Override
    public void setModified(Location location, long millis) {
        try {
            Files.setLastModifiedTime(path(location), FileTime.fromMillis(millis));
        } catch (IOException e) {
            throw FileErrors.of("change the time of", location, e);
        }
    }

    /// Java decodes file names in the machine's locale, but a path's URI holds the bytes themselves.
    private static String name(Path path) {
        String name = String.valueOf(path.getFileName());
        return isAscii(name) ? name : Location.of(path).name();
    }

    private static String percentEncoded(String path) {
        StringBuilder encoded = new StringBuilder();
        for (byte b : path.getBytes(StandardCharsets.UTF_8)) {
            encoded.append(b == '/' ? "/" : "%" + HexFormat.of().toHexDigits(b));
        }
        return encoded.toString();
    }

    private static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }

    private static SkepException unsupported(Location location) {
        boolean missingSlash =
                location.scheme().equals(Location.DISK) || location.scheme().equals(Location.OWN);
        return new SkepException(
                ErrorCode.NOT_SUPPORTED,
                "The file system of " + location + " is not supported",
                missingSlash
                        ? "Did you mean " + location.scheme() + ":///" + location.authority() + location.path() + "?"
                        : "Use a path with no scheme for Skep's own file system, file:/// for the machine's disk, or hdfs://, s3a://, abfs:// or wasb://.");
    }
}
