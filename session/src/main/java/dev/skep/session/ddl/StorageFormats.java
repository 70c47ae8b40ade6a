package dev.skep.session.ddl;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.core.error.Spelling;
import dev.skep.core.type.PrimitiveType;
import dev.skep.formats.FormatSpec;
import dev.skep.formats.avro.AvroFormat;
import dev.skep.formats.csv.CsvFormat;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.metastore.TableType;
import dev.skep.session.run.Execution;
import dev.skep.session.run.Refusals;
import dev.skep.session.settings.HiveSettings;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.RowFormat;
import dev.skep.sql.tree.StoredAs;
import dev.skep.tables.layout.AvroTables;
import dev.skep.tables.layout.TableFormats;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Turns `ROW FORMAT` and `STORED AS` into the class names that the metastore keeps.
public final class StorageFormats {
    private static final String HIVE = "org.apache.hadoop.hive.";
    private static final String TEXT_INPUT = "org.apache.hadoop.mapred.TextInputFormat";
    private static final String TEXT_OUTPUT = HIVE + "ql.io.HiveIgnoreKeyTextOutputFormat";
    private static final String ORC_SERDE = HIVE + "ql.io.orc.OrcSerde";
    private static final List<String> NAMES =
            List.of("textfile", "orc", "parquet", "sequencefile", "rcfile", "avro", "jsonfile", "csv");

    /// Hive's way of saying that fields end at Ctrl-A; every table starts with it.
    private static final Map<String, String> INITIAL_PROPERTIES = Map.of("serialization.format", "1");

    private StorageFormats() {}

    static StorageFormat forTable(
            Execution execution, @Nullable RowFormat row, @Nullable StoredAs stored, TableType type) {
        return withRows(
                stored == null ? named(execution, defaultName(execution, type), null) : of(execution, stored), row);
    }

    private static String defaultName(Execution execution, TableType type) {
        String own = switch (type) {
            case MANAGED_TABLE -> execution.get(HiveSettings.DEFAULT_MANAGED_FORMAT);
            case MATERIALIZED_VIEW -> execution.get(HiveSettings.DEFAULT_VIEW_FORMAT);
            case EXTERNAL_TABLE, VIRTUAL_VIEW -> "none";
        };
        return own.equalsIgnoreCase("none") ? execution.get(HiveSettings.DEFAULT_FORMAT) : own;
    }

    public static StorageFormat forDirectory(Execution execution, @Nullable RowFormat row, @Nullable StoredAs stored) {
        return withRows(stored == null ? named(execution, "textfile", null) : of(execution, stored), row);
    }

    static StorageFormat of(Execution execution, StoredAs stored) {
        return switch (stored) {
            case StoredAs.Named(Identifier name) -> named(execution, name.name(), name.position());
            case StoredAs.Classes(String input, String output, String serde) ->
                new StorageFormat(
                        serde == null ? execution.get(HiveSettings.DEFAULT_SERDE) : serde,
                        input,
                        output,
                        INITIAL_PROPERTIES);
            case StoredAs.Handler handler ->
                throw SkepException.notSupported(handler.position(), "STORED BY " + handler.name());
        };
    }

    /// Refuses properties that the format cannot take. A format that Skep lacks is only worth a warning: the table
    /// may be for other programs, or halfway from one format to another.
    static void check(Execution execution, Table table, StorageFormat format) {
        try {
            if (TableFormats.of(table, format) instanceof AvroFormat avro) {
                FormatSpec spec = TableFormats.spec(format, table.parameters());
                if (AvroTables.hasSchema(spec)) {
                    Definitions.checkDistinct(avroColumns(execution, spec));
                } else {
                    avro.check(Lists.map(table.columns(), TableColumn::field));
                }
            }
        } catch (SkepException e) {
            if (e.code() != ErrorCode.NOT_SUPPORTED) {
                throw e;
            }
            execution.tell(
                    "Skep will not be able to read or write " + table.qualifiedName() + ". " + e.getMessage() + ".");
        }
    }

