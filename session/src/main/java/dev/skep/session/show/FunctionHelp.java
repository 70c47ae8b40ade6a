package dev.skep.session.show;

import dev.skep.core.Lists;
import dev.skep.functions.FunctionCatalog;
import dev.skep.functions.user.UserFunction;
import dev.skep.session.run.SessionState;
import dev.skep.sql.tree.FunctionStatement;
import dev.skep.sql.tree.ShowStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/// What `SHOW FUNCTIONS` and `DESCRIBE FUNCTION` know: the declarations of built-in functions, users' functions
/// and a session's macros.
public final class FunctionHelp {
    private FunctionHelp() {}

    /// In order.
    public static List<String> names(SessionState session) {
        Set<String> names = new TreeSet<>(FunctionCatalog.builtins().names());
        names.addAll(session.macros().keySet());
        names.addAll(session.functions().temporary().keySet());
        names.addAll(session.functions().permanentNames());
        return List.copyOf(names);
    }

    static List<String> describe(SessionState session, ShowStatement.DescribeFunction describe) {
        String name = describe.name().toLowerCase(Locale.ROOT);
        FunctionStatement.CreateMacro macro = session.macros().get(name);
        if (macro != null) {
            List<String> parameters =
                    Lists.map(macro.parameters(), each -> each.name().name() + " " + each.type());
            return List.of(name + "(" + String.join(", ", parameters) + ") - A temporary macro.");
        }
        UserFunction user = session.functions().find(name, session.database());
        if (user != null) {
            return describe(user, describe.extended());
        }
        return FunctionCatalog.builtins()
                .documentation(name)
                .map(documentation -> documentation.describe(describe.extended()))
                .orElse(List.of("Function '" + describe.name() + "' does not exist."));
    }

    private static List<String> describe(UserFunction function, boolean extended) {
        List<String> lines = new ArrayList<>(function.load().description(extended));
        if (lines.isEmpty()) {
            lines.add("There is no documentation for function '" + function.name() + "'");
        }
        if (extended) {
            lines.add("Function class:" + function.className());
            lines.add("Function type:" + (function.name().contains(".") ? "PERSISTENT" : "TEMPORARY"));
            function.jars().forEach(jar -> lines.add("Resource:" + jar));
        }
        return lines;
    }
}
