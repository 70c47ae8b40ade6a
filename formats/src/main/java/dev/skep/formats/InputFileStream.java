package dev.skep.formats;

import java.io.InputStream;

/// Reads an [InputFile] from front to back, with no buffer of its own.
final class InputFileStream extends InputStream {
    private final InputFile file;
    private final long end;
    private long position;

    InputFileStream(InputFile file, long position, long end) {
        this.end = end;
        this.file = file;
        this.position = position;
    }

    @Override
    public int read() {
        return position < end ? file.read(position++, 1)[0] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        int count = Math.min(length, available());
        if (count == 0) {
            return length == 0 ? 0 : -1;
        }
        file.read(position, target, offset, count);
        position += count;
        return count;
    }

    @Override
    public int available() {
        return Math.clamp(end - position, 0, Integer.MAX_VALUE);
    }
}
