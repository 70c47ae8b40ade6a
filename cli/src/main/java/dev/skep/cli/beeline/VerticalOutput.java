package dev.skep.cli.beeline;

import dev.skep.cli.shell.Streams;
import dev.skep.cli.shell.TextOutput;
import dev.skep.core.Lists;
import dev.skep.core.text.ColumnText;
import dev.skep.core.type.Field;
import java.nio.charset.StandardCharsets;
import java.util.List;

/// A line for each value, after its column's name, and a blank line after each row.
final class VerticalOutput extends TextOutput {
    private static final int GAP = 2;

    private final Cells cells;
    private byte[][] labels = {};

    VerticalOutput(Streams streams, Cells cells) {
        super(streams, cells.zone());
        this.cells = cells;
    }

    @Override
    protected void begin(List<Field> columns) {
        int width = GAP
                + columns.stream()
                        .mapToInt(column -> column.name().length())
                        .max()
                        .orElse(0);
        labels = Lists.map(
                        columns,
                        column -> (column.name()
                                        + " ".repeat(width - column.name().length()))
                                .getBytes(StandardCharsets.UTF_8))
                .toArray(new byte[0][]);
    }

    @Override
    protected void row(ColumnText[] columns, int row) {
        for (int column = 0; column < columns.length; column++) {
            write(labels[column]);
            cells.write(columns[column], row, text);
            text.write('\n');
        }
        text.write('\n');
    }
}
