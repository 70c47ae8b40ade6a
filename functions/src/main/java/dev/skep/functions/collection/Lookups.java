package dev.skep.functions.collection;

import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.StructVector;
import dev.skep.functions.Example;
import dev.skep.functions.row.Scalar;
import dev.skep.functions.row.Sql;
import dev.skep.functions.row.Value;
import org.jspecify.annotations.Nullable;

/// Finds things in arrays and maps.
public final class Lookups {
    private Lookups() {}

    @Scalar(
            name = "index",
            returns = "T",
            doc = "`a[i]`: an array's element, counting from 0, or a map's value; NULL if there is none.")
    @Example(sql = "array(10, 20)[1]", result = "20")
    public static @Nullable Value element(@Sql("array<T>") Value array, long position) {
        return position >= 0 && position < array.length() ? array.element((int) position) : null;
    }

    @Scalar(name = "index", returns = "V")
    @Example(sql = "map('a', 1, 'b', 2)['b']", result = "2")
    public static @Nullable Value valueOf(@Sql("map<K,V>") Value map, @Sql("K") Value key) {
        ArrayVector maps = (ArrayVector) map.vector();
        int index = indexOf(
                key, ((StructVector) maps.elements()).fields().getFirst(), maps.starts()[map.row()], map.length());
        return index < 0 ? null : map.value(index);
    }

    @Scalar(name = "size", doc = "The number of elements of an array or entries of a map; -1 for NULL.")
    @Example(sql = "size(array(1, NULL))", result = "2")
    public static int size(@Sql("array<any>") @Nullable Value array) {
        return array == null ? -1 : array.length();
    }

    @Scalar(name = "size")
    public static int sizeOfMap(@Sql("map<any,any>") @Nullable Value map) {
        return size(map);
    }

    @Scalar(name = "array_contains", doc = "Whether an element equals `value`; false if either argument is NULL.")
    @Example(sql = "array_contains(array(1, 2), 2)", result = "true")
    public static boolean contains(@Sql("array<T>") @Nullable Value array, @Sql("T") @Nullable Value value) {
        if (array == null || value == null) {
            return false;
        }
        ArrayVector arrays = (ArrayVector) array.vector();
        int start = arrays.starts()[array.row()];
        return arrays.elements() instanceof LongVector numbers && !numbers.mayHaveNulls()
                ? holds(numbers.values(), start, array.length(), Ordering.low(value.vector(), value.row()))
                : indexOf(value, arrays.elements(), start, array.length()) >= 0;
    }

    /// It takes four at a time, the last repeatedly, because the end of a loop over a short array is hard to predict.
    private static boolean holds(long[] numbers, int start, int count, long wanted) {
        int last = start + count - 1;
        boolean found = false;
        for (int at = start; at <= last && !found; at += 4) {
            found = numbers[at] == wanted
                    | numbers[Math.min(at + 1, last)] == wanted
                    | numbers[Math.min(at + 2, last)] == wanted
                    | numbers[Math.min(at + 3, last)] == wanted;
        }
        return found;
    }

    /// The place of the first of the `count` values from row `start` on that equals `wanted`, or -1.
    private static int indexOf(Value wanted, FlatVector values, int start, int count) {
        for (int i = 0; i < count; i++) {
            if (values instanceof BytesVector strings
                    ? Ordering.equalBytes(strings, start + i, (BytesVector) wanted.vector(), wanted.row())
                            && !strings.isNull(start + i)
                    : Ordering.compare(values, start + i, wanted.vector(), wanted.row()) == 0) {
                return i;
            }
        }
        return -1;
    }
}
