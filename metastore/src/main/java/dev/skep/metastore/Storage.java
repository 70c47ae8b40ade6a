package dev.skep.metastore;

import java.io.Serializable;
import java.util.List;

/// Hive's storage descriptor: what the files of a table or partition hold, where they are, and in what format.
///
/// @param columns the data columns, without partition keys
/// @param location a URI as Hive prints it, such as `file:/data/a b`; empty for a view
public record Storage(List<TableColumn> columns, String location, StorageFormat format, Bucketing bucketing, Skew skew)
        implements Serializable {
    public Storage {
        columns = List.copyOf(columns);
    }

    public Storage(List<TableColumn> columns, String location, StorageFormat format) {
        this(columns, location, format, Bucketing.NONE, Skew.NONE);
    }

    public Storage withColumns(List<TableColumn> changed) {
        return new Storage(changed, location, format, bucketing, skew);
    }

    public Storage withLocation(String changed) {
        return new Storage(columns, changed, format, bucketing, skew);
    }

    public Storage withFormat(StorageFormat changed) {
        return new Storage(columns, location, changed, bucketing, skew);
    }

    public Storage withBucketing(Bucketing changed) {
        return new Storage(columns, location, format, changed, skew);
    }

    public Storage withSkew(Skew changed) {
        return new Storage(columns, location, format, bucketing, changed);
    }
}
