package dev.skep.expressions;

import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.Operand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Puts one vector together from values for different rows. A later patch lies on top of an earlier one.
final class Patchwork {
    /// @param rows null for all rows
    private record Patch(int @Nullable [] rows, int count, Operand values) {
        void copy(long[] values, long[] out) {
            int mask = this.values.mask();
            if (rows != null) {
                for (int i = 0; i < count; i++) {
                    out[rows[i]] = values[i & mask];
                }
            } else if (mask == 0) {
                Arrays.fill(out, 0, count, values[0]);
            } else {
                System.arraycopy(values, 0, out, 0, count);
            }
        }

        void copyNulls(boolean[] out) {
            boolean[] nulls = values.nulls();
            if (rows == null && nulls != null) {
                System.arraycopy(nulls, 0, out, 0, count);
                return;
            }
            boolean all = values.isConstant() && values.vector().isNull(0);
            for (int i = 0; i < count; i++) {
                out[row(i)] = nulls == null ? all : nulls[i];
            }
        }

        int row(int index) {
            return rows == null ? index : rows[index];
        }
    }

    private final Type type;
    private final int size;
    private final Scratch scratch;
    private final List<Patch> patches = new ArrayList<>();
    private @Nullable Vector background;

    Patchwork(Type type, int size, Scratch scratch) {
        this.type = type;
        this.size = size;
        this.scratch = scratch;
    }

    /// Gives the values of the rows that get no patch.
    void cover(Vector values) {
        background = values;
    }

    /// Gives the values of the first `count` of `rows`. Both must stay as they are until [#finish].
    void patch(int[] rows, int count, Vector values) {
        patches.add(new Patch(rows, count, Operand.of(values, scratch)));
    }

    Vector finish() {
        if (background != null) {
            if (patches.isEmpty()) {
                return background;
            }
            patches.addFirst(new Patch(null, size, Operand.of(background, scratch)));
        }
        boolean allLongs = true;
        for (Patch patch : patches) {
            allLongs &= patch.values().vector() instanceof LongVector;
        }
        return allLongs ? longs() : type.layout() == Layout.DOUBLE ? doubles() : copied();
    }

    private Vector longs() {
        long[] out = scratch.longs(size);
        int bits = 0;
        for (Patch patch : patches) {
            Operand operand = patch.values();
            patch.copy(operand.longs(), out);
            bits = Math.max(bits, operand.isConstant() ? operand.bits() : ((LongVector) operand.vector()).bits());
        }
        return new LongVector(size, out, nulls(), bits);
    }

    private Vector doubles() {
        double[] out = scratch.doubles(size);
        for (Patch patch : patches) {
            double[] values = patch.values().doubles();
            int mask = patch.values().mask();
            for (int i = 0; i < patch.count(); i++) {
                out[patch.row(i)] = values[i & mask];
            }
        }
        return new DoubleVector(size, out, nulls());
    }

    /// A constant is copied once, so a `CASE` of string literals gives a small dictionary.
    private Vector copied() {
        VectorBuilder entries = VectorBuilder.of(type);
        int[] codes = scratch.ints(size);
        for (Patch patch : patches) {
            Operand operand = patch.values();
            int first = entries.size();
            entries.appendRange(operand.vector(), 0, operand.isConstant() ? 1 : patch.count());
            for (int i = 0; i < patch.count(); i++) {
                codes[patch.row(i)] = first + (i & operand.mask());
            }
        }
        Vector coded = new DictionaryVector(size, entries.build(), codes);
        return type.layout() == Layout.BYTES && entries.size() == patches.size() ? coded : coded.flatten(scratch);
    }

    private boolean @Nullable [] nulls() {
        boolean[] out = null;
        for (Patch patch : patches) {
            if (out == null && patch.values().vector().mayHaveNulls()) {
                out = RowLists.noFlags(size, scratch);
            }
            if (out != null) {
                patch.copyNulls(out);
            }
        }
        return out != null && RowLists.any(out, size) ? out : null;
    }
}
