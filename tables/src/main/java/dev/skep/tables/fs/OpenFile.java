package dev.skep.tables.fs;

import dev.skep.formats.InputFile;
import java.io.IOException;
import java.io.OutputStream;

/// A file that stays readable until it is closed, even if it is moved or deleted. On a remote store such reads may
/// fail, but never give another file's bytes.
public interface OpenFile extends InputFile, AutoCloseable {
    default void copyTo(OutputStream out) throws IOException {
        willRead(0, length());
        byte[] buffer = new byte[Math.clamp(length(), 1, 1 << 18)];
        for (long at = 0; at < length(); at += buffer.length) {
            int count = (int) Math.min(buffer.length, length() - at);
            read(at, buffer, 0, count);
            out.write(buffer, 0, count);
        }
    }

    @Override
    void close();
}
