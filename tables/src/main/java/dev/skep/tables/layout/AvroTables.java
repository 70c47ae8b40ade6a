package dev.skep.tables.layout;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Settings;
import dev.skep.formats.FormatSpec;
import dev.skep.formats.avro.AvroFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.FileSystem;
import dev.skep.tables.fs.Location;
import dev.skep.tables.fs.Locations;
import dev.skep.tables.fs.OpenFile;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Tables whose columns come from an Avro schema, given in a property or in a file that a property names.
public final class AvroTables {
    private static final int LONGEST_SCHEMA = 16 << 20;

    private final FileSystem files;
    private final Settings settings;
    private final String user;

    public AvroTables(FileSystem files, Settings settings, String user) {
        this.files = files;
        this.settings = settings;
        this.user = user;
    }

    public static AvroTables of(FileSystem files, Environment environment) {
        return new AvroTables(files, environment.settings(), environment.user());
    }

    public static boolean isAvro(String serde) {
        return serde.endsWith(".AvroSerDe");
    }

    public static boolean hasSchema(Table table) {
        return isAvro(table.storage().format().serde())
                && hasSchema(TableFormats.spec(table.storage().format(), table.parameters()));
    }

    public static boolean hasSchema(FormatSpec spec) {
        return isAvro(spec.serde())
                && !(AvroFormat.property(spec.properties(), AvroFormat.SCHEMA_LITERAL)
                                .isEmpty()
                        && AvroFormat.property(spec.properties(), AvroFormat.SCHEMA_URL)
                                .isEmpty());
    }

    /// The same format, with the present text of its schema's file if it has one. A literal wins over a file.
    public FormatSpec fetched(FormatSpec spec) {
        if (!hasSchema(spec)
                || !AvroFormat.property(spec.properties(), AvroFormat.SCHEMA_LITERAL)
                        .isEmpty()) {
            return spec;
        }
        Map<String, String> properties = new HashMap<>(spec.properties());
        properties.put(AvroFormat.SCHEMA_LITERAL, read(AvroFormat.property(properties, AvroFormat.SCHEMA_URL)));
        return new FormatSpec(spec.serde(), spec.inputFormat(), spec.outputFormat(), properties);
    }

    /// The columns of a format that [has a schema][#hasSchema(FormatSpec)].
    public List<TableColumn> columns(FormatSpec spec) {
        return Lists.map(
                AvroFormat.of(fetched(spec).properties()).columns(),
                column -> new TableColumn(column.field().name(), column.field().type(), column.doc()));
    }

    /// The table with the columns that its schema has now. If that cannot be had, the stored columns stay, so that
    /// the table can still be altered or dropped; reading or writing it reports the fault.
    public Table described(Table table) {
        if (!hasSchema(table)) {
            return table;
        }
        try {
            return table.withStorage(table.storage()
                    .withColumns(columns(TableFormats.spec(table.storage().format(), table.parameters()))));
        } catch (SkepException e) {
            return table;
        }
    }

    private String read(String url) {
        Location location = Locations.resolve(url, settings, user);
        FileStatus status = files.status(location);
        if (status == null || status.folder() || status.length() == 0 || status.length() > LONGEST_SCHEMA) {
            throw new SkepException(
                    ErrorCode.FILE_SYSTEM,
                    "There is no Avro schema, of at most 16 MB, at " + location,
                    Objects.requireNonNullElse(
                            Locations.diskHint(files, location, user),
                            "Put it there, or change the table's " + AvroFormat.SCHEMA_URL + "."));
        }
        try (OpenFile file = files.open(status)) {
            return new String(file.read(0, (int) file.length()), StandardCharsets.UTF_8);
        }
    }
}
