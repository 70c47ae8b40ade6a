package dev.skep.hiveudf;

import dev.skep.core.Environment;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.user.UserFunction;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/// The arguments of one call as Hive presents them: inspectors first, then a row at a time. For one thread.
final class Arguments {
    private final ObjectInspector[] inspectors;
    private final WritableReader[] readers;
    private final FlatVector[] vectors;

    Arguments(BoundFunction function, Environment environment) {
        List<Type> types = function.parameterTypes();
        inspectors = new ObjectInspector[types.size()];
        readers = new WritableReader[types.size()];
        vectors = new FlatVector[types.size()];
        for (int i = 0; i < inspectors.length; i++) {
            Type type = types.get(i);
            readers[i] = WritableReader.of(type, environment.zone());
            inspectors[i] = TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(
                    HiveTypes.toHive(type, environment.zone()));
            Object constant = function.constants().get(i);
            if (constant != null && ObjectInspectorUtils.supportsConstantObjectInspector(inspectors[i])) {
                inspectors[i] = ObjectInspectorUtils.getConstantObjectInspector(
                        inspectors[i], readers[i].read(Values.vectorOf(type, constant), 0));
            }
        }
    }

    /// Those of a call whose result type is still to be found.
    static Arguments of(UserFunction function, CallSite call) {
        return new Arguments(function.bound(call, PrimitiveType.VOID, true), call.environment());
    }

    ObjectInspector[] inspectors() {
        return inspectors.clone();
    }

    void load(Vector[] batch, Scratch scratch) {
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = batch[i].flatten(scratch);
        }
    }

    @Nullable
    Object value(int argument, int row) {
        return readers[argument].read(vectors[argument], row);
    }

    @Nullable
    Object[] row(int row) {
        @Nullable Object[] values = new Object[vectors.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(i, row);
        }
        return values;
    }
}
