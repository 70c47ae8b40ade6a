package dev.skep.metastore;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/// One `SKEP_HOME` among those that share a metastore. Each has a `skep:` file system of its own, and may be on a
/// host of its own, so a table's location alone does not say whose folder it is.
///
/// @param id stays the same when the folder is moved
/// @param path where the folder was, for messages
public record Home(String id, String path) {
    /// That of a table which another program made.
    public static final Home UNKNOWN = new Home("", "");

    private static final String ID_FILE = "fs.id";

    public static Home of(Path folder) {
        Path file = folder.resolve(ID_FILE);
        try {
            if (!Files.exists(file)) {
                create(file);
            }
            return new Home(Files.readString(file).strip(), folder.toString());
        } catch (IOException e) {
            throw new SkepException(ErrorCode.FILE_SYSTEM, "Cannot use " + file + ": " + e).causedBy(e);
        }
    }

    /// A link is made whole or not at all, and only by the first of several processes.
    private static void create(Path file) throws IOException {
        String id = UUID.randomUUID().toString();
        Path draft = file.resolveSibling(ID_FILE + "." + id);
        Files.createDirectories(draft.getParent());
        try {
            Files.writeString(draft, id + "\n", StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
            Files.createLink(file, draft);
        } catch (FileAlreadyExistsException _) {
            // The other process's id stands.
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
