package dev.skep.formats.text;

import dev.skep.core.text.Texts;
import dev.skep.core.text.ValueParser;
import dev.skep.core.text.Words;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.CharType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Layout;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.type.VarcharType;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.DoubleBuilder;
import dev.skep.core.vector.LongBuilder;
import dev.skep.core.vector.StructBuilder;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.WideBuilder;
import dev.skep.formats.ReadOptions;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Parses one field of any type, with a table's delimiters, escapes and NULL marker. A field that ends before it
/// starts is one that its line lacks.
final class FieldParser {
    /// A text that is no value of its type. In a nested field, it is one member.
    record Failure(Type type, String text) {}

    private final Delimiters delimiters;
    private final ReadOptions options;
    private final byte[] marker;
    private final ValueParser values;
    private final @Nullable TimestampFormats timestampFormats;
    private final BytesBuilder unescaped = new BytesBuilder();
    private final Set<ByteBuffer> mapKeys = new HashSet<>();
    private long high;
    private long low;
    private Type failedType = PrimitiveType.VOID;
    private byte[] failedData = {};
    private int failedFrom;
    private int failedTo;

    FieldParser(TextFormat format, ReadOptions options) {
        this.delimiters = format.delimiters();
        this.options = options;
        this.marker = delimiters.nullMarker().getBytes(StandardCharsets.UTF_8);
        this.values = ValueParser.forFiles(options.zone());
        this.timestampFormats =
                format.timestampFormats().isEmpty() ? null : new TimestampFormats(format.timestampFormats());
    }

    boolean escapes() {
        return delimiters.escapes();
    }

    boolean markerParsesAs(Type type) {
        return values.parse(type, marker, 0, marker.length);
    }

    boolean isNull(byte[] data, int from, int to) {
        return to - from == marker.length
                ? marker.length == 0
                        || (data[from] == marker[0] && Arrays.equals(data, from, to, marker, 0, marker.length))
                : to < from;
    }

    /// Appends the field's value. False if it, or a member of it, became NULL because it did not parse.
    boolean append(Type type, byte[] data, int from, int to, VectorBuilder out) {
        return append(type, 1, data, from, to, out);
    }

    /// Parses a type of fixed width; one of the `LONG` layout is then in [#low].
    boolean parseFixed(Type type, byte[] data, int from, int to) {
        if (parseUnescaped(type, data, from, to)) {
            return true;
        }
        if (escapes()) {
            unescaped.moveTo(0);
            unescape(data, from, to, unescaped);
            if (parseUnescaped(type, unescaped.room(0), 0, unescaped.position())) {
                return true;
            }
        }
        return failed(type, data, from, to);
    }

    long low() {
        return low;
    }

    /// Valid while the bytes that failed are.
    Failure lastFailure() {
        return new Failure(
                failedType, new String(failedData, failedFrom, failedTo - failedFrom, StandardCharsets.UTF_8));
    }

    private boolean failed(Type type, byte[] data, int from, int to) {
        failedType = type;
        failedData = data;
        failedFrom = from;
        failedTo = to;
        return false;
    }

    private boolean parseUnescaped(Type type, byte[] data, int from, int to) {
        if (type == PrimitiveType.BOOLEAN && to - from == 1 && options.shortBooleans()) {
            low = "Tt1".indexOf(data[from]) >= 0 ? 1 : 0;
            return low == 1 || "Ff0".indexOf(data[from]) >= 0;
        }
        if (timestampFormats != null && (type == PrimitiveType.TIMESTAMP || type == PrimitiveType.TIMESTAMP_LOCAL_TZ)) {
            ZoneId zone = type == PrimitiveType.TIMESTAMP ? ZoneOffset.UTC : options.zone();
            Instant time = timestampFormats.parse(new String(data, from, to - from, StandardCharsets.UTF_8), zone);
            if (time != null) {
                high = time.getEpochSecond();
                low = time.getNano();
                return true;
            }
        }
        boolean parsed = values.parse(type, data, from, to);
        high = values.high();
        low = values.low();
        return parsed;
    }

    /// @param level that of the separator between the value's own members
    private boolean append(Type type, int level, byte[] data, int from, int to, VectorBuilder out) {
        if (isNull(data, from, to)) {
            out.appendNull();
            return true;
        }
        if (out instanceof BytesBuilder texts) {
            appendBytes(type, data, from, to, texts);
            return true;
        }
        return switch (type) {
            case PrimitiveType _, DecimalType _, CharType _, VarcharType _ -> appendFixed(type, data, from, to, out);
            case ArrayType array -> appendArray(array, level, data, from, to, (ArrayBuilder) out);
            case MapType map -> appendMap(map, level, data, from, to, (ArrayBuilder) out);
            case StructType struct -> appendStruct(struct, level, data, from, to, (StructBuilder) out);
            case UnionType union -> appendUnion(union, level, data, from, to, (StructBuilder) out);
        };
    }

