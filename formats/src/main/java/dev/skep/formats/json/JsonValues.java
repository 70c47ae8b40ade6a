package dev.skep.formats.json;

import dev.skep.core.Lists;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.StructBuilder;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.text.FieldParser;
import dev.skep.formats.text.LineBlocks;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Turns JSON text into values of a stated type. It rewrites strings where they lie, so a text can be read only once.
public final class JsonValues {
    private static final int LONGEST_DOUBLE = 40;

    private final JsonScanner scanner = new JsonScanner(true);
    private final FieldParser scalars;
    private final IdentityHashMap<StructType, Members> structs = new IdentityHashMap<>();
    private final BytesBuilder copy = new BytesBuilder();
    private final BytesBuilder respelled = new BytesBuilder();
    private byte[] data = {};
    private FieldParser.@Nullable Failure failure;

    public JsonValues(FieldParser scalars) {
        this.scalars = scalars;
    }

    /// Appends the value of any text, and returns what did not parse, if anything.
    public FieldParser.@Nullable Failure appendText(Type type, byte[] text, int from, int to, VectorBuilder out) {
        copy.moveTo(0);
        copy.write(text, from, to);
        copy.write('\n');
        byte[] padded = copy.room(LineBlocks.SLACK);
        scanner.reset(padded, copy.position());
        int start = scanner.skipSpace(0);
        int end = scanner.skipValue(start, 0);
        if (end < 0 || scanner.skipSpace(end) != to - from) {
            out.appendNull();
            return new FieldParser.Failure(type, new String(text, from, to - from, StandardCharsets.UTF_8));
        }
        return appendChecked(type, padded, start, end, out);
    }

    FieldParser.@Nullable Failure appendChecked(Type type, byte[] text, int from, int to, VectorBuilder out) {
        data = text;
        scanner.reset(text, to + 1);
        failure = null;
        append(type, from, to, out);
        return failure;
    }

    private void append(Type type, int from, int to, VectorBuilder out) {
        byte first = data[from];
        if (first == 'n') {
            out.appendNull();
        } else if (!Types.isNested(type)) {
            appendScalar(type, from, to, out);
        } else if (type instanceof ArrayType array && first == '[') {
            appendArray(array, from, (ArrayBuilder) out);
        } else if (type instanceof MapType map && first == '{') {
            appendMap(map, from, (ArrayBuilder) out);
        } else if (type instanceof StructType struct && first == '{') {
            appendStruct(struct, from, to, (StructBuilder) out);
        } else {
            fail(new FieldParser.Failure(type, new String(data, from, to - from, StandardCharsets.UTF_8)));
            out.appendNull();
        }
    }

    private void appendScalar(Type type, int from, int to, VectorBuilder out) {
        boolean parsed;
        if (data[from] == '"') {
            parsed = scalars.append(type, data, from + 1, JsonScanner.unescape(data, from + 1, to - 1), out);
        } else if (Types.isText(type)) {
            respell(from, to);
            parsed = scalars.append(type, respelled.room(1), 0, respelled.position(), out);
        } else {
            parsed = scalars.append(type, data, from, to, out);
        }
        if (!parsed) {
            fail(scalars.lastFailure());
        }
    }

    /// Copies a value as Hive shows it in a STRING: without white space, and with 1.50 as 1.5.
    private void respell(int from, int to) {
        respelled.moveTo(0);
        for (int position = from, end; position < to; position = end) {
            byte first = data[position];
            boolean punctuation = first <= ' ' || "{}[]:,".indexOf(first) >= 0;
            end = punctuation ? position + 1 : scanner.skipValue(position, 0);
            if (first > ' ' && (punctuation || first == '"' || first > '9' || !writeAsDouble(position, end))) {
                respelled.write(data, position, end);
            }
        }
    }

    /// False for a whole number, and for one that a double cannot hold.
    private boolean writeAsDouble(int from, int to) {
        String text = new String(data, from, to - from, StandardCharsets.ISO_8859_1);
        int exponent = Math.max(text.indexOf('e'), text.indexOf('E'));
        int longest = exponent < 0 ? LONGEST_DOUBLE : Math.min(LONGEST_DOUBLE, exponent + "e-300".length());
        if ((exponent < 0 && !text.contains(".")) || text.length() > longest) {
            return false;
        }
        double value = Double.parseDouble(text);
        if (!Double.isFinite(value) || BigDecimal.valueOf(value).compareTo(new BigDecimal(text)) != 0) {
            return false;
        }
        ValueFormatter.writeDouble(value, respelled);
        return true;
    }

    private void appendArray(ArrayType type, int open, ArrayBuilder out) {
        for (int start = scanner.firstMember(open); !scanner.closesAt(start); ) {
            int end = scanner.skipValue(start, 0);
            append(type.element(), start, end, out.elements());
            start = scanner.nextMember(end);
        }
        out.endArray();
    }

    /// Of two equal keys the later value counts. A key that does not parse is left out.
    private void appendMap(MapType type, int open, ArrayBuilder out) {
        Map<Object, int[]> entries = new LinkedHashMap<>();
        for (int key = scanner.firstMember(open); !scanner.closesAt(key); ) {
            int keyEnd = scanner.skipString(key);
            int start = scanner.skipColon(keyEnd);
            int end = scanner.skipValue(start, 0);
            Object value = key(type.key(), key, keyEnd);
            if (value != null) {
                entries.put(value, new int[] {start, end});
            }
            key = scanner.nextMember(end);
        }
        StructBuilder pairs = (StructBuilder) out.elements();
        entries.forEach((key, bounds) -> {
            Values.append(type.key(), pairs.field(0), key);
            append(type.value(), bounds[0], bounds[1], pairs.field(1));
            pairs.endStruct();
        });
        out.endArray();
    }

    private @Nullable Object key(Type type, int from, int to) {
        if (type == PrimitiveType.STRING) {
            return scanner.string(from, to);
        }
        VectorBuilder one = VectorBuilder.of(type);
        append(type, from, to, one);
        return Values.get(type, one.build(), 0);
    }

    private void appendStruct(StructType type, int open, int to, StructBuilder out) {
        Members members = structs.get(type);
        if (members == null) {
            members = new Members(scanner, Members.byName(Lists.map(type.fields(), Field::name)));
            structs.put(type, members);
        }
        int[] bounds = new int[2 * type.fields().size()];
        members.locate(open, to, bounds, 2, 0);
        for (int i = 0; i < type.fields().size(); i++) {
            if (bounds[2 * i + 1] > 0) {
                append(type.fields().get(i).type(), bounds[2 * i], bounds[2 * i + 1], out.field(i));
            }
        }
        out.endStruct();
    }

    private void fail(FieldParser.Failure first) {
        failure = failure == null ? first : failure;
    }
}
