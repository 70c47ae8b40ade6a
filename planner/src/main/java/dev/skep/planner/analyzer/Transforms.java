package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.Script;
import dev.skep.plan.Symbol;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.Transform;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Plans `TRANSFORM`, `MAP` and `REDUCE ... USING`.
final class Transforms {
    private static final String DELIMITED = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
    private static final List<Field> KEY_AND_VALUE =
            List.of(new Field("key", PrimitiveType.STRING), new Field("value", PrimitiveType.STRING));

    private Transforms() {}

    static AnalyzedQuery analyze(Context context, Plan input, List<Expression> values, Transform transform) {
        context.analysis().rights().checkScript();
        List<Field> fields = transform.outputs().isEmpty() ? KEY_AND_VALUE : transform.outputs();
        Errors.requireDistinct(Lists.map(fields, field -> new Identifier(field.name(), false, transform.position())));
        // Rows that were sorted or distributed are meant to meet in one program.
        boolean parallel = !Lists.any(Plans.nodes(input), Plan.Sort.class::isInstance);
        Script script = Errors.at(
                transform.position(),
                () -> new Script(
                        words(transform.command()),
                        lines(context, transform.input(), false),
                        lines(context, transform.output(), transform.outputs().isEmpty()),
                        parallel,
                        context.analysis().distributions().among(values, input)));
        Plan arguments = Projection.of(input, Collections.nCopies(values.size(), "input"), values, context.symbols());
        List<Symbol> outputs = Lists.map(fields, field -> context.symbols().create(field.name(), field.type()));
        return new AnalyzedQuery(new Plan.Transform(arguments, script, outputs), Lists.map(fields, Field::name));
    }

    private static Script.Lines lines(Context context, Transform.RowFormat format, boolean lastColumnTakesRest) {
        String handler = format.recordHandler();
        if (handler != null && !handler.endsWith(".TextRecordReader") && !handler.endsWith(".TextRecordWriter")) {
            throw SkepException.notSupported(null, "The record reader or writer " + handler);
        }
        boolean isDefault = format.serde() == null && format.properties().isEmpty();
        Map<String, String> properties = new HashMap<>();
        if (isDefault) {
            properties.put("field.delim", "\t");
        }
        if (context.setting(QuerySettings.ESCAPE_SCRIPT_INPUT)) {
            properties.put("escape.delim", "\\");
            properties.put("serialization.escape.crlf", "true");
        }
        properties.put("serialization.last.column.takes.rest", Boolean.toString(lastColumnTakesRest));
        properties.putAll(format.properties());
        return new Script.Lines(
                Objects.requireNonNullElse(format.serde(), DELIMITED), Map.copyOf(properties), isDefault);
    }

    /// Hive cuts the command at spaces outside quotes, and drops the quotes.
    private static List<String> words(String command) {
        List<String> words = new ArrayList<>();
        StringBuilder word = null;
        char quote = 0;
        for (int i = 0; i < command.length(); i++) {
            char c = command.charAt(i);
            if (quote == 0 && Character.isWhitespace(c)) {
                if (word != null) {
                    words.add(word.toString());
                }
                word = null;
                continue;
            }
            word = word == null ? new StringBuilder() : word;
            if (quote == 0 && (c == '\'' || c == '"')) {
                quote = c;
            } else if (quote != 0 && c == quote) {
                quote = 0;
            } else {
                word.append(c);
            }
        }
        if (word != null) {
            words.add(word.toString());
        }
        if (words.isEmpty()) {
            throw new SkepException(ErrorCode.INVALID_STATEMENT, "USING names no program");
        }
        return List.copyOf(words);
    }
}
