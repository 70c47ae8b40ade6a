package dev.skep.tables.fs;

import dev.skep.formats.InputFile;

/// A file that stays readable until it is closed, even if it is moved or deleted. On a remote store such reads may
/// fail, but never give another file's bytes.
public interface OpenFile extends InputFile, AutoCloseable {
    @Override
    void close();
}
