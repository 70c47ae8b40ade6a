package dev.skep.formats.serde;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.core.vector.BytesBuilder;
import java.util.List;

/// Hive's LazyBinarySerDe for whole rows, and LazyBinaryColumnarSerDe for single fields.
///
/// A row or a struct has a byte of presence bits before each eight fields. An array or a map has a count and all its
/// presence bits first, and a union its tag. Inside those, text starts with a variable-length size, and a nested value
/// with one of four bytes. A field on its own has no size, and no bytes at all if it is NULL.
public enum LazyBinarySerde implements Serde {
    INSTANCE;

    /// Stands for an empty text on its own. No UTF-8 text starts with this byte.
    static final byte EMPTY_TEXT = (byte) 0xBF;

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public Decoder decoder(List<Field> columns, List<Integer> wanted, Environment environment) {
        return new LazyBinaryDecoder(columns, wanted);
    }

    @Override
    public Encoder encoder(List<Field> columns, Environment environment, BytesBuilder out) {
        return new LazyBinaryEncoder(columns, environment, out);
    }

    /// A timestamp's nine digits of nanoseconds are stored backwards, so that round values are short.
    static long reverseNanos(long digits) {
        long reversed = 0;
        long rest = digits;
        for (int i = 0; i < 9; i++) {
            reversed = reversed * 10 + rest % 10;
            rest /= 10;
        }
        return reversed;
    }
}
