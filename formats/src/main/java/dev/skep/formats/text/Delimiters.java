package dev.skep.formats.text;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.Words;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// How a line is divided into values.
///
/// @param first the separators of fields, of collection items and of map keys, one `char` for each byte
/// @param escape the byte that takes the meaning from the next one, or [#NO_ESCAPE]
/// @param escapesLineBreaks whether Hive, too, would write line breaks as `\n` and `\r`
record Delimiters(
        String first,
        int escape,
        boolean escapesLineBreaks,
        String nullMarker,
        boolean lastColumnTakesRest,
        int levelsInHive) {
    static final int NO_ESCAPE = Integer.MIN_VALUE;

    /// The control characters that are unlikely in text. Past them come the bytes from 128 up.
    private static final String DEEPER = "\4\5\6\7\10\13\16\17\20\21\22\23\24\25\26\27\30\31\32\34\35\36\37";

    private static final int LEVELS = 3 + DEEPER.length() + 128;

    static Delimiters of(Map<String, String> properties) {
        String field = properties.getOrDefault("field.delim", properties.get("serialization.format"));
        // Hive before version 3 stored the key with this spelling.
        String item = properties.getOrDefault("collection.delim", properties.get("colelction.delim"));
        byte[] first = {byteOf(field, 1), byteOf(item, 2), byteOf(properties.get("mapkey.delim"), 3)};
        String escape = properties.get("escape.delim");
        int levels = Boolean.parseBoolean(properties.get("hive.serialization.extend.additional.nesting.levels"))
                ? LEVELS
                : Boolean.parseBoolean(properties.get("hive.serialization.extend.nesting.levels")) ? 24 : 8;
        return new Delimiters(
                new String(first, StandardCharsets.ISO_8859_1),
                escape == null ? NO_ESCAPE : byteOf(escape, '\\'),
                Boolean.parseBoolean(properties.get("serialization.escape.crlf")),
                properties.getOrDefault("serialization.null.format", "\\N"),
                Boolean.parseBoolean(properties.get("serialization.last.column.takes.rest")),
                levels);
    }

    /// The separator of fields at level 0, and of the members of ever more deeply nested values below it.
    byte separator(int level) {
        if (level < first.length()) {
            return (byte) first.charAt(level);
        }
        int deeper = level - first.length();
        return (byte) (deeper < DEEPER.length() ? DEEPER.charAt(deeper) : 128 + deeper - DEEPER.length());
    }

    boolean escapes() {
        return escape != NO_ESCAPE;
    }

    /// The first `separator` from `from` on that is not escaped, or `to`.
    int find(byte separator, byte[] data, int from, int to) {
        if (!escapes()) {
            return Words.indexOf(data, from, to, separator);
        }
        int position = from;
        while (position < to && data[position] != separator) {
            position += data[position] == escape ? 2 : 1;
        }
        return Math.min(position, to);
    }

    void checkDepth(Field column) {
        if (1 + depth(column.type()) > LEVELS) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "Column " + column.name() + " is nested more deeply than the " + LEVELS + " levels of a text table",
                    "Store the table as ORC or Parquet.");
        }
    }

    /// A separator as it is typed in HiveQL.
    static String show(byte separator) {
        if (separator == '\t') {
            return "'\\t'";
        }
        return separator < ' '
                ? String.format(Locale.ROOT, "'\\%03o'", separator & 0xFF)
                : "'" + (char) separator + "'";
    }

    private static int depth(Type type) {
        int deepest = 0;
        for (Type child : Types.children(type)) {
            deepest = Math.max(deepest, 1 + depth(child));
        }
        return deepest;
    }

    /// A number from -128 to 127 is that byte; any other text gives its first character.
    private static byte byteOf(@Nullable String text, int otherwise) {
        if (text == null || text.isEmpty()) {
            return (byte) otherwise;
        }
        try {
            return Character.isDigit(text.charAt(text.length() - 1)) ? Byte.parseByte(text) : (byte) text.charAt(0);
        } catch (NumberFormatException e) {
            return (byte) text.charAt(0);
        }
    }
}
