package dev.skep.core.vector;

import java.util.ArrayList;
import java.util.List;

/// Builds a [StructVector]: append one value to each [#field], then call [#endStruct].
public final class StructBuilder extends VectorBuilder {
    private final List<VectorBuilder> fields;

    public StructBuilder(List<VectorBuilder> fields) {
        this.fields = fields;
    }

    public VectorBuilder field(int index) {
        return fields.get(index);
    }

    /// Closes the row; a field that got no value is NULL.
    public void endStruct() {
        reserve(1);
        size++;
        for (VectorBuilder field : fields) {
            if (field.size() < size) {
                field.appendNull();
            }
        }
    }

    @Override
    public StructVector build() {
        List<FlatVector> built = new ArrayList<>(fields.size());
        for (VectorBuilder field : fields) {
            built.add(field.build());
        }
        return new StructVector(size, built, nulls());
    }

    @Override
    void resize(int slots) {}

    @Override
    void appendFiller() {
        endStruct();
    }

    @Override
    void appendValue(FlatVector source, int row) {
        appendRange(source, row, 1);
    }

    @Override
    void copyValues(FlatVector source, int from, int count) {
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).appendRange(((StructVector) source).fields().get(i), from, count);
        }
    }
}
