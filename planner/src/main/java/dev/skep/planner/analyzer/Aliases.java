package dev.skep.planner.analyzer;

import dev.skep.plan.Expression;
import dev.skep.sql.tree.Identifier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Names that are not columns of the `FROM` clause: those of the select list, or a macro's parameters.
///
/// @param first whether an alias hides a column of the same name
record Aliases(boolean first, Function<Identifier, @Nullable Expression> lookup) {
    static final Aliases NONE = new Aliases(false, _ -> null);
}
