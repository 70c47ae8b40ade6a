package dev.skep.tables.shell;

import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;

/// A file or folder that exists, with its path in the form in which the user gave it.
record Item(String shown, FileStatus status) {
    Location location() {
        return status.location();
    }

    boolean isFolder() {
        return status.folder();
    }

    static String join(String folder, String name) {
        return folder.equals(".") ? name : folder.endsWith("/") ? folder + name : folder + "/" + name;
    }
}
