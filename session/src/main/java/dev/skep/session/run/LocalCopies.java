package dev.skep.session.run;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/// A session's jars, files and archives on the machine's disk, where class loaders and scripts can reach them. What
/// is remote, renamed or packed is kept in a temporary folder until the session ends. Thread-safe.
public final class LocalCopies implements AutoCloseable {
    private static final List<String> ZIPS = List.of(".zip", ".jar");
    private static final List<String> TARS = List.of(".tar", ".tar.gz", ".tgz");

    private record Wanted(Location source, String name, boolean unpacked) {}

    private record Copy(FileStatus source, Path path) {}

    private final SessionState session;
    private final Map<Wanted, Copy> copies = new HashMap<>();
    private @Nullable Path folder;

    LocalCopies(SessionState session) {
        this.session = session;
    }

    /// The file itself if it is on the disk and can be used as it is, or else its [#copy].
    public Path onDisk(String path, boolean archive) {
        Wanted wanted = wanted(path, archive);
        return wanted.unpacked || !wanted.name.equals(wanted.source.name())
                ? copy(path, archive)
                : files().onDisk(wanted.source).orElseGet(() -> copy(path, archive));
    }

    /// An up-to-date copy, alone in its folder. That of an archive is a folder of its contents.
    ///
    /// @param path may end in `#name`, to give the copy another name
    public synchronized Path copy(String path, boolean archive) {
        Wanted wanted = wanted(path, archive);
        FileStatus source = find(path);
        Copy known = copies.get(wanted);
        if (known == null || !known.source.isSameVersion(source)) {
            try {
                folder = folder == null ? Files.createTempDirectory("skep-resources") : folder;
                known = new Copy(source, Files.createTempDirectory(folder, "").resolve(wanted.name));
                if (wanted.unpacked && !source.folder()) {
                    unpack(source, known.path);
                } else {
                    fetch(source, known.path);
                }
            } catch (IOException e) {
                throw new SkepException(
                                ErrorCode.FILE_SYSTEM,
                                "Cannot " + (wanted.unpacked ? "unpack " : "copy ") + path + ": " + e.getMessage())
                        .causedBy(e);
            }
            copies.put(wanted, known);
        }
        return known.path;
    }

    /// The file that `path` names, wherever it is.
    public FileStatus find(String path) {
        FileStatus source = files().status(wanted(path, false).source);
        if (source == null) {
            throw new SkepException(ErrorCode.FILE_SYSTEM, path + " does not exist");
        }
        return source;
    }

    /// What [#onDisk] last gave for `path`, which need not exist any more.
    public synchronized String lastKnown(String path, boolean archive) {
        Wanted wanted = wanted(path, archive);
        Copy known = copies.get(wanted);
        return known != null
                ? known.path.toString()
                : files().onDisk(wanted.source).map(Path::toString).orElse(path);
    }

    private Wanted wanted(String path, boolean archive) {
        int mark = path.lastIndexOf('#');
        Location whole = session.locateResource(path);
        boolean renamed = mark > path.lastIndexOf('/') && mark < path.length() - 1 && !files().exists(whole);
        Location source = renamed ? session.locateResource(path.substring(0, mark)) : whole;
        return new Wanted(
                source,
                renamed ? path.substring(mark + 1) : source.name(),
                archive && (endsInAny(source, ZIPS) || endsInAny(source, TARS)));
    }

    private static boolean endsInAny(Location file, List<String> endings) {
        return Lists.any(endings, file.name().toLowerCase(Locale.ROOT)::endsWith);
    }

    private void fetch(FileStatus source, Path target) throws IOException {
        if (!source.folder()) {
            files().copy(source, Location.of(target));
            return;
        }
        Files.createDirectory(target);
        for (FileStatus child : files().list(source.location())) {
            fetch(child, target.resolve(child.name()));
        }
    }

    private void unpack(FileStatus source, Path target) throws IOException {
        Path packed = target.resolveSibling(".packed-" + source.name());
        fetch(source, packed);
        Files.createDirectory(target);
        if (endsInAny(source.location(), ZIPS)) {
            unzip(packed, target);
        } else {
            untar(packed, target);
        }
        Files.delete(packed);
    }

    private static void unzip(Path packed, Path target) throws IOException {
        try (ZipFile zip = new ZipFile(packed.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                Path file = target.resolve(entry.getName()).normalize();
                if (!file.startsWith(target)) {
                    throw new IOException("its entry " + entry.getName() + " leads out of it");
                }
                Files.createDirectories(entry.isDirectory() ? file : file.getParent());
                if (!entry.isDirectory()) {
                    Files.copy(zip.getInputStream(entry), file, StandardCopyOption.REPLACE_EXISTING);
                    // The JDK does not tell an entry's mode, and archives hold interpreters.
                    var _ = file.toFile().setExecutable(true);
                }
            }
        }
    }

    /// The system's `tar` keeps the links and modes that a packed Python environment needs.
    private static void untar(Path packed, Path target) throws IOException {
        Process tar = new ProcessBuilder("tar", "--no-same-owner", "-xf", packed.toString(), "-C", target.toString())
                .redirectErrorStream(true)
                .start();
        String said = new String(tar.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (tar.onExit().join().exitValue() != 0) {
            throw new IOException(said.lines().findFirst().orElse("tar failed"));
        }
    }

    private FileSystem files() {
        return session.warehouse().files();
    }

    @Override
    public synchronized void close() {
        if (folder != null) {
            files().delete(Location.of(folder));
        }
    }
}
