package dev.skep.hiveudf;

import dev.skep.core.Environment;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Generator;
import dev.skep.functions.TableFunction;
import dev.skep.functions.user.UserDefinition;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/// A `GenericUDTF`.
record TableUdf(UserClass user) implements UserDefinition, TableFunction {

    @Override
    public List<String> description(boolean extended) {
        return user.description(extended);
    }

    @Override
    public BoundFunction bind(CallSite call) {
        return user.bind(call, () -> {
            Type columns =
                    HiveTypes.of(initialize(user.instantiate(GenericUDTF.class), Arguments.of(user.function(), call)));
            return user.function().bound(call, columns, user.isDeterministic());
        });
    }

    @Override
    public Generator generator(BoundFunction function, Environment environment) {
        return user.run(() -> {
            GenericUDTF udtf = user.instantiate(GenericUDTF.class);
            UserClass.configure(udtf, GenericUDTF.class, environment, udtf::configure);
            Arguments arguments = new Arguments(function, environment);
            Rows rows = new Rows(
                    user, udtf, arguments, ResultWriter.of(initialize(udtf, arguments)), function.resultType());
            udtf.setCollector(rows::collect);
            return rows;
        });
    }

    private static StructObjectInspector initialize(GenericUDTF udtf, Arguments arguments) throws UDFArgumentException {
        List<ObjectInspector> inspectors = List.of(arguments.inspectors());
        List<String> names =
                IntStream.range(0, inspectors.size()).mapToObj(i -> "_col" + i).toList();
        return udtf.initialize(ObjectInspectorFactory.getStandardStructObjectInspector(names, inspectors));
    }

    private static final class Rows implements Generator {
        private final UserClass user;
        private final GenericUDTF udtf;
        private final Arguments arguments;
        private final ResultWriter writer;
        private final Type rowType;
        private VectorBuilder made;
        private int[] sourceRows = new int[16];
        private int source;

        Rows(UserClass user, GenericUDTF udtf, Arguments arguments, ResultWriter writer, Type rowType) {
            this.user = user;
            this.udtf = udtf;
            this.arguments = arguments;
            this.writer = writer;
            this.rowType = rowType;
            made = VectorBuilder.of(rowType);
        }

        @Override
        public Generated generate(Vector[] vectors, int count, Scratch scratch) {
            arguments.load(vectors, scratch);
            return user.run(() -> {
                for (source = 0; source < count; source++) {
                    udtf.process(arguments.row(source));
                }
                return take();
            });
        }

        @Override
        public boolean needsFinish() {
            return true;
        }

        @Override
        public Generated finish() {
            source = 0;
            return user.run(() -> {
                udtf.close();
                return take();
            });
        }

        void collect(@Nullable Object row) {
            if (made.size() == sourceRows.length) {
                sourceRows = Arrays.copyOf(sourceRows, 2 * sourceRows.length);
            }
            sourceRows[made.size()] = source;
            writer.write(row, made);
        }

        private Generated take() {
            StructVector rows = (StructVector) made.build();
            made = VectorBuilder.of(rowType);
            return new Generated(rows.size(), sourceRows, rows.fields().toArray(new Column[0]));
        }
    }
}
