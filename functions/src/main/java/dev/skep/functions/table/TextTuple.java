package dev.skep.functions.table;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Types;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.Slots;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Generator;
import dev.skep.functions.TableFunction;
import dev.skep.functions.row.Bytes;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A table function that makes one row of strings, `c0`, `c1` and so on, from a text and the names of its parts.
public abstract class TextTuple implements TableFunction {
    /// Finds the parts of one text at a time. For one thread.
    @FunctionalInterface
    protected interface Extractor {
        /// Appends at most one value to each column; one that gets none is NULL.
        void extract(Bytes text, @Nullable String[] names, BytesBuilder[] columns);
    }

    protected abstract Extractor extractor();

    @Override
    public final BoundFunction bind(CallSite call) {
        call.requireArity(2, Integer.MAX_VALUE);
        if (!call.types().stream().allMatch(type -> Types.isText(type) || type == PrimitiveType.VOID)) {
            throw call.wrongArguments("It takes strings.");
        }
        List<Field> columns = IntStream.range(0, call.arity() - 1)
                .mapToObj(i -> new Field("c" + i, PrimitiveType.STRING))
                .toList();
        return call.bound(new StructType(columns), Collections.nCopies(call.arity(), PrimitiveType.STRING));
    }

    @Override
    public final Generator generator(BoundFunction function, Environment environment) {
        Extractor extractor = extractor();
        Bytes text = new Bytes();
        return (arguments, count, scratch) -> {
            BytesVector texts = (BytesVector) arguments[0].flatten(scratch);
            @Nullable String[] names = new String[arguments.length - 1];
            BytesBuilder[] columns = new BytesBuilder[names.length];
            Arrays.setAll(columns, _ -> new BytesBuilder());
            for (int row = 0; row < count; row++) {
                for (int i = 0; i < names.length; i++) {
                    if (row == 0 || !(arguments[i + 1] instanceof ConstantVector)) {
                        names[i] = (String) Values.get(PrimitiveType.STRING, arguments[i + 1], row);
                    }
                }
                if (!texts.isNull(row)) {
                    extractor.extract(text.point(texts.data(), texts.starts()[row], texts.ends()[row]), names, columns);
                }
                for (BytesBuilder column : columns) {
                    if (column.size() == row) {
                        column.appendNull();
                    }
                }
            }
            return new Generator.Generated(
                    count,
                    Slots.sequence(0, count, scratch),
                    Lists.map(List.of(columns), BytesBuilder::build).toArray(new Column[0]));
        };
    }
}
