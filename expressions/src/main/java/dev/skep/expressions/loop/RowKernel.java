package dev.skep.expressions.loop;

import dev.skep.core.Environment;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.ConstantVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.Kernel;
import dev.skep.functions.Operand;
import dev.skep.functions.catalog.RowMethod;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs a one-row method over vectors, through a loop that is generated for it.
public final class RowKernel implements Kernel {
    private static final int MOST_EXPECTED_SIZE = 256;

    /// The bytes or elements of a result in the last batch. Making that much room at once spares growing to it.
    private int expectedSize;

    private final RowMethod method;
    private final BoundFunction function;
    private final List<RowMethod.Parameter> parameters;
    private final RowLoop.Output output;

    /// What the loop gets for each of the method's parameters.
    private final @Nullable Object[] inputs;

    private final Environment environment;
    private final Reader[] readers;
    private final boolean[] nullable;
    private @Nullable RowLoop loop;
    private long loopConstants;

    public RowKernel(RowMethod method, BoundFunction function, Environment environment) {
        this.environment = environment;
        this.method = method;
        this.function = function;
        this.parameters = method.parameters();
        this.output = RowLoop.Output.of(method);
        this.inputs = new Object[parameters.size()];
        this.readers = new Reader[function.parameterTypes().size()];
        this.nullable = new boolean[readers.length];
        int argument = 0;
        for (int i = 0; i < inputs.length; i++) {
            RowMethod.Parameter parameter = parameters.get(i);
            inputs[i] = switch (parameter.role()) {
                case ARGUMENT, PARSED -> addReader(argument++, parameter);
                case VARARGS -> {
                    for (int rest = argument; rest < readers.length; rest++) {
                        addReader(rest, parameter);
                    }
                    yield new VarargsReader(
                            Instances.load(parameter.javaType()),
                            Arrays.copyOfRange(readers, argument, readers.length));
                }
                case STATE -> Instances.state(parameter.javaType(), function, environment);
                case ENVIRONMENT -> environment;
                case FUNCTION -> function;
                case OUTPUT -> null;
            };
        }
    }

    @Override
    public Vector apply(Vector[] arguments, int size, Scratch scratch) {
        boolean[] skipped = null;
        for (int i = 0; i < arguments.length; i++) {
            Operand operand = Operand.of(arguments[i], scratch);
            readers[i].load(operand);
            if (!nullable[i]) {
                if (operand.isConstant() && operand.vector().isNull(0)) {
                    return new ConstantVector(size, Values.vectorOf(function.resultType(), null));
                }
                skipped = Slots.either(skipped, operand.nulls(), size, scratch);
            }
        }
        RowLoop current = loopFor(constantParameters());
        Type type = function.resultType();
        return switch (output) {
            case LONGS -> {
                long[] values = scratch.longs(size);
                current.run(inputs, values, skipped, size);
                yield new LongVector(
                        size, values, skipped, type == PrimitiveType.BOOLEAN ? 1 : LongVector.UNKNOWN_BITS);
            }
            case DOUBLES -> {
                double[] values = scratch.doubles(size);
                current.run(inputs, values, skipped, size);
                yield new DoubleVector(size, values, skipped);
            }
            case BUILDER -> {
                VectorBuilder builder = type.layout() == Layout.BYTES
                        ? BytesBuilder.inScratch(size, expectedSize * size, scratch)
                        : VectorBuilder.of(type);
                builder.reserve(size);
                if (builder instanceof ArrayBuilder arrays) {
                    arrays.elements().reserve(expectedSize * size);
                }
                current.run(inputs, builder, skipped, size);
                int used = builder instanceof BytesBuilder text
                        ? text.position()
                        : builder instanceof ArrayBuilder arrays
                                ? arrays.elements().size()
                                : 0;
                expectedSize = Math.min(MOST_EXPECTED_SIZE, used / Math.max(1, size) + 1);
                yield builder.build();
            }
            case SLICES -> {
                SliceWriter writer = new SliceWriter(size, scratch);
                current.run(inputs, writer, skipped, size);
                yield writer.build();
            }
            case VALUES -> {
                ValueWriter writer = new ValueWriter(size, scratch);
                current.run(inputs, writer, skipped, size);
                yield writer.build(type, scratch);
            }
            case OBJECTS -> {
                ObjectWriter writer = new ObjectWriter(type, size);
                current.run(inputs, writer, skipped, size);
                yield writer.build();
            }
        };
    }

    private Reader addReader(int argument, RowMethod.Parameter parameter) {
        nullable[argument] = parameter.nullable();
        readers[argument] = new Reader(function.parameterTypes().get(argument), parameter, environment);
        return readers[argument];
    }

    private long constantParameters() {
        long constants = 0;
        for (int i = 0; i < inputs.length; i++) {
            constants |= inputs[i] instanceof Reader reader && reader.isConstant() ? 1L << i : 0;
        }
        return constants;
    }

    private RowLoop loopFor(long constants) {
        if (loop == null || constants != loopConstants) {
            loop = LoopGenerator.loop(method, constants);
            loopConstants = constants;
        }
        return loop;
    }
}
