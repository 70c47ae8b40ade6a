package dev.skep.formats.container;

import dev.skep.core.vector.Words;
import dev.skep.formats.Damage;
import dev.skep.formats.InputFile;
import dev.skep.formats.serde.ByteCursor;
import java.util.Arrays;

/// Reads a file from front to back through a buffer. No length is believed until it is held against the file's.
public final class FileCursor {
    /// The limit on one block or record, stored or expanded.
    public static final int LARGEST_BLOCK = 256 << 20;

    private static final int FIRST_READ = 4096;
    private static final int LONGEST_READ = 256 * 1024;
    private static final int LONGEST_INTEGER = 10;

    private final InputFile file;
    private byte[] buffer = {};
    private long bufferStart;
    private int buffered;
    private int readAhead = FIRST_READ;
    private long position;

    public FileCursor(InputFile file, long position) {
        this.file = file;
        this.position = position;
    }

    public long position() {
        return position;
    }

    public long remaining() {
        return file.length() - position;
    }

    public void skip(long count) {
        if (count < 0 || count > remaining()) {
            throw new Damage("it ends too early, or a length near byte " + position + " is wrong");
        }
        position += count;
    }

    /// The next `count` bytes, which stay valid until the next call.
    public ByteCursor take(long count) {
        long start = position;
        skip(count);
        checkSize(count);
        return window(start, (int) count);
    }

    public int readInt() {
        return take(Integer.BYTES).readInt();
    }

    public long readVLong() {
        ByteCursor in = peek(LONGEST_INTEGER);
        int start = in.position();
        long value = in.readVLong();
        position += in.position() - start;
        return value;
    }

    public long readZigzag() {
        ByteCursor in = peek(LONGEST_INTEGER);
        int start = in.position();
        long value = in.readZigzag();
        position += in.position() - start;
        return value;
    }

    /// Whether the next bytes are these.
    boolean isAt(byte[] bytes) {
        ByteCursor in = peek(bytes.length);
        return Arrays.equals(in.data(), in.position(), in.end(), bytes, 0, bytes.length);
    }

    /// Moves to the first `marker` that starts before `end`. False if there is none.
    boolean find(byte[] marker, long end) {
        while (position < end && remaining() >= marker.length) {
            ByteCursor in = peek(FIRST_READ);
            int found = Words.indexOf(in.data(), in.position(), in.end(), marker[0]);
            position += found - in.position();
            if (found < in.end()) {
                if (isAt(marker)) {
                    return position < end;
                }
                position++;
            }
        }
        return false;
    }

    static void checkSize(long bytes) {
        Damage.unless(bytes <= LARGEST_BLOCK, "a block is larger than the limit of 256 MB");
    }

    private ByteCursor peek(int most) {
        return window(position, (int) Math.min(most, remaining()));
    }

    private ByteCursor window(long start, int count) {
        if (start + count > bufferStart + buffered) {
            // Reads grow while they follow each other, and are short again after a jump over unwanted columns.
            readAhead = start > bufferStart + buffered ? FIRST_READ : Math.min(2 * readAhead, LONGEST_READ);
            int kept = (int) Math.max(0, bufferStart + buffered - start);
            int length = (int) Math.min((long) count + readAhead, file.length() - start);
            byte[] target = buffer.length < length ? new byte[length + length / 8] : buffer;
            System.arraycopy(buffer, buffered - kept, target, 0, kept);
            file.read(start + kept, target, kept, length - kept);
            buffer = target;
            bufferStart = start;
            buffered = length;
        }
        int from = (int) (start - bufferStart);
        return new ByteCursor(buffer, from, from + count);
    }
}
