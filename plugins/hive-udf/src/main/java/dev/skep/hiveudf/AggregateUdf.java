package dev.skep.hiveudf;

import dev.skep.core.Environment;
import dev.skep.core.type.Type;
import dev.skep.functions.AggregateFunction;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.aggregate.Accumulator;
import dev.skep.functions.user.UserDefinition;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver2;
import org.apache.hadoop.hive.ql.udf.generic.SimpleGenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/// A resolver of `GenericUDAFEvaluator`s, or a `UDAF` behind Hive's own bridge.
@SuppressWarnings("deprecation") // Users' jars extend what Hive has deprecated.
record AggregateUdf(UserClass user) implements UserDefinition, AggregateFunction {
    /// An evaluator that is ready for one mode, and the inspector of what it returns.
    record Stage(GenericUDAFEvaluator evaluator, ObjectInspector output) {}

    static boolean accepts(UserClass user) {
        return user.is(GenericUDAFResolver.class) || user.is(UDAF.class);
    }

    @Override
    public List<String> description(boolean extended) {
        return user.description(extended);
    }

    @Override
    public BoundFunction bind(CallSite call) {
        return user.bind(call, () -> {
            Arguments arguments = Arguments.of(user.function(), call);
            StateCodec codec =
                    new StateCodec(stage(Mode.PARTIAL1, arguments, call.environment(), arguments.inspectors())
                            .output());
            Type result = HiveTypes.of(stage(Mode.FINAL, arguments, call.environment(), codec.inspector())
                    .output());
            return user.function().bound(call, result, user.isDeterministic());
        });
    }

    @Override
    public Accumulator accumulator(BoundFunction function, Environment environment) {
        return user.run(() -> new EvaluatorAccumulator(this, function, environment));
    }

    /// The engine applies `DISTINCT` and window frames itself, so the evaluator is told of neither.
    Stage stage(Mode mode, Arguments arguments, Environment environment, ObjectInspector... inputs)
            throws HiveException, ReflectiveOperationException {
        GenericUDAFResolver resolver = user.is(UDAF.class)
                ? new GenericUDAFBridge(user.instantiate(UDAF.class))
                : user.instantiate(GenericUDAFResolver.class);
        SimpleGenericUDAFParameterInfo call =
                new SimpleGenericUDAFParameterInfo(arguments.inspectors(), false, false, false);
        GenericUDAFEvaluator evaluator = resolver instanceof GenericUDAFResolver2 newer
                ? newer.getEvaluator(call)
                : resolver.getEvaluator(call.getParameters());
        UserClass.configure(evaluator, GenericUDAFEvaluator.class, environment, evaluator::configure);
        ObjectInspector output = evaluator.init(mode, inputs);
        user.closeAfter(arguments, evaluator);
        return new Stage(evaluator, output);
    }
}
