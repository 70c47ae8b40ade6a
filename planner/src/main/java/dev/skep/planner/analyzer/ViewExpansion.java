package dev.skep.planner.analyzer;

import dev.skep.core.error.Position;
import dev.skep.functions.user.UserFunction;
import dev.skep.metastore.Table;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// Rewrites a view's text as Hive does, so that it means the same in any database and after its tables have gained
/// columns: tables get their databases, columns get their tables, and each `*` becomes a list.
final class ViewExpansion {
    private record Edit(int length, String replacement) {}

    private final String text;
    private final int firstLine;
    /// For each line, the offset in `text` of its column 0. The first may start before the text does.
    private final List<Integer> lineStarts = new ArrayList<>();
    private final TreeMap<Integer, Edit> edits = new TreeMap<>();

    /// @param start where `text` stands in its statement
    ViewExpansion(String text, Position start) {
        this.text = text;
        this.firstLine = start.line();
        lineStarts.add(-start.column());
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            lineStarts.add(at + 1);
        }
    }

    void qualify(TableName name, Table table) {
        if (table.temporary()) {
            throw Errors.invalid(
                    name.position(),
                    "A view cannot read the temporary table " + name,
                    "The view would outlive the table. Use a WITH clause, or a table that is not temporary.");
        }
        replace(name.position(), quote(table.database()) + "." + quote(table.name()));
    }

    void qualify(Identifier name, UserFunction function) {
        int dot = function.name().indexOf('.');
        if (dot >= 0 && name.name().indexOf('.') < 0) {
            replace(name.position(), quote(function.name().substring(0, dot)) + "." + quote(name.name()));
        }
    }

    /// Puts `columns` in place of the name or star that stands for them, unless one has no name of its own.
    void spellOut(Position position, List<Scope.Column> columns, Scope scope) {
        List<String> names = new ArrayList<>();
        for (Scope.Column column : columns) {
            String table = column.reach() == Scope.Reach.UNQUALIFIED ? null : column.table();
            if (scope.matches(table, column.name()).size() > 1) {
                return;
            }
            names.add((table == null ? "" : quote(table) + ".") + quote(column.name()));
        }
        replace(position, String.join(", ", names));
    }

    private void replace(Position position, String replacement) {
        int offset = lineStarts.get(position.line() - firstLine) + position.column();
        edits.put(offset, new Edit(position.length(), replacement));
    }

    String text() {
        StringBuilder expanded = new StringBuilder();
        int copied = 0;
        for (Map.Entry<Integer, Edit> entry : edits.entrySet()) {
            expanded.append(text, copied, entry.getKey())
                    .append(entry.getValue().replacement());
            copied = entry.getKey() + entry.getValue().length();
        }
        return expanded.append(text, copied, text.length()).toString();
    }

    private static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
