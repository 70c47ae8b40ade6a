package dev.skep.functions.catalog;

import dev.skep.functions.FunctionKind;
import java.util.ArrayList;
import java.util.List;

/// What the declarations of one function say about it.
///
/// @param names its name, then its aliases
/// @param usages one line for each overload
public record Documentation(
        List<String> names, FunctionKind kind, List<String> usages, String text, List<Sample> samples) {
    /// The content of an `Example`.
    public record Sample(String sql, String result) {
        public String query() {
            return sql.startsWith("SELECT ") ? sql : "SELECT " + sql;
        }
    }

    public String name() {
        return names.getFirst();
    }

    /// The lines that `DESCRIBE FUNCTION [EXTENDED]` prints.
    public List<String> describe(boolean extended) {
        List<String> lines = new ArrayList<>(usages.subList(0, usages.size() - 1));
        lines.add(usages.getLast() + " - " + text.replace("`", ""));
        if (extended) {
            if (names.size() > 1) {
                lines.add("Synonyms: " + String.join(", ", names));
            }
            lines.add("Example:");
            for (Sample sample : samples) {
                lines.add("  > " + sample.query() + ";");
                sample.result().lines().forEach(row -> lines.add("  " + row));
            }
            lines.add("Function type:BUILTIN");
        }
        return lines;
    }
}
