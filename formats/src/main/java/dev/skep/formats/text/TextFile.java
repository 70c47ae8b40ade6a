package dev.skep.formats.text;

import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.formats.compression.StreamCodec;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A text file as slices of about equal length. A row belongs to the slice in which it starts.
public final class TextFile implements DataFile {
    /// What a [RowStarts] gives when the bytes near an offset do not show where rows start. The slice before then
    /// takes this one's rows too.
    public static final long UNKNOWN = -1;

    /// Finds rows that may hold line breaks.
    public interface RowStarts {
        /// The start of a row at the line that starts at `offset` or soon after, or [#UNKNOWN].
        long near(long offset);
    }

    /// A position is a slice's number, and below it an offset in the plain text.
    private static final int OFFSET_BITS = 44;
    /// A file with a longer header or footer is not divided.
    private static final int MOST_SKIPPED_LINES = 100;

    private final LineFormat format;
    private final @Nullable StreamCodec codec;
    private final List<Split> splits;

    TextFile(LineFormat format, InputFile file) {
        this(format, file, Split.usualLength(file.length()));
    }

    public TextFile(LineFormat format, InputFile file, long sliceBytes) {
        this.format = format;
        this.codec = StreamCodec.ofFile(file.name()).orElse(null);
        long length = file.length();
        Framing framing = format.framing();
        boolean divisible = codec == null
                && format.isDivisible()
                && Math.max(framing.headerLines(), framing.footerLines()) <= MOST_SKIPPED_LINES
                && Arrays.equals("\n".getBytes(framing.encoding()), new byte[] {'\n'});
        List<Split> slices = Split.evenly(0, length, divisible ? sliceBytes : Long.MAX_VALUE);
        // Only the first slice looks for the header, and only the last for the footer.
        boolean fits = slices.size() <= 1
                || (hasLines(file, 0, slices.getFirst().length(), framing.headerLines())
                        && hasLines(file, slices.getLast().offset(), length, framing.footerLines()));
        this.splits = fits ? slices : Split.evenly(0, length, length);
    }

    @Override
    public List<Split> splits() {
        return splits;
    }

    @Override
    public SplitReader read(InputFile file, int split, ReadRequest request) {
        return format.read(this, file, split, request);
    }

    @Override
    public String locate(InputFile file, long position) {
        long start =
                lineStart(file, splits.get((int) (position >>> OFFSET_BITS)).offset());
        long offset = position & ((1L << OFFSET_BITS) - 1);
        long before = start == 0 ? 0 : countLines(lines(file, 0, start, 0, 0), Long.MAX_VALUE);
        return "line " + (1 + before + countLines(lines(file, start, file.length(), 0, 0), offset));
    }

    /// A slice whose rows are lines.
    public Slice slice(InputFile file, int split) {
        return slice(file, split, format.framing().headerLines(), offset -> offset);
    }

    public Slice slice(InputFile file, int split, int headerLines, RowStarts rows) {
        long start = lineStart(file, splits.get(split).offset());
        long firstRow = start == 0 || start == file.length() ? start : rows.near(start);
        long end = firstRow == UNKNOWN ? start : UNKNOWN;
        for (int next = split + 1; end == UNKNOWN; next++) {
            long line = next == splits.size()
                    ? file.length()
                    : lineStart(file, splits.get(next).offset());
            end = line == file.length() ? line : rows.near(line);
        }
        int skipped = start == 0 ? headerLines : 0;
        if (firstRow > start) {
            // Positions count from the start of the first line, so the lines before the first row are read too.
            skipped = (int) countLines(lines(file, start, firstRow, 0, 0), Long.MAX_VALUE);
        }
        boolean last = end == file.length();
        LineBlocks lines =
                lines(file, start, end, skipped, last ? format.framing().footerLines() : 0);
        return new Slice(this, file, (long) split << OFFSET_BITS, last, lines);
    }

    /// The whole file as one slice, for a look at how it begins.
    public Slice whole(InputFile file, int headerLines) {
        return new Slice(
                this,
                file,
                0,
                true,
                lines(file, 0, file.length(), headerLines, format.framing().footerLines()));
    }

    @Override
    public long retainedBytes() {
        return 64 + 40L * splits.size();
    }

    private static long countLines(LineBlocks lines, long beforeOffset) {
        long count = 0;
        try (lines) {
            while (lines.next() && lines.offset() < beforeOffset) {
                count += LineBlocks.countLines(
                        lines.data(), 0, (int) Math.min(lines.length(), beforeOffset - lines.offset()));
            }
        }
        return count;
    }

    private LineBlocks lines(InputFile file, long start, long end, int headerLines, int footerLines) {
        InputStream bytes = file.stream(start, end);
        try {
            bytes = codec == null ? bytes : codec.decompress(bytes);
        } catch (IOException e) {
            throw file.damaged(e);
        }
        return new LineBlocks(
                file,
                format.framing().isUtf8()
                        ? bytes
                        : new Utf8Stream(bytes, format.framing().encoding()),
                start,
                headerLines,
                footerLines,
                codec == null ? end - start : 8 * end);
    }

    /// Whether `count` lines start between `from` and `to`.
    private static boolean hasLines(InputFile file, long from, long to, int count) {
        long position = from;
        for (int line = 0; line < count && position <= to; line++) {
            position = lineStart(file, position) + 1;
        }
        return position <= to;
    }

    /// The start of the first line that starts at `offset` or later.
    private static long lineStart(InputFile file, long offset) {
        if (offset == 0 || offset == file.length()) {
            return offset;
        }
        for (long position = offset - 1; position < file.length() - 1; ) {
            byte[] window = file.read(position, (int) Math.min(4096, file.length() - position));
            for (int i = 0; i < window.length - 1; i++, position++) {
                if (LineBlocks.endsLine(window, i)) {
                    return position + 1;
                }
            }
        }
        return file.length();
    }
}
