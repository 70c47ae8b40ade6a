package dev.skep.engine.stream;

import dev.skep.core.Lists;
import dev.skep.core.type.Type;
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
import dev.skep.tables.TableAccess;
import dev.skep.tables.write.RowWriter;
import dev.skep.tables.write.WriteJob;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Writes its input to staged files, and then delivers the rows that describe them.
public record WriteOperator(Plan.Write write, Operator input, TableAccess tables, Execution execution)
        implements Operator {
    /// Of values in memory, which make a file several times smaller.
    private static final long BYTES_WORTH_A_FILE = 32 << 20;

    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        if (write.target() instanceof WriteTarget.Nowhere) {
            return input.run(_ -> _ -> true, List.of());
        }
        WriteJob job = tables.write(write.target(), execution.context());
        List<Type> types = Projector.typesOf(write.input().outputs());
        List<RowWriter> writers = new ArrayList<>();
        Supplier<RowWriter> opener = () -> {
            synchronized (writers) {
                writers.add(job.open(writers.size()));
                return writers.getLast();
            }
        };
        long worthAFile =
                Math.min(BYTES_WORTH_A_FILE, execution.context().memory().limit() / 16 / execution.threads());
        PerWorker<Share> shares = new PerWorker<>(() -> new Share(types, job.parallel() ? worthAFile : 0, opener));
        Receiver files = worker -> batch -> {
            shares.of(worker).write(batch);
            return true;
        };
        List<List<Expression>> written = Collections.synchronizedList(new ArrayList<>());
        boolean finished = false;
        try {
            input.run(job.parallel() ? files : new InOrder(types, execution.openSerial(files)), List.of());
            for (Share small : Lists.filter(shares.all(), Share::hasWaitingRows)) {
                RowWriter writer = writers.isEmpty() ? opener.get() : writers.getLast();
                execution.forEach(1, 0, (_, scratch) -> small.handOver(writer, scratch));
            }
            execution.forEach(
                    writers.size(),
                    Long.MAX_VALUE,
                    (i, _) -> written.addAll(Lists.map(writers.get(i).finish(), this::literals)));
            finished = true;
        } finally {
            if (!finished) {
                writers.forEach(RowWriter::abort);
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
