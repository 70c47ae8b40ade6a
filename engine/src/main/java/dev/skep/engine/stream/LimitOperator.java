package dev.skep.engine.stream;

import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Slots;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.InOrder;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.pipeline.Sink;
import dev.skep.plan.Plan;
import java.util.List;

/// Skips `offset` rows, delivers the next `count`, and then stops its input.
public final class LimitOperator implements Operator {
    private final Plan.Limit limit;
    private final Operator input;
    private final Execution execution;
    private long toSkip;
    private long toDeliver;
    private boolean wanted = true;

    public LimitOperator(Plan.Limit limit, Operator input, Execution execution) {
        this.limit = limit;
        this.input = input;
        this.execution = execution;
        toSkip = limit.offset();
        toDeliver = limit.count();
    }

    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        if (toDeliver > 0) {
            Sink next = execution.openSerial(receiver);
            input.run(new InOrder(Projector.typesOf(limit.outputs()), batch -> pass(batch, next)), List.of());
        }
        return wanted;
    }

    private boolean pass(Batch batch, Sink next) {
        int skipped = (int) Math.min(toSkip, batch.size());
        int count = (int) Math.min(toDeliver, batch.size() - skipped);
        toSkip -= skipped;
        toDeliver -= count;
        wanted = next.pushSelected(batch, Slots.sequence(skipped, count, batch.scratch()), count);
        return wanted && toDeliver > 0;
    }
}
