package dev.skep.metastore.rows;

import dev.skep.core.Lists;
import dev.skep.metastore.Constraint;
import dev.skep.metastore.Table;
import dev.skep.metastore.jdbc.Row;
import dev.skep.metastore.jdbc.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Constraints as rows of `KEY_CONSTRAINTS`, one for each column of each.
final class ConstraintRows {
    private static final int ENABLE = 4;
    private static final int VALIDATE = 2;
    private static final int RELY = 1;

    private final Sql sql;

    ConstraintRows(Sql sql) {
        this.sql = sql;
    }

    /// By table, for those that have any.
    Map<Long, List<Constraint>> read(String marks, Object[] tableIds) {
        Map<Long, List<Constraint>> found = new HashMap<>();
        sql.grouped(
                        "SELECT CHILD_TBL_ID, CONSTRAINT_NAME, CONSTRAINT_TYPE, ENABLE_VALIDATE_RELY, DEFAULT_VALUE,"
                                + " CHILD_COLUMN_NAME, NAME, TBL_NAME, PARENT_COLUMN_NAME FROM KEY_CONSTRAINTS"
                                + " LEFT JOIN TBLS ON TBL_ID = PARENT_TBL_ID LEFT JOIN DBS ON DBS.DB_ID = TBLS.DB_ID"
                                + " WHERE CHILD_TBL_ID IN (" + marks + ") ORDER BY CHILD_TBL_ID, INTEGER_IDX",
                        row -> row,
                        tableIds)
                .forEach((table, rows) -> {
                    Map<String, Constraint> byName = new LinkedHashMap<>();
                    rows.forEach(
                            row -> byName.put(row.getString(2), withNextColumn(byName.get(row.getString(2)), row)));
                    found.put(table, List.copyOf(byName.values()));
                });
        return found;
    }

    private static Constraint withNextColumn(@Nullable Constraint soFar, Row row) {
        List<String> columns = new ArrayList<>(soFar == null ? List.of() : soFar.columns());
        if (!row.isNull(6)) {
            columns.add(row.getString(6));
        }
        Constraint.Parent parent = null;
        if (!row.isNull(7)) {
            List<String> before = soFar == null || soFar.parent() == null
                    ? List.of()
                    : soFar.parent().columns();
            parent = new Constraint.Parent(
                    row.getString(7), row.getString(8), Lists.concat(before, List.of(row.getString(9))));
        }
        int flags = row.getInt(4);
        return new Constraint(
                row.getString(2),
                Constraint.Kind.values()[row.getInt(3)],
                columns,
                row.getNullableString(5),
                parent,
                (flags & ENABLE) != 0,
                (flags & VALIDATE) != 0,
                (flags & RELY) != 0);
    }

    /// @param parents finds the id of a table that a foreign key names
    void insert(Table table, Function<Constraint.Parent, Optional<Long>> parents) {
        int index = 0;
        for (Constraint constraint : table.constraints()) {
            Constraint.Parent parent = constraint.parent();
            Optional<Long> parentId = parent == null ? Optional.empty() : parents.apply(parent);
            if (parent != null && parentId.isEmpty()) {
                continue; // A foreign key goes with its parent.
            }
            List<String> columns = constraint.columns();
            for (int i = 0; i < Math.max(1, columns.size()); i++) {
                sql.insert(
                        "INSERT INTO KEY_CONSTRAINTS VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        table.id(),
                        index++,
                        constraint.name(),
                        constraint.kind().ordinal(),
                        (constraint.enabled() ? ENABLE : 0)
                                | (constraint.validated() ? VALIDATE : 0)
                                | (constraint.relied() ? RELY : 0),
                        constraint.expression(),
                        columns.isEmpty() ? null : columns.get(i),
                        parentId.orElse(null),
                        parent == null ? null : parent.columns().get(i));
            }
        }
    }
}
