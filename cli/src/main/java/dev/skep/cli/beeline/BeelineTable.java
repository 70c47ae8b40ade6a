package dev.skep.cli.beeline;

import dev.skep.cli.shell.Streams;
import dev.skep.cli.shell.TableOutput;
import dev.skep.core.text.ColumnText;
import dev.skep.core.type.Layout;
import dev.skep.core.vector.BytesBuilder;

/// Beeline's `table`: headings in the middle, and values to the left.
final class BeelineTable extends TableOutput {
    private final Cells cells;

    BeelineTable(Streams streams, Cells cells, Layout layout) {
        super(streams, cells.zone(), layout);
        this.cells = cells;
    }

    @Override
    protected void writeValue(ColumnText column, int row, BytesBuilder out) {
        cells.write(column, row, out);
    }

    /// Beeline counts Java's chars, of which a character of four bytes has two.
    @Override
    protected int length(byte[] bytes, int from, int to) {
        int length = to - from;
        for (int at = from; at < to; at++) {
            if (bytes[at] < 0) {
                length += (bytes[at] & 0xC0) == 0x80 ? -1 : (bytes[at] & 0xF0) == 0xF0 ? 1 : 0;
            }
        }
        return length;
    }

    @Override
    protected int indent(int column, boolean heading, int padding) {
        return heading ? padding / 2 : 0;
    }
}
