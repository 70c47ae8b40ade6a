package dev.skep.web.browse;

import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Field;
import dev.skep.core.type.PrimitiveType;
import dev.skep.formats.FileFormat;
import dev.skep.formats.Formats;
import dev.skep.formats.InputFile;
import dev.skep.formats.compression.StreamCodec;
import dev.skep.formats.csv.CsvFormat;
import dev.skep.formats.csv.CsvInference;
import dev.skep.formats.csv.CsvSurvey;
import dev.skep.formats.hadoop.SequenceFormat;
import dev.skep.formats.inference.ColumnNames;
import dev.skep.formats.json.JsonFormat;
import dev.skep.formats.json.JsonInference;
import dev.skep.formats.text.DelimitedSerde;
import dev.skep.formats.text.TextFormat;
import dev.skep.metastore.Acidity;
import dev.skep.metastore.TableColumn;
import dev.skep.session.access.FileRights;
import dev.skep.session.run.Execution;
import dev.skep.tables.layout.TableFiles;
import dev.skep.tables.layout.TableFormats;
import dev.skep.web.http.Problems;
import dev.skep.web.results.Batches;
import dev.skep.web.results.FileRows;
import dev.skep.web.results.Grid;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The first rows of a file of any format.
final class FilePreview {
    private static final int SNIFFED_BYTES = 1024;

    record Shown(String format, List<Grid.Heading> columns, List<List<@Nullable String>> rows) {}

    private final InputFile file;
    private final Execution execution;
    private final int limit;

    FilePreview(InputFile file, Execution execution, int limit) {
        this.file = file;
        this.execution = execution;
        this.limit = limit;
    }

    /// @param reader the table in whose folder the file lies
    /// @param mayReadBytes false if the caller may see only what that table makes of the file
    Shown of(Optional<FileRights.Reader> reader, boolean mayReadBytes) {
        if (!mayReadBytes) {
            return asRowsOf(reader.orElseThrow());
        }
        // A transactional table's files wrap its rows, and a stray file is none of its.
        if (reader.orElse(null) instanceof FileRights.Reader table
                && Acidity.of(table.table()) != Acidity.FULL
                && !TableFiles.isHidden(file.baseName())
                && formatOf(table).accepts(file)) {
            return asRowsOf(table);
        }
        return byItself();
    }

    private Shown asRowsOf(FileRights.Reader reader) {
        // As the session has them: an Avro table's come from its schema.
        List<TableColumn> now = execution
                .catalog()
                .requireTable(reader.table().database(), reader.table().name())
                .columns();
        // A partition's own decode its files best, unless the table has dropped or changed some since.
        List<TableColumn> own = reader.storage().columns();
        boolean current = own.size() <= now.size() && own.equals(now.subList(0, own.size()));
        return read(
                formatOf(reader), Lists.map(current && reader.table().isPartitioned() ? own : now, TableColumn::field));
    }

    private static FileFormat formatOf(FileRights.Reader reader) {
        return TableFormats.of(reader.table(), reader.storage().format());
    }

    private Shown byItself() {
        String sniffed = Formats.sniff(file).orElse("");
        if (FileRows.selfDescribing(sniffed) instanceof FileFormat format) {
            return read(format, format.open(file).columns(file, execution.environment()));
        }
        if (sniffed.equals("SEQUENCEFILE")) {
            return read(
                    new SequenceFormat(DelimitedSerde.of(wholeLines())),
                    List.of(new Field("value", PrimitiveType.STRING)));
        }
        if (!sniffed.isEmpty()) {
            throw Problems.invalid(
                    "An " + sniffed + " does not name its columns or their types",
                    "Create a table over its folder, and look again.");
        }
        String head =
                new String(file.read(0, (int) Math.min(SNIFFED_BYTES, file.length())), StandardCharsets.ISO_8859_1);
        if (StreamCodec.ofFile(file.name()).isEmpty()
                && head.indexOf(0) >= 0
                && !head.startsWith("\u00FF\u00FE")
                && !head.startsWith("\u00FE\u00FF")) {
            throw Problems.invalid(
                    file.baseName() + " is neither text nor of a format that Skep reads", "Download it instead.");
        }
        if (head.indexOf(1) >= 0 && StreamCodec.ofFile(file.name()).isEmpty()) {
            long width = 1
                    + head.lines()
                            .findFirst()
                            .orElse("")
                            .chars()
                            .filter(c -> c == 1)
                            .count();
            return read(TextFormat.of(Map.of()), asText(ColumnNames.of(Collections.nCopies((int) width, ""))));
        }
        try {
            return JsonInference.looksLikeJson(file) ? asJson() : asCsv();
        } catch (SkepException _) {
            // Any text has lines.
            return read(TextFormat.of(wholeLines()), asText(List.of("line")));
        }
    }

    private Shown asJson() {
        JsonInference inference = new JsonInference(Map.of(), execution.environment());
        inference.add(file);
        List<Field> columns = inference.finish();
        return read(JsonFormat.of(inference.found()), columns);
    }

    /// Every field is shown as it is written.
    private Shown asCsv() {
        CsvInference inference = new CsvInference(Map.of(), execution.environment());
        inference.sampleBytes(1 << 18);
        inference.add(file);
        CsvSurvey survey = inference.survey();
        if (survey.columns().size() < 2) {
            return read(TextFormat.of(wholeLines()), asText(List.of("line")));
        }
        return read(CsvFormat.of(survey.byPosition()), asText(Lists.map(survey.columns(), CsvSurvey.Column::name)));
    }

    private static Map<String, String> wholeLines() {
        return Map.of("serialization.last.column.takes.rest", "true");
    }

    private static List<Field> asText(List<String> names) {
        return Lists.map(names, name -> new Field(name, PrimitiveType.STRING));
    }

    private Shown read(FileFormat format, List<Field> columns) {
        try (FileRows rows = new FileRows(file, format, columns, false, execution.environment())) {
            Grid grid = Grid.first(new Batches(columns, execution.environment().zone(), rows::next), limit);
            return new Shown(format.name(), grid.columns(), grid.rows());
        }
    }
}
