package dev.skep.cli.shell;

import dev.skep.core.text.ColumnText;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Field;
import dev.skep.core.type.Layout;
import dev.skep.core.type.Types;
import dev.skep.core.vector.BytesBuilder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;

/// The table that `hive` shows at a terminal: numbers stand to the right, and wide characters line up.
final class TerminalTable extends TableOutput {
    private final ValueFormatter formatter;
    private List<Field> columns = List.of();

    TerminalTable(Streams streams, ZoneId zone) {
        super(streams, zone, new Layout(1_000, 100, 0, false, Long.MAX_VALUE));
        this.formatter = new ValueFormatter(zone);
    }

    @Override
    protected void begin(List<Field> fields) {
        columns = fields;
        super.begin(fields);
    }

    @Override
    protected String heading(Field column) {
        return printable(column.name());
    }

    @Override
    protected void writeValue(ColumnText column, int row, BytesBuilder out) {
        out.write(printable(formatter.format(column.type(), column.vector(), row)));
    }

    @Override
    protected int length(byte[] bytes, int from, int to) {
        return DisplayWidth.of(new String(bytes, from, to - from, StandardCharsets.UTF_8));
    }

    @Override
    protected int indent(int column, boolean heading, int padding) {
        return Types.isNumeric(columns.get(column).type()) ? padding : 0;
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
