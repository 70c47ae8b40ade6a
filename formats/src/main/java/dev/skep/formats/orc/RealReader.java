package dev.skep.formats.orc;

import dev.skep.core.type.PrimitiveType;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.Words;
import org.apache.orc.OrcProto.Stream.Kind;

/// Reads FLOAT and DOUBLE, which are stored as they lie in memory.
final class RealReader extends StreamReader {
    private final OrcStream data;
    private final int width;

    RealReader(Stripe stripe, OrcType stored) {
        super(stripe, stored.column());
        this.data = stripe.stream(stored.column(), Kind.DATA);
        this.width = stored.type() == PrimitiveType.FLOAT ? Float.BYTES : Double.BYTES;
    }

    @Override
    Vector readValues(int count, Nulls nulls) {
        double[] values = scratch.doubles(count);
        for (int at = 0, stored = count - nulls.count(); at < stored; ) {
            data.require(width);
            int taken = Math.min(stored - at, (data.limit - data.position) / width);
            if (width == Float.BYTES) {
                copyFloats(data.bytes, data.position, values, at, taken);
            } else {
                copyDoubles(data.bytes, data.position, values, at, taken);
            }
            data.position += taken * width;
            at += taken;
        }
        nulls.spread(values, count);
        return new DoubleVector(count, values, nulls.mask());
    }

    private static void copyFloats(byte[] bytes, int from, double[] values, int at, int count) {
        for (int i = 0; i < count; i++) {
            values[at + i] = Float.intBitsToFloat(Words.readInt(bytes, from + i * Float.BYTES));
        }
    }

    private static void copyDoubles(byte[] bytes, int from, double[] values, int at, int count) {
        for (int i = 0; i < count; i++) {
            values[at + i] = Double.longBitsToDouble(Words.readLong(bytes, from + i * Double.BYTES));
        }
    }
}
