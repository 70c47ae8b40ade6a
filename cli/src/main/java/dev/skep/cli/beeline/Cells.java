package dev.skep.cli.beeline;

import dev.skep.core.text.ColumnText;
import dev.skep.core.text.Utf8;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.vector.BytesBuilder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;

/// Values as Beeline spells them, whether they come from this process or as a server's text.
final class Cells {
    private static final int WHOLE_SECOND_LENGTH = "2024-01-31 23:59:59".length();

    private final ZoneId zone;
    private final byte[] nullText;

    Cells(ZoneId zone, String nullText) {
        this.zone = zone;
        this.nullText = nullText.getBytes(StandardCharsets.UTF_8);
    }

    ZoneId zone() {
        return zone;
    }

    void write(ColumnText column, int row, BytesBuilder out) {
        if (column.isNull(row)) {
            out.write(nullText, 0, nullText.length);
            return;
        }
        int start = out.position();
        column.write(row, out);
        if (column.type() == PrimitiveType.BINARY) {
            Utf8.repair(out, start);
        } else if (column.type() == PrimitiveType.TIMESTAMP && out.position() - start == WHOLE_SECOND_LENGTH) {
            out.write('.');
            out.write('0');
        }
    }
}
