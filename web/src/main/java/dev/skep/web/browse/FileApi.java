package dev.skep.web.browse;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.metastore.Acidity;
import dev.skep.session.access.FileRights;
import dev.skep.session.access.FileRights.Level;
import dev.skep.session.run.Execution;
import dev.skep.session.settings.WebSettings;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.OpenFile;
import dev.skep.web.http.Problems;
import dev.skep.web.http.Request;
import dev.skep.web.http.Routes;
import dev.skep.web.http.ShownPaths;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/// Files and folders by their paths. Changes are commits, so queries that run meanwhile see all of one or none.
public final class FileApi {
    private static final int LONGEST_NAME = 255;

    record Entry(String name, String path, boolean folder, long bytes, Instant changed) {}

    record Folder(String path, boolean writable, List<Entry> entries, int total) {}

    /// One call, on its session's thread.
    private interface Action {
        Object run(Visit visit) throws IOException;
    }

    private record Visit(Request request, Execution execution, FileRights rights) {
        FileSystem files() {
            return execution.files();
        }
    }

    private final ShownPaths paths;
    private final long uploadLimit;

    public FileApi(Settings settings) {
        paths = new ShownPaths(settings);
        uploadLimit = settings.get(WebSettings.UPLOAD_SIZE);
    }

    public void addTo(Routes routes) {
        routes.get("/api/files", endpoint(this::list));
        routes.get("/api/files/preview", endpoint(this::preview));
        routes.get("/api/files/content", endpoint(this::download));
        routes.put("/api/files/content", endpoint(this::upload));
        routes.post("/api/files/folder", endpoint(this::makeFolder));
        routes.post("/api/files/rename", endpoint(this::rename));
        routes.delete("/api/files", endpoint(this::delete));
    }

    private static Routes.Endpoint endpoint(Action action) {
        return request -> request.session().compute(execution -> {
            try {
                return action.run(
                        new Visit(request, execution, execution.permissions().files()));
            } catch (IOException e) {
                throw new SkepException(ErrorCode.FILE_SYSTEM, "The file could not be sent: " + e.getMessage())
                        .causedBy(e);
            }
        });
    }

    private Folder list(Visit visit) {
        Location folder = locate(visit, "path", Level.NAME);
        // These come into being with their first file.
        boolean expected = visit.rights.home().contains(folder)
                ? folder.equals(visit.rights.home())
                : folder.contains(visit.rights.home())
                        || folder.contains(visit.execution.session().warehouseFolder());
        if ((!expected || visit.files().exists(folder))
                && !existing(visit, folder).folder()) {
            throw Problems.invalid(paths.of(folder) + " is a file, not a folder", null);
        }
        String search = visit.request.search();
        List<FileStatus> entries =
                visit.rights.list(folder, name -> name.toLowerCase(Locale.ROOT).contains(search)).stream()
                        .sorted(Comparator.comparing(entry -> !entry.folder()))
                        .toList();
        return new Folder(
                paths.of(folder),
                visit.rights.levelOf(folder) == Level.WRITE && !isTransactional(visit, folder),
                Lists.map(
                        visit.request.page(entries, 500),
                        entry -> new Entry(
                                entry.name(),
                                paths.of(entry.location()),
                                entry.folder(),
                                entry.folder() ? 0 : entry.length(),
                                Instant.ofEpochMilli(entry.modified()))),
                entries.size());
    }

    private Object preview(Visit visit) {
        Location location = locate(visit, "path", Level.ROWS);
        boolean mayReadBytes = visit.rights.levelOf(location) != Level.ROWS;
        try (OpenFile file = visit.files().open(file(visit, location))) {
            return new FilePreview(file, visit.execution, visit.request.limit(100))
                    .of(visit.rights.readerOf(location), mayReadBytes);
        }
    }

    private Object download(Visit visit) throws IOException {
        FileStatus file = file(visit, locate(visit, "path", Level.BYTES));
        OutputStream out = visit.request.download(file.name(), "application/octet-stream");
        visit.request.context().res().setContentLengthLong(file.length());
        visit.files().copy(file, out);
        out.flush();
        return Request.SENT;
    }

