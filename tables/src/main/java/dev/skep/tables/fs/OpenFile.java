package dev.skep.tables.fs;

import dev.skep.formats.InputFile;

/// A file that stays readable until it is closed, even if it is moved or deleted.
public interface OpenFile extends InputFile, AutoCloseable {
    @Override
    void close();
}
