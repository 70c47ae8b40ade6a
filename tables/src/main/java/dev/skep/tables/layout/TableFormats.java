package dev.skep.tables.layout;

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
        return Formats.of(spec(table, stored));
    }

    /// An Avro partition follows its table's schema, not the copy that it was made with.
    public static FormatSpec spec(Table table, StorageFormat stored) {
        StorageFormat own = table.storage().format();
        return spec(
                AvroTables.isAvro(stored.serde()) && AvroTables.isAvro(own.serde()) ? own : stored, table.parameters());
    }

    static boolean keepsMembersApart(StorageFormat stored) {
        return stored.serde().endsWith(".OrcSerde") || stored.serde().endsWith(".ParquetHiveSerDe");
    }

    /// As in Hive, a table's property wins over its SerDe's.
    public static FormatSpec spec(StorageFormat stored, Map<String, String> tableParameters) {
        Map<String, String> properties = new HashMap<>(stored.properties());
        properties.putAll(tableParameters);
        return new FormatSpec(stored.serde(), stored.inputFormat(), stored.outputFormat(), properties);
    }
}
