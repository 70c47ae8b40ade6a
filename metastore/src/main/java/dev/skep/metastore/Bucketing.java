package dev.skep.metastore;

import java.io.Serializable;
import java.util.List;

/// `CLUSTERED BY (columns) SORTED BY (sortedBy) INTO count BUCKETS`.
public record Bucketing(List<String> columns, List<SortColumn> sortedBy, int count) implements Serializable {
    public static final Bucketing NONE = new Bucketing(List.of(), List.of(), -1);

    /// One column of the order within each file.
    public record SortColumn(String name, boolean ascending) implements Serializable {}

    public Bucketing {
        columns = List.copyOf(columns);
        sortedBy = List.copyOf(sortedBy);
    }

    public boolean isBucketed() {
        return count > 0 && !columns.isEmpty();
    }
}
