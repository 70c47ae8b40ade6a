package dev.skep.core.text;

import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Words;
import java.util.Arrays;
import java.util.HexFormat;

/// Turns text into what stands between the quotes of a JSON string.
public final class JsonStrings {
    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');

    private JsonStrings() {}

    /// Escapes what needs it in the text that `out` has had since `start`.
    public static void escape(BytesBuilder out, int start) {
        byte[] written = out.room(Long.BYTES);
        int end = out.position();
        for (int at = start; at < end; at += Long.BYTES) {
            long word = Words.readLong(written, at);
            long found = Words.firstBelow(word, ' ') | Words.matches(word, QUOTES) | Words.matches(word, BACKSLASHES);
            if (found != 0) {
                int first = at + (Long.numberOfTrailingZeros(found) >>> 3);
                if (first < end) {
                    escapeEach(out, first);
                }
                return;
            }
        }
    }

    private static void escapeEach(BytesBuilder out, int start) {
        byte[] rest = Arrays.copyOfRange(out.room(0), start, out.position());
        out.moveTo(start);
        for (byte next : rest) {
            if ((next & 0xFF) >= ' ' && next != '"' && next != '\\') {
                out.write(next);
                continue;
            }
            int known = "\"\\\b\f\n\r\t".indexOf(next);
            if (known >= 0) {
                out.write('\\');
                out.write("\"\\bfnrt".charAt(known));
            } else {
                out.write("\\u00" + HexFormat.of().withUpperCase().toHexDigits(next));
            }
        }
    }
}
