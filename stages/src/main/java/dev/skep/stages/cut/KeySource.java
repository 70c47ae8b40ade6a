package dev.skep.stages.cut;

import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.stages.exchange.Partitioning;
import java.util.List;

/// One key of a join's right side, which has run. Each task that filters by it reads all its values.
public final class KeySource {
    /// A task holds the keys outside its budget.
    static final long MOST_ROWS = 1 << 22;

    private static final long MOST_BYTES = 64 << 20;

    private final Cutting cutting;
    private final Plan right;
    private Output output;
    private Expression key;

    KeySource(Cutting cutting, Plan right, Output output, Expression key) {
        this.cutting = cutting;
        this.right = right;
        this.output = output;
        this.key = key;
    }

    /// Leaves out the other columns, by a stage of its own, if they make the rows too large. False if they still are.
    boolean prepare() {
        if (output.size() > MOST_BYTES && output.layout().size() > 1) {
            Symbol column = cutting.symbols.create("key", key.type());
            Fragment keys = cutting.spread(output, output.layout(), right, cutting.sizing.leastTask())
                    .map(piece -> piece.withPlan(Plans.project(piece.plan(), List.of(column), List.of(key))));
            output = cutting.run(keys, Partitioning.InOrder.UNSAMPLED);
            key = column;
        }
        return output.size() <= MOST_BYTES;
    }

    public Output output() {
        return output;
    }

    public Expression key() {
        return key;
    }
}
