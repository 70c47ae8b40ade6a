package dev.skep.tables.fs;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/// An open file of the machine's disk.
record LocalFile(FileChannel channel, FileStatus status) implements OpenFile {
    /// The JDK passes bytes through a native buffer as large as the request. A small one stays in the processor's
    /// cache.
    static final int MOST_BYTES_AT_ONCE = 1 << 18;

    @Override
    public String name() {
        return status.location().toString();
    }

    @Override
    public long length() {
        return status.length();
    }

    @Override
    public void read(long position, byte[] target, int offset, int count) {
        try {
            int done = 0;
            while (done < count) {
                ByteBuffer piece = ByteBuffer.wrap(target, offset + done, Math.min(count - done, MOST_BYTES_AT_ONCE));
                int read = channel.read(piece, position + done);
                if (read < 0) {
                    throw new EOFException("It ends too early, or became shorter while it was being read");
                }
                done += read;
            }
        } catch (IOException e) {
            throw FileErrors.of("read", name(), e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw FileErrors.of("close", name(), e);
        }
    }
}
