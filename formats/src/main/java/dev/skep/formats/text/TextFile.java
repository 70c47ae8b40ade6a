package dev.skep.formats.text;

import dev.skep.formats.DataFile;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.formats.compression.StreamCodec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A text file as slices of about equal length. A line belongs to the slice in which it starts.
final class TextFile implements DataFile {
    private static final long SHORTEST_SLICE = 4L << 20;
    private static final long LONGEST_SLICE = 32L << 20;

    /// A position is a slice's number, and below it the number of lines of that slice that come before.
    private static final int LINE_BITS = 40;
    /// A file with a longer header or footer is not divided.
    private static final int MOST_SKIPPED_LINES = 100;

    private final TextFormat format;
    private final @Nullable StreamCodec codec;
    private final List<Split> splits;

    /// Slices are short enough to share a small file among cores, and otherwise long, so that most chunks are full.
    TextFile(TextFormat format, InputFile file) {
        this(format, file, Math.clamp(file.length() / 8, SHORTEST_SLICE, LONGEST_SLICE));
    }

    TextFile(TextFormat format, InputFile file, long sliceBytes) {
        this.format = format;
        this.codec = StreamCodec.ofFile(file.name()).orElse(null);
        long length = file.length();
        boolean divisible = codec == null
                && Math.max(format.headerLines(), format.footerLines()) <= MOST_SKIPPED_LINES
                && Arrays.equals("\n".getBytes(format.encoding()), new byte[] {'\n'});
        long count = divisible ? Math.ceilDiv(length, sliceBytes) : Math.min(1, length);
        if (count > 1
                && !(hasLines(file, 0, length / count, format.headerLines())
                        && hasLines(file, length / count * (count - 1), length, format.footerLines()))) {
            // Only the first slice looks for the header, and only the last for the footer.
            count = 1;
        }
        List<Split> slices = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            long offset = length / count * i;
            slices.add(new Split(offset, i == count - 1 ? length - offset : length / count, Split.UNKNOWN_ROWS));
        }
        this.splits = List.copyOf(slices);
    }

    @Override
    public List<Split> splits() {
        return splits;
    }

    @Override
    public SplitReader read(InputFile file, int split, ReadRequest request) {
        return new DelimitedReader(format, this, file, (long) split << LINE_BITS, lines(file, split), request);
    }

    @Override
    public String locate(InputFile file, long position) {
        long line = 1 + (position & ((1L << LINE_BITS) - 1));
        for (int split = 0; split < position >>> LINE_BITS; split++) {
            try (LineBlocks lines = lines(file, split)) {
                FieldIndex index = new FieldIndex(format.delimiters(), false);
                while (lines.next()) {
                    index.build(lines.data(), lines.length());
                    line += index.lineCount();
                }
                line += lines.skippedLines();
            }
        }
        return "line " + line;
    }

    @Override
    public long retainedBytes() {
        return 64 + 40L * splits.size();
    }

    private LineBlocks lines(InputFile file, int split) {
        long offset = splits.get(split).offset();
        long start = lineStart(file, offset);
        long end = lineStart(file, offset + splits.get(split).length());
        InputStream bytes = file.stream(start, end);
        try {
            bytes = codec == null ? bytes : codec.decompress(bytes);
        } catch (IOException e) {
            throw file.damaged(e);
        }
        boolean utf8 = format.encoding().equals(StandardCharsets.UTF_8);
        return new LineBlocks(
                file,
                utf8 ? bytes : new Utf8Stream(bytes, format.encoding()),
                start,
                start == 0 ? format.headerLines() : 0,
                end == file.length() ? format.footerLines() : 0,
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
