package dev.skep.engine.spill;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.engine.pipeline.Page;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/// A temporary file of pages. It loses its name on opening, so not even a killed process leaves it behind.
final class SpillFile implements AutoCloseable {
    private final Path folder;
    private final FileChannel channel;
    private final AtomicLong end = new AtomicLong();

    SpillFile(Path folder) {
        this.folder = folder;
        try {
            Path path = Files.createTempFile(Files.createDirectories(folder), "spill-", "");
            channel = FileChannel.open(
                    path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    /// Returns the way to read the page back. Thread-safe.
    Supplier<Page> write(Page page) {
        ByteBuffer bytes = PageCodec.encode(page);
        int length = bytes.remaining();
        long start = end.getAndAdd(length);
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes, start + bytes.position());
            }
        } catch (IOException e) {
            throw failure(folder, e);
        }
        return () -> read(start, length);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    private Page read(long start, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, start + bytes.position()) < 0) {
                    throw new IOException("The file was cut short");
                }
            }
        } catch (IOException e) {
            throw failure(folder, e);
        }
        return PageCodec.decode(bytes.flip());
    }

    private static SkepException failure(Path folder, IOException cause) {
        return new SkepException(
                        ErrorCode.FILE_SYSTEM,
                        "Cannot spill to " + folder + ": " + cause.getMessage(),
                        "Free some space on that disk, or raise skep.memory.limit.")
                .causedBy(cause);
    }
}
