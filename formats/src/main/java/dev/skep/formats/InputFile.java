package dev.skep.formats;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/// The bytes of one file, wherever it is stored. Any thread may read; a failure is a `SkepException`.
public interface InputFile {
    /// The path as the user should see it in a message.
    String name();

    long length();

    /// Reads exactly `count` bytes from `position` on.
    void read(long position, byte[] target, int offset, int count);

    /// Says that these bytes are about to be read, front to back. A remote file fetches such ranges together and ahead.
    default void willRead(long position, long count) {}

    default byte[] read(long position, int count) {
        if (position < 0 || count < 0 || position > length() - count) {
            throw damaged("it points to bytes beyond its end");
        }
        byte[] bytes = new byte[count];
        read(position, bytes, 0, count);
        return bytes;
    }

    /// The bytes from `position` up to `end`.
    default InputStream stream(long position, long end) {
        willRead(position, end - position);
        return new InputFileStream(this, position, end);
    }

    /// The last part of the path.
    default String baseName() {
        return name().substring(name().lastIndexOf('/') + 1);
    }

    default SkepException damaged(String reason) {
        return new SkepException(
                ErrorCode.BAD_FILE,
                "Cannot read " + name() + ": " + reason,
                "The file is damaged, cut short or of another format than the table. Replace it, or move it away.");
    }

    default SkepException damaged(Damage cause) {
        return damaged(cause.reason()).causedBy(cause);
    }

    default SkepException damaged(IOException cause) {
        return damaged(Objects.requireNonNullElse(cause.getMessage(), "it ends too early"))
                .causedBy(cause);
    }

    /// A file held in memory.
    static InputFile of(String name, byte[] bytes) {
        return new InputFile() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public long length() {
                return bytes.length;
            }

            @Override
            public void read(long position, byte[] target, int offset, int count) {
                System.arraycopy(bytes, (int) position, target, offset, count);
            }
        };
    }
}
