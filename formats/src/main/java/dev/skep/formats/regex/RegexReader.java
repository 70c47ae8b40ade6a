package dev.skep.formats.regex;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.PrimitiveType;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.text.ColumnParser;
import dev.skep.formats.text.FieldParser;
import dev.skep.formats.text.LikelyCause;
import dev.skep.formats.text.LineBlocks;
import dev.skep.formats.text.LineReader;
import dev.skep.formats.text.Notation;
import dev.skep.formats.text.ScalarParser;
import dev.skep.formats.text.Slice;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Matches each line, and notes where the groups of the wanted columns lie in its bytes.
final class RegexReader extends LineReader {
    private final Matcher matcher;
    private final boolean dropsBlankLines;
    private final int[] fields;
    private final int[][] groupStarts;
    private final int[][] groupEnds;
    private final int[] rowStarts = new int[RUN_ROWS];
    private final boolean[] matched = new boolean[RUN_ROWS];
    /// For each character of a line that is not ASCII, and for its end, how many bytes come before.
    private int[] byteOffsets = {};
    private int position;

    RegexReader(Pattern pattern, Notation notation, Slice slice, ReadRequest request) {
        super(
                slice,
                request,
                new FieldParser(new ScalarParser(notation, ReadOptions.of(request.environment())), false));
        this.matcher = pattern.matcher("");
        this.dropsBlankLines = slice.dropsBlankLines(request);
        this.fields = request.wanted().stream()
                .mapToInt(field -> field)
                .filter(field -> field < columns.size())
                .toArray();
        this.groupStarts = new int[columns.size()][];
        this.groupEnds = new int[columns.size()][];
        for (int field : fields) {
            groupStarts[field] = new int[RUN_ROWS];
            groupEnds[field] = new int[RUN_ROWS];
        }
    }

    @Override
    protected void startBlock() {
        position = 0;
    }

    @Override
    protected int nextRun(int most) {
        int count = 0;
        while (count < most && position < lines.length()) {
            int end = LineBlocks.lineEnd(lines.data(), position);
            if (end > position || !dropsBlankLines) {
                rowStarts[count] = position;
                if (fields.length > 0) {
                    match(count, position, end);
                }
                count++;
            }
            position = LineBlocks.nextLine(lines.data(), end);
        }
        return count;
    }

    @Override
    protected int rowStart(int row) {
        return rowStarts[row];
    }

    @Override
    protected void read(int field, int count, ColumnParser parser) {
        System.arraycopy(groupStarts[field], 0, starts, 0, count);
        System.arraycopy(groupEnds[field], 0, ends, 0, count);
        parse(field, lines.data(), count, parser);
        for (int row = 0; row < count; row++) {
            if (!matched[row]) {
                String line = slice.text(rowStarts[row], LineBlocks.lineEnd(lines.data(), rowStarts[row]));
                report(field, 1, row, new FieldParser.Failure(PrimitiveType.STRING, line));
            }
        }
    }

    @Override
    protected String cause(FieldParser.Failure failure, int field, int row) {
        return matched[row]
                ? LikelyCause.spelling(failure.type(), LineReader.shorten(failure.text()))
                : "The table's " + RegexFormat.REGEX + " does not match the whole line.";
    }

    private void match(int row, int from, int to) {
        String line = slice.text(from, to);
        try {
            matched[row] = matcher.reset(line).matches();
        } catch (StackOverflowError _) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The table's " + RegexFormat.REGEX + " repeats a group too often in " + slice.place(from),
                    "Write a class such as [ab]* in place of a repeated choice such as (?:a|b)*.");
        }
        boolean ascii = line.length() == to - from;
        if (matched[row] && !ascii) {
            measure(line, from, to);
        }
        for (int field : fields) {
            int start = matched[row] ? matcher.start(field + 1) : -1;
            int end = matched[row] ? matcher.end(field + 1) : -1;
            groupStarts[field][row] = start < 0 ? 1 : from + (ascii ? start : byteOffsets[start]);
            groupEnds[field][row] = start < 0 ? 0 : from + (ascii ? end : byteOffsets[end]);
        }
    }

    private void measure(String line, int from, int to) {
        if (byteOffsets.length <= line.length()) {
            byteOffsets = new int[2 * line.length() + 1];
        }
        int offset = 0;
        for (int i = 0; i < line.length(); i++) {
            byteOffsets[i] = offset;
            char character = line.charAt(i);
            offset += character == '\uFFFD'
                    ? replacedBytes(from + offset, to)
                    : character < 0x80 ? 1 : character < 0x800 || Character.isSurrogate(character) ? 2 : 3;
        }
        byteOffsets[line.length()] = to - from;
    }

    /// How many of the bytes from `from` on became one replacement character.
    private int replacedBytes(int from, int to) {
        int count = Math.min(3, to - from);
        while (count > 1 && slice.text(from, from + count).length() > 1) {
            count--;
        }
        return count;
    }
}
