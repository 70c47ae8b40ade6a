package dev.skep.functions.collection;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.ArrayType;
import dev.skep.core.type.Field;
import dev.skep.core.type.MapType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.UnionType;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Makes unions and takes them apart.
@Declare(
        name = "create_union",
        usage = "create_union(tag, a, b, ...)",
        doc = "A union of the types of `a`, `b` and so on, which holds the one numbered `tag`, counting from 0.")
@Example(sql = "create_union(1, 5, 'a')", result = "{1:\"a\"}")
@Declare(
        name = "extract_union",
        usage = "extract_union(value[, tag])",
        doc =
                "`value` with each union in it as a struct of `tag_0`, `tag_1` and so on; or one alternative of a union, NULL unless that is held.")
@Example(sql = "extract_union(create_union(1, 5, 'a'))", result = "{\"tag_0\":null,\"tag_1\":\"a\"}")
public final class Unions implements VectorFunction {
    @Override
    public BoundFunction bind(CallSite call) {
        if (call.name().equals("create_union")) {
            call.requireArity(2, Integer.MAX_VALUE);
            List<Type> alternatives = call.types().subList(1, call.arity());
            return call.bound(new UnionType(alternatives), Lists.concat(List.of(PrimitiveType.INT), alternatives))
                    .acceptingNulls();
        }
        call.requireArity(1, 2);
        Type type = call.type(0);
        if (call.arity() == 1 && !withoutUnions(type).equals(type)) {
            return call.bound(withoutUnions(type), type);
        }
        long tag = call.arity() == 2 ? call.constant(1, Long.class, "a tag") : -1;
        if (!(type instanceof UnionType union)
                || tag < 0
                || tag >= union.alternatives().size()) {
            throw call.wrongArguments("It takes a value with a union in it, or a union and one of its tags.");
        }
        return call.bound(union.alternatives().get((int) tag), call.types());
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        if (function.name().equals("create_union")) {
            return Unions::create;
        }
        return function.constants().get(1) instanceof Long tag
                ? (arguments, _, scratch) -> alternative((StructVector) arguments[0].flatten(scratch), tag.intValue())
                : (arguments, _, scratch) ->
                        withoutUnions(function.parameterTypes().getFirst(), arguments[0].flatten(scratch));
    }

    /// A tag that names no alternative gives NULL.
    private static Vector create(Vector[] arguments, int size, Scratch scratch) {
        LongVector tags = (LongVector) arguments[0].flatten(scratch);
        boolean[] nulls = new boolean[size];
        for (int row = 0; row < size; row++) {
            nulls[row] = tags.isNull(row) || tags.values()[row] < 0 || tags.values()[row] >= arguments.length - 1;
        }
        StructVector all =
                new StructVector(size, Lists.map(List.of(arguments), argument -> argument.flatten(scratch)), nulls);
        List<FlatVector> fields = new ArrayList<>(List.of(tags));
        for (int tag = 0; tag < arguments.length - 1; tag++) {
            fields.add(alternative(all, tag));
        }
        return new StructVector(size, fields, nulls);
    }

    private static FlatVector alternative(StructVector unions, int tag) {
        FlatVector values = unions.fields().get(tag + 1);
        boolean[] nulls = new boolean[unions.size()];
        for (int row = 0; row < nulls.length; row++) {
            nulls[row] = unions.isNull(row)
                    || values.isNull(row)
                    || Ordering.low(unions.fields().getFirst(), row) != tag;
        }
        return values.withNulls(nulls);
    }

    private static Type withoutUnions(Type type) {
        return switch (type) {
            case UnionType(List<Type> alternatives) ->
                new StructType(IntStream.range(0, alternatives.size())
                        .mapToObj(tag -> new Field("tag_" + tag, withoutUnions(alternatives.get(tag))))
                        .toList());
            case ArrayType array -> new ArrayType(withoutUnions(array.element()));
            case MapType map -> new MapType(map.key(), withoutUnions(map.value()));
            case StructType struct ->
                new StructType(
                        Lists.map(struct.fields(), field -> new Field(field.name(), withoutUnions(field.type()))));
            default -> type;
        };
    }

    private static FlatVector withoutUnions(Type type, FlatVector vector) {
        List<Type> children = Types.children(type);
        if (vector instanceof ArrayVector arrays) {
            return new ArrayVector(
                    arrays.size(),
                    withoutUnions(children.getFirst(), arrays.elements()),
                    arrays.starts(),
                    arrays.ends(),
                    arrays.nulls());
        }
        if (!(vector instanceof StructVector structs)) {
            return vector;
        }
        List<FlatVector> fields = new ArrayList<>();
        for (int i = type instanceof UnionType ? 1 : 0; i < children.size(); i++) {
            fields.add(withoutUnions(children.get(i), structs.fields().get(i)));
        }
        return new StructVector(structs.size(), fields, structs.nulls());
    }
}
