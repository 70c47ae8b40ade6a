package dev.skep.web.imports;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.TypeParser;
import dev.skep.core.type.Types;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.Column;
import dev.skep.core.vector.Ordering;
import dev.skep.core.vector.Scratch;
import dev.skep.formats.InputFile;
import dev.skep.formats.Unparsed;
import dev.skep.formats.csv.CsvFormat;
import dev.skep.formats.text.LineFormat;
import dev.skep.web.http.Problems;
import dev.skep.web.imports.Choices.Choice;
import dev.skep.web.imports.Choices.Problem;
import dev.skep.web.results.FileRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One pass over an uploaded file, with the columns that were chosen.
final class Conversion {
    private static final int SHOWN_ROWS = 100;
    private static final int LONGEST_SHOWN = 1000;

    /// @param rows the first ones, with a cell for each choice
    record Outcome(List<List<@Nullable String>> rows, long total, List<Problem> problems) {}

    private final Layout layout;
    private final List<Choice> choices;
    private final List<ColumnConverter> converters = new ArrayList<>();
    private final List<Field> stored = new ArrayList<>();

    Conversion(Layout layout, List<Choice> choices, Environment environment) {
        this.layout = layout;
        this.choices = choices;

        if (choices.size() != layout.fields().size()) {
            throw Problems.invalid(
                    "The file has " + layout.fields().size() + " columns, and the request " + choices.size(),
                    "Leave out columns to have them inferred again.");
        }
        for (Choice choice : choices) {
            Type from = layout.fields().get(converters.size()).type();
            Type to = choice.skip() ? from : typeOf(choice, from);
            converters.add(new ColumnConverter(
                    from, to, Objects.requireNonNullElse(choice.pattern(), ""), layout.options(), environment));
            if (!choice.skip()) {
                stored.add(new Field(
                        Problems.required(choice.name(), "a column's name").strip(), to));
            }
        }
    }

    private static Type typeOf(Choice choice, Type from) {
        Type type = TypeParser.parse(
                Problems.required(choice.type(), "a column's type").strip());
        if (!type.equals(from) && (Types.isNested(type) || type == PrimitiveType.VOID)) {
            throw Problems.invalid(
                    "Column " + choice.name() + " cannot be given the type " + type,
                    "Import it as it is, and take it apart with a query.");
        }
        return type;
    }

    /// The columns of the table.
    List<Field> stored() {
        return stored;
    }

    /// @param out takes the rows, up to the first that does not fit
    Outcome run(InputFile file, StatementContext context, Consumer<Batch> out) {
        boolean isText = layout.format() instanceof LineFormat;
        List<List<@Nullable String>> shown = new ArrayList<>();
        long total = 0;
        try (FileRows rows = new FileRows(file, layout.format(), layout.fields(), isText, context.environment())) {
            for (Batch read = rows.next(); read != null; read = rows.next()) {
                context.checkCancelled();
                Batch batch =
                        layout.format() instanceof CsvFormat && choices.size() == 1 ? withoutBlankLines(read) : read;
                long before = total;
                IntToLongFunction positions =
                        isText ? row -> Ordering.low(batch.flat(choices.size()), row) : row -> before + row;
                List<Column> columns = new ArrayList<>();
                for (int i = 0; i < choices.size(); i++) {
                    if (!choices.get(i).skip()) {
                        columns.add(converters.get(i).convert(batch.flat(i), batch.size(), positions));
                    }
                }
                for (int row = 0; row < batch.size() && shown.size() < SHOWN_ROWS; row++) {
                    shown.add(shownRow(batch, row));
                }
                if (batch.size() > 0 && Lists.all(converters, converter -> converter.misfits() == 0)) {
                    out.accept(Batch.of(batch.size(), Scratch.HEAP, columns.toArray(new Column[0])));
                }
                total += batch.size();
            }
            return new Outcome(shown, total, problems(rows));
        }
    }

    /// The reader drops them only where a row has several fields.
    private static Batch withoutBlankLines(Batch batch) {
        int[] kept = IntStream.range(0, batch.size())
                .filter(row -> !batch.flat(0).isNull(row))
                .toArray();
        return batch.select(kept, kept.length);
    }

    private List<@Nullable String> shownRow(Batch batch, int row) {
        List<@Nullable String> cells = new ArrayList<>();
        for (int i = 0; i < converters.size(); i++) {
            String cell = converters.get(i).shown(batch.flat(i), row);
            cells.add(cell == null ? null : shortened(cell, LONGEST_SHOWN));
        }
        return cells;
    }

    private List<Problem> problems(FileRows rows) {
        List<Problem> problems = new ArrayList<>();
        for (int i = 0; i < converters.size(); i++) {
            ColumnConverter converter = converters.get(i);
            if (converter.misfits() > 0) {
                problems.add(problem(
                        i, converter.misfits(), rows.locate(converter.firstPosition()), converter.firstValue()));
            }
        }
        for (Unparsed fields : rows.unparsed()) {
            if (fields.field() < choices.size() && !choices.get(fields.field()).skip()) {
                problems.add(problem(fields.field(), fields.count(), rows.locate(fields.position()), fields.text()));
            }
        }
        return problems;
    }

    /// @param place such as `line 12`
    private Problem problem(int column, long count, String place, String value) {
        String shown = shortened(value, 80);
        return new Problem(
                column,
                count,
                Long.parseLong("0" + place.replaceAll("\\D", "")),
                shown,
                "'" + shown + "' does not fit the type "
                        + converters.get(column).type());
    }

    /// A problem's message with its column and place.
    String inFull(Problem problem) {
        return "Column " + choices.get(problem.column()).name()
                + (layout.format() instanceof LineFormat ? ", line " : ", row ") + problem.line() + ": "
                + problem.message() + (problem.count() == 1 ? "" : ", and is the first of " + problem.count());
    }

    private static String shortened(String text, int longest) {
        return text.length() <= longest
                ? text
                : text.substring(0, Character.isLowSurrogate(text.charAt(longest)) ? longest - 1 : longest) + "...";
    }
}
