package dev.skep.functions.row;

import dev.skep.core.vector.BytesBuilder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A view of one string's UTF-8 or one BINARY value. It moves on to the next row after the call, so never keep it.
public final class Bytes implements Comparable<Bytes> {
    private byte[] data = {};
    private int start;
    private int end;
    private @Nullable Bytes part;

    /// Points this view at the bytes of `array` from `from` up to `to`.
    public Bytes point(byte[] array, int from, int to) {
        if (data != array) { // A reference store costs a write barrier.
            data = array;
        }
        start = from;
        end = to;
        return this;
    }

    /// The array that holds the value between [#start] and [#end]. Never change it.
    public byte[] data() {
        return data;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public int length() {
        return end - start;
    }

    public boolean isEmpty() {
        return end == start;
    }

    /// A view of [#data] from `from` up to `to`, valid until the next slice. Returning it copies no text.
    public Bytes slice(int from, int to) {
        if (part == null) {
            part = new Bytes();
        }
        return part.point(data, from, to);
    }

    /// Adds these bytes to the value that `out` is writing.
    public void writeTo(BytesBuilder out) {
        out.write(data, start, end);
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(data, start, end);
    }

    @Override
    public int compareTo(Bytes other) {
        return Arrays.compareUnsigned(data, start, end, other.data, other.start, other.end);
    }

    @Override
    public String toString() {
        return new String(data, start, end - start, StandardCharsets.UTF_8);
    }
}
