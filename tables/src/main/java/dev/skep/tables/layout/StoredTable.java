package dev.skep.tables.layout;

import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.plan.ScanSource;
import java.util.List;

/// A table whose files have not been listed yet.
public record StoredTable(Table table) implements ScanSource {
    /// All that a scan can ask for, by position: data columns, partition keys, then [VirtualColumn]s.
    public List<Field> fields() {
        List<Field> fields = Lists.map(table.allColumns(), TableColumn::field);
        return Lists.concat(fields, Lists.map(List.of(VirtualColumn.values()), VirtualColumn::field));
    }

    /// The position of a virtual column among the [#fields].
    public int field(VirtualColumn column) {
        return table.columns().size() + table.partitionKeys().size() + column.ordinal();
    }

    @Override
    public String describe() {
        return table.qualifiedName();
    }
}
