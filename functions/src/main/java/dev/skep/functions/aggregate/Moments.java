package dev.skep.functions.aggregate;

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
        for (int i = 0; i < count; i++) {
            if (nulls == null || !nulls[i]) {
                combine(WIDTH * groups[i], 1, x[i], y[i]);
            }
        }
    }

    @Override
    public void merge(int[] groups, int count, FlatVector partials, Scratch scratch) {
        List<FlatVector> fields = ((StructVector) partials).fields();
        double[] row = new double[WIDTH];
        for (int i = 0; i < count; i++) {
            for (int field = 0; field < WIDTH; field++) {
                row[field] = ((DoubleVector) fields.get(field)).values()[i];
            }
            Summary other = summary(row, 0);
            if (other.count > 0) {
                int at = WIDTH * groups[i];
                combine(at, other.count, other.meanX, other.meanY);
                states[at + 3] += other.xx;
                states[at + 4] += other.yy;
                states[at + 5] += other.xy;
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

    /// Takes in `count` more pairs with these means, but not their deviations from them.
    private void combine(int at, double count, double meanX, double meanY) {
        double[] fields = states;
        double share = count / (fields[at] + count);
        double weight = fields[at] * share;
        double stepX = meanX - fields[at + 1];
        double stepY = meanY - fields[at + 2];
        fields[at] += count;
        fields[at + 1] += stepX * share;
        fields[at + 2] += stepY * share;
        fields[at + 3] += stepX * stepX * weight;
        fields[at + 4] += stepY * stepY * weight;
        fields[at + 5] += stepX * stepY * weight;
    }

    private static Summary summary(double[] fields, int at) {
        return new Summary(fields[at], fields[at + 1], fields[at + 2], fields[at + 3], fields[at + 4], fields[at + 5]);
    }
}
