package dev.skep.bench.width;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/// Goes through a stream's lines without making an object of each.
final class Lines {
    private final InputStream in;
    private byte[] buffer = new byte[1 << 16];
    private int start;
    private int end = -1;
    private int limit;

    Lines(InputStream in) {
        this.in = in;
    }

    static Tally tally(InputStream in) throws IOException {
        Lines lines = new Lines(in);
        long rows = 0;
        long sum = 0;
        for (; lines.next(); rows++) {
            sum += lines.number(0);
        }
        return new Tally(rows, sum);
    }

    /// Moves to the next line that has its line break. It waits for no more input than that.
    boolean next() throws IOException {
        start = end + 1;
        int at = start;
        while (true) {
            for (; at < limit; at++) {
                if (buffer[at] == '\n') {
                    end = at;
                    return true;
                }
            }
            at = limit - start;
            if (!refill()) {
                end = -1;
                return false;
            }
        }
    }

    boolean startsWith(byte[] prefix) {
        return end - start >= prefix.length
                && buffer[start] == prefix[0]
                && Arrays.equals(buffer, start, start + prefix.length, prefix, 0, prefix.length);
    }

    /// The place of a character in the line, or -1.
    int indexOf(char wanted) {
        for (int at = start; at < end; at++) {
            if (buffer[at] == wanted) {
                return at - start;
            }
        }
        return -1;
    }

    /// The digits at a place in the line, which may be in quotes; 0 if there are none.
    long number(int place) {
        int at = start + place;
        long number = 0;
        for (at += buffer[at] == '"' ? 1 : 0; buffer[at] >= '0' && buffer[at] <= '9'; at++) {
            number = 10 * number + buffer[at] - '0';
        }
        return number;
    }

    private boolean refill() throws IOException {
        limit -= start;
        System.arraycopy(buffer, start, buffer, 0, limit);
        start = 0;
        if (limit == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * limit);
        }
        int count = in.read(buffer, limit, buffer.length - limit);
        limit += Math.max(count, 0);
        return count >= 0;
    }
}
