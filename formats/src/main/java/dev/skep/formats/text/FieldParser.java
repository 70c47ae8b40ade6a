package dev.skep.formats.text;

import dev.skep.core.text.Texts;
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
import dev.skep.core.vector.Words;
import dev.skep.formats.ReadOptions;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Parses one field of any type, with a table's delimiters, escapes and NULL marker. A field that ends before it
/// starts is one that its line lacks.
public final class FieldParser {
    /// A text that is no value of its type. In a nested field, it is one member.
    public record Failure(Type type, String text) {}

    private final Delimiters delimiters;
    private final boolean base64Binary;
    private final byte[] marker;
    /// No field's length, if no text stands for NULL.
    private final int markerLength;
    private final ScalarParser values;
    private final BytesBuilder unescaped = new BytesBuilder();

    private Type failedType = PrimitiveType.VOID;
    private byte[] failedData = {};
    private int failedFrom;
    private int failedTo;

    FieldParser(TextFormat format, ReadOptions options) {
        this(
                format.delimiters(),
                format.delimiters().nullMarker(),
                new ScalarParser(Notation.ofHive(format.timestampFormats()), options),
                options.base64Binary());
    }

    /// For a format that deals with escapes, nesting and NULL by itself.
    public FieldParser(ScalarParser values, boolean base64Binary) {
        this(Delimiters.of(Map.of()), null, values, base64Binary);
    }

    private FieldParser(Delimiters delimiters, @Nullable String marker, ScalarParser values, boolean base64Binary) {
        this.delimiters = delimiters;
        this.base64Binary = base64Binary;
        this.marker = marker == null ? new byte[0] : marker.getBytes(StandardCharsets.UTF_8);
        this.markerLength = marker == null ? Integer.MIN_VALUE : this.marker.length;
        this.values = values;
    }

    boolean readsPlainSpelling(Type type) {
        return values.readsPlainSpelling(type);
    }

    double real() {
        return values.real();
    }

    boolean escapes() {
        return delimiters.escapes();
    }

    boolean markerParsesAs(Type type) {
        return values.parse(type, marker, 0, marker.length);
    }

    boolean isNull(byte[] data, int from, int to) {
        return to - from == markerLength
                ? marker.length == 0
                        || (data[from] == marker[0] && Arrays.equals(data, from, to, marker, 0, marker.length))
                : to < from;
    }

    /// Appends the field's value. False if it, or a member of it, became NULL because it did not parse.
    public boolean append(Type type, byte[] data, int from, int to, VectorBuilder out) {
        return append(type, 1, data, from, to, out);
    }

    /// Parses a type of fixed width; one of the `LONG` layout is then in [#low].
    public boolean parseFixed(Type type, byte[] data, int from, int to) {
        if (values.parse(type, data, from, to)) {
            return true;
        }
        if (escapes()) {
            unescaped.moveTo(0);
            unescape(data, from, to, unescaped);
            if (values.parse(type, unescaped.room(0), 0, unescaped.position())) {
                return true;
            }
        }
        return failed(type, data, from, to);
    }

    long low() {
        return values.low();
    }

    /// Valid while the bytes that failed are.
    public Failure lastFailure() {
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
        appendParsed(out);
        return true;
    }

    /// Appends the value that [#parseFixed] found.
    public void appendParsed(VectorBuilder out) {
        if (out instanceof LongBuilder longs) {
            longs.appendLong(values.low());
        } else if (out instanceof WideBuilder wides) {
            wides.appendWide(values.high(), values.low());
        } else {
            ((DoubleBuilder) out).appendDouble(values.real());
        }
    }

    private void appendBytes(Type type, byte[] data, int from, int to, BytesBuilder out) {
        int start = out.position();
        if (escapes()) {
            unescape(data, from, to, out);
        } else {
            out.write(data, from, to);
        }
        byte[] written = out.room(0);
        if (type == PrimitiveType.BINARY && base64Binary) {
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
        Set<ByteBuffer> keys = new HashSet<>();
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
            case WIDE -> key.putLong(0, values.high()).putLong(Long.BYTES, values.low());
            default -> key.putLong(0, values.low());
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
        if (!values.parse(PrimitiveType.BIGINT, data, from, tagEnd)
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
