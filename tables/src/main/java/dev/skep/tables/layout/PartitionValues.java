package dev.skep.tables.layout;

import dev.skep.core.text.ValueFormatter;
import dev.skep.core.text.ValueParser;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.metastore.PartitionNames;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The values of partition keys, between their types and the text that names them.
public final class PartitionValues {
    private PartitionValues() {}

    /// The text of a value as `Values` has it. NULL and the empty string share the default partition.
    public static String spell(Type type, @Nullable Object value, ZoneId zone) {
        String text = switch (value) {
            case null -> "";
            case BigDecimal number -> number.stripTrailingZeros().toPlainString();
            default -> new ValueFormatter(zone).format(type, value);
        };
        return text.isEmpty() ? PartitionNames.DEFAULT_VALUE : text;
    }

    /// A row for each text, NULL where it is the default partition's or no value of `type`.
    ///
    /// @param defaultAsText whether the default partition of a text key has its name for a value, as in Hive
    public static FlatVector parse(Type type, List<String> texts, ZoneId zone, boolean defaultAsText) {
        ValueParser parser = new ValueParser(zone);
        VectorBuilder values = VectorBuilder.of(type);
        for (String text : texts) {
            if (text.equals(PartitionNames.DEFAULT_VALUE) && !(defaultAsText && Types.isText(type))) {
                values.appendNull();
            } else {
                byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
                parser.append(type, bytes, 0, bytes.length, values);
            }
        }
        return values.build();
    }
}
