package dev.skep.functions.document;

import dev.skep.core.text.ValueParser;
import dev.skep.core.text.Words;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.StructBuilder;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.string.Needle;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads plain JSON straight into vectors. It first notes where each part is, so that nothing has been appended when
/// it meets something that needs the full parser: an escape, a map, a name in another case, a value that does not fit.
final class PlainJsonReader {
    /// In place of a value's notes.
    private static final long NULL = -1;

    /// A type, ready for reading. `starts` is room for a struct's members.
    private record Shape(
            Type type, Shape[] children, @Nullable Needle[] names, int[] starts) {
        static Shape of(Type type) {
            List<Field> fields = type instanceof StructType struct ? struct.fields() : List.of();
            return new Shape(
                    type,
                    Types.children(type).stream().map(Shape::of).toArray(Shape[]::new),
                    fields.stream().map(field -> new Needle(field.name())).toArray(Needle[]::new),
                    new int[fields.size()]);
        }
    }

    private final Shape root;
    private final ValueParser scalars;
    private final PlainJsonScanner scanner = new PlainJsonScanner();
    private byte[] data = {};

    /// In the order of appending: a scalar's bounds, an array's length, 0 for a struct, or [#NULL].
    private long[] notes = new long[64];

    private int next;

    PlainJsonReader(Type type, ValueParser scalars) {
        this.root = Shape.of(type);
        this.scalars = scalars;
    }

    boolean append(Bytes json, VectorBuilder out) {
        data = json.data();
        next = 0;
        if (!Types.isNested(root.type) || survey(root, scanner.open(json)) == PlainJsonScanner.DOUBT) {
            return false;
        }
        next = 0;
        append(root, out);
        return true;
    }

    private int survey(Shape shape, int start) {
        int first = scanner.at(start);
        if (first == 'n') {
            note(NULL);
            return scanner.skipValue(start, 0);
        }
        if (first == '{') {
            return shape.type instanceof StructType ? surveyStruct(shape, start) : PlainJsonScanner.DOUBT;
        }
        if (first == '[') {
            return shape.type instanceof ArrayType ? surveyArray(shape.children[0], start) : PlainJsonScanner.DOUBT;
        }
        int after = Types.isNested(shape.type) ? PlainJsonScanner.DOUBT : scanner.skipValue(start, 0);
        if (after == PlainJsonScanner.DOUBT) {
            return after;
        }
        int quotes = first == '"' ? 1 : 0;
        note((long) (start + quotes) << Integer.SIZE | (after - quotes));
        boolean fits = Words.indexOf(data, start, after, (byte) '\\') == after
                && (Types.isText(shape.type)
                        || (shape.type != PrimitiveType.BINARY
                                && scalars.parse(shape.type, data, start + quotes, after - quotes)));
        return fits ? after : PlainJsonScanner.DOUBT;
    }

    private int surveyStruct(Shape shape, int start) {
        note(0);
        int after = scanner.findMembers(start, shape.names, shape.starts, false);
        for (int i = 0; after != PlainJsonScanner.DOUBT && i < shape.starts.length; i++) {
            if (shape.starts[i] < 0) {
                note(NULL);
            } else if (survey(shape.children[i], shape.starts[i]) == PlainJsonScanner.DOUBT) {
                return PlainJsonScanner.DOUBT;
            }
        }
        return after;
    }

    private int surveyArray(Shape element, int start) {
        int length = next;
        note(0);
        int position = scanner.enter(start);
        while (position != PlainJsonScanner.DOUBT && scanner.at(position) != ']') {
            position = scanner.nextItem(survey(element, position), ']');
            notes[length]++;
        }
        return position == PlainJsonScanner.DOUBT ? position : position + 1;
    }

    private void note(long note) {
        if (next == notes.length) {
            notes = Arrays.copyOf(notes, 2 * next);
        }
        notes[next++] = note;
    }

    private void append(Shape shape, VectorBuilder out) {
        long note = notes[next++];
        if (note == NULL) {
            out.appendNull();
        } else if (out instanceof StructBuilder struct) {
            for (int i = 0; i < shape.children.length; i++) {
                append(shape.children[i], struct.field(i));
            }
            struct.endStruct();
        } else if (out instanceof ArrayBuilder array) {
            for (int i = 0; i < note; i++) {
                append(shape.children[0], array.elements());
            }
            array.endArray();
        } else {
            scalars.append(shape.type, data, (int) (note >>> Integer.SIZE), (int) note, out);
        }
    }
}
