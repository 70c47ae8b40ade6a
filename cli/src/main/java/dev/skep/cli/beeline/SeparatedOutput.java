package dev.skep.cli.beeline;

import dev.skep.cli.shell.Streams;
import dev.skep.cli.shell.TextOutput;
import dev.skep.core.text.ColumnText;
import dev.skep.core.type.Field;
import java.nio.charset.StandardCharsets;
import java.util.List;

/// `csv2`, `tsv2` and `dsv`. A value that would break its row is quoted as RFC 4180 says.
final class SeparatedOutput extends TextOutput {
    private final Cells cells;
    private final boolean header;
    private final byte[] delimiter;

    /// By unsigned byte. A delimiter of several bytes is known by its first, which at worst quotes a value too many.
    private final boolean[] needsQuotes = new boolean[256];

    /// Whether numbers, times and NULL may hold the delimiter too.
    private final boolean mayMeetDelimiter;

    /// @param strict whether a quote alone is a reason to quote. Readers of CSV need that; `cut` and `awk` do not
    SeparatedOutput(Streams streams, Cells cells, boolean header, String delimiter, boolean strict) {
        super(streams, cells.zone());
        this.cells = cells;
        this.header = header;
        this.delimiter = delimiter.getBytes(StandardCharsets.UTF_8);
        needsQuotes[this.delimiter[0] & 0xFF] = true;
        needsQuotes['\n'] = true;
        needsQuotes['\r'] = true;
        needsQuotes['"'] = strict;
        this.mayMeetDelimiter = !List.of(",", "\t", "|", ";").contains(delimiter);
    }

    @Override
    protected void begin(List<Field> columns) {
        for (int column = 0; header && column < columns.size(); column++) {
            int start = text.position();
            text.write(columns.get(column).name());
            quoteIfNeeded(start);
            endValue(column == columns.size() - 1);
        }
    }

    @Override
    protected void row(ColumnText[] columns, int row) {
        for (int column = 0; column < columns.length; column++) {
            int start = text.position();
            cells.write(columns[column], row, text);
            if (columns[column].holdsAnyCharacters() || mayMeetDelimiter) {
                quoteIfNeeded(start);
            }
            endValue(column == columns.length - 1);
        }
    }

    private void quoteIfNeeded(int start) {
        byte[] bytes = text.room(0);
        boolean plain = true;
        for (int at = start, end = text.position(); at < end; at++) {
            plain &= !needsQuotes[bytes[at] & 0xFF];
        }
        if (!plain) {
            quote(start);
        }
    }

    private void endValue(boolean last) {
        if (last || delimiter.length == 1) {
            text.write(last ? '\n' : delimiter[0]);
        } else {
            write(delimiter);
        }
    }

    /// In place, from the end.
    private void quote(int start) {
        int end = text.position();
        int added = 2;
        byte[] bytes = text.room(0);
        for (int at = start; at < end; at++) {
            added += bytes[at] == '"' ? 1 : 0;
        }
        bytes = text.room(added);
        int to = end + added;
        text.moveTo(to);
        bytes[--to] = '"';
        for (int at = end - 1; at >= start; at--) {
            byte moved = bytes[at];
            bytes[--to] = moved;
            if (moved == '"') {
                bytes[--to] = moved;
            }
        }
        bytes[start] = '"';
    }
}
