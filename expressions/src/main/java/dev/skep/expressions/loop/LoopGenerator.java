package dev.skep.expressions.loop;

import static java.lang.constant.ConstantDescs.*;

import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.catalog.RowMethod;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// Writes the [RowLoop] for one method and one choice of constant arguments. For `substr(text, 2)` it is:
///
/// ```java
/// int start = readers[1].readInt(0);
/// for (int row = 0; row < size; row++) {
///     out.write(skipped != null && skipped[row] ? null : substr(readers[0].readBytes(row), start));
/// }
/// ```
///
/// The values of constants are no part of it, so later queries meet a loop that is already hot.
final class LoopGenerator {
    private static final Map<Shape, RowLoop> LOOPS = new ConcurrentHashMap<>();

    private static final ClassDesc LOOP = describe(RowLoop.class);
    private static final ClassDesc READER = describe(Reader.class);
    private static final ClassDesc VARARGS_READER = describe(VarargsReader.class);
    private static final ClassDesc BUILDER = describe(VectorBuilder.class);
    private static final MethodTypeDesc RUN =
            MethodTypeDesc.of(CD_void, CD_Object.arrayType(), CD_Object, CD_boolean.arrayType(), CD_int);

    private static final int INPUTS = 1;
    private static final int OUTPUT = 2;
    private static final int SKIPPED = 3;
    private static final int SIZE = 4;

    /// @param constants one bit for each parameter
    private record Shape(RowMethod method, long constants) {
        // Written out because the generated ones take milliseconds to link.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Shape shape && method == shape.method && constants == shape.constants;
        }

        @Override
        public int hashCode() {
            return method.hashCode() + Long.hashCode(constants);
        }
    }

    private final RowMethod method;
    private final long constants;
    private final List<RowMethod.Parameter> parameters;
    private final RowLoop.Output output;
    private final CodeBuilder code;
    private final int[] slots;
    private final int out;
    private final int row;

    private LoopGenerator(Shape shape, CodeBuilder code) {
        this.method = shape.method();
        this.constants = shape.constants();
        this.parameters = method.parameters();
        this.output = RowLoop.Output.of(method);
        this.code = code;
        this.slots = new int[parameters.size()];
        this.out = code.allocateLocal(TypeKind.REFERENCE);
        this.row = code.allocateLocal(TypeKind.INT);
    }

    static RowLoop loop(RowMethod method, long constants) {
        return LOOPS.computeIfAbsent(new Shape(method, constants), LoopGenerator::define);
    }

    private static RowLoop define(Shape shape) {
        ClassDesc name =
                ClassDesc.of(LOOP.packageName(), "Loop_" + shape.method().javaName());
        byte[] bytes = ClassFile.of()
                .build(
                        name,
                        type -> type.withInterfaceSymbols(LOOP)
                                .withMethodBody(
                                        INIT_NAME,
                                        MTD_void,
                                        ClassFile.ACC_PUBLIC,
                                        code -> code.aload(0)
                                                .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                                .return_())
                                .withMethodBody(
                                        "run",
                                        RUN,
                                        ClassFile.ACC_PUBLIC,
                                        code -> new LoopGenerator(shape, code).write()));
        try {
            Class<?> defined =
                    MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            return defined.asSubclass(RowLoop.class).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot define the loop of " + shape.method().name(), e);
        }
    }

    private void write() {
        code.aload(OUTPUT).checkcast(outputType()).astore(out);
        code.iconst_0().istore(row);
        for (int i = 0; i < slots.length; i++) {
            prepare(i);
        }
        Label test = code.newBoundLabel();
        Label call = code.newLabel();
        Label next = code.newLabel();
        Label end = code.newLabel();
        code.iload(row).iload(SIZE).if_icmpge(end);
        code.aload(SKIPPED).ifnull(call);
        code.aload(SKIPPED).iload(row).baload().ifeq(call);
        store(true);
        code.goto_(next);
        code.labelBinding(call);
        store(false);
        code.labelBinding(next).iinc(row, 1).goto_(test);
        code.labelBinding(end).return_();
    }

    /// Puts a parameter's reader in a local variable or, if it is the same for all rows, its value.
    private void prepare(int position) {
        RowMethod.Parameter parameter = parameters.get(position);
        if (parameter.role() == RowMethod.Role.OUTPUT) {
            code.aload(OUTPUT);
        } else {
            code.aload(INPUTS).loadConstant(position).aaload();
        }
        code.checkcast(parameter.role().isArgument() ? readerType(position) : parameter.javaType());
        if (isConstant(position)) {
            read(position);
        }
        slots[position] = code.allocateLocal(localKind(position));
        code.storeLocal(localKind(position), slots[position]);
    }

    private void store(boolean skip) {
        switch (output) {
            case LONGS, DOUBLES -> {
                TypeKind kind = output == RowLoop.Output.LONGS ? TypeKind.LONG : TypeKind.DOUBLE;
                code.aload(out).iload(row);
                if (skip) {
                    code.iconst_0().conversion(TypeKind.INT, kind);
                } else {
                    call().conversion(TypeKind.from(method.javaType().returnType()), kind);
                }
                code.arrayStore(kind);
            }
            case BUILDER -> {
                if (!skip) {
                    call();
                }
                code.aload(out)
                        .iload(row)
                        .invokestatic(LOOP, "endRow", MethodTypeDesc.of(CD_void, BUILDER, CD_int), true);
            }
            case SLICES, VALUES, OBJECTS -> {
                ClassDesc written = output == RowLoop.Output.OBJECTS
                        ? CD_Object
                        : method.javaType().returnType();
                code.aload(out);
                (skip ? code.aconst_null() : call())
                        .invokevirtual(outputType(), "write", MethodTypeDesc.of(CD_void, written));
            }
        }
    }

    private CodeBuilder call() {
        for (int i = 0; i < slots.length; i++) {
            code.loadLocal(localKind(i), slots[i]);
            if (parameters.get(i).role().isArgument() && !isConstant(i)) {
                read(i);
            }
        }
        return code.invokestatic(method.owner(), method.javaName(), method.javaType());
    }

    /// Replaces the reader on the stack with its value for the current row.
    private void read(int position) {
        ClassDesc type = method.javaType().parameterType(position);
        String name = type.displayName();
        code.iload(row);
        if (type.isPrimitive() || name.equals("Bytes") || name.equals("Moment") || name.equals("Value")) {
            String reader = "read" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
            code.invokevirtual(READER, reader, MethodTypeDesc.of(type, CD_int));
        } else {
            code.invokevirtual(readerType(position), "read", MethodTypeDesc.of(CD_Object, CD_int));
            code.checkcast(type);
        }
    }

    private boolean isConstant(int position) {
        return (constants >> position & 1) != 0;
    }

    private TypeKind localKind(int position) {
        return isConstant(position) ? TypeKind.from(method.javaType().parameterType(position)) : TypeKind.REFERENCE;
    }

    private ClassDesc readerType(int position) {
        return parameters.get(position).role() == RowMethod.Role.VARARGS ? VARARGS_READER : READER;
    }

    private ClassDesc outputType() {
        return switch (output) {
            case LONGS -> CD_long.arrayType();
            case DOUBLES -> CD_double.arrayType();
            case BUILDER -> BUILDER;
            case SLICES -> describe(SliceWriter.class);
            case VALUES -> describe(ValueWriter.class);
            case OBJECTS -> describe(ObjectWriter.class);
        };
    }

    private static ClassDesc describe(Class<?> type) {
        return ClassDesc.of(type.getName());
    }
}
