package dev.skep.planner.analyzer;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.core.error.Spelling;
import dev.skep.sql.tree.Identifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The errors that several clauses raise.
final class Errors {
    private Errors() {}

    static SkepException invalid(Position position, String problem, @Nullable String hint) {
        return new SkepException(ErrorCode.INVALID_STATEMENT, position, problem, hint);
    }

    /// Runs `work`, and places at `position` any error of it that has no place yet.
    static <T> T at(Position position, Supplier<T> work) {
        try {
            return work.get();
        } catch (SkepException e) {
            throw e.at(position);
        }
    }

    /// Runs `work` on a stored text, in which positions mean nothing to the user, and reports errors at its `use`.
    static <T> T within(String definition, Position use, Supplier<T> work) {
        try {
            return work.get();
        } catch (SkepException e) {
            boolean innermost = !(e.getCause() instanceof SkepException inner) || inner.position() == null;
            String problem = innermost ? e.getMessage() + ", in the " + definition : e.getMessage();
            throw new SkepException(e.code(), use, problem, e.hint()).causedBy(e);
        }
    }

    static void requireDistinct(List<Identifier> columns) {
        Set<String> seen = new HashSet<>();
        for (Identifier column : columns) {
            if (!seen.add(column.name())) {
                throw new SkepException(
                        ErrorCode.DUPLICATE_COLUMN, column.position(), "Duplicate column name: " + column, null);
            }
        }
    }

    /// Suggests the closest of `columns`, or else lists them.
    static String columnHint(String typed, List<String> columns) {

        return Spelling.hint(
                typed,
                columns,
                columns.isEmpty() ? "There are no columns here." : "The names here are " + list(columns));
    }

    /// The first of `names`, as the end of a sentence.
    static String list(List<String> names) {
        int shown = Math.min(names.size(), 20);
        return String.join(", ", names.subList(0, shown)) + (shown < names.size() ? ", ..." : ".");
    }

    static String columns(int count) {
        return count(count, "column");
    }

    static String count(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
