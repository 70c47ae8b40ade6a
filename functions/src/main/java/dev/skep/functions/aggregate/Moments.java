package dev.skep.functions.aggregate;

import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The count, means and sums of squared deviations of pairs; a single argument is both of its pair.
///
/// States combine as in Chan, Golub and LeVeque's pairwise update, which does not lose digits to a large mean.
final class Moments implements Accumulator {
    /// One group's state.
    record Summary(double count, double meanX, double meanY, double xx, double yy, double xy) {}

    private static final int WIDTH = 6;

    private final Type resultType;
    private final Function<Summary, @Nullable Number> formula;
    /// The fields of each group's [Summary], side by side.
    private double[] states = {};

    Moments(Type resultType, Function<Summary, @Nullable Number> formula) {
        this.resultType = resultType;
        this.formula = formula;
    }

    @Override
    public Type partialType() {
        return new StructType(Collections.nCopies(WIDTH, new Field("moment", PrimitiveType.DOUBLE)));
    }

    @Override
    public void ensureGroups(int count) {
        states = States.grown(states, WIDTH * count);
    }

    @Override
    public void add(int[] groups, int count, Vector[] arguments, Scratch scratch) {
        double[] y = ((DoubleVector) arguments[0].flatten(scratch)).values();
        double[] x = ((DoubleVector) arguments[arguments.length - 1].flatten(scratch)).values();
        boolean[] nulls = Slots.anyNull(arguments, count, scratch);
        combine(groups, count, null, x, y, nulls);
    }

    @Override
    public void merge(int[] groups, int count, FlatVector partials, Scratch scratch) {
        List<double[]> fields = Lists.map(((StructVector) partials).fields(), field -> ((DoubleVector) field).values());
        boolean[] empty = scratch.booleans(count);
        for (int i = 0; i < count; i++) {
            empty[i] = fields.getFirst()[i] == 0;
        }
        combine(groups, count, fields.get(0), fields.get(1), fields.get(2), empty);
        for (int field = 3; field < WIDTH; field++) {
            double[] deviations = fields.get(field);
            for (int i = 0; i < count; i++) {
                states[WIDTH * groups[i] + field] += deviations[i];
            }
        }
    }

    @Override
    public FlatVector partials(int from, int count, Scratch scratch) {
        List<FlatVector> fields = new ArrayList<>();
        for (int field = 0; field < WIDTH; field++) {
            double[] values = scratch.doubles(count);
            for (int i = 0; i < count; i++) {
                values[i] = states[WIDTH * (from + i) + field];
            }
            fields.add(new DoubleVector(count, values, null));
        }
        return new StructVector(count, fields, null);
    }

    @Override
    public FlatVector results(int from, int count, Scratch scratch) {
        VectorBuilder results = VectorBuilder.of(resultType);
        results.reserve(count);
        for (int group = from; group < from + count; group++) {
            Values.append(resultType, results, formula.apply(summary(states, WIDTH * group)));
        }
        return results.build();
    }

    @Override
    public long retainedBytes() {
        return 8L * states.length;
    }

    /// Takes in sets of pairs with these means, but not their deviations from them.
    ///
    /// @param sizes null if each set is one pair
    private void combine(
            int[] groups, int count, double @Nullable [] sizes, double[] x, double[] y, boolean @Nullable [] skipped) {
        double[] fields = states;
        for (int i = 0; i < count; i++) {
            if (skipped != null && skipped[i]) {
                continue;
            }
            int at = WIDTH * groups[i];
            double size = sizes == null ? 1 : sizes[i];
            double share = size / (fields[at] + size);
            double weight = fields[at] * share;
            double stepX = x[i] - fields[at + 1];
            double stepY = y[i] - fields[at + 2];
            fields[at] += size;
            fields[at + 1] += stepX * share;
            fields[at + 2] += stepY * share;
            fields[at + 3] += stepX * stepX * weight;
            fields[at + 4] += stepY * stepY * weight;
            fields[at + 5] += stepX * stepY * weight;
        }
    }

    private static Summary summary(double[] fields, int at) {
        return new Summary(fields[at], fields[at + 1], fields[at + 2], fields[at + 3], fields[at + 4], fields[at + 5]);
    }
}
