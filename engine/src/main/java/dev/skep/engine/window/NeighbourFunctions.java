package dev.skep.engine.window;

import dev.skep.core.value.Values;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.plan.WindowCall;
import java.util.Objects;

/// The window functions that copy a value from another row.
///
/// The eligible rows (all, or with `IGNORE NULLS` those that have a value) are numbered, and each function picks one
/// of those numbers, which counts only if it lies within the partition or frame.
final class NeighbourFunctions {
    private NeighbourFunctions() {}

    static FlatVector compute(WindowCall call, OrderedPart part, Scratch scratch) {
        String name = call.function().name();
        Object option = call.function().constants().get(1);
        FlatVector values = part.evaluate(call.arguments().getFirst(), scratch);
        int size = part.size();
        boolean skipsNulls = call.ignoreNulls() || Objects.equals(option, true);
        int[] eligible = new int[size];
        int[] eligibleBefore = new int[size + 1];
        for (int i = 0; i < size; i++) {
            eligible[eligibleBefore[i]] = i;
            eligibleBefore[i + 1] = eligibleBefore[i] + (skipsNulls && values.isNull(i) ? 0 : 1);
        }

        boolean shifts = name.equals("lag") || name.equals("lead");
        long distance = option instanceof Long rows ? Math.min(rows, size) : 1;
        if (shifts && distance == 0) {
            return values;
        }
        OrderedPart.Runs bounds = shifts ? part.partitions() : Frames.of(call.frame(), part, scratch);
        java.util.function.IntToLongFunction choice = switch (name) {
            case "lag" -> i -> eligibleBefore[i] - distance;
            case "lead" -> i -> eligibleBefore[i + 1] + distance - 1;
            case "first_value" -> i -> eligibleBefore[bounds.starts()[i]];
            default -> i -> eligibleBefore[bounds.ends()[i]] - 1;
        };

        // The rows' values are followed by their defaults, or by a single NULL.
        VectorBuilder sources = VectorBuilder.of(call.output().type());
        sources.appendAll(values);
        boolean hasDefault = call.arguments().size() == 3;
        sources.appendAll(
                hasDefault
                        ? part.evaluate(call.arguments().getLast(), scratch)
                        : Values.vectorOf(call.output().type(), null));
        int[] picked = new int[size];
        for (int i = 0; i < size; i++) {
            long number = choice.applyAsLong(i);
            boolean exists = number >= eligibleBefore[bounds.starts()[i]] && number < eligibleBefore[bounds.ends()[i]];
            picked[i] = exists ? eligible[(int) number] : hasDefault ? size + i : size;
        }
        return sources.build().gather(picked, size, Scratch.HEAP);
    }
}
