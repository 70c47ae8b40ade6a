package dev.skep.cli.terminal;

import dev.skep.cli.shell.Display;
import dev.skep.cli.shell.DisplayWidth;
import dev.skep.cli.shell.Streams;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Field;
import dev.skep.core.type.Types;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.FlatVector;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/// Prints rows as an aligned table. The first rows decide the widths, so that a result of any size streams.
final class TableOutput implements Display.Output {
    private static final int MEASURED_ROWS = 1_000;

    /// A longer value is shown whole, but does not widen every other row.
    private static final int WIDEST_COLUMN = 100;

    private final ValueFormatter formatter;
    private final Streams streams;
    private final List<String[]> held = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private List<Field> columns = List.of();
    private int[] widths = {};
    private boolean started;

    TableOutput(ZoneId zone, Streams streams) {
        this.formatter = new ValueFormatter(zone);
        this.streams = streams;
    }

    @Override
    public void columns(List<Field> columns) {
        this.columns = columns;
    }

    @Override
    public void rows(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            held.add(new String[columns.size()]);
        }
        List<String[]> added = held.subList(held.size() - batch.size(), held.size());
        for (int column = 0; column < columns.size(); column++) {
            FlatVector values = batch.flat(column);
            for (int row = 0; row < batch.size(); row++) {
                added.get(row)[column] =
                        printable(formatter.format(columns.get(column).type(), values, row));
            }
        }
        if (held.size() >= MEASURED_ROWS) {
            printHeld();
        }
    }

    @Override
    public void message(String message) {
        streams.err().println(message);
    }

    @Override
    public void finish(boolean succeeded) {
        if (columns.isEmpty() || !succeeded && !started) {
            return;
        }
        boolean anyRows = started || !held.isEmpty();
        printHeld();
        if (anyRows) {
            streams.print(rule());
        }
    }

    private void printHeld() {
        if (!started) {
            started = true;
            String[] names =
                    columns.stream().map(column -> printable(column.name())).toArray(String[]::new);
            widths = Arrays.stream(names).mapToInt(DisplayWidth::of).toArray();
            held.forEach(this::widen);
            text.append(rule());
            append(names);
            text.append(rule());
        }
        held.forEach(this::append);
        held.clear();
        streams.print(text.toString());
        text.setLength(0);
    }

    private void widen(String[] row) {
        for (int column = 0; column < row.length; column++) {
            widths[column] = Math.max(widths[column], Math.min(WIDEST_COLUMN, DisplayWidth.of(row[column])));
        }
    }

    private void append(String[] row) {
        for (int column = 0; column < row.length; column++) {
            int padding = Math.max(0, widths[column] - DisplayWidth.of(row[column]));
            int before = Types.isNumeric(columns.get(column).type()) ? padding : 0;
            text.append("| ").repeat(' ', before).append(row[column]).repeat(' ', padding - before + 1);
        }
        text.append("|\n");
    }

    private String rule() {
        StringBuilder rule = new StringBuilder();
        for (int width : widths) {
            rule.append('+').repeat('-', width + 2);
        }
        return rule.append("+\n").toString();
    }

    /// Control characters would break the table, or command the terminal.
    private static String printable(String value) {
        StringBuilder shown = new StringBuilder();
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (Character.isISOControl(c)) {
                        shown.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
                    } else {
                        shown.append(c);
                    }
                }
            }
        }
        return shown.toString().stripTrailing();
    }
}
