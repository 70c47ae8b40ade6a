package dev.skep.hiveudf;

import dev.skep.core.Environment;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.aggregate.Accumulator;
import dev.skep.hiveudf.AggregateUdf.Stage;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.AbstractAggregationBuffer;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.jspecify.annotations.Nullable;

/// Drives a user's aggregate only in the ways that Hive does: a buffer takes rows or states, never both, and is
/// terminated once.
///
/// So a group is a list of encoded states, followed by a buffer for the rows that came since. Its result merges them
/// in that order. `PARTIAL2`, which Hive seldom uses and authors seldom test, runs only to shorten a long list.
@SuppressWarnings("deprecation") // Evaluators take and return the deprecated AggregationBuffer.
final class EvaluatorAccumulator implements Accumulator {
    private static final Type STATES = new ArrayType(PrimitiveType.BINARY);
    private static final int MOST_STATES = 16;
    private static final int GROUP_BYTES = 128;

    /// For a buffer that cannot say how large it is.
    private static final int GUESSED_BUFFER_BYTES = 256;

    private static final class Group {
        final List<byte[]> states = new ArrayList<>();
        GenericUDAFEvaluator.@Nullable AggregationBuffer buffer;
        int bufferBytes;
    }

    private final AggregateUdf function;
    private final Environment environment;
    private final Type resultType;
    private final Arguments arguments;
    private final Stage first;
    private final Stage last;
    private final StateCodec codec;
    private final ResultWriter writer;
    private final List<Group> groups = new ArrayList<>();
    private @Nullable Stage middle;
    private long bytes;

    EvaluatorAccumulator(AggregateUdf function, BoundFunction call, Environment environment)
            throws HiveException, ReflectiveOperationException {
        this.function = function;
        this.environment = environment;
        resultType = call.resultType();
        arguments = new Arguments(call, environment);
        first = function.stage(Mode.PARTIAL1, arguments, environment, arguments.inspectors());
        codec = new StateCodec(first.output());
        last = function.stage(Mode.FINAL, arguments, environment, codec.inspector());
        writer = ResultWriter.of(last.output());
    }

    @Override
    public Type partialType() {
        return STATES;
    }

    @Override
    public void ensureGroups(int count) {
        while (groups.size() < count) {
            groups.add(new Group());
        }
    }

    @Override
    public void add(int[] targets, int count, Vector[] vectors, Scratch scratch) {
        arguments.load(vectors, scratch);
        function.user().run(() -> {
            for (int row = 0; row < count; row++) {
                Group group = groups.get(targets[row]);
                if (group.buffer == null) {
                    group.buffer = first.evaluator().getNewAggregationBuffer();
                }
                first.evaluator().aggregate(group.buffer, arguments.row(row));
                int size = group.buffer instanceof AbstractAggregationBuffer sized
                        ? Math.max(sized.estimate(), GUESSED_BUFFER_BYTES)
                        : GUESSED_BUFFER_BYTES;
                bytes += size - group.bufferBytes;
                group.bufferBytes = size;
            }
            return true;
        });
    }

    @Override
    public void merge(int[] targets, int count, FlatVector partials, Scratch scratch) {
        ArrayVector lists = (ArrayVector) partials;
        function.user().run(() -> {
            for (int row = 0; row < count; row++) {
                Group group = settled(targets[row]);
                for (int i = lists.starts()[row]; !lists.isNull(row) && i < lists.ends()[row]; i++) {
                    append(group, WritableReader.bytes(lists.elements(), i));
                }
            }
            return true;
        });
    }

    @Override
    public FlatVector partials(int from, int count, Scratch scratch) {
        return function.user().run(() -> {
            ArrayBuilder lists = (ArrayBuilder) VectorBuilder.of(STATES);
            for (int i = from; i < from + count; i++) {
                for (byte[] state : settled(i).states) {
                    ((BytesBuilder) lists.elements()).appendBytes(state, 0, state.length);
                }
                lists.endArray();
            }
            return lists.build();
        });
    }

    @Override
    public FlatVector results(int from, int count, Scratch scratch) {
        return function.user().run(() -> {
            VectorBuilder results = VectorBuilder.of(resultType);
            for (int i = from; i < from + count; i++) {
                writer.write(merged(last, settled(i)), results);
            }
            return results.build();
        });
    }

    @Override
    public long retainedBytes() {
        return bytes + (long) GROUP_BYTES * groups.size();
    }

    /// The group, with its buffer turned into one more state.
    private Group settled(int index) throws HiveException, SerDeException, ReflectiveOperationException {
        Group group = groups.get(index);
        if (group.buffer != null) {
            append(group, codec.encode(first.evaluator().evaluate(group.buffer)));
            bytes -= group.bufferBytes;
            group.buffer = null;
            group.bufferBytes = 0;
        }
        return group;
    }

    private void append(Group group, byte[] state) throws HiveException, SerDeException, ReflectiveOperationException {
        if (group.states.size() == MOST_STATES) {
            if (middle == null) {
                middle = function.stage(Mode.PARTIAL2, arguments, environment, codec.inspector());
            }
            byte[] combined = new StateCodec(middle.output()).encode(merged(middle, group));
            group.states.forEach(each -> bytes -= each.length);
            group.states.clear();
            append(group, combined);
        }
        group.states.add(state);
        bytes += state.length;
    }

    private @Nullable Object merged(Stage stage, Group group) throws HiveException {
        GenericUDAFEvaluator.AggregationBuffer buffer = stage.evaluator().getNewAggregationBuffer();
        for (byte[] state : group.states) {
            stage.evaluator().aggregate(buffer, new Object[] {codec.decode(state)});
        }
        return stage.evaluator().evaluate(buffer);
    }
}
