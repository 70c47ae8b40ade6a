package dev.skep.formats.orc;

import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto.Stream.Kind;

/// Reads UNIONTYPE. Each alternative holds values only for the rows with its tag.
final class UnionReader extends StreamReader {
    private final ByteDecoder tagDecoder;
    private final List<ColumnReader> alternatives;

    UnionReader(Stripe stripe, int column, List<ColumnReader> alternatives) {
        super(stripe, column);
        this.tagDecoder = new ByteDecoder(stripe.stream(column, Kind.DATA));
        this.alternatives = alternatives;
    }

    @Override
    Vector readValues(int count, Nulls nulls) {
        int[] tags = new int[count];
        Extents.readIndexes(tagDecoder, tags, count - nulls.count(), alternatives.size());
        nulls.spread(tags, count, -1);
        long[] tagValues = new long[count];
        for (int row = 0; row < count; row++) {
            tagValues[row] = Math.max(0, tags[row]);
        }
        List<FlatVector> fields = new ArrayList<>();
        fields.add(new LongVector(count, tagValues, nulls.mask()));
        for (int tag = 0; tag < alternatives.size(); tag++) {
            fields.add(alternatives.get(tag).readFlat(count, rowsWithout(tag, tags)));
        }
        return new StructVector(count, fields, nulls.mask());
    }

    private static Nulls rowsWithout(int tag, int[] tags) {
        boolean[] mask = new boolean[tags.length];
        int count = 0;
        for (int row = 0; row < tags.length; row++) {
            mask[row] = tags[row] != tag;
            count += mask[row] ? 1 : 0;
        }
        return count == 0 ? Nulls.NONE : new Nulls(mask, count);
    }
}
