package dev.skep.expressions;

import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.vector.DictionaryVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.Operand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Puts one vector together from values for different rows. A later patch lies on top of an earlier one.
final class Patchwork {
    private record Patch(int[] rows, int count, Operand values) {}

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
            patches.addFirst(new Patch(Slots.sequence(0, size, scratch), size, Operand.of(background, scratch)));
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
            int[] rows = patch.rows();
            Operand operand = patch.values();
            long[] values = operand.longs();
            int mask = operand.mask();
            for (int i = 0; i < patch.count(); i++) {
                out[rows[i]] = values[i & mask];
            }
            bits = Math.max(bits, operand.isConstant() ? operand.bits() : ((LongVector) operand.vector()).bits());
        }
        return new LongVector(size, out, nulls(), bits);
    }

    private Vector doubles() {
        double[] out = scratch.doubles(size);
        for (Patch patch : patches) {
            int[] rows = patch.rows();
            Operand operand = patch.values();
            double[] values = operand.doubles();
            int mask = operand.mask();
            for (int i = 0; i < patch.count(); i++) {
                out[rows[i]] = values[i & mask];
            }
        }
        return new DoubleVector(size, out, nulls());
    }

    /// A constant is copied once, so a `CASE` of string literals gives a small dictionary.
    private Vector copied() {
        VectorBuilder entries = VectorBuilder.of(type);
        int[] codes = scratch.ints(size);
        for (Patch patch : patches) {
            int[] rows = patch.rows();
            Operand operand = patch.values();
            int first = entries.size();
            entries.appendRange(operand.vector(), 0, operand.isConstant() ? 1 : patch.count());
            for (int i = 0; i < patch.count(); i++) {
                codes[rows[i]] = first + (i & operand.mask());
            }
        }
        Vector coded = new DictionaryVector(size, entries.build(), codes);
        return type.layout() == Layout.BYTES && entries.size() == patches.size() ? coded : coded.flatten(scratch);
    }

    private boolean @Nullable [] nulls() {
        boolean[] out = null;
        for (Patch patch : patches) {
            int[] rows = patch.rows();
            Operand operand = patch.values();
            if (out == null && operand.vector().mayHaveNulls()) {
                out = RowLists.noFlags(size, scratch);
            }
            for (int i = 0; out != null && i < patch.count(); i++) {
                out[rows[i]] = operand.vector().isNull(i & operand.mask());
            }
        }
        boolean any = false;
        for (int i = 0; out != null && i < size; i++) {
            any |= out[i];
        }
        return any ? out : null;
    }
}
