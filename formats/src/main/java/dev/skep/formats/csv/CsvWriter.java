package dev.skep.formats.csv;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Words;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.json.JsonText;
import dev.skep.formats.text.LineWriter;
import dev.skep.formats.text.ScalarParser;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Writes CSV in the table's notation. A field is quoted where it must be, or always for `OpenCSVSerde`.
final class CsvWriter extends LineWriter {
    private final CsvFormat format;
    private final Quoting quoting;
    private final JsonText values;
    private final byte[] nullMarker;
    private final boolean[] special = new boolean[256];
    private final @Nullable DateTimeFormatter dates;
    private final @Nullable ScalarParser datesRead;
    private final boolean lossy;

    CsvWriter(CsvFormat format, OutputStream out, List<Field> columns, Environment environment) {
        super(format.framing(), out, columns, environment);
        this.format = format;
        this.quoting = format.quoting();
        this.values = new JsonText(text, environment.zone(), true);
        this.nullMarker = format.nullMarker().getBytes(StandardCharsets.UTF_8);
        this.lossy = environment.has(Quirk.UNESCAPED_TEXT);
        String pattern = format.notation().dateFormat();
        this.dates = pattern.isEmpty() ? null : DateTimeFormatter.ofPattern(pattern, Locale.US);
        this.datesRead = pattern.isEmpty() ? null : new ScalarParser(format.notation(), ReadOptions.of(environment));
        for (int character : new int[] {'\n', '\r', quoting.separator(), quoting.quote(), quoting.escape()}) {
            special[character & 0xFF] = true;
        }
        String separator = Character.toString(quoting.separator());
        writeHeader(format.hasHeader() ? "" : String.join(separator, Lists.map(columns, Field::name)));
        for (int i = 0; format.hasHeader() && i < columns.size(); i++) {
            int start = text.position();
            text.write(columns.get(i).name());
            protect(start);
            text.write(i < columns.size() - 1 ? separator : "\n");
        }
    }

    @Override
    protected void writeRow(FlatVector[] vectors, int row) {
        for (int i = 0; i < vectors.length; i++) {
            if (i > 0) {
                text.write(quoting.separator());
            }
            if (!vectors[i].isNull(row)) {
                int start = text.position();
                writeValue(columns[i].type(), vectors[i], row);
                if (format.quotedNulls() && !lossy && readsAsNull(start)) {
                    throw wouldBeNull(columns[i]);
                }
                protect(start);
            }
        }
    }

    private void writeValue(Type type, FlatVector vector, int row) {
        int start = text.position();
        if (Types.isNested(type)) {
            values.write(type, vector, row);
        } else if (type != PrimitiveType.DATE || !writeByPattern(((LongVector) vector).values()[row])) {
            values.writePlain(type, vector, row);
        }
        if (format.notation().decimalMark() != '.' && Types.isNumeric(type)) {
            int point = Words.indexOf(text.room(1), start, text.position(), (byte) '.');
            text.room(1)[point] = (byte) format.notation().decimalMark();
        }
    }

    /// False if there is no pattern, or the date would not survive it, as 1970 does not survive `yy`.
    private boolean writeByPattern(long day) {
        if (dates == null || datesRead == null) {
            return false;
        }
        int start = text.position();
        text.write(dates.format(LocalDate.ofEpochDay(day).atStartOfDay(ZoneOffset.UTC)));
        if (datesRead.parse(PrimitiveType.DATE, text.room(0), start, text.position()) && datesRead.low() == day) {
            return true;
        }
        text.moveTo(start);
        return false;
    }

    private boolean readsAsNull(int start) {
        return start == text.position()
                || Arrays.equals(text.room(0), start, text.position(), nullMarker, 0, nullMarker.length);
    }

    /// Quotes the field that was written from `start` on, if it would not read back otherwise.
    private void protect(int start) {
        byte[] written = text.room(0);
        int end = text.position();
        boolean needed = quoting.openCsv()
                || readsAsNull(start)
                || (written[start] & 0xFF) <= ' '
                || (written[end - 1] & 0xFF) <= ' ';
        for (int i = start; i < end; i++) {
            needed |= special[written[i] & 0xFF];
        }
        if (!needed) {
            return;
        }
        int extra = 2;
        for (int i = start; i < end; i++) {
            extra += isDoubled(written[i]) ? 1 : 0;
        }
        written = text.room(extra);
        int position = end + extra;
        text.moveTo(position);
        written[--position] = quoting.quote();
        for (int i = end - 1; i >= start; i--) {
            byte next = written[i];
            written[--position] = next;
            if (isDoubled(next)) {
                written[--position] = next;
            }
        }
        written[start] = quoting.quote();
    }

    private boolean isDoubled(byte next) {
        return next == quoting.quote() || next == quoting.escape();
    }

    private static SkepException wouldBeNull(Field column) {
        return new SkepException(
                ErrorCode.INVALID_VALUE,
                "Cannot write column " + column.name()
                        + " as CSV: a value is empty or equals the NULL marker, and would read back as NULL",
                "Write NULL in its place with nullif(), or set TBLPROPERTIES ('" + CsvFormat.QUOTED_NULLS
                        + "'='false').");
    }
}
