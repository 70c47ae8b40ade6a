package dev.skep.functions.aggregate;

import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Ordering;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A bounded number of bins, kept by joining the closest ones, after Ben-Haim and Tom-Tov, "A streaming parallel
/// decision tree algorithm". While there are no more distinct values than bins, each has its own.
///
/// The paper makes room after every value, which takes time in proportion to the bins. So does a small histogram here;
/// a large one lets values wait, and then makes room for them all at once.
final class Histogram implements Summary {
    private static final int MOST_BINS_WITHOUT_WAITING = 100;

    private final int limit;
    private final Function<Histogram, Object> answer;
    private double[] centres = {};
    private double[] heights = {};
    private int size;
    private double[] waiting = {};
    private int waitingCount;

    Histogram(int limit, Function<Histogram, Object> answer) {
        this.limit = limit;
        this.answer = answer;
    }

    @Override
    public void add(FlatVector values, int row) {
        if (waitingCount == waiting.length) {
            waiting = States.grown(waiting, waitingCount + 1);
        }
        waiting[waitingCount++] = ((DoubleVector) values).values()[row];
        if (limit <= MOST_BINS_WITHOUT_WAITING || waitingCount >= limit) {
            admitWaiting();
            joinClosest();
        }
    }

    @Override
    public void merge(ByteBuffer other) {
        int count = other.remaining() / (2 * Double.BYTES);
        double[] otherCentres = new double[count];
        double[] otherHeights = new double[count];
        other.asDoubleBuffer().get(otherCentres).get(otherHeights);
        admit(otherCentres, otherHeights, count);
        settle();
    }

    @Override
    public byte[] toBytes() {
        settle();
        ByteBuffer bytes = ByteBuffer.allocate(size * 2 * Double.BYTES);
        bytes.asDoubleBuffer().put(centres, 0, size).put(heights, 0, size);
        return bytes.array();
    }

    @Override
    public @Nullable Object result() {
        settle();
        return size == 0 ? null : answer.apply(this);
    }

    @Override
    public long retainedBytes() {
        return 96 + 8L * (2L * centres.length + waiting.length);
    }

    List<List<Double>> bins() {
        List<List<Double>> bins = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            bins.add(List.of(centres[i], heights[i]));
        }
        return bins;
    }

    /// As in Hive, a bin's values count as spread evenly between the centre before it and its own.
    double quantile(double fraction) {
        double total = 0;
        for (int i = 0; i < size; i++) {
            total += heights[i];
        }
        int bin = 0;
        double below = 0;
        while (bin < size - 1 && (below + heights[bin]) / total < fraction) {
            below += heights[bin++];
        }
        return bin == 0
                ? centres[0]
                : centres[bin - 1] + (fraction * total - below) * (centres[bin] - centres[bin - 1]) / heights[bin];
    }

    private void settle() {
        admitWaiting();
        while (size > limit) {
            joinClosest();
        }
    }

    private void admitWaiting() {
        Arrays.sort(waiting, 0, waitingCount);
        admit(waiting, null, waitingCount);
        waitingCount = 0;
    }

    /// Merges in sorted bins, whose heights are 1 if not given. It works from the back, and so in place.
    private void admit(double[] newCentres, double @Nullable [] newHeights, int count) {
        int end = size + count;
        centres = States.grown(centres, end);
        heights = States.grown(heights, end);
        int start = end;
        int old = size - 1;
        for (int next = count - 1; next >= 0; next--) {
            while (old >= 0 && Ordering.compareDoubles(centres[old], newCentres[next]) >= 0) {
                centres[--start] = centres[old];
                heights[start] = heights[old--];
            }
            if (start == end || Ordering.compareDoubles(centres[start], newCentres[next]) != 0) {
                centres[--start] = newCentres[next];
                heights[start] = 0;
            }
            heights[start] += newHeights == null ? 1 : newHeights[next];
        }
        System.arraycopy(centres, start, centres, old + 1, end - start);
        System.arraycopy(heights, start, heights, old + 1, end - start);
        size = old + 1 + end - start;
    }

    /// Joins pairs of the closest neighbours, which removes at least half of the bins that are too many.
    private void joinClosest() {
        int excess = size - limit;
        if (excess <= 0) {
            return;
        }
        double widest = widestOfNarrowestGaps(excess);
        int kept = 0;
        for (int i = 0; i < size; i++, kept++) {
            if (excess > 0 && i + 1 < size && gap(i) <= widest) {
                double height = heights[i] + heights[i + 1];
                centres[kept] = centres[i] * (heights[i] / height) + centres[i + 1] / height * heights[i + 1];
                heights[kept] = height;
                excess--;
                i++;
            } else {
                centres[kept] = centres[i];
                heights[kept] = heights[i];
            }
        }
        size = kept;
    }

    private double widestOfNarrowestGaps(int count) {
        if (count == 1) {
            double narrowest = gap(0);
            for (int i = 1; i < size - 1; i++) {
                narrowest = Math.min(narrowest, gap(i));
            }
            return narrowest;
        }
        double[] gaps = new double[size - 1];
        Arrays.setAll(gaps, this::gap);
        Arrays.sort(gaps);
        return gaps[count - 1];
    }

    private double gap(int bin) {
        double gap = centres[bin + 1] - centres[bin];
        return Double.isNaN(gap) ? Double.POSITIVE_INFINITY : gap;
    }
}
