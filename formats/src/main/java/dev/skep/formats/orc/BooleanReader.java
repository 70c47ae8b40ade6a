package dev.skep.formats.orc;

import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Vector;
import org.apache.orc.OrcProto.Stream.Kind;

final class BooleanReader extends StreamReader {
    private final BitDecoder data;

    BooleanReader(Stripe stripe, int column) {
        super(stripe, column);
        this.data = new BitDecoder(stripe.stream(column, Kind.DATA));
    }

    @Override
    Vector readValues(int count, Nulls nulls) {
        boolean[] zeros = new boolean[count - nulls.count()];
        data.readZeros(zeros, zeros.length);
        long[] values = new long[count];
        for (int i = 0; i < zeros.length; i++) {
            values[i] = zeros[i] ? 0 : 1;
        }
        nulls.spread(values, count);
        return new LongVector(count, values, nulls.mask(), 1);
    }
}
