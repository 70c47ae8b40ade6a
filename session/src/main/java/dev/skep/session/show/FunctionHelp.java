package dev.skep.session.show;

import dev.skep.core.Lists;
import dev.skep.functions.FunctionCatalog;
import dev.skep.session.run.SessionState;
import dev.skep.sql.tree.FunctionStatement;
import dev.skep.sql.tree.ShowStatement;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;

/// What `SHOW FUNCTIONS` and `DESCRIBE FUNCTION` know: the declarations of built-in functions, and a session's
/// macros.
public final class FunctionHelp {
    private FunctionHelp() {}

    /// In order.
    public static List<String> names(SessionState session) {
        return List.copyOf(new TreeSet<>(Lists.concat(
                FunctionCatalog.builtins().names(), session.macros().keySet())));
    }

    static List<String> describe(SessionState session, ShowStatement.DescribeFunction describe) {
        String name = describe.name().toLowerCase(Locale.ROOT);
        FunctionStatement.CreateMacro macro = session.macros().get(name);
        if (macro != null) {
            List<String> parameters =
                    Lists.map(macro.parameters(), each -> each.name().name() + " " + each.type());
            return List.of(name + "(" + String.join(", ", parameters) + ") - A temporary macro.");
        }
        return FunctionCatalog.builtins()
                .documentation(name)
                .map(documentation -> documentation.describe(describe.extended()))
                .orElse(List.of("Function '" + describe.name() + "' does not exist."));
    }
}
