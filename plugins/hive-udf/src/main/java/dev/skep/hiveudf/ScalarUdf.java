package dev.skep.hiveudf;

import dev.skep.core.Environment;
import dev.skep.core.type.Type;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import dev.skep.functions.user.UserDefinition;
import java.lang.ref.Reference;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredJavaObject;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;

/// A `GenericUDF`, or a `UDF` behind Hive's own bridge, which picks the `evaluate` method and converts to it.
record ScalarUdf(UserClass user) implements UserDefinition, VectorFunction {

    @Override
    public List<String> description(boolean extended) {
        return user.description(extended);
    }

    @Override
    public BoundFunction bind(CallSite call) {
        return user.bind(call, () -> {
            Type result = HiveTypes.of(
                    instantiate().initialize(Arguments.of(user.function(), call).inspectors()));
            return user.function().bound(call, result, user.isDeterministic());
        });
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        return user.run(() -> {
            GenericUDF udf = instantiate();
            UserClass.configure(udf, GenericUDF.class, environment, udf::configure);
            Arguments arguments = new Arguments(function, environment);
            ResultWriter writer = ResultWriter.of(udf.initialize(arguments.inspectors()));
            user.closeAfter(arguments, udf);
            return (vectors, size, scratch) -> user.run(() -> {
                arguments.load(vectors, scratch);
                VectorBuilder results = VectorBuilder.of(function.resultType());
                DeferredObject[] values = new DeferredObject[vectors.length];
                try {
                    for (int row = 0; row < size; row++) {
                        for (int i = 0; i < values.length; i++) {
                            values[i] = new DeferredJavaObject(arguments.value(i, row));
                        }
                        writer.write(udf.evaluate(values), results);
                    }
                } finally {
                    Reference.reachabilityFence(arguments);
                }
                return results.build();
            });
        });
    }

    private GenericUDF instantiate() throws ReflectiveOperationException {
        return user.is(UDF.class)
                ? new GenericUDFBridge(
                        user.function().name(), false, user.type().getName())
                : user.instantiate(GenericUDF.class);
    }
}
