package dev.skep.metastore;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A declared constraint. Writers enforce those NOT NULL, DEFAULT and CHECK constraints that are `enabled`.
///
/// @param expression the SQL text of a DEFAULT or CHECK
/// @param parent what a foreign key refers to
public record Constraint(
        String name,
        Kind kind,
        List<String> columns,
        @Nullable String expression,
        @Nullable Parent parent,
        boolean enabled,
        boolean validated,
        boolean relied)
        implements Serializable {
    /// In the order of Hive's `CONSTRAINT_TYPE` numbers.
    public enum Kind {
        PRIMARY_KEY,
        FOREIGN_KEY,
        UNIQUE,
        NOT_NULL,
        DEFAULT,
        CHECK
    }

    /// The key of another table.
    public record Parent(String database, String table, List<String> columns) implements Serializable {
        public Parent {
            columns = List.copyOf(columns);
        }
    }

    public Constraint {
        columns = List.copyOf(columns);
    }

    public Constraint withColumns(List<String> changed) {
        return new Constraint(name, kind, changed, expression, parent, enabled, validated, relied);
    }
}
