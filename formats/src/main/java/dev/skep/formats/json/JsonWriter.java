package dev.skep.formats.json;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.core.vector.FlatVector;
import dev.skep.formats.text.LineWriter;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/// Writes an object for each row, with a member for each column.
final class JsonWriter extends LineWriter {
    private final JsonText values;
    /// For each column, what comes before its value.
    private final byte[][] leads;

    JsonWriter(JsonFormat format, OutputStream out, List<Field> columns, Environment environment) {
        super(format.framing(), out, columns, environment);
        this.values = new JsonText(text, environment.zone(), format.base64Binary());
        this.leads = new byte[columns.size()][];
        for (int i = 0; i < leads.length; i++) {
            text.write(i == 0 ? '{' : ',');
            values.writeName(format.keyOf(columns.get(i)));
            leads[i] = Arrays.copyOf(text.room(0), text.position());
            text.moveTo(0);
        }
        writeHeader("");
    }

    @Override
    protected void writeRow(FlatVector[] vectors, int row) {
        for (int i = 0; i < vectors.length; i++) {
            text.write(leads[i], 0, leads[i].length);
            values.write(columns[i].type(), vectors[i], row);
        }
        text.write('}');
    }
}
