package dev.skep.metastore;

import dev.skep.core.Lists;
import java.io.Serializable;
import java.util.List;

/// `SKEWED BY (columns) ON (values)`: a note of which values are frequent.
public record Skew(List<String> columns, List<List<String>> values, boolean storedAsDirectories)
        implements Serializable {
    public static final Skew NONE = new Skew(List.of(), List.of(), false);

    public Skew {
        columns = List.copyOf(columns);
        values = List.copyOf(Lists.map(values, List::copyOf));
    }
}
