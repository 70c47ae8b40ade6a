package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.formats.FileFormat;
import dev.skep.formats.Formats;
import dev.skep.formats.InputFile;
import dev.skep.formats.csv.CsvInference;
import dev.skep.formats.inference.Inference;
import dev.skep.formats.json.JsonInference;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.TableColumn;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.sql.tree.TableOptions;
import dev.skep.sql.tree.TableStatement;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import dev.skep.tables.fs.OpenFile;
import dev.skep.tables.layout.TableFiles;
import dev.skep.tables.layout.TableFormats;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Takes a new table's columns from a file, for `CREATE TABLE LIKE FILE`.
///
/// @param format the word for `STORED AS`
/// @param properties those that the table needs to read the file
record FileSchema(String format, List<TableColumn> columns, Map<String, String> properties) {
    static FileSchema of(Execution execution, TableStatement.LikeFile like, TableOptions options) {
        Location location = execution.session().resolveToRead(like.path());
        List<FileStatus> found = Lists.filter(TableFiles.under(execution.files(), location), file -> file.length() > 0);
        if (found.isEmpty()) {
            throw Refusals.invalid(
                    null,
                    "There is no file with data at " + location,
                    Locations.diskHint(
                            execution.files(), location, execution.session().user()));
        }
        Map<String, String> stated = Parameters.with(
                options.rowFormat() == null ? Map.of() : options.rowFormat().properties(), options.properties());
        try (OpenFile file = execution.files().open(found.getFirst())) {
            String name = like.format() != null ? like.format().name() : formatOf(file);
            return switch (name) {
                case "orc" -> declared(execution, name, "Orc", file);
                case "parquet" -> declared(execution, name, "Parquet", file);
                case "csv" -> inferred(execution, name, new CsvInference(stated, execution.environment()), found);
                case "json", "jsonfile" ->
                    inferred(execution, "jsonfile", new JsonInference(stated, execution.environment()), found);
                default ->
                    throw Refusals.notSupported(
                            "Taking the columns from a file that is not CSV, JSON, ORC or Parquet",
                            "List the columns instead.");
            };
        }
    }

    private static String formatOf(InputFile file) {
        return Formats.sniff(file)
                .orElseGet(() -> JsonInference.looksLikeJson(file) ? "json" : "csv")
                .toLowerCase(Locale.ROOT);
    }

    private static FileSchema declared(Execution execution, String name, String title, InputFile file) {
        FileFormat format = Formats.of(TableFormats.spec(StorageFormats.named(execution, name, null), Map.of()));
        String comment = "Inferred from " + title + " file.";
        return new FileSchema(
                name,
                Lists.map(
                        format.open(file).columns(file, execution.environment()),
                        field -> new TableColumn(Names.column(field.name(), null), field.type(), comment)),
                Map.of());
    }

    private static FileSchema inferred(Execution execution, String name, Inference inference, List<FileStatus> files) {
        for (int i = 0; i < files.size() && inference.wantsMore(); i++) {
            try (OpenFile file = execution.files().open(files.get(i))) {
                inference.add(file);
            }
        }
        List<TableColumn> columns = NewTable.columnsOf(inference.finish());
        inference.remarks().forEach(execution::tell);
        return new FileSchema(name, columns, inference.found());
    }
}
