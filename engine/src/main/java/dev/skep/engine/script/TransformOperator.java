package dev.skep.engine.script;

import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import dev.skep.engine.pipeline.Execution;
import dev.skep.engine.pipeline.InOrder;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.PerWorker;
import dev.skep.engine.pipeline.Projector;
import dev.skep.engine.pipeline.Receiver;
import dev.skep.engine.pipeline.RuntimeFilter;
import dev.skep.engine.pipeline.Source;
import dev.skep.formats.DataFile;
import dev.skep.formats.FileFormat;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Rows;
import dev.skep.formats.SplitReader;
import dev.skep.plan.Plan;
import dev.skep.plan.Script;
import java.util.List;
import java.util.stream.IntStream;

/// Streams rows to one copy of a program for each worker, and then delivers what the copies wrote. As in Hive, a
/// program that gets no rows is never started.
public record TransformOperator(Plan.Transform transform, Operator input, Execution execution) implements Operator {
    @Override
    public boolean run(Receiver receiver, List<RuntimeFilter> filters) {
        Script script = transform.script();
        List<Type> types = Projector.typesOf(transform.input().outputs());
        FileFormat outputFormat = ScriptInput.formatOf(script.output());
        PerWorker<Program> programs = new PerWorker<>(() -> {
            Program program = new Program(script, types, execution);
            execution.onClose(program::close);
            return program;
        });
        Receiver feed = worker -> batch -> programs.of(worker).write(batch);
        input.run(script.parallel() ? feed : new InOrder(types, execution.openSerial(feed)), List.of());
        for (InputFile output : Lists.map(programs.all(), Program::finish)) {
            if (!deliver(output, outputFormat.open(output), receiver)) {
                return false;
            }
        }
        return true;
    }

    private boolean deliver(InputFile output, DataFile file, Receiver receiver) {
        List<Field> fields = Lists.map(transform.outputs(), symbol -> new Field(symbol.name(), symbol.type()));
        List<Integer> all = IntStream.range(0, fields.size()).boxed().toList();
        ReadRequest request = new ReadRequest(fields, all, ScriptInput.verbatim(execution.environment()));
        Source source = (split, sink, scratch) -> {
            try (SplitReader reader = file.read(output, split, request)) {
                for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
                    if (!sink.pushAll(rows.columns(), rows.count(), scratch)) {
                        return false;
                    }
                }
                return true;
            }
        };
        return execution.run(file.splits().size(), output.length(), source, receiver);
    }
}
