package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.plan.Symbol;
import dev.skep.sql.tree.Identifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The columns that a `FROM` clause offers, by name.
final class Scope {
    static final Scope EMPTY = new Scope(List.of());

    /// Which names reach a column.
    enum Reach {
        ANY,
        /// A side of a `USING` column, which needs its table's name before it.
        QUALIFIED,
        /// The two sides of a `USING` column as one, which no table's name reaches.
        UNQUALIFIED
    }

    /// @param table the name or alias of its relation
    /// @param starred whether a `*` that reaches it includes it, which is not so for a virtual column
    record Column(@Nullable String table, String name, Symbol symbol, Reach reach, boolean starred) {
        Column with(Reach changed) {
            return new Column(table, name, symbol, changed, starred);
        }

        Column with(Symbol changed) {
            return new Column(table, name, changed, reach, starred);
        }

        boolean answersTo(@Nullable String qualifier) {
            return qualifier == null ? reach != Reach.QUALIFIED : reach != Reach.UNQUALIFIED && qualifier.equals(table);
        }

        String label() {
            return table == null ? name : table + "." + name;
        }
    }

    private final List<Column> columns;
    private final List<Column> using;
    private final Map<String, List<Column>> byName = new HashMap<>();

    Scope(List<Column> columns) {
        this(columns, List.of());
    }

    /// @param using the columns of the join that made this scope, if it has a `USING` clause
    Scope(List<Column> columns, List<Column> using) {
        this.columns = columns;
        this.using = using;
        for (Column column : columns) {
            byName.computeIfAbsent(column.name(), _ -> new ArrayList<>(1)).add(column);
        }
    }

    static Scope of(@Nullable String table, List<String> names, List<Symbol> symbols) {
        List<Column> columns = new ArrayList<>(names.size());
        for (int i = 0; i < names.size(); i++) {
            columns.add(new Column(table, names.get(i), symbols.get(i), Reach.ANY, true));
        }
        return new Scope(columns);
    }

    List<Column> columns() {
        return columns;
    }

    Scope plus(Scope other) {
        return new Scope(Lists.concat(columns, other.columns));
    }

    Scope withSymbols(UnaryOperator<Symbol> change) {
        UnaryOperator<Column> changed = column -> column.with(change.apply(column.symbol()));
        return new Scope(Lists.map(columns, changed), Lists.map(using, changed));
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

    /// @param preferred settles which of several columns a name means, if it holds for just one of them
    @Nullable
    Column find(@Nullable String table, Identifier name, Predicate<Column> preferred) {
        List<Column> found = matches(table, name.name());
        if (found.size() > 1) {
            List<Column> best = Lists.filter(found, preferred);
            if (best.size() == 1) {
                return best.getFirst();
            }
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

    /// What `*` or `table.*` stands for. As in Hive, only the last join's `USING` columns come first and once.
    List<Column> star(@Nullable String table) {
        List<Column> starred =
                Lists.filter(columns, column -> column.starred() && (table == null || column.answersTo(table)));
        if (table != null || using.isEmpty()) {
            return starred;
        }
        Set<String> merged = new HashSet<>(Lists.map(using, Column::name));
        return Lists.concat(using, Lists.filter(starred, column -> !merged.contains(column.name())));
    }

    List<String> names(@Nullable String table) {
        return Lists.map(star(table), Column::name);
    }
}
