package dev.skep.functions.document;

import dev.skep.core.text.ValueParser;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.StructBuilder;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.core.vector.Words;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.string.Needle;
import java.util.Arrays;
import java.util.List;

/// Reads plain JSON straight into vectors. It first notes where each part is, so that nothing has been appended when
/// it meets something that needs the full parser: an escape, a map, a name in another case, a value that does not fit.
final class PlainJsonReader {
    /// In place of a value's notes.
    private static final long NULL = -1;

    /// A type, ready for reading.
    private record Shape(Type type, boolean nested, boolean text, Shape[] children, Needle[] names) {
        static Shape of(Type type) {
            List<Field> fields = type instanceof StructType struct ? struct.fields() : List.of();
            return new Shape(
                    type,
                    Types.isNested(type),
                    Types.isText(type),
                    Types.children(type).stream().map(Shape::of).toArray(Shape[]::new),
                    fields.stream().map(field -> new Needle(field.name())).toArray(Needle[]::new));
        }
    }

    private final Shape root;
    private final ValueParser scalars;
    private final PlainJsonScanner scanner = new PlainJsonScanner();
    private byte[] data = {};

    /// In the order of the text, each value has [#NULL] or else these notes:
    /// - A scalar: its bounds.
    /// - An array: its length, then the notes of its elements.
    /// - A struct: where its notes end, where those of each field start or [#NULL], then the notes of its members.
    private long[] notes = new long[64];

    private int next;

    PlainJsonReader(Type type, ValueParser scalars) {
        this.root = Shape.of(type);
        this.scalars = scalars;
    }

    boolean append(Bytes json, VectorBuilder out) {
        data = json.data();
        next = 0;
        if (!root.nested
                || Words.indexOf(data, json.start(), json.end(), (byte) '\\') < json.end()
                || survey(root, scanner.open(json)) == PlainJsonScanner.DOUBT) {
            return false;
        }
        append(root, 0, out);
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
        int after = shape.nested ? PlainJsonScanner.DOUBT : scanner.skipValue(start, 0);
        if (after == PlainJsonScanner.DOUBT) {
            return after;
        }
        int quotes = first == '"' ? 1 : 0;
        note((long) (start + quotes) << Integer.SIZE | (after - quotes));
        boolean fits = shape.text
                || (shape.type != PrimitiveType.BINARY
                        && scalars.parse(shape.type, data, start + quotes, after - quotes));
        return fits ? after : PlainJsonScanner.DOUBT;
    }

    private int surveyStruct(Shape shape, int start) {
        int header = next;
        for (int i = 0; i <= shape.names.length; i++) {
            note(NULL);
        }
        int position = scanner.enter(start);
        for (int field = -1; position != PlainJsonScanner.DOUBT && scanner.at(position) != '}'; ) {
            int value = scanner.readName(position);
            field = value == PlainJsonScanner.DOUBT ? -1 : fieldNamed(shape.names, field + 1);
            if (field < 0) {
                return PlainJsonScanner.DOUBT;
            }
            notes[header + 1 + field] = next;
            position = scanner.nextItem(survey(shape.children[field], value), '}');
        }
        notes[header] = next;
        return position == PlainJsonScanner.DOUBT ? position : position + 1;
    }

    /// The field with the name that the scanner has just read, or -1. Members usually come in the order of the fields.
    private int fieldNamed(Needle[] names, int expected) {
        if (expected < names.length && scanner.nameIs(names[expected])) {
            return expected;
        }
        int field = names.length - 1;
        while (field >= 0 && !scanner.nameIs(names[field])) {
            field--;
        }
        return field;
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

    /// Appends the value whose notes start at `at`, and returns where they end.
    private int append(Shape shape, int at, VectorBuilder out) {
        long note = notes[at];
        int after = at + 1;
        if (note == NULL) {
            out.appendNull();
        } else if (shape.type == PrimitiveType.STRING) {
            ((BytesBuilder) out).appendBytes(data, (int) (note >>> Integer.SIZE), (int) note);
        } else if (out instanceof StructBuilder struct) {
            for (int i = 0; i < shape.children.length; i++) {
                if (notes[after + i] != NULL) {
                    append(shape.children[i], (int) notes[after + i], struct.field(i));
                }
            }
            struct.endStruct();
            after = (int) note;
        } else if (out instanceof ArrayBuilder array) {
            for (int i = 0; i < note; i++) {
                after = append(shape.children[0], after, array.elements());
            }
            array.endArray();
        } else {
            scalars.append(shape.type, data, (int) (note >>> Integer.SIZE), (int) note, out);
        }
        return after;
    }
}
