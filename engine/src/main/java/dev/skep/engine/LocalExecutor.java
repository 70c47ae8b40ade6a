package dev.skep.engine;

import dev.skep.core.StatementContext;
import dev.skep.core.vector.Batch;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.InOrder;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.scan.ScanOperator;
import dev.skep.plan.Plan;
import dev.skep.tables.TableAccess;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/// Runs plans on this machine's cores.
///
/// @param spillFolder made when first needed
public record LocalExecutor(TableAccess tables, Scans scans, Path spillFolder) implements Executor {
    public LocalExecutor(TableAccess tables, Path spillFolder) {
        this(tables, (scan, condition, execution) -> new ScanOperator(scan, condition, tables, execution), spillFolder);
    }

    @Override
    public void execute(Plan plan, StatementContext context, Profile profile, Consumer<Batch> results) {
        try (Execution execution = new Execution(context, spillFolder)) {

            Sink sink = batch -> {
                execution.delivering();
                results.accept(batch);
                return true;
            };
            new Operators(tables, scans, execution, profile)
                    .of(plan)
                    .run(new InOrder(Projector.typesOf(plan.outputs()), sink), List.of());
        }
    }
}
