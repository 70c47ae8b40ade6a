package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.formats.FileFormat;
import dev.skep.formats.Formats;
import dev.skep.metastore.TableColumn;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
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
record FileSchema(String format, List<TableColumn> columns) {
    static FileSchema of(Execution execution, TableStatement.LikeFile like) {
        Location location = execution.session().resolve(like.path());
        List<FileStatus> found = Lists.filter(TableFiles.under(execution.files(), location), file -> file.length() > 0);
        if (found.isEmpty()) {
            throw Refusals.invalid(
                    null,
                    "There is no file with data at " + location,
                    Locations.diskHint(
                            execution.files(), location, execution.session().user()));
        }
        try (OpenFile file = execution.files().open(found.getFirst())) {
            String name = like.format() != null
                    ? like.format().name()
                    : Formats.sniff(file).orElse("textfile").toLowerCase(Locale.ROOT);
            if (!name.equals("orc") && !name.equals("parquet")) {
                throw Refusals.notSupported(
                        "Taking the columns from a file that is not ORC or Parquet", "List the columns instead.");
            }
            FileFormat format = Formats.of(TableFormats.spec(StorageFormats.named(execution, name, null), Map.of()));
            String comment = "Inferred from " + (name.equals("orc") ? "Orc" : "Parquet") + " file.";
            return new FileSchema(
                    name,
                    Lists.map(
                            format.open(file).columns(file, execution.environment()),
                            field -> new TableColumn(Names.column(field.name(), null), field.type(), comment)));
        }
    }
}
