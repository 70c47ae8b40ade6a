package dev.skep.sql.tree;

import dev.skep.core.error.Position;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The `STORED AS` or `STORED BY` clause, or what follows `SET FILEFORMAT`.
public sealed interface StoredAs {
    /// `TEXTFILE`, `ORC`, `PARQUET` or any other word.
    record Named(Identifier format) implements StoredAs {}

    record Classes(
            String inputFormat,
            String outputFormat,
            @Nullable String serde) implements StoredAs {}

    /// `STORED BY 'class'` or `STORED BY ICEBERG`.
    record Handler(
            String name,
            Map<String, String> serdeProperties,
            @Nullable Identifier format,
            Position position) implements StoredAs {}
}
