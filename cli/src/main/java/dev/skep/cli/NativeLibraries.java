package dev.skep.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sqlite.util.LibraryLoaderUtil;

/// Unpacks SQLite's native library for the launcher, once. Left to itself, the driver does so on every start.
public final class NativeLibraries {
    private NativeLibraries() {}

    /// Unpacks into the folder `arguments[0]`.
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        String name = LibraryLoaderUtil.getNativeLibName();
        try (InputStream library = LibraryLoaderUtil.class.getResourceAsStream(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
            if (library != null) {
                Files.copy(library, folder.resolve(name));
            }
        }
    }
}
