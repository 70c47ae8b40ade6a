package dev.skep.functions.aggregate;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Every number of a group, for exact percentiles.
final class AllNumbers implements Summary {
    /// A running window asks for a result after every row or two; those few are put in place without a sort.
    private static final int MOST_INSERTIONS = 8;

    private static final int MOST_NUMBERS = 250_000_000;

    private final Function<AllNumbers, Object> answer;
    private double[] numbers = {};
    private int size;
    private int sorted;

    AllNumbers(Function<AllNumbers, Object> answer) {
        this.answer = answer;
    }

    @Override
    public void add(FlatVector values, int row) {
        makeRoom(1);
        numbers[size++] = ((DoubleVector) values).values()[row];
    }

    @Override
    public void merge(ByteBuffer other) {
        int count = other.remaining() / Double.BYTES;
        makeRoom(count);
        other.asDoubleBuffer().get(numbers, size, count);
        size += count;
    }

    @Override
    public byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(size * Double.BYTES);
        bytes.asDoubleBuffer().put(numbers, 0, size);
        return bytes.array();
    }

    @Override
    public @Nullable Object result() {
        if (size - sorted > MOST_INSERTIONS) {
            Arrays.sort(numbers, 0, size);
            sorted = size;
        }
        for (; sorted < size; sorted++) {
            double number = numbers[sorted];
            int found = Arrays.binarySearch(numbers, 0, sorted, number);
            int place = found < 0 ? ~found : found;
            System.arraycopy(numbers, place, numbers, place + 1, sorted - place);
            numbers[place] = number;
        }
        return size == 0 ? null : answer.apply(this);
    }

    @Override
    public long retainedBytes() {
        return 48 + 8L * numbers.length;
    }

    double percentile(double fraction, boolean discrete, boolean descending) {
        double position = fraction * (size - 1);
        int before = (int) Math.floor(position);
        int after = (int) Math.ceil(position);
        double first = numbers[descending ? size - 1 - before : before];
        double second = numbers[descending ? size - 1 - after : after];
        return discrete || first == second ? second : (after - position) * first + (position - before) * second;
    }

    private void makeRoom(int count) {
        if (count > MOST_NUMBERS - size) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "An exact percentile takes at most 250 million values in a group",
                    "Use percentile_approx.");
        }
        if (size + count > numbers.length) {
            numbers = States.grown(numbers, size + count);
        }
    }
}
