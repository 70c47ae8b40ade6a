package dev.skep.formats.text;

import dev.skep.core.Environment;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.StructVector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/// Writes one field of any type, so that it reads back unchanged, or fails.
final class FieldWriter {
    private static final String FORMATTED_BYTES = "+-./:=_ ";

    private final Delimiters delimiters;
    private final ValueFormatter formatter;
    private final boolean strict;
    private final byte[] marker;
    private final BytesBuilder out;
    /// For each byte, how many reasons there are now why it cannot stand bare in a value.
    private final int[] reserved = new int[256];
    /// Bytes that Hive escapes in text even where they could stand bare.
    private final boolean[] escapedAnyway = new boolean[256];
    /// Whether numbers and the like must be checked as text is.
    private final boolean checksFormatted;
    private String column = "";

    FieldWriter(Delimiters delimiters, Environment environment, BytesBuilder out) {
        this(delimiters, true, environment, out);
    }

    /// @param inLines whether a line break would end the row
    FieldWriter(Delimiters delimiters, boolean inLines, Environment environment, BytesBuilder out) {
        this.delimiters = delimiters;
        this.formatter = new ValueFormatter(environment.zone());
        this.strict = !environment.has(Quirk.UNESCAPED_TEXT);
        this.marker = delimiters.nullMarker().getBytes(StandardCharsets.UTF_8);
        this.out = out;
        if ((strict && inLines) || delimiters.escapesLineBreaks()) {
            reserved['\n']++;
            reserved['\r']++;
        }
        if (delimiters.escapes()) {
            reserved[delimiters.escape() & 0xFF]++;
            for (int level = 0; level < delimiters.levelsInHive(); level++) {
                escapedAnyway[delimiters.separator(level) & 0xFF] = true;
            }
        }
        String special = delimiters.first() + (delimiters.escapes() ? (char) (delimiters.escape() & 0xFF) : "");
        boolean clashes = marker.length > 0 && mayBeFormatted(marker[0]);
        for (int i = 0; i < special.length(); i++) {
            clashes |= mayBeFormatted(special.charAt(i));
        }
        this.checksFormatted = strict && clashes;
    }

    /// @param endsAtSeparator false for a last column that takes the rest of its line
    void write(Field field, FlatVector vector, int row, boolean endsAtSeparator) {
        column = field.name();
        int separator = delimiters.separator(0) & 0xFF;
        reserved[separator] += endsAtSeparator ? 1 : 0;
        write(field.type(), 1, vector, row);
        reserved[separator] -= endsAtSeparator ? 1 : 0;
    }

    private static boolean mayBeFormatted(int character) {
        return Character.isLetterOrDigit(character) || FORMATTED_BYTES.indexOf(character) >= 0;
    }

    private void write(Type type, int level, FlatVector vector, int row) {
        if (vector.isNull(row)) {
            out.write(marker, 0, marker.length);
            return;
        }
        int start = out.position();
        if (vector instanceof BytesVector texts) {
            writeBytes(type, texts, row);
            protect(start, type != PrimitiveType.BINARY);
        } else if (!Types.isNested(type)) {
            formatter.write(type, vector, row, out);
            if (checksFormatted) {
                protect(start, false);
            }
        } else {
            boolean hasMembers = writeNested(type, level, vector, row);
            if (strict
                    && (isMarker(start) || (hasMembers && vector instanceof ArrayVector && out.position() == start))) {
                String value = LineReader.shorten(formatter.format(type, vector, row));
                throw refuse(
                        value, "would read back as " + (isMarker(start) ? "NULL" : "empty"), "Store the table as ORC");
            }
        }
    }

    private void writeBytes(Type type, BytesVector texts, int row) {
        if (type == PrimitiveType.BINARY) {
            byte[] encoded = Base64.getEncoder()
                    .withoutPadding()
                    .encode(Arrays.copyOfRange(texts.data(), texts.starts()[row], texts.ends()[row]));
            out.write(encoded, 0, encoded.length);
        } else {
            out.write(texts.data(), texts.starts()[row], texts.ends()[row]);
            ValueFormatter.writePadding(type, texts, row, out);
        }
    }

