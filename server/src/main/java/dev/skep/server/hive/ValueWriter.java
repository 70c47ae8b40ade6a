package dev.skep.server.hive;

import dev.skep.core.text.ColumnText;
import dev.skep.core.text.Utf8;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.CharType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.time.ZoneId;
import java.util.Arrays;

/// Writes runs of a vector's values as Thrift's binary protocol has them. A NULL is zero or empty: its slot may hold
/// a value that the query hid.
final class ValueWriter {
    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private final BytesBuilder out;
    private final ValueFormatter formatter;

    ValueWriter(BytesBuilder out, ZoneId zone) {
        this.out = out;
        this.formatter = new ValueFormatter(zone);
    }

    void write(Type type, FlatVector vector, int from, int to) {
        switch (WireType.of(type)) {
            case BOOLEAN, BYTE -> integers((LongVector) vector, Byte.BYTES, from, to);
            case SHORT -> integers((LongVector) vector, Short.BYTES, from, to);
            case INT -> integers((LongVector) vector, Integer.BYTES, from, to);
            case LONG -> integers((LongVector) vector, Long.BYTES, from, to);
            case DOUBLE -> doubles((DoubleVector) vector, type == PrimitiveType.FLOAT, from, to);
            case BINARY -> stored((BytesVector) vector, from, to);
            case TEXT -> {
                if (!(vector instanceof BytesVector texts
                        && !(type instanceof CharType)
                        && shortTexts(texts, from, to))) {
                    texts(type, vector, from, to);
                }
            }
        }
    }

    private void integers(LongVector vector, int width, int from, int to) {
        long[] values = vector.values();
        byte[] target = out.room(width * (to - from));
        int start = out.position();
        for (int row = from, at = start; row < to; row++, at += width) {
            switch (width) {
                case Byte.BYTES -> target[at] = (byte) values[row];
                case Short.BYTES -> SHORTS.set(target, at, (short) values[row]);
                case Integer.BYTES -> INTS.set(target, at, (int) values[row]);
                default -> LONGS.set(target, at, values[row]);
            }
        }
        endFixed(vector, width, from, to);
    }

    private void doubles(DoubleVector vector, boolean single, int from, int to) {
        double[] values = vector.values();
        byte[] target = out.room(Double.BYTES * (to - from));
        for (int row = from, at = out.position(); row < to; row++, at += Double.BYTES) {
            LONGS.set(target, at, Double.doubleToRawLongBits(single ? asPrinted((float) values[row]) : values[row]));
        }
        endFixed(vector, Double.BYTES, from, to);
    }

    /// The protocol has no FLOAT. Hive sends the double with the same digits, so that 0.1 arrives as 0.1.
    private static double asPrinted(float value) {
        return value == (short) value ? value : Double.parseDouble(Float.toString(value));
    }

    private void endFixed(FlatVector vector, int width, int from, int to) {
        int start = out.position();
        boolean[] nulls = vector.nulls();
        if (nulls != null) {
            byte[] target = out.room(0);
            for (int row = from, at = start; row < to; row++, at += width) {
                if (nulls[row]) {
                    Arrays.fill(target, at, at + width, (byte) 0);
                }
            }
        }
        out.moveTo(start + width * (to - from));
    }

    private void stored(BytesVector vector, int from, int to) {
        byte[] data = vector.data();
        int[] starts = vector.starts();
        for (int row = from; row < to; row++) {
            int length = vector.isNull(row) ? 0 : vector.length(row);
            byte[] target = out.room(Integer.BYTES + length);
            int at = out.position();
            INTS.set(target, at, length);
            if (length > 0) {
                System.arraycopy(data, starts[row], target, at + Integer.BYTES, length);
            }
            out.moveTo(at + Integer.BYTES + length);
        }
    }

    /// A length below 128 is ASCII too, so such texts can be checked all at once. Writes nothing, and returns
    /// false, if one is longer or is not UTF-8.
    private boolean shortTexts(BytesVector vector, int from, int to) {
        int lengthBits = 0;
        for (int row = from; row < to; row++) {
            lengthBits |= vector.length(row);
        }
        if (lengthBits > Byte.MAX_VALUE) {
            return false;
        }
        int start = out.position();
        stored(vector, from, to);
        if (Utf8.isWellFormed(out.room(0), start, out.position())) {
            return true;
        }
        out.moveTo(start);
        return false;
    }

    /// Python's clients fail on a whole fetch for one byte that is not UTF-8, so those are replaced.
    private void texts(Type type, FlatVector vector, int from, int to) {
        ColumnText values = new ColumnText(formatter, type, vector);
        for (int row = from; row < to; row++) {
            out.room(Integer.BYTES);
            int start = out.position() + Integer.BYTES;
            out.moveTo(start);
            if (!values.isNull(row)) {
                values.write(row, out);
                if (values.holdsAnyCharacters()) {
                    Utf8.repair(out, start);
                }
            }
            INTS.set(out.room(0), start - Integer.BYTES, out.position() - start);
        }
    }
}
