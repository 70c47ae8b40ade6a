package dev.skep.engine.script;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.core.vector.Scratch;
import dev.skep.engine.pipeline.Sink;
import dev.skep.formats.DataFile;
import dev.skep.formats.FileFormat;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Rows;
import dev.skep.formats.SplitReader;
import dev.skep.plan.Plan;
import java.util.List;
import java.util.stream.IntStream;

/// Reads the lines that a program writes as rows. Thread-safe.
final class ScriptOutput {
    private final FileFormat format;
    private final ReadRequest request;

    ScriptOutput(Plan.Transform transform, Environment environment) {
        List<Field> fields = Lists.map(transform.outputs(), symbol -> new Field(symbol.name(), symbol.type()));
        format = ScriptInput.formatOf(transform.script().output());
        request = new ReadRequest(
                fields, IntStream.range(0, fields.size()).boxed().toList(), ScriptInput.verbatim(environment));
    }

    /// Pushes all that [Program#nextLines] has to give. False if no more rows are wanted.
    boolean deliver(Program program, Sink sink, Scratch scratch) {
        for (byte[] lines = program.nextLines(); lines != null; lines = program.nextLines()) {
            InputFile text = InputFile.of("the output of a script", lines);
            DataFile file = format.open(text);
            for (int split = 0; split < file.splits().size(); split++) {
                try (SplitReader reader = file.read(text, split, request)) {
                    for (Rows rows = reader.next(); rows != null; rows = reader.next()) {
                        if (!sink.pushAll(rows.columns(), rows.count(), scratch)) {
                            return false;
                        }
                    }
                }
            }
        }
        return true;
    }
}