    /// The columns of the format's Avro schema, if it has one, which win over any that are `listed`.
    static List<TableColumn> columns(Execution execution, FormatSpec spec, List<TableColumn> listed) {
        return AvroTables.hasSchema(spec) ? avroColumns(execution, spec) : listed;
    }

    private static List<TableColumn> avroColumns(Execution execution, FormatSpec spec) {
        return AvroTables.of(execution.files(), execution.environment()).columns(spec);
    }

    static boolean isOrc(StorageFormat format) {
        return format.serde().equals(ORC_SERDE);
    }

    static boolean isParquet(StorageFormat format) {
        return format.serde().endsWith(".ParquetHiveSerDe");
    }

    /// Whether the table's files are CSV whose fields are found by the names in a header.
    static boolean hasNamedFields(Table table) {
        StorageFormat format = table.storage().format();
        return format.serde().equals(CsvFormat.SERDE)
                && TableFormats.of(table, format) instanceof CsvFormat csv
                && csv.hasHeader();
    }

    /// As in Hive, every column of an `OpenCSVSerde` table is a STRING, whatever was declared.
    static List<TableColumn> columnsAsRead(StorageFormat format, List<TableColumn> declared) {
        return format.serde().endsWith(".OpenCSVSerde")
                ? Lists.map(declared, column -> new TableColumn(column.name(), PrimitiveType.STRING, column.comment()))
                : declared;
    }

    static StorageFormat named(Execution execution, String name, @Nullable Position where) {
        String plainSerde = execution.get(HiveSettings.DEFAULT_SERDE);
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "textfile" -> classes(plainSerde, TEXT_INPUT, TEXT_OUTPUT);
            case "jsonfile" -> classes(HIVE + "serde2.JsonSerDe", TEXT_INPUT, TEXT_OUTPUT);
            case "csv" -> classes(CsvFormat.SERDE, TEXT_INPUT, TEXT_OUTPUT);
            case "sequencefile" ->
                classes(
                        plainSerde,
                        "org.apache.hadoop.mapred.SequenceFileInputFormat",
                        HIVE + "ql.io.HiveSequenceFileOutputFormat");
            case "rcfile" -> paired(execution.get(HiveSettings.DEFAULT_RCFILE_SERDE), "ql.io.RCFile");
            case "orc", "orcfile" -> paired(ORC_SERDE, "ql.io.orc.Orc");
            case "parquet", "parquetfile" ->
                paired(HIVE + "ql.io.parquet.serde.ParquetHiveSerDe", "ql.io.parquet.MapredParquet");
            case "avro", "avrofile" -> paired(HIVE + "serde2.avro.AvroSerDe", "ql.io.avro.AvroContainer");
            default ->
                throw Refusals.invalid(
                        where,
                        "Unrecognized file format in STORED AS clause: '" + name + "'",
                        Spelling.hint(name, NAMES, "The formats are " + String.join(", ", NAMES) + "."));
        };
    }

    static StorageFormat withRows(StorageFormat format, @Nullable RowFormat row) {
        if (row == null) {
            return format;
        }
        String lineEnd = row.properties().get("line.delim");
        if (row.serde() == null && lineEnd != null && !lineEnd.equals("\n") && !lineEnd.equals("10")) {
            throw Refusals.invalid(
                    null,
                    "LINES TERMINATED BY only supports newline '\\n'",
                    "Lines that end in \\r\\n are read without it.");
        }
        return new StorageFormat(
                Objects.requireNonNullElse(row.serde(), format.serde()),
                format.inputFormat(),
                format.outputFormat(),
                Parameters.with(format.properties(), row.properties()));
    }

    private static StorageFormat paired(String serde, String stem) {
        return classes(serde, HIVE + stem + "InputFormat", HIVE + stem + "OutputFormat");
    }

    private static StorageFormat classes(String serde, String input, String output) {
        return new StorageFormat(serde, input, output, INITIAL_PROPERTIES);
    }
}
