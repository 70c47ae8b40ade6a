package dev.skep.core.vector;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Type;

/// Stores a vector in the least memory from which batches can still be fetched at full speed.
public final class Packing {
    private Packing() {}

    /// The result shares nothing with `vector` but its dictionary, so `vector` may live in scratch memory.
    public static Column pack(Type type, Vector vector) {
        return switch (vector) {
            case LongVector longs -> PackedLongs.of(longs);
            case DictionaryVector coded -> PackedDictionary.of(coded);
            case BytesVector strings -> {
                DictionaryVector coded = StringDictionary.encodeIfRepetitive(strings);
                yield coded != null ? PackedDictionary.of(coded) : PackedBytes.of(strings);
            }
            case WideVector wide
            when type instanceof DecimalType && wide.narrowed() instanceof LongVector longs -> PackedLongs.of(longs);
            case WideVector(int size, long[] high, long[] low, boolean[] nulls) ->
                new PackedWide(
                        PackedLongs.of(new LongVector(size, high, nulls)),
                        PackedLongs.of(new LongVector(size, low, nulls)));
            case DoubleVector _, ArrayVector _, StructVector _ -> VectorBuilder.copy(type, vector, Scratch.HEAP);
            case ConstantVector constant ->
                new ConstantVector(
                        constant.size(),
                        VectorBuilder.copy(type, constant.value().slice(0, 1, Scratch.HEAP), Scratch.HEAP));
        };
    }
}
