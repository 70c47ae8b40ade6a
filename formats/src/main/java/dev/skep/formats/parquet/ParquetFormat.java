package dev.skep.formats.parquet;

import dev.skep.core.Environment;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.Field;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.DataFile;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FormerNames;
import dev.skep.formats.InputFile;
import dev.skep.formats.ReadOptions;
import dev.skep.formats.parquet.write.ParquetWriter;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// `STORED AS PARQUET`.
///
/// @param formerNames see [FormerNames]
/// @param options the table's properties that start with `parquet.`
public record ParquetFormat(Map<String, List<String>> formerNames, Map<String, String> options) implements FileFormat {
    public static ParquetFormat of(Map<String, String> properties) {
        Map<String, String> options = new HashMap<>();
        for (Map.Entry<String, String> property : properties.entrySet()) {
            String key = property.getKey().toLowerCase(Locale.ROOT);
            if (key.startsWith("parquet.")) {
                options.put(key, property.getValue());
            }
        }
        return new ParquetFormat(FormerNames.of(properties), Map.copyOf(options));
    }

    @Override
    public String name() {
        return "PARQUET";
    }

    @Override
    public DataFile open(InputFile file) {
        return new ParquetFile(this, Footer.read(file));
    }

    @Override
    public BatchWriter create(OutputStream out, List<Field> columns, Environment environment) {
        return ParquetWriter.create(out, columns, options, environment);
    }

    /// For each of the table's columns, the file's field that holds it, if any.
    @Nullable
    SchemaNode[] match(List<Field> columns, SchemaNode root, ReadOptions session) {
        @Nullable SchemaNode[] matched = new SchemaNode[columns.size()];
        if (session.parquetByPosition() || Boolean.parseBoolean(options.get("parquet.column.index.access"))) {
            for (int i = 0; i < Math.min(matched.length, root.children().size()); i++) {
                matched[i] = root.children().get(i);
            }
            return matched;
        }
        Map<String, SchemaNode> unclaimed = root.childrenByName();
        // A column that takes its former name leaves any newer holder of that name to look for its own former one.
        boolean claiming = !session.has(Quirk.PARQUET_RENAME);
        while (claiming) {
            claiming = false;
            for (int i = 0; i < matched.length; i++) {
                String name = columns.get(i).name();
                for (String former : formerNames.getOrDefault(name, List.of())) {
                    if (matched[i] == null && !unclaimed.containsKey(SchemaNode.key(name))) {
                        matched[i] = unclaimed.remove(SchemaNode.key(former));
                        claiming |= matched[i] != null;
                    }
                }
            }
        }
        for (int i = 0; i < matched.length; i++) {
            if (matched[i] == null) {
                matched[i] = unclaimed.remove(SchemaNode.key(columns.get(i).name()));
            }
        }
        return matched;
    }
}
