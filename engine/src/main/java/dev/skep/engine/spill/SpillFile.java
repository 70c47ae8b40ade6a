package dev.skep.engine.spill;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Page;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A temporary file of pages, made when the first is written. It loses its name on opening, so not even a killed
/// process leaves it behind. Thread-safe.
public final class SpillFile implements AutoCloseable {
    private final Path folder;
    private final Consumer<Runnable> onOpen;
    private final AtomicLong end = new AtomicLong();
    private @Nullable FileChannel opened;

    public SpillFile(Execution execution) {
        this(execution.spillFolder(), execution::onClose);
    }

    /// @param onOpen is given what closes the file, once there is one
    public SpillFile(Path folder, Consumer<Runnable> onOpen) {
        this.folder = folder;
        this.onOpen = onOpen;
    }

    public StoredPage write(Page page) {
        PageEncoder encoder = PageEncoder.plain();
        Supplier<ByteBuffer> stored = write(encoder.encode(page));
        // A page comes back without its dictionaries, and so may be larger than it was.
        return new StoredPage(page.size(), encoder.decodedBytes(), () -> PageDecoder.decode(stored.get()));
    }

    /// Returns what reads the bytes back.
    public Supplier<ByteBuffer> write(ByteBuffer bytes) {
        int length = bytes.remaining();
        long start = end.getAndAdd(length);
        try {
            while (bytes.hasRemaining()) {
                channel().write(bytes, start + bytes.position());
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return () -> read(start, length);
    }

    /// The bytes written so far.
    public long length() {
        return end.get();
    }

    @Override
    public synchronized void close() {
        try {
            if (opened != null) {
                opened.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private synchronized FileChannel channel() throws IOException {
        if (opened == null) {
            Path path = Files.createTempFile(Files.createDirectories(folder), "spill-", "");
            opened = FileChannel.open(
                    path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
            onOpen.accept(this::close);
        }
        return opened;
    }

    private ByteBuffer read(long start, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        try {
            while (bytes.hasRemaining()) {
                if (channel().read(bytes, start + bytes.position()) < 0) {
                    throw new IOException("The file was cut short");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return bytes.flip();
    }

    private SkepException failure(IOException cause) {
        return new SkepException(
                        ErrorCode.FILE_SYSTEM,
                        "Cannot spill to " + folder + ": " + cause.getMessage(),
                        "Free some space on that disk, or raise skep.memory.limit.")
                .causedBy(cause);
    }
}
