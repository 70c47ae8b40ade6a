package dev.skep.functions.collection;

import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.DecimalType;
import dev.skep.core.vector.ArrayBuilder;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import dev.skep.functions.Example;
import dev.skep.functions.row.Bytes;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import dev.skep.functions.row.State;
import dev.skep.functions.row.Value;
import dev.skep.functions.row.ValueText;
import org.jspecify.annotations.Nullable;

/// Arrays made from other arrays.
public final class ArrayFunctions {
    private ArrayFunctions() {}

    @Scalar(name = "array_distinct", returns = "array<T>", doc = "The first of each of the array's distinct elements.")
    @Example(sql = "array_distinct(array(2, 1, 2))", result = "[2,1]")
    public static void distinct(@Sql("array<T>") Value array, @State ElementSet seen, ArrayBuilder out) {
        seen.clearFor(array, array);
        seen.addAll(array, out.elements());
        out.endArray();
    }

    @Scalar(name = "array_union", returns = "array<T>", doc = "The distinct elements of both arrays.")
    @Example(sql = "array_union(array(1, 2), array(2, 3))", result = "[1,2,3]")
    public static void union(
            @Sql("array<T>") Value first, @Sql("array<T>") Value second, @State ElementSet seen, ArrayBuilder out) {
        seen.clearFor(first, second);
        seen.addAll(first, out.elements());
        seen.addAll(second, out.elements());
        out.endArray();
    }

    @Scalar(
            name = "array_except",
            returns = "array<T>",
            doc = "The distinct elements of the first array that are not in the second.")
    @Example(sql = "array_except(array(1, 2, 1), array(2, 3))", result = "[1]")
    public static void except(
            @Sql("array<T>") Value first, @Sql("array<T>") Value second, @State ElementSet seen, ArrayBuilder out) {
        seen.clearFor(first, second);
        seen.addAll(second, null);
        seen.addAll(first, out.elements());
        out.endArray();
    }

    @Scalar(
            name = "array_intersect",
            returns = "array<T>",
            doc = "The distinct elements of the first array that are in the second.")
    @Example(sql = "array_intersect(array(1, 2, 2), array(2, 3))", result = "[2]")
    public static void intersect(
            @Sql("array<T>") Value first, @Sql("array<T>") Value second, @State ElementSet wanted, ArrayBuilder out) {
        wanted.clear(second.length());
        wanted.addAll(second, null);
        wanted.takeAll(first, out.elements());
        out.endArray();
    }

    @Scalar(name = "array_remove", returns = "array<T>", doc = "The array without the elements that equal `value`.")
    @Example(sql = "array_remove(array(1, 2, 1), 1)", result = "[2]")
    public static void remove(@Sql("array<T>") Value array, @Sql("T") Value value, ArrayBuilder out) {
        for (int i = 0; i < array.length(); i++) {
            if (array.element(i).compareTo(value) != 0) {
                array.element(i).appendTo(out.elements());
            }
        }
        out.endArray();
    }

    @Scalar(
            name = "array_slice",
            returns = "array<T>",
            doc = "The `length` elements from `start` on, counting from 0; empty unless the array has them all.")
    @Example(sql = "array_slice(array(1, 2, 3, 4), 1, 2)", result = "[2,3]")
    public static void slice(@Sql("array<T>") Value array, int start, int length, ArrayBuilder out) {
        for (int i = 0; start >= 0 && (long) start + length <= array.length() && i < length; i++) {
            array.element(start + i).appendTo(out.elements());
        }
        out.endArray();
    }

    @Scalar(name = "array_min", returns = "T", doc = "The least element that is not NULL.")
    @Example(sql = "array_min(array(2, NULL, 1))", result = "1")
    public static @Nullable Value least(@Sql("array<T>") Value array) {
        return extreme(array, -1);
    }

    @Scalar(name = "array_max", returns = "T", doc = "The greatest element that is not NULL.")
    @Example(sql = "array_max(array(2, NULL, 1))", result = "2")
    public static @Nullable Value greatest(@Sql("array<T>") Value array) {
        return extreme(array, 1);
    }

    @Scalar(
            name = "array_join",
            doc = "The elements as text with `separator` between them. A NULL is left out, or written as `for_null`.")
    @Example(sql = "array_join(array(1, NULL, 3), '-', '?')", result = "1-?-3")
    public static void join(
            @Sql("array<any>") Value array,
            Bytes separator,
            @Nullable Bytes forNull,
            @State ValueText text,
            BytesBuilder out) {
        boolean any = false;
        for (int i = 0; i < array.length(); i++) {
            Value element = array.element(i);
            if (any && (!element.isNull() || forNull != null)) {
                separator.writeTo(out);
            }
            if (!element.isNull() && element.type() instanceof DecimalType decimal) {
                ValueFormatter.writeTrimmedDecimal(
                        Ordering.high(element.vector(), element.row()), element.asLong(), decimal.scale(), out);
            } else if (!element.isNull()) {
                text.write(element, out);
            } else if (forNull != null) {
                forNull.writeTo(out);
            }
            any |= !element.isNull() || forNull != null;
        }
        if (array.length() > 0) {
            out.endValue();
        }
    }

    @Scalar(name = "array_join")
    public static void join(@Sql("array<any>") Value array, Bytes separator, @State ValueText text, BytesBuilder out) {
        join(array, separator, null, text, out);
    }

    private static @Nullable Value extreme(Value array, int direction) {
        ArrayVector arrays = (ArrayVector) array.vector();
        FlatVector elements = arrays.elements();
        int start = arrays.starts()[array.row()];
        int end = arrays.ends()[array.row()];
        int best = start;
        while (best < end && elements.isNull(best)) {
            best++;
        }
        for (int row = best + 1; row < end; row++) {
            best = !elements.isNull(row)
                            && direction * Integer.signum(Ordering.compare(elements, row, elements, best)) > 0
                    ? row
                    : best;
        }
        return best == end ? null : array.element(best - start);
    }
}
