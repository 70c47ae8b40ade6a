package dev.skep.cli.shell;

import dev.skep.core.text.ColumnText;
import dev.skep.core.type.Field;
import dev.skep.core.vector.BytesBuilder;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/// Prints rows in a frame. It measures and prints a block of rows at a time, so that a result of any size streams.
public abstract class TableOutput extends TextOutput {
    /// A block of very long values is printed early.
    private static final int MOST_HELD_BYTES = 256 << 20;

    /// @param widest a longer value is shown whole, but does not widen the other rows
    /// @param slack blanks after a column's longest value
    /// @param remeasure whether each block has widths of its own, and not those of the first
    /// @param headingEvery after how many rows the heading comes again; 0 for no heading at all
    public record Layout(int blockRows, int widest, int slack, boolean remeasure, long headingEvery) {}

    private final Layout layout;

    /// The text of the headings, and then of the block's values, row by row.
    private final BytesBuilder cells = new BytesBuilder();

    private int[] ends = new int[64];
    private int[] lengths = new int[64];
    private int cellCount;
    private int[] longest = {};
    private int[] widths = {};
    private int[] headingWidths = {};
    private long printedRows;

    protected TableOutput(Streams streams, ZoneId zone, Layout layout) {
        super(streams, zone);
        this.layout = layout;
    }

    protected abstract void writeValue(ColumnText column, int row, BytesBuilder out);

    /// How many columns of the screen some UTF-8 text is taken to need.
    protected abstract int length(byte[] bytes, int from, int to);

    /// How much of a cell's `padding` goes before its text.
    protected abstract int indent(int column, boolean heading, int padding);

    protected String heading(Field column) {
        return column.name();
    }

    @Override
    protected void begin(List<Field> columns) {
        widths = new int[columns.size()];
        longest = new int[columns.size()];
        for (int column = 0; column < widths.length; column++) {
            cells.write(heading(columns.get(column)));
            endCell(column);
        }
    }

    @Override
    protected final void row(ColumnText[] values, int row) {
        for (int column = 0; column < values.length; column++) {
            writeValue(values[column], row, cells);
            endCell(column);
        }
        if (cellCount > (long) layout.blockRows * widths.length || cells.position() > MOST_HELD_BYTES) {
            printBlock();
            flush();
        }
    }

    @Override
    protected void end() {
        printBlock();
        printRule();
    }

    private void endCell(int column) {
        if (cellCount == ends.length) {
            ends = Arrays.copyOf(ends, 2 * cellCount);
            lengths = Arrays.copyOf(lengths, 2 * cellCount);
        }
        lengths[cellCount] = length(cells.room(0), start(cellCount), cells.position());
        longest[column] = Math.max(longest[column], lengths[cellCount]);
        ends[cellCount++] = cells.position();
    }

    private int start(int cell) {
        return cell == 0 ? 0 : ends[cell - 1];
    }

    private void printBlock() {
        if (printedRows == 0 || layout.remeasure) {
            measure();
        }
        if (printedRows == 0) {
            headingWidths = widths.clone();
            printHeading();
        }
        for (int first = widths.length; first < cellCount; first += widths.length) {
            if (printedRows > 0 && layout.headingEvery > 0 && printedRows % layout.headingEvery == 0) {
                printHeading();
            }
            printLine(first, widths);
            printedRows++;
            flushIfFull();
        }
        cellCount = widths.length;
        cells.moveTo(start(cellCount));
    }

    private void measure() {
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.min(layout.widest, longest[column] + layout.slack);
            longest[column] = lengths[column];
        }
    }

    private void printHeading() {
        printRule();
        if (layout.headingEvery > 0) {
            printLine(0, headingWidths);
            printRule();
        }
    }

    private void printLine(int first, int[] sizes) {
        byte[] source = cells.room(0);
        for (int column = 0, cell = first; column < sizes.length; column++, cell++) {
            int padding = Math.max(0, sizes[column] - lengths[cell]);
            int bytes = ends[cell] - start(cell);
            int at = text.position();
            int end = at + bytes + padding + "|  ".length();
            byte[] target = text.room(end - at);
            Arrays.fill(target, at, end, (byte) ' ');
            target[at] = '|';
            System.arraycopy(
                    source, start(cell), target, at + "| ".length() + indent(column, first == 0, padding), bytes);
            text.moveTo(end);
        }
        text.write('|');
        text.write('\n');
    }

    private void printRule() {
        for (int width : headingWidths) {
            text.write('+');
            repeat('-', width + 2);
        }
        text.write('+');
        text.write('\n');
    }
}
