package dev.skep.functions.row;

import dev.skep.core.vector.BytesBuilder;
import java.util.Arrays;

/// The pieces into which one text was split, as positions in it.
public final class Parts {
    private byte[] data = {};
    private int[] bounds = new int[32];
    private int count;

    public void clear(byte[] source) {
        if (data != source) { // A reference store costs a write barrier.
            data = source;
        }
        count = 0;
    }

    public void add(int start, int end) {
        if (2 * count == bounds.length) {
            bounds = Arrays.copyOf(bounds, 4 * count);
        }
        bounds[2 * count] = start;
        bounds[2 * count++ + 1] = end;
    }

    public int count() {
        return count;
    }

    public Bytes view(int index, Bytes view) {
        return view.point(data, bounds[2 * index], bounds[2 * index + 1]);
    }

    public void appendTo(int index, BytesBuilder out) {
        out.appendBytes(data, bounds[2 * index], bounds[2 * index + 1]);
    }
}