    private boolean appendFixed(Type type, byte[] data, int from, int to, VectorBuilder out) {
        if (from == to || !parseFixed(type, data, from, to)) {
            out.appendNull();
            return from == to;
        }
        if (out instanceof LongBuilder longs) {
            longs.appendLong(low);
        } else if (out instanceof WideBuilder wides) {
            wides.appendWide(high, low);
        } else {
            ((DoubleBuilder) out).appendDouble(values.real());
        }
        return true;
    }

    private void appendBytes(Type type, byte[] data, int from, int to, BytesBuilder out) {
        int start = out.position();
        if (escapes()) {
            unescape(data, from, to, out);
        } else {
            out.write(data, from, to);
        }
        byte[] written = out.room(0);
        if (type == PrimitiveType.BINARY && options.base64Binary()) {
            byte[] decoded = decodeBase64(Arrays.copyOfRange(written, start, out.position()));
            out.moveTo(start);
            out.write(decoded, 0, decoded.length);
        } else {
            out.moveTo(Texts.endAs(type, written, start, out.position()));
        }
        out.endValue();
    }

    /// Hive takes text that is not Base64 as the bytes themselves.
    private static byte[] decodeBase64(byte[] text) {
        try {
            return Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            return text;
        }
    }

    private void unescape(byte[] data, int from, int to, BytesBuilder out) {
        byte escape = (byte) delimiters.escape();
        int start = from;
        for (int at = Words.indexOf(data, start, to, escape);
                at < to - 1;
                at = Words.indexOf(data, start, to, escape)) {
            out.write(data, start, at);
            byte next = data[at + 1];
            out.write(next == 'n' ? '\n' : next == 'r' ? '\r' : next);
            start = at + 2;
        }
        out.write(data, start, to);
    }

    private boolean appendArray(ArrayType type, int level, byte[] data, int from, int to, ArrayBuilder out) {
        boolean parsed = true;
        for (int start = from; start <= to && from < to; ) {
            int end = delimiters.find(delimiters.separator(level), data, start, to);
            parsed &= append(type.element(), level + 1, data, start, end, out.elements());
            start = end + 1;
        }
        out.endArray();
        return parsed;
    }

    /// An entry whose key is NULL, or came before, is left out.
    private boolean appendMap(MapType type, int level, byte[] data, int from, int to, ArrayBuilder out) {
        StructBuilder entries = (StructBuilder) out.elements();
        Set<ByteBuffer> keys = level == 1 ? mapKeys : new HashSet<>();
        keys.clear();
        boolean parsed = true;
        for (int start = from; start <= to && from < to; ) {
            int end = delimiters.find(delimiters.separator(level), data, start, to);
            int keyEnd = delimiters.find(delimiters.separator(level + 1), data, start, end);
            boolean absent = isNull(data, start, keyEnd);
            ByteBuffer key = absent ? null : identify(type.key(), data, start, keyEnd);
            parsed &= absent || key != null || start == keyEnd;
            if (key != null && keys.add(key)) {
                parsed &= append(type.key(), level + 2, data, start, keyEnd, entries.field(0));
                parsed &= append(type.value(), level + 2, data, keyEnd + 1, end, entries.field(1));
                entries.endStruct();
            }
            start = end + 1;
        }
        out.endArray();
        return parsed;
    }

    /// Bytes that are equal for equal keys, or null if the key does not parse.
    private @Nullable ByteBuffer identify(Type type, byte[] data, int from, int to) {
        if (type.layout() == Layout.BYTES || Types.isNested(type)) {
            return ByteBuffer.wrap(data, from, Texts.endAs(type, data, from, to) - from);
        }
        if (!parseFixed(type, data, from, to)) {
            return null;
        }
        ByteBuffer key = ByteBuffer.allocate(2 * Long.BYTES);
        return switch (type.layout()) {
            case DOUBLE -> key.putDouble(0, values.real());
            case WIDE -> key.putLong(0, high).putLong(Long.BYTES, low);
            default -> key.putLong(0, low);
        };
    }

    private boolean appendStruct(StructType type, int level, byte[] data, int from, int to, StructBuilder out) {
        boolean parsed = true;
        int start = from;
        for (int i = 0; i < type.fields().size() && start <= to; i++) {
            int end = delimiters.find(delimiters.separator(level), data, start, to);
            parsed &= append(type.fields().get(i).type(), level + 1, data, start, end, out.field(i));
            start = end + 1;
        }
        out.endStruct();
        return parsed;
    }

    private boolean appendUnion(UnionType type, int level, byte[] data, int from, int to, StructBuilder out) {
        int tagEnd = delimiters.find(delimiters.separator(level), data, from, to);
        if (!values.parseLong(data, from, tagEnd)
                || values.low() < 0
                || values.low() >= type.alternatives().size()) {
            out.appendNull();
            return from == to || failed(type, data, from, to);
        }
        int tag = (int) values.low();
        ((LongBuilder) out.field(0)).appendLong(tag);
        boolean parsed = append(type.alternatives().get(tag), level + 1, data, tagEnd + 1, to, out.field(tag + 1));
        out.endStruct();
        return parsed;
    }
}
