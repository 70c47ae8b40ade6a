package dev.skep.planner.analyzer;

import dev.skep.functions.user.UserFunction;
import org.jspecify.annotations.Nullable;

/// Finds the functions that users have created.
@FunctionalInterface
public interface FunctionNames {

    /// Null if the name means a built-in function, or nothing.
    ///
    /// @param name in lower case, perhaps qualified
    /// @param database where an unqualified permanent function is looked for
    @Nullable
    UserFunction find(String name, String database);
}
