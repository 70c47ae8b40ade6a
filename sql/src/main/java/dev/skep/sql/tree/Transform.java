package dev.skep.sql.tree;

import dev.skep.core.error.Position;
import dev.skep.core.type.Field;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The rest of `TRANSFORM (...) USING 'command'`, `MAP` or `REDUCE`.
///
/// @param outputs the `AS` list, with STRING where it gives no type; none means `key` and `value`
public record Transform(String command, RowFormat input, List<Field> outputs, RowFormat output, Position position) {

    /// How rows go to or come from the script.
    ///
    /// @param serde the class of `ROW FORMAT SERDE`
    /// @param properties `SERDEPROPERTIES`, or `ROW FORMAT DELIMITED` under the same keys (`field.delim`, ...)
    /// @param recordHandler the class of `RECORDWRITER` or `RECORDREADER`
    public record RowFormat(
            @Nullable String serde,
            Map<String, String> properties,
            @Nullable String recordHandler) {}
}
