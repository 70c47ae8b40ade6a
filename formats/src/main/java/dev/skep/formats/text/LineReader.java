package dev.skep.formats.text;

import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Vector;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Rows;
import dev.skep.formats.SplitReader;
import dev.skep.formats.Unparsed;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Reads a slice a block at a time, and each block a run of rows at a time: a format finds the run's fields, then the
/// wanted columns are parsed one by one.
public abstract class LineReader implements SplitReader {
    /// The rows that each column parses in one go.
    public static final int RUN_ROWS = 2048;

    private static final int FEWEST_RUN_ROWS = 64;

    protected final Slice slice;
    protected final LineBlocks lines;
    protected final List<Field> columns;
    protected final boolean brought;
    /// Where one column's fields of the run lie. One that ends before it starts is NULL.
    protected final int[] starts;
    protected final int[] ends;

    private final List<Integer> wanted;
    private final List<ColumnParser> parsers = new ArrayList<>();
    private final Map<Integer, Unparsed> unparsed = new TreeMap<>();
    private int blocks;
    private boolean inBlock;

    protected LineReader(Slice slice, ReadRequest request, FieldParser fields) {
        this.slice = slice;
        this.lines = slice.lines();
        this.columns = request.columns();
        this.wanted = request.wanted();
        this.brought = slice.isBrought();
        // For a tiny file, making whole arrays would take as long as opening it.
        int runRows = Math.clamp(lines.remainingBytes(), FEWEST_RUN_ROWS, RUN_ROWS);
        this.starts = new int[runRows];
        this.ends = new int[runRows];
        ColumnParser.Workspace workspace = new ColumnParser.Workspace(runRows);
        for (int field : wanted) {
            Type type = field < columns.size() ? columns.get(field).type() : PrimitiveType.BIGINT;
            parsers.add(new ColumnParser(type, fields, workspace));
        }
    }

    /// The start of a text, with what a terminal would act on made visible.
    public static String shorten(String text) {
        int longest = 60;
        StringBuilder shown = new StringBuilder();
        text.codePoints().limit(longest).forEach(character -> {
            if (Character.isISOControl(character)) {
                int common = "\t\n\r".indexOf(character);
                shown.append(
                        common >= 0 ? "\\" + "tnr".charAt(common) : String.format(Locale.ROOT, "\\%03o", character));
            } else {
                shown.appendCodePoint(character);
            }
        });
        return shown + (text.codePointCount(0, text.length()) > longest ? "..." : "");
    }

    protected abstract void startBlock();

    /// Moves to the block's next rows, and says how many these are: 0 at its end.
    protected abstract int nextRun(int most);

    /// Where a row of the run starts in the block.
    protected abstract int rowStart(int row);

    /// Gives `parser` one column of the run.
    protected abstract void read(int field, int count, ColumnParser parser);

    /// See [Unparsed#cause].
    protected abstract String cause(FieldParser.Failure failure, int field, int row);

    @Override
    public final @Nullable Rows next() {
        int count = 0;
        while (count < CHUNK_ROWS && (inBlock || nextBlock())) {
            int run = nextRun(Math.min(CHUNK_ROWS - count, starts.length));
            inBlock = run > 0;
            for (int i = 0; i < parsers.size() && run > 0; i++) {
                if (count == 0) {
                    parsers.get(i).startChunk(expectedRows(run));
                }
                if (wanted.get(i) < columns.size()) {
                    read(wanted.get(i), run, parsers.get(i));
                } else {
                    readOffsets(run, parsers.get(i));
                }
            }
            count += run;
        }
        if (count == 0) {
            return null;
        }
        Vector[] vectors = new Vector[parsers.size()];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = parsers.get(i).finishChunk();
        }
        return new Rows(count, vectors);
    }

    @Override
    public final List<Unparsed> unparsed() {
        return List.copyOf(unparsed.values());
    }

    @Override
    public final void close() {
        lines.close();
    }

    /// Parses the fields that [#starts] and [#ends] mark in `data`. False if any of them had to be reported.
    protected final boolean parse(int field, byte[] data, int count, ColumnParser parser) {
        parser.parse(data, starts, ends, count);
        if (parser.failures() > 0) {
            report(field, parser.failures(), parser.firstFailedRow(), parser.firstFailure());
        }
        return parser.failures() == 0;
    }

    /// Notes that `count` fields of the run became NULL, of which the first is in `row`.
    protected final void report(int field, int count, int row, FieldParser.Failure failure) {
        long position = slice.position(rowStart(row));
        Unparsed earlier = unparsed.get(field);
        if (earlier != null && earlier.position() <= position) {
            unparsed.put(field, earlier.plus(new Unparsed(field, count, 0, "", "")));
            return;
        }
        Unparsed first = new Unparsed(field, count, position, shorten(failure.text()), cause(failure, field, row));
        unparsed.put(field, earlier == null ? first : first.plus(earlier));
    }

    /// The line of a row of the run, from 1, if that is near the start of the file; otherwise 0.
    protected final long earlyLineNumber(int row) {
        return blocks == 1 && slice.base() == 0
                ? lines.skippedLines() + LineBlocks.countLines(lines.data(), 0, rowStart(row)) + 1
                : 0;
    }

    private boolean nextBlock() {
        if (!lines.next()) {
            return false;
        }
        blocks++;
        startBlock();
        return true;
    }

    private int expectedRows(int run) {
        double bytesLeft = lines.remainingBytes() + lines.length() - rowStart(0);
        double rowsPerByte = (run - 1.0) / Math.max(1, rowStart(run - 1) - rowStart(0));
        return (int) Math.min(CHUNK_ROWS, run + 1.05 * bytesLeft * rowsPerByte);
    }

    private void readOffsets(int count, ColumnParser parser) {
        for (int row = 0; row < count; row++) {
            starts[row] = rowStart(row);
        }
        parser.appendOffsets(lines.offset(), starts, count);
    }
}
