package dev.skep.engine.window;

import dev.skep.core.type.DecimalType;
import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.vector.ArrayVector;
import dev.skep.core.vector.BytesVector;
import dev.skep.core.vector.DoubleVector;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.LongVector;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.StructVector;
import dev.skep.core.vector.WideVector;
import dev.skep.engine.sort.Sorter;
import dev.skep.functions.decimal.Int128;
import dev.skep.plan.SortKey;
import dev.skep.plan.WindowCall;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Works out where each row's frame starts and ends. Both only ever move forward.
final class Frames {
    /// Compares row `other` with row `current` moved by the bound's offset, as they are ordered.
    @FunctionalInterface
    private interface Distance {
        int compare(int other, int current);
    }

    private Frames() {}

    static OrderedPart.Runs of(WindowCall.Frame frame, OrderedPart part, Scratch scratch) {
        int[] starts = bound(frame.range(), frame.start().offset(), false, part, scratch);
        int[] ends =
                bound(frame.range(), frame.end().offset(), true, part, scratch).clone();
        Arrays.setAll(ends, i -> Math.max(starts[i], ends[i]));
        return new OrderedPart.Runs(starts, ends);
    }

    private static int[] bound(boolean range, @Nullable Long offset, boolean isEnd, OrderedPart part, Scratch scratch) {
        OrderedPart.Runs partitions = part.partitions();
        if (offset == null) {
            return isEnd ? partitions.ends() : partitions.starts();
        }
        int[] bounds = new int[part.size()];
        if (!range) {
            long step = Math.clamp(offset, -bounds.length, bounds.length) + (isEnd ? 1L : 0L);
            Arrays.setAll(
                    bounds,
                    i -> Math.clamp(i + step, partitions.starts()[i], partitions.ends()[i]));
            return bounds;
        }
        Distance distance = offset == 0 || part.orderBy().isEmpty() ? null : distance(offset, part, scratch);
        if (distance == null) {
            return isEnd ? part.peers().ends() : part.peers().starts();
        }
        for (int i = 0, row = 0; i < bounds.length; i++) {
            row = Math.max(row, partitions.starts()[i]);
            while (row < partitions.ends()[i] && distance.compare(row, i) < (isEnd ? 1 : 0)) {
                row++;
            }
            bounds[i] = row;
        }
        return bounds;
    }

    /// Null for a key with no arithmetic, where, as in Hive, only equal values are within any distance.
    private static @Nullable Distance distance(long offset, OrderedPart part, Scratch scratch) {
        SortKey key = part.orderBy().getFirst();
        Type type = key.symbol().type();
        FlatVector values = part.evaluate(key.symbol(), scratch);
        long shift = key.descending() ? -offset : offset;
        Distance ascending = switch (values) {
            case DoubleVector doubles ->
                (other, current) -> Ordering.compareDoubles(doubles.values()[other], doubles.values()[current] + shift);
            case LongVector _, WideVector _ -> exactDistance(type, values, shift);
            case BytesVector _, ArrayVector _, StructVector _ -> null;
        };
        if (ascending == null) {
            return null;
        }
        return (other, current) -> {
            if (values.isNull(other) || values.isNull(current)) {
                return Sorter.compare(key, values, other, values, current);
            }
            int order = Integer.signum(ascending.compare(other, current));
            return key.descending() ? -order : order;
        };
    }

    /// The offset counts whole numbers, days or seconds.
    private static Distance exactDistance(Type type, FlatVector values, long shift) {
        Int128 step = new Int128().set(shift);
        if (type instanceof DecimalType decimal && !step.shift(decimal.scale())) {
            return (_, _) -> shift < 0 ? 1 : -1;
        }
        if (type.layout() == Layout.WIDE && !(type instanceof DecimalType)) {
            step.set(shift, 0);
        }
        Int128 moved = new Int128();
        return (other, current) -> moved.set(values, current).add(step.high(), step.low())
                ? Ordering.compareWide(
                        Ordering.high(values, other), Ordering.low(values, other), moved.high(), moved.low())
                : shift < 0 ? 1 : -1;
    }
}
