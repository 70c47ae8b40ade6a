package dev.skep.metastore;

import dev.skep.core.type.Field;
import dev.skep.core.type.Type;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A data column or partition key.
public record TableColumn(String name, Type type, @Nullable String comment) implements Serializable {
    public TableColumn(String name, Type type) {
        this(name, type, null);
    }

    public Field field() {
        return new Field(name, type);
    }

    /// The position of the column called `name`, or -1.
    public static int indexOf(List<TableColumn> columns, String name) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equalsIgnoreCase(name)) {
                return i;
            }
        }
        return -1;
    }
}
