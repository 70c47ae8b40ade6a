package dev.skep.formats.orc;

import dev.skep.core.type.ArrayType;
import dev.skep.core.type.DecimalType;
import dev.skep.core.type.MapType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.value.Values;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.WideVector;
import java.util.Arrays;
import java.util.List;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.UnionColumnVector;

/// Copies Skep's vectors into orc-core's.
final class VectorCopier {
    private static final int NANOS_PER_MILLI = 1_000_000;

    private VectorCopier() {}

    static void copy(Type type, FlatVector from, ColumnVector to) {
        int size = from.size();
        to.ensureSize(size, false);
        copyNulls(from, to);
        switch (to) {
            case LongColumnVector longs -> {
                if (longs instanceof DateColumnVector dates) {
                    dates.setUsingProlepticCalendar(true);
                }
                System.arraycopy(((LongVector) from).values(), 0, longs.vector, 0, size);
            }
            case DoubleColumnVector reals -> System.arraycopy(((DoubleVector) from).values(), 0, reals.vector, 0, size);
            case BytesColumnVector texts -> copyBytes((BytesVector) from, texts);
            case DecimalColumnVector decimals -> copyDecimals(from, ((DecimalType) type).scale(), decimals);
            case TimestampColumnVector times -> copyTimestamps((WideVector) from, times);
            case ListColumnVector lists ->
                copy(((ArrayType) type).element(), copyLengths((ArrayVector) from, lists), lists.child);
            case MapColumnVector maps -> {
                List<FlatVector> sides = ((StructVector) copyLengths((ArrayVector) from, maps)).fields();
                copy(((MapType) type).key(), sides.getFirst(), maps.keys);
                copy(((MapType) type).value(), sides.getLast(), maps.values);
            }
            case StructColumnVector structs -> copyFields(type, (StructVector) from, 0, structs.fields);
            case UnionColumnVector unions -> {
                long[] tags = ((LongVector) ((StructVector) from).fields().getFirst()).values();
                for (int row = 0; row < size; row++) {
                    unions.tags[row] = from.isNull(row) ? 0 : (int) tags[row];
                }
                copyFields(type, (StructVector) from, 1, unions.fields);
            }
            default -> throw new IllegalArgumentException("No vector of orc-core holds " + type);
        }
    }

    private static void copyNulls(FlatVector from, ColumnVector to) {
        boolean[] nulls = from.nulls();
        if (nulls != null) {
            System.arraycopy(nulls, 0, to.isNull, 0, from.size());
        } else if (!to.noNulls) {
            Arrays.fill(to.isNull, false);
        }
        to.noNulls = nulls == null;
    }

    private static void copyBytes(BytesVector from, BytesColumnVector to) {
        for (int row = 0; row < from.size(); row++) {
            to.setRef(row, from.data(), from.starts()[row], from.length(row));
        }
    }

    private static void copyDecimals(FlatVector from, int scale, DecimalColumnVector to) {
        for (int row = 0; row < from.size(); row++) {
            long high = Ordering.high(from, row);
            long low = Ordering.low(from, row);
            if (high == low >> 63 && low != Long.MIN_VALUE) {
                to.vector[row].setFromLongAndScale(low, scale);
            } else if (!from.isNull(row)) {
                to.vector[row].set(Values.toBigInteger(high, low).toByteArray(), scale);
            }
        }
    }

    private static void copyTimestamps(WideVector from, TimestampColumnVector to) {
        to.setIsUTC(true);
        to.setUsingProlepticCalendar(true);
        for (int row = 0; row < from.size(); row++) {
            long seconds = from.high()[row];
            int nanos = (int) from.low()[row];
            to.time[row] = seconds * 1000 + nanos / NANOS_PER_MILLI;
            to.nanos[row] = nanos;
        }
    }

    /// Returns just the elements of these rows, which may be few of those that the vector points into.
    private static FlatVector copyLengths(ArrayVector from, MultiValuedColumnVector to) {
        int total = 0;
        for (int row = 0; row < from.size(); row++) {
            int length = from.isNull(row) ? 0 : from.length(row);
            to.offsets[row] = total;
            to.lengths[row] = length;
            total = Math.addExact(total, length);
        }
        to.childCount = total;
        int[] used = new int[total];
        for (int row = 0, at = 0; row < from.size(); row++) {
            for (int i = 0; i < to.lengths[row]; i++) {
                used[at++] = from.starts()[row] + i;
            }
        }
        return from.elements().gather(used, total, Scratch.HEAP);
    }

    private static void copyFields(Type type, StructVector from, int first, ColumnVector[] to) {
        List<Type> types = Types.children(type);
        for (int i = 0; i < to.length; i++) {
            copy(types.get(first + i), from.fields().get(first + i), to[i]);
        }
    }
}
