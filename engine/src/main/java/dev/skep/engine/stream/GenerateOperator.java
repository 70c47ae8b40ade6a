package dev.skep.engine.stream;

import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Slots;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.pipeline.Sink;
import dev.skep.functions.FunctionCatalog;
import dev.skep.functions.Generator;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/// Puts each row beside the rows that a table function makes of it.
public record GenerateOperator(Plan.Generate generate, Operator input, Execution execution) implements Operator {
    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        List<Symbol> layout = generate.input().outputs();
        Queue<Unfinished> unfinished = new ConcurrentLinkedQueue<>();
        boolean more = input.run(
                worker -> {
                    Sink next = receiver.open(worker);
                    Projector arguments = new Projector(generate.arguments(), layout, execution.environment());
                    Generator generator =
                            FunctionCatalog.builtins().generator(generate.function(), execution.environment());
                    Column[] lastRow = new Column[generator.needsFinish() ? layout.size() : 0];
                    Arrays.setAll(lastRow, i -> Values.vectorOf(layout.get(i).type(), null));
                    if (generator.needsFinish()) {
                        unfinished.add(new Unfinished(generator, lastRow));
                    }
                    return batch -> {
                        Scratch scratch = batch.scratch();
                        if (lastRow.length > 0) {
                            Batch last = batch.select(new int[] {batch.size() - 1}, 1);
                            Arrays.setAll(
                                    lastRow,
                                    i -> VectorBuilder.copy(layout.get(i).type(), last.column(i), scratch));
                        }
                        Generator.Generated made = generator.generate(arguments.evaluate(batch), batch.size(), scratch);
                        return push(batch, generate.outer() ? withEmptyRows(made, batch.size()) : made, next);
                    };
                },
                RuntimeFilter.on(layout, filters));
        for (Unfinished each : unfinished) {
            Generator.Generated rest = each.generator.finish();
            if (more && rest.size() > 0) {
                more = execution.run(
                        1, 0, (_, sink, scratch) -> push(Batch.of(1, scratch, each.lastRow), rest, sink), receiver);
            }
        }
        return more;
    }

    /// As in Hive, the rows that a function makes at its end stand beside the last row that it saw.
    private record Unfinished(Generator generator, Column[] lastRow) {}

    private static boolean push(Batch sources, Generator.Generated made, Sink next) {
        Scratch scratch = sources.scratch();
        return Batches.forEach(
                made.size(),
                scratch,
                (from, count) -> next.push(sources.select(Slots.slice(made.sourceRows(), from, count, scratch), count)
                        .beside(Batch.slice(made.columns(), from, count, scratch))));
    }

    /// Adds a row of NULLs, in its place, for each source row that made none.
    private Generator.Generated withEmptyRows(Generator.Generated made, int sourceCount) {
        int[] sources = new int[made.size() + sourceCount];
        int[] picked = new int[sources.length];
        int size = 0;
        for (int source = 0, row = 0; source < sourceCount; source++) {
            do {
                sources[size] = source;
                picked[size++] = row < made.size() && made.sourceRows()[row] == source ? row++ : made.size();
            } while (row < made.size() && made.sourceRows()[row] == source);
        }
        if (size == made.size()) {
            return made;
        }
        Column[] columns = new Column[made.columns().length];
        for (int i = 0; i < columns.length; i++) {
            VectorBuilder values = VectorBuilder.of(generate.generated().get(i).type());
            values.appendAll(
                    made.columns()[i].slice(0, made.size(), Scratch.HEAP).flatten(Scratch.HEAP));
            values.appendNull();
            columns[i] = values.build().gather(picked, size, Scratch.HEAP);
        }
        return new Generator.Generated(size, sources, columns);
    }
}
