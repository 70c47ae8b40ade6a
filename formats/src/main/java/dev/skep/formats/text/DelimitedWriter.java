package dev.skep.formats.text;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.Field;
import dev.skep.core.vector.FlatVector;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes fields with a separator between them.
final class DelimitedWriter extends LineWriter {
    private final FieldWriter fields;
    private final byte separator;
    private final @Nullable LongSeparator longSeparator;
    private final boolean lastTakesRest;
    private final boolean strict;

    DelimitedWriter(TextFormat format, OutputStream out, List<Field> columns, Environment environment) {
        super(format.framing(), out, columns, environment);
        this.fields = new FieldWriter(format.delimiters(), environment, text);
        this.separator = format.delimiters().separator(0);
        this.longSeparator = format.longSeparator().isEmpty() ? null : new LongSeparator(format.longSeparator());
        this.lastTakesRest = format.delimiters().lastColumnTakesRest();
        this.strict = !environment.has(Quirk.UNESCAPED_TEXT);
        String between = longSeparator == null ? Character.toString(separator & 0xFF) : format.longSeparator();
        writeHeader(String.join(between, Lists.map(columns, Field::name)));
    }

    @Override
    protected void writeRow(FlatVector[] vectors, int row) {
        int last = vectors.length - 1;
        for (int i = 0; i <= last; i++) {
            int start = text.position();
            boolean endsAtSeparator = i < last || !lastTakesRest;
            fields.write(columns[i], vectors[i], row, endsAtSeparator && longSeparator == null);
            if (longSeparator != null && endsAtSeparator) {
                separate(longSeparator, columns[i], start, i == last);
            } else if (i < last) {
                text.write(separator);
            }
        }
    }

    /// A value must not hold the separator, nor form one together with the start of the next.
    private void separate(LongSeparator between, Field column, int start, boolean last) {
        int end = text.position();
        if (!last) {
            between.write(text);
        }
        if (strict && between.find(text.room(0), start, text.position()) < end) {
            String value = new String(text.room(0), start, end - start, StandardCharsets.UTF_8);
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "Cannot write column " + column.name() + " as delimited text: the value '"
                            + LineReader.shorten(value) + "' holds the delimiter, or ends with a part of it",
                    "Store the table as CSV or ORC. SET skep.quirks=unescaped_text writes it as Hive does, and it will"
                            + " not read back the same.");
        }
    }
}
