package dev.skep.tables.layout;

import dev.skep.core.settings.Settings;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FormatSpec;
import dev.skep.formats.Formats;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import java.util.HashMap;
import java.util.Map;

/// Finds the file format that the metastore describes.
public final class TableFormats {
    private TableFormats() {}

    /// @param stored the format of the table or of one of its partitions
    public static FileFormat of(Table table, StorageFormat stored) {
        return Formats.of(spec(stored, table.parameters()));
    }

    /// As [#of], with the session's `orc.*` keys for the properties that the table does not set.
    public static FileFormat forReading(Table table, StorageFormat stored, Settings settings) {
        Map<String, String> parameters = new HashMap<>(table.parameters());
        settings.values().forEach((key, value) -> {
            if (key.startsWith("orc.") && !stored.properties().containsKey(key)) {
                parameters.putIfAbsent(key, value);
            }
        });
        return Formats.of(spec(stored, parameters));
    }

    /// As in Hive, a table's property wins over its SerDe's.
    public static FormatSpec spec(StorageFormat stored, Map<String, String> tableParameters) {
        Map<String, String> properties = new HashMap<>(stored.properties());
        properties.putAll(tableParameters);
        return new FormatSpec(stored.serde(), stored.inputFormat(), stored.outputFormat(), properties);
    }
}
