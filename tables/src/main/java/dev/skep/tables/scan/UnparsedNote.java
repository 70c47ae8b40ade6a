package dev.skep.tables.scan;

import dev.skep.core.StatementContext;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/// The fields of a table that did not parse.
///
/// @param first says what and where the first one is
public record UnparsedNote(String table, long count, String first) implements Serializable {
    /// The tables that each running statement has been told about, as it may scan one twice.
    private static final Map<StatementContext, Set<String>> TOLD = new WeakHashMap<>();

    /// The note for this part of a scan and a later one together.
    public UnparsedNote plus(UnparsedNote later) {
        return new UnparsedNote(table, count + later.count, first);
    }

    public void tell(StatementContext context) {
        synchronized (TOLD) {
            if (!TOLD.computeIfAbsent(context, _ -> new HashSet<>()).add(table)) {
                return;
            }
        }
        context.tell("Warning: " + count + (count == 1 ? " field of " : " fields of ") + table
                + " did not parse and became NULL. " + first);
    }
}
