package dev.skep.web.imports;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.TypeParser;
import dev.skep.core.type.Types;
import dev.skep.formats.FileFormat;
import dev.skep.formats.Formats;
import dev.skep.formats.InputFile;
import dev.skep.formats.csv.CsvFormat;
import dev.skep.formats.csv.CsvInference;
import dev.skep.formats.csv.CsvSurvey;
import dev.skep.formats.inference.ColumnNames;
import dev.skep.formats.json.JsonFormat;
import dev.skep.formats.json.JsonInference;
import dev.skep.formats.text.Framing;
import dev.skep.web.http.Problems;
import dev.skep.web.imports.Choices.Choice;
import dev.skep.web.imports.Choices.Options;
import dev.skep.web.results.FileRows;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// How an uploaded file is read, with the columns that it suggests. It rests on the whole file, so that no late row
/// can hold a member or a code such as 007 that the columns would lose.
///
/// @param options with all that was inferred
/// @param fields as the format delivers them: text, unless the file has types of its own
record Layout(Options options, FileFormat format, List<Field> fields, List<Choice> columns, List<String> notes) {
    static String formatOf(InputFile file, Options given) {
        if (given.format() != null) {
            return given.format().toLowerCase(Locale.ROOT);
        }
        String head = new String(file.read(0, (int) Math.min(4, file.length())), StandardCharsets.ISO_8859_1);
        if (head.equals("PK\3\4") || head.equals("\u00D0\u00CF\u0011\u00E0")) {
            throw Problems.invalid(
                    file.name() + " is a workbook or an archive",
                    "Save the sheet as CSV, or unpack it, and import that.");
        }
        // A JSON file with a stray first line must fail as JSON, and not pass for CSV.
        boolean namedJson = file.name().matches("(?i).*\\.(nd)?jsonl?(\\.\\w+)?");
        return Formats.sniff(file)
                .orElseGet(() -> namedJson || JsonInference.looksLikeJson(file) ? "json" : "csv")
                .toLowerCase(Locale.ROOT);
    }

    static Layout of(InputFile file, Options given, Environment environment) {
        String name = formatOf(file, given);
        if (FileRows.selfDescribing(name) instanceof FileFormat format) {
            List<Field> fields = format.open(file).columns(file, environment);
            List<String> names = ColumnNames.of(Lists.map(fields, Field::name));
            List<Choice> columns = new ArrayList<>();
            fields.forEach(field -> columns.add(choice(field.name(), names.get(columns.size()), field.type(), "")));
            return new Layout(options(name, Map.of(), given, null, List.of()), format, fields, columns, List.of());
        }
        return switch (name) {
            case "csv" -> ofCsv(file, given, environment);
            case "json" -> ofJson(file, given, environment);
            default ->
                throw Problems.invalid(
                        "A file of the format " + name + " cannot be imported",
                        "CSV, JSON, ORC, Parquet and Avro can.");
        };
    }

    private static Layout ofJson(InputFile file, Options given, Environment environment) {
        Map<String, String> properties = given.properties(false);
        JsonInference inference = new JsonInference(properties, environment);
        inference.sampleBytes(Long.MAX_VALUE);
        inference.add(file);
        List<Field> found = inference.finish();
        properties.putAll(inference.found());
        return new Layout(
                options("json", properties, given, null, List.of()),
                JsonFormat.of(properties),
                Lists.map(
                        found,
                        field -> Types.isNested(field.type()) ? field : new Field(field.name(), PrimitiveType.STRING)),
                Lists.map(
                        found,
                        field -> choice(
                                properties.getOrDefault("mapping." + field.name(), field.name()),
                                field.name(),
                                field.type(),
                                "")),
                List.of());
    }

    private static Layout ofCsv(InputFile file, Options given, Environment environment) {
        CsvInference inference = new CsvInference(given.properties(true), environment);
        inference.sampleBytes(Long.MAX_VALUE);
        inference.add(file);
        CsvSurvey survey = inference.survey();
        if (survey.columns().isEmpty()) {
            throw new SkepException(ErrorCode.BAD_FILE, "There are no columns to be found in " + file.name());
        }
        Set<String> nullWords = new TreeSet<>();
        Lists.filter(survey.columns(), column -> column.type() != PrimitiveType.STRING)
                .forEach(column -> nullWords.addAll(column.nullWords()));
        Options options = options("csv", survey.byPosition(), given, survey, List.copyOf(nullWords));
        return new Layout(
                options,
                CsvFormat.of(survey.byPosition()),
                Lists.map(survey.columns(), column -> new Field(column.name(), PrimitiveType.STRING)),
                Lists.map(
                        survey.columns(),
                        column -> choice(column.heading(), column.name(), column.type(), column.dateFormat())),
                notes(survey, Problems.items(options.nullTexts(), "nullTexts")));
    }

    private static List<String> notes(CsvSurvey survey, List<String> nullTexts) {
        List<String> notes = new ArrayList<>();
        if (survey.titleLines() > 0) {
            notes.add(
                    survey.titleLines() == 1
                            ? "The first line is left out."
                            : "The first " + survey.titleLines() + " lines are left out.");
        }
        if (survey.headerIsGuess()) {
            notes.add("The first row was taken for " + (survey.hasHeader() ? "a header." : "data, not for a header."));
        }
        if (!survey.totalLabel().isEmpty()) {
            notes.add("The last row, '" + survey.totalLabel()
                    + "', looks like a total. It is imported unless you skip the last line.");
        }
        if (!nullTexts.isEmpty()) {
            notes.add("Among numbers, dates and booleans, " + String.join(" and ", nullTexts) + " will be NULL.");
        }
        Lists.filter(survey.columns(), column -> !column.doubt().isEmpty())
                .forEach(column -> notes.add("Column " + column.name() + " stays text: " + column.doubt() + "."));
        return notes;
    }

    private static Options options(
            String format,
            Map<String, String> properties,
            Options given,
            @Nullable CsvSurvey csv,
            List<String> nullWords) {
        return new Options(
                format,
                properties.getOrDefault(Framing.ENCODING, "UTF-8"),
                properties.get("field.delim"),
                csv == null ? null : properties.getOrDefault("quote.delim", "\""),
                csv == null ? Objects.requireNonNullElse(given.skipLines(), 0) : csv.titleLines(),
                Objects.requireNonNullElse(given.skipLastLines(), 0),
                csv == null ? null : csv.hasHeader(),
                csv == null ? null : csv.decimalComma(),
                given.nullTexts() == null ? nullWords : Problems.items(given.nullTexts(), "nullTexts"));
    }

    private static Choice choice(String source, String name, Type type, String pattern) {
        return new Choice(source, name, TypeParser.spell(type), pattern.isEmpty() ? null : pattern, false);
    }
}