    /// Returns whether the value has any members.
    private boolean writeNested(Type type, int level, FlatVector vector, int row) {
        byte separator = delimiters.separator(level);
        if (type instanceof UnionType union) {
            List<FlatVector> members = ((StructVector) vector).fields();
            int tag = (int) Ordering.low(members.getFirst(), row);
            ValueFormatter.writeLong(tag, out);
            out.write(separator);
            write(union.alternatives().get(tag), level + 1, members.get(tag + 1), row);
            return true;
        }
        int from = vector instanceof ArrayVector arrays ? arrays.starts()[row] : 0;
        int to = vector instanceof ArrayVector arrays
                ? arrays.ends()[row]
                : ((StructVector) vector).fields().size();
        reserved[separator & 0xFF]++;
        for (int i = from; i < to; i++) {
            if (i > from) {
                out.write(separator);
            }
            switch (type) {
                case ArrayType array -> write(array.element(), level + 1, ((ArrayVector) vector).elements(), i);
                case MapType map -> writeEntry(map, level + 1, (StructVector) ((ArrayVector) vector).elements(), i);
                default ->
                    write(
                            ((StructType) type).fields().get(i).type(),
                            level + 1,
                            ((StructVector) vector).fields().get(i),
                            row);
            }
        }
        reserved[separator & 0xFF]--;
        return to > from;
    }

    private void writeEntry(MapType type, int level, StructVector entries, int entry) {
        byte separator = delimiters.separator(level);
        reserved[separator & 0xFF]++;
        write(type.key(), level + 1, entries.fields().get(0), entry);
        reserved[separator & 0xFF]--;
        out.write(separator);
        write(type.value(), level + 1, entries.fields().get(1), entry);
    }

    /// Escapes what needs it in the value that was written from `start` on.
    private void protect(int start, boolean text) {
        if (!strict && !(text && delimiters.escapes())) {
            return;
        }
        byte[] written = out.room(0);
        int end = out.position();
        int clashes = 0;
        for (int i = start; i < end; i++) {
            clashes |= reserved[written[i] & 0xFF];
        }
        if (delimiters.escapes() && (text || clashes != 0)) {
            escape(start, text);
        } else if (clashes != 0) {
            throw unescapable(start);
        }
        if (strict && isMarker(start)) {
            disguiseMarker(start);
        }
    }

    private void escape(int start, boolean text) {
        byte[] written = out.room(0);
        int first = start;
        while (first < out.position() && !needsEscape(written[first], text)) {
            first++;
        }
        if (first == out.position()) {
            return;
        }
        byte[] rest = Arrays.copyOfRange(written, first, out.position());
        out.moveTo(first);
        for (byte next : rest) {
            boolean escaped = needsEscape(next, text);
            if (escaped) {
                out.write(delimiters.escape());
            }
            out.write(escaped && next == '\n' ? 'n' : escaped && next == '\r' ? 'r' : next);
        }
    }

    private boolean needsEscape(byte oneByte, boolean text) {
        return reserved[oneByte & 0xFF] > 0 || (text && escapedAnyway[oneByte & 0xFF]);
    }

    /// Escapes a byte that needs no escape, so that the value differs from the NULL marker.
    private void disguiseMarker(int start) {
        int plain = 0;
        while (plain < marker.length && (marker[plain] == 'n' || marker[plain] == 'r')) {
            plain++;
        }
        if (!delimiters.escapes() || plain == marker.length || marker[plain] == delimiters.escape()) {
            throw refuse(
                    quoted(start),
                    "equals the table's NULL marker",
                    marker.length == 0
                            ? "Write NULL in its place with nullif(..., ''), or store the table as CSV or ORC"
                            : "Declare the table with ESCAPED BY '\\\\', or store it as CSV or ORC");
        }
        out.moveTo(start + plain);
        out.write(delimiters.escape());
        out.write(marker, plain, marker.length);
    }

    private boolean isMarker(int start) {
        return out.position() - start == marker.length
                && Arrays.equals(out.room(0), start, out.position(), marker, 0, marker.length);
    }

    private SkepException unescapable(int start) {
        byte[] written = out.room(0);
        int position = start;
        while (reserved[written[position] & 0xFF] == 0) {
            position++;
        }
        byte found = written[position];
        return refuse(
                quoted(start),
                found == '\n' || found == '\r' ? "holds a line break" : "holds the delimiter " + Delimiters.show(found),
                "Declare the table with ESCAPED BY '\\\\', or store it as CSV or ORC");
    }

    private String quoted(int start) {
        return "'"
                + LineReader.shorten(new String(out.room(0), start, out.position() - start, StandardCharsets.UTF_8))
                + "'";
    }

    private SkepException refuse(String value, String reason, String cure) {
        return new SkepException(
                ErrorCode.INVALID_VALUE,
                "Cannot write column " + column + " as delimited text: the value " + value + " " + reason,
                cure + ". SET skep.quirks=unescaped_text writes it as Hive does, and it will not read back the same.");
    }
}
