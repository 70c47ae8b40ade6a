package dev.skep.functions.row;

import dev.skep.core.Lists;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/// A view of one value of any type. It moves on to the next row after the call, so never keep it. The same goes for
/// the views that it hands out: each call of [#element], say, moves the one that the last call returned.
public final class Value implements Comparable<Value> {
    private final Type type;
    private final Value[] children;
    private final Bytes bytes = new Bytes();
    private FlatVector vector = new LongVector(0, new long[0], null);
    private int row;

    public Value(Type type) {
        this.type = type;
        this.children = Lists.map(Types.children(type), Value::new).toArray(new Value[0]);
    }

    public Value point(FlatVector source, int sourceRow) {
        if (vector != source) { // A reference store costs a write barrier.
            vector = source;
        }
        row = sourceRow;
        return this;
    }

    public Type type() {
        return type;
    }

    public FlatVector vector() {
        return vector;
    }

    public int row() {
        return row;
    }

    /// Only an element, key, value or field can be; a NULL argument arrives as null.
    public boolean isNull() {
        return vector.isNull(row);
    }

    public long asLong() {
        return Ordering.low(vector, row);
    }

    public double asDouble() {
        return ((DoubleVector) vector).values()[row];
    }

    public Bytes asBytes() {
        BytesVector strings = (BytesVector) vector;
        return bytes.point(strings.data(), strings.starts()[row], strings.ends()[row]);
    }

    /// The object that `Values` uses for the type.
    public @Nullable Object toObject() {
        return Values.get(type, vector, row);
    }

    /// The number of elements of an array, or entries of a map.
    public int length() {
        return ((ArrayVector) vector).length(row);
    }

    /// An array's element, or a map's entry as a struct, counting from 0.
    public Value element(int index) {
        ArrayVector arrays = (ArrayVector) vector;
        return children[0].point(arrays.elements(), arrays.starts()[row] + index);
    }

    public Value key(int index) {
        return element(index).field(0);
    }

    public Value value(int index) {
        return element(index).field(1);
    }

    /// A struct's field. A union's first field is its tag.
    public Value field(int index) {
        return children[index].point(((StructVector) vector).fields().get(index), row);
    }

    public void appendTo(VectorBuilder out) {
        out.append(vector, row);
    }

    @Override
    public int compareTo(Value other) {
        return Ordering.compare(vector, row, other.vector, other.row);
    }
}
