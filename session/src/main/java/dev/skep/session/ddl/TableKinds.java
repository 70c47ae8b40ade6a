package dev.skep.session.ddl;

import dev.skep.core.error.SkepException;
import dev.skep.metastore.Table;
import dev.skep.session.run.Refusals;
import dev.skep.sql.tree.TableName;
import java.util.Locale;

/// The words by which statements name each sort of table.
final class TableKinds {
    private TableKinds() {}

    static String of(Table table) {
        return switch (table.type()) {
            case MANAGED_TABLE, EXTERNAL_TABLE -> "TABLE";
            case VIRTUAL_VIEW -> "VIEW";
            case MATERIALIZED_VIEW -> "MATERIALIZED VIEW";
        };
    }

    /// For an `ALTER` that takes `table` for another sort.
    static SkepException wrongAlter(TableName name, Table table) {
        return Refusals.invalid(
                name.position(), name + " is a " + of(table).toLowerCase(Locale.ROOT), "Use ALTER " + of(table) + ".");
    }
}
