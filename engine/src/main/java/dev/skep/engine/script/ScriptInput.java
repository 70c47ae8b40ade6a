package dev.skep.engine.script;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.settings.Quirk;
import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FormatSpec;
import dev.skep.formats.Formats;
import dev.skep.plan.Script;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.List;

/// Writes rows as the lines that a program reads.
final class ScriptInput {
    private final List<Type> types;
    private final boolean nestedAsJson;
    private final ValueFormatter formatter;
    private final BatchWriter writer;

    ScriptInput(Script.Lines lines, List<Type> types, OutputStream out, Environment environment) {
        this.types = types;
        this.nestedAsJson = lines.nestedAsJson() && types.stream().anyMatch(Types::isNested);
        this.formatter = new ValueFormatter(environment.zone());
        List<Field> fields = Lists.map(
                types, type -> new Field("input", nestedAsJson && Types.isNested(type) ? PrimitiveType.STRING : type));
        this.writer = formatOf(lines).create(out, fields, verbatim(environment));
    }

    static FileFormat formatOf(Script.Lines lines) {
        return Formats.of(
                new FormatSpec(lines.serde(), "TextInputFormat", "HiveIgnoreKeyTextOutputFormat", lines.properties()));
    }

    /// Lines go to and from a program unchecked and uncompressed: it may well want a value's tabs to part fields.
    static Environment verbatim(Environment session) {
        return new Environment(
                session.settings().with("hive.exec.compress.output", "false"),
                EnumSet.of(Quirk.UNESCAPED_TEXT, Quirk.BLANK_LINES, Quirk.CUT_QUOTES),
                session.zone(),
                session.now(),
                session.user(),
                session.database());
    }

    void write(Batch batch) {
        writer.write(nestedAsJson ? withJson(batch) : batch);
    }

    /// Closes the stream.
    void finish() {
        writer.finish();
    }

    private Batch withJson(Batch batch) {
        Column[] columns = new Column[types.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = Types.isNested(types.get(i)) ? json(types.get(i), batch.flat(i)) : batch.column(i);
        }
        return Batch.of(batch.size(), batch.scratch(), columns);
    }

    private FlatVector json(Type type, FlatVector values) {
        BytesBuilder texts = (BytesBuilder) VectorBuilder.of(PrimitiveType.STRING);
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                texts.appendNull();
            } else {
                formatter.write(type, values, row, texts);
                texts.endValue();
            }
        }
        return texts.build();
    }
}
