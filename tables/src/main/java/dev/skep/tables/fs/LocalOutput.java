package dev.skep.tables.fs;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/// Writes a file of the machine's disk. Its failures name the file.
final class LocalOutput extends OutputStream {
    private final FileChannel channel;
    private final Location location;
    private final ByteBuffer pending = ByteBuffer.allocate(8192);

    LocalOutput(FileChannel channel, Location location) {
        this.channel = channel;
        this.location = location;
    }

    @Override
    public void write(int value) {
        if (!pending.hasRemaining()) {
            flush();
        }
        pending.put((byte) value);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) {
        if (count <= pending.remaining()) {
            pending.put(bytes, offset, count);
            return;
        }
        flush();
        for (int done = 0; done < count; done += LocalFile.MOST_BYTES_AT_ONCE) {
            writeFully(ByteBuffer.wrap(bytes, offset + done, Math.min(count - done, LocalFile.MOST_BYTES_AT_ONCE)));
        }
    }

    @Override
    public void flush() {
        writeFully(pending.flip());
        pending.clear();
    }

    @Override
    public void close() {
        if (!channel.isOpen()) {
            return;
        }
        try (channel) {
            flush();

        } catch (IOException e) {
            throw FileErrors.of("write", location, e);
        }
    }

    private void writeFully(ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        } catch (IOException e) {
            throw FileErrors.of("write", location, e);
        }
    }
}