    private Object upload(Visit visit) {
        Location target = changeable(visit, "path");
        FileStatus old = visit.request.flag("overwrite")
                        && visit.files().status(target) instanceof FileStatus found
                        && !found.folder()
                ? found
                : null;
        if (old == null) {
            requireFree(visit, target);
        }
        AtomicLong bytes = new AtomicLong();
        visit.execution.commit(commit -> {
            if (old != null) {
                commit.discard(old);
            }
            commit.addFiles(List.of(target.parent()), List.of(target), (_, staged) -> {
                try (OutputStream out = visit.files().create(staged)) {
                    bytes.set(visit.request.receiveFile(out, uploadLimit));
                } catch (IOException e) {
                    throw FileErrors.of("write", target, e);
                }
            });
        });
        return Map.of("path", paths.of(target), "bytes", bytes.get());
    }

    private Object makeFolder(Visit visit) {
        Location folder = changeable(visit, "path");
        requireFree(visit, folder);
        visit.execution.commit(commit -> commit.createFolder(folder));
        return Request.DONE;
    }

    private Object rename(Visit visit) {
        Location from = changeable(visit, "path");
        Location to = changeable(visit, "to");
        FileStatus entry = existing(visit, from);
        requireFree(visit, to);
        if (from.contains(to) || !visit.files().sameVolume(from.parent(), to.parent())) {
            throw Problems.invalid("Nothing can be moved into itself, or to another disk or store", null);
        }
        visit.execution.commit(commit -> commit.rename(entry, to));
        return Request.DONE;
    }

    private Object delete(Visit visit) {
        FileStatus entry = existing(visit, changeable(visit, "path"));
        visit.execution.commit(commit -> commit.discard(entry));
        return Request.DONE;
    }

    /// The location that a parameter names, if the caller may use it so. Not even an admin leaves the file system's
    /// root: the machine's disk is not for browsing.
    private Location locate(Visit visit, String parameter, Level wanted) {
        String path = visit.request.text(parameter);
        for (String name : path.split("/", -1)) {
            if (name.equals("..")
                    || name.indexOf(0) >= 0
                    || name.getBytes(StandardCharsets.UTF_8).length > LONGEST_NAME) {
                throw Problems.invalid(
                        "A name in a path cannot be '..', hold the character 0, or be longer than " + LONGEST_NAME
                                + " bytes",
                        null);
            }
        }
        Location location = visit.execution.session().locate(path);
        Location root = location.resolve("/");
        boolean served = location.isRemote()
                || root.scheme().equals(Location.OWN)
                || root.equals(paths.root().resolve("/"));
        if (served) {
            visit.rights.require(location, wanted);
        }
        if (!served
                || !(location.isRemote()
                        || visit.files().canonical(root).contains(visit.files().canonical(location)))) {
            throw new SkepException(
                    ErrorCode.ACCESS_DENIED,
                    "Permission denied: " + path + " leads out of the file system's root",
                    "The web page does not reach the server's own disk.");
        }
        return location;
    }

    private Location changeable(Visit visit, String parameter) {
        Location location = locate(visit, parameter, Level.WRITE);
        if (isTransactional(visit, location)) {
            throw Problems.invalid(
                    paths.of(location) + " belongs to a transactional table",
                    "Only statements may change its files: use INSERT, LOAD DATA or DELETE.");
        }
        return location;
    }

    private static boolean isTransactional(Visit visit, Location location) {
        return visit.rights
                .readerOf(location)
                .filter(reader -> Acidity.of(reader.table()) != Acidity.NONE)
                .isPresent();
    }

    private FileStatus existing(Visit visit, Location location) {
        FileStatus found = visit.files().status(location);
        if (found == null) {
            throw Problems.notFound("file or folder " + paths.of(location), null);
        }
        return found;
    }

    private FileStatus file(Visit visit, Location location) {
        FileStatus found = existing(visit, location);
        if (found.folder()) {
            throw Problems.invalid(paths.of(location) + " is a folder, not a file", null);
        }
        return found;
    }

    private void requireFree(Visit visit, Location location) {
        if (visit.files().exists(location)) {
            throw new SkepException(
                    ErrorCode.FILE_EXISTS,
                    paths.of(location) + " already exists",
                    "Choose another name, or delete it first.");
        }
    }
}
