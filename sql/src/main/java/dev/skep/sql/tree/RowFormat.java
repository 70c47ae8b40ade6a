package dev.skep.sql.tree;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A `ROW FORMAT` clause.
///
/// @param serde the class of `ROW FORMAT SERDE`; null for `DELIMITED`
/// @param properties `SERDEPROPERTIES`, or the parts of `DELIMITED` under the keys that Hive stores them by
///     (`field.delim` with `serialization.format`, `escape.delim`, `collection.delim`, `mapkey.delim`, `line.delim`,
///     `serialization.null.format`)
public record RowFormat(@Nullable String serde, Map<String, String> properties) {}
