package dev.skep.engine.stream;

import dev.skep.core.Lists;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.InOrder;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.PerWorker;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.scan.ValuesOperator;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.WriteTarget;
import dev.skep.tables.Warehouse;
import dev.skep.tables.write.RowWriter;
import dev.skep.tables.write.WriteJob;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Writes its input to staged files, and then delivers the rows that describe them.
public record WriteOperator(Plan.Write write, Operator input, Warehouse warehouse, Execution execution)
        implements Operator {
    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        if (write.target() instanceof WriteTarget.Nowhere) {
            return input.run(_ -> _ -> true, List.of());
        }
        WriteJob job = warehouse.write(write.target(), execution.context());
        AtomicInteger tasks = new AtomicInteger();
        PerWorker<RowWriter> writers = new PerWorker<>(() -> job.open(tasks.getAndIncrement()));
        Receiver files = worker -> batch -> {
            writers.of(worker).write(batch);
            return true;
        };
        List<List<Expression>> written = Collections.synchronizedList(new ArrayList<>());
        boolean finished = false;
        try {
            input.run(
                    job.parallel()
                            ? files
                            : new InOrder(Projector.typesOf(write.input().outputs()), execution.openSerial(files)),
                    List.of());
            List<RowWriter> all = writers.all();
            execution.forEach(
                    all.size(),
                    Long.MAX_VALUE,
                    (i, _) -> written.addAll(Lists.map(all.get(i).finish(), this::literals)));
            finished = true;
        } finally {
            if (!finished) {
                writers.all().forEach(RowWriter::abort);
            }
        }
        return new ValuesOperator(new Plan.Values(write.outputs(), written), execution).run(receiver, List.of());
    }

    private List<Expression> literals(List<@Nullable Object> values) {
        List<Expression> row = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            row.add(new Expression.Literal(write.outputs().get(i).type(), values.get(i)));
        }
        return row;
    }
}
