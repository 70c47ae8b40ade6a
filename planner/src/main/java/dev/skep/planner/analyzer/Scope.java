package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.plan.Symbol;
import dev.skep.sql.tree.Identifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The columns that a `FROM` clause offers, by name.
final class Scope {
    static final Scope EMPTY = new Scope(List.of());

    /// How a column can be reached.
    enum Reach {
        ANY,
        /// A virtual column, which no `*` includes.
        BY_NAME,
        /// A side of a `USING` column, which needs its table's name before it.
        QUALIFIED,
        /// The two sides of a `USING` column as one, which no table's name reaches.
        UNQUALIFIED
    }

    /// @param table the name or alias of its relation
    record Column(@Nullable String table, String name, Symbol symbol, Reach reach) {
        Column with(Reach changed) {
            return new Column(table, name, symbol, changed);
        }

        boolean answersTo(@Nullable String qualifier) {
            return qualifier == null ? reach != Reach.QUALIFIED : reach != Reach.UNQUALIFIED && qualifier.equals(table);
        }

        String label() {
            return table == null ? name : table + "." + name;
        }
    }

    private final List<Column> columns;
    private final Map<String, List<Column>> byName = new HashMap<>();

    Scope(List<Column> columns) {
        this.columns = columns;
        for (Column column : columns) {
            byName.computeIfAbsent(column.name(), _ -> new ArrayList<>(1)).add(column);
        }
    }

    static Scope of(@Nullable String table, List<String> names, List<Symbol> symbols) {
        List<Column> columns = new ArrayList<>(names.size());
        for (int i = 0; i < names.size(); i++) {
            columns.add(new Column(table, names.get(i), symbols.get(i), Reach.ANY));
        }
        return new Scope(columns);
    }

    List<Column> columns() {
        return columns;
    }

    Scope plus(Scope other) {
        return new Scope(Lists.concat(columns, other.columns));
    }

    boolean hasTable(String table) {
        for (Column column : columns) {
            if (table.equals(column.table())) {
                return true;
            }
        }
        return false;
    }

    Set<String> tables() {
        Set<String> tables = new LinkedHashSet<>();
        for (Column column : columns) {
            if (column.table() != null) {
                tables.add(column.table());
            }
        }
        return tables;
    }

    List<Column> matches(@Nullable String table, String name) {
        return Lists.filter(byName.getOrDefault(name, List.of()), column -> column.answersTo(table));
    }

    @Nullable
    Column find(@Nullable String table, Identifier name) {
        List<Column> found = matches(table, name.name());
        if (found.size() > 1) {
            String first = found.getFirst().label();
            String second = found.get(1).label();
            throw new SkepException(
                    ErrorCode.AMBIGUOUS_COLUMN,
                    name.position(),
                    "Ambiguous column reference '" + name + "'",
                    first.equals(second)
                            ? "The subquery has two columns of that name. Give one an alias."
                            : "Write " + first + " or " + second + ".");
        }
        return found.isEmpty() ? null : found.getFirst();
    }

    /// What `*` or `table.*` stands for.
    List<Column> star(@Nullable String table) {
        return Lists.filter(columns, column -> column.reach() != Reach.BY_NAME && column.answersTo(table));
    }

    List<String> names(@Nullable String table) {
        return Lists.map(star(table), Column::name);
    }
}
