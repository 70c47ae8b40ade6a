package dev.skep.formats;

import java.io.Serializable;
import java.util.Map;

/// How the metastore describes the files of a table or partition.
///
/// @param properties the SerDe's properties together with the table's
public record FormatSpec(String serde, String inputFormat, String outputFormat, Map<String, String> properties)
        implements Serializable {
    public FormatSpec {
        properties = Map.copyOf(properties);
    }
}
