package dev.skep.formats.parquet;

import static dev.skep.formats.Damage.required;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.formats.Damage;
import dev.skep.formats.SplitReader;
import org.apache.parquet.format.SchemaElement;

/// Collects values as the file stores them: booleans and integers as longs, floats as doubles, and the rest as bytes.
/// A decoder makes room, fills the arrays from the index that it gets, and they become a vector without a copy.
final class StoredValues {
    private static final int LONGEST = Integer.MAX_VALUE - 64;

    final org.apache.parquet.format.Type type;
    /// The bytes of one value; 0 for booleans, and for byte arrays of any length.
    final int width;

    long[] longs = {};
    double[] doubles = {};
    int[] starts = {};
    int[] ends = {};
    byte[] data = {};

    private final Scratch scratch;
    private int size;
    private int dataSize;
    private int expected;

    StoredValues(SchemaElement leaf) {
        this(leaf, Scratch.HEAP);
    }

    StoredValues(SchemaElement leaf, Scratch scratch) {
        this.scratch = scratch;
        this.type = required(leaf.getType());
        this.width = switch (type) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> Int96.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> {
                Damage.unless(leaf.getType_length() > 0, "values of a fixed length have none");
                yield leaf.getType_length();
            }
        };
    }

    static int grownLength(long needed) {
        if (needed > LONGEST) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A Parquet column holds more than 2 GB in " + SplitReader.CHUNK_ROWS + " rows of one row group",
                    "Write the file with smaller row groups.");
        }
        return (int) Math.min(LONGEST, needed + needed / 2);
    }

    /// Says how many values there will probably be before the next [#take].
    void expect(int count) {
        expected = count;
    }

    int size() {
        return size;
    }

    /// Adds `count` slots and returns the index of the first.
    int add(int count) {
        long needed = (long) size + count;
        int length = needed <= expected || size == 0 ? Math.max(expected, count) : grownLength(needed);
        switch (type) {
            case BOOLEAN, INT32, INT64 ->
                longs = longs.length < needed ? moved(longs, scratch.longs(length), size) : longs;
            case FLOAT, DOUBLE ->
                doubles = doubles.length < needed ? moved(doubles, scratch.doubles(length), size) : doubles;
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
                starts = starts.length < needed ? moved(starts, scratch.ints(length), size) : starts;
                ends = ends.length < needed ? moved(ends, scratch.ints(length), size) : ends;
            }
        }
        size += count;
        return size - count;
    }

    /// Adds room for `count` bytes of the slots added so far, and returns where it starts. A word can be read from
    /// any position in it.
    int addData(long count) {
        long needed = dataSize + count + Long.BYTES;
        if (needed > data.length) {
            int grown = grownLength(needed);
            long forAllRows = Math.min(needed * expected / Math.max(size, 1) * 33 / 32, 16L << 20);
            int length = (int) Math.max(forAllRows, dataSize == 0 || size == expected ? needed : grown);
            data = moved(data, scratch.bytes(length), dataSize);
        }
        dataSize += (int) count;
        return dataSize - (int) count;
    }

    private static <T> T moved(T old, T larger, int count) {
        System.arraycopy(old, 0, larger, 0, count);
        return larger;
    }

    /// Hands over the values so far, and starts anew.
    FlatVector take() {
        FlatVector vector = switch (type) {
            case BOOLEAN -> new LongVector(size, longs, null, 1);
            case INT32 -> new LongVector(size, longs, null, Integer.SIZE - 1);
            case INT64 -> new LongVector(size, longs, null);
            case FLOAT, DOUBLE -> new DoubleVector(size, doubles, null);
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> new BytesVector(size, data, starts, ends, null);
        };
        longs = new long[0];
        doubles = new double[0];
        starts = new int[0];
        ends = starts;
        data = new byte[0];
        size = 0;
        dataSize = 0;
        return vector;
    }
}
