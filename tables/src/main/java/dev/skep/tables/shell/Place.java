package dev.skep.tables.shell;

import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;

/// A destination, which need not exist, with its path in the form in which the user gave it.
record Place(String shown, Location location) {
    Place child(String name) {
        return new Place(Item.join(shown, name), location.child(name));
    }

    boolean isFolder(Invocation call) {
        return call.files.status(location) instanceof FileStatus found && found.folder();
    }

    /// Fails unless a file may be put here.
    void checkFree(Invocation call) {
        if (call.files.status(location) instanceof FileStatus found && (found.folder() || !call.has("f"))) {
            throw Invocation.problem(shown, "File exists");
        }
    }
}
