package dev.skep.formats.orc.write;

import dev.skep.core.Lists;
import dev.skep.core.type.MapType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.UnionType;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StructVector;
import dev.skep.formats.encoding.Dense;
import java.util.List;
import org.apache.orc.OrcProto.Stream.Kind;

/// Writes a type with members. A member has rows only where the value that holds it is not NULL.
abstract sealed class NestedWriter extends ColumnWriter {
    private final List<ColumnWriter> children;

    private NestedWriter(Type type, List<ColumnWriter> children, WriteOptions options) {
        super(type, options);
        this.children = children;
    }

    /// @param path empty for the rows themselves
    static ColumnWriter nested(Type type, String path, WriteOptions options) {
        if (type instanceof StructType struct) {
            String prefix = path.isEmpty() ? "" : path + ".";
            return new Structs(
                    type,
                    Lists.map(struct.fields(), field -> ColumnWriter.of(field.type(), prefix + field.name(), options)),
                    options);
        }
        List<ColumnWriter> children = Lists.map(Schema.members(type), member -> ColumnWriter.of(member, path, options));
        return type instanceof UnionType ? new Unions(type, children, options) : new Arrays(type, children, options);
    }

    @Override
    final List<ColumnWriter> children() {
        return children;
    }

    final void writeChildren(List<FlatVector> vectors, Scratch scratch) {
        for (int i = 0; i < vectors.size(); i++) {
            children.get(i).write(vectors.get(i), scratch);
        }
    }

    static final class Structs extends NestedWriter {
        Structs(Type type, List<ColumnWriter> children, WriteOptions options) {
            super(type, children, options);
        }

        @Override
        void writeValues(FlatVector values, Scratch scratch) {
            writeChildren(((StructVector) values).fields(), scratch);
        }
    }

    /// Maps too.
    private static final class Arrays extends NestedWriter {
        private final IntegerEncoder lengths = add(new IntegerEncoder(Kind.LENGTH, false, options));

        Arrays(Type type, List<ColumnWriter> children, WriteOptions options) {
            super(type, children, options);
        }

        @Override
        void writeValues(FlatVector values, Scratch scratch) {
            ArrayVector arrays = (ArrayVector) values;
            long[] sizes = scratch.longs(arrays.size());
            for (int row = 0; row < arrays.size(); row++) {
                sizes[row] = arrays.length(row);
            }
            statistics.widen(new LongVector(arrays.size(), sizes, null));
            statistics.addToSum(sizes, arrays.size());
            lengths.write(sizes, arrays.size());
            FlatVector elements = Dense.elements(arrays, scratch);
            writeChildren(type instanceof MapType ? ((StructVector) elements).fields() : List.of(elements), scratch);
        }
    }

    private static final class Unions extends NestedWriter {
        private final ByteEncoder tagBytes = add(new ByteEncoder(Kind.DATA, options));

        Unions(Type type, List<ColumnWriter> children, WriteOptions options) {
            super(type, children, options);
        }

        @Override
        void writeValues(FlatVector values, Scratch scratch) {
            List<FlatVector> members = ((StructVector) values).fields();
            LongVector tags = (LongVector) members.getFirst();
            tagBytes.writeBytes(tags);
            int[] rows = scratch.ints(values.size());
            for (int tag = 0; tag < children().size(); tag++) {
                int count = 0;
                for (int row = 0; row < values.size(); row++) {
                    rows[count] = row;
                    count += tags.values()[row] == tag ? 1 : 0;
                }
                children().get(tag).write(members.get(tag + 1).gather(rows, count, scratch), scratch);
            }
        }
    }
}
