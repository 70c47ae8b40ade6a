package dev.skep.core.vector;

/// 64-bit hashes that agree with [Ordering]: equal values hash alike, however they are stored.
public final class Hashing {
    private static final long NULL_HASH = 0x5851F42D4C957F2DL;
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private Hashing() {}

    public static long ofLong(long value) {
        long mixed = value * GOLDEN;
        return (mixed ^ (mixed >>> 32)) * GOLDEN;
    }

    public static long combine(long first, long second) {
        return Long.rotateLeft(first, 23) * GOLDEN + second;
    }

    public static long ofBytes(byte[] data, int from, int to) {
        long hash = (long) to - from;
        int position = from;
        for (; position + Long.BYTES <= to; position += Long.BYTES) {
            hash = (hash ^ Words.readLong(data, position)) * GOLDEN;
            hash ^= hash >>> 29;
        }
        return ofLong(hash ^ (Words.shortWord(data, position, to) << 8));
    }

    public static long of(FlatVector vector, int row) {
        return vector instanceof LongVector longs && !longs.isNull(row)
                ? ofLong(longs.values()[row])
                : ofAny(vector, row);
    }

    private static long ofAny(FlatVector vector, int row) {
        if (vector.isNull(row)) {
            return NULL_HASH;
        }
        return switch (vector) {
            case LongVector longs -> ofLong(longs.values()[row]);
            case DoubleVector doubles -> ofLong(Double.doubleToLongBits(doubles.values()[row] + 0.0));
            case WideVector wide -> ofLong(wide.low()[row] + ofLong(wide.high()[row] ^ (wide.low()[row] >> 63)));
            case BytesVector bytes -> ofBytes(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
            case ArrayVector arrays -> {
                long hash = ofLong(arrays.length(row));
                for (int i = arrays.starts()[row]; i < arrays.ends()[row]; i++) {
                    hash = combine(hash, of(arrays.elements(), i));
                }
                yield hash;
            }
            case StructVector structs -> {
                long hash = 0;
                for (FlatVector field : structs.fields()) {
                    hash = combine(hash, of(field, row));
                }
                yield hash;
            }
        };
    }

    /// The hash of each row.
    public static long[] ofAll(Vector vector, Scratch scratch) {
        int size = vector.size();
        if (vector instanceof DictionaryVector coded && coded.dictionary().size() < size) {
            return Slots.gather(ofAll(coded.dictionary(), scratch), coded.codes(), size, scratch);
        }
        FlatVector flat = vector.flatten(scratch);
        long[] hashes = scratch.longs(size);
        if (flat instanceof LongVector longs && !flat.mayHaveNulls()) {
            long[] values = longs.values();
            for (int i = 0; i < size; i++) {
                hashes[i] = ofLong(values[i]);
            }
        } else if (flat instanceof BytesVector bytes && !flat.mayHaveNulls()) {
            for (int i = 0; i < size; i++) {
                hashes[i] = ofBytes(bytes.data(), bytes.starts()[i], bytes.ends()[i]);
            }
        } else {
            for (int i = 0; i < size; i++) {
                hashes[i] = of(flat, i);
            }
        }
        return hashes;
    }

    /// The hash of each row of several vectors taken together.
    public static long[] ofRows(Vector[] vectors, int size, Scratch scratch) {
        if (vectors.length == 0) {
            return new long[size];
        }
        long[] hashes = ofAll(vectors[0], scratch);
        for (int v = 1; v < vectors.length; v++) {
            long[] next = ofAll(vectors[v], scratch);
            for (int i = 0; i < size; i++) {
                hashes[i] = combine(hashes[i], next[i]);
            }
        }
        return hashes;
    }
}
