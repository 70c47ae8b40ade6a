package dev.skep.formats.orc;

import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;

final class StructReader extends StreamReader {
    private final List<ColumnReader> fields;

    StructReader(Stripe stripe, int column, List<ColumnReader> fields) {
        super(stripe, column);
        this.fields = fields;
    }

    @Override
    Vector readValues(int count, Nulls nulls) {
        return read(fields, count, nulls);
    }

    static StructVector read(List<ColumnReader> fields, int count, Nulls nulls) {
        List<FlatVector> vectors = new ArrayList<>(fields.size());
        for (ColumnReader field : fields) {
            vectors.add(field.readFlat(count, nulls));
        }
        return new StructVector(count, vectors, nulls.mask());
    }
}
