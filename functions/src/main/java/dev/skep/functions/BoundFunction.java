package dev.skep.functions;

import dev.skep.core.type.Type;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One overload of a function, fixed to the types of a call.
///
/// @param name the function's first name, whichever of its aliases the call used
/// @param overload tells the catalog which declaration of `name` this is
/// @param parameterTypes what the caller must cast each argument to
/// @param resultType for a table function, a struct of its columns
/// @param constants the values of the arguments that the overload needs before it sees a row, by position
/// @param canFail whether some argument values raise an error, so that it must run only on rows that reach it
/// @param strict whether a NULL in any argument always gives NULL
public record BoundFunction(
        String name,
        String overload,
        List<Type> parameterTypes,
        Type resultType,
        Map<Integer, Object> constants,
        boolean deterministic,
        boolean canFail,
        boolean strict)
        implements Serializable {
    public BoundFunction failingIf(boolean mayFail) {
        return new BoundFunction(name, overload, parameterTypes, resultType, constants, deterministic, mayFail, strict);
    }

    public BoundFunction acceptingNulls() {
        return new BoundFunction(name, overload, parameterTypes, resultType, constants, deterministic, canFail, false);
    }

    public BoundFunction nondeterministic() {
        return new BoundFunction(name, overload, parameterTypes, resultType, constants, false, canFail, strict);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BoundFunction that
                && name.equals(that.name)
                && overload.equals(that.overload)
                && parameterTypes.equals(that.parameterTypes)
                && resultType.equals(that.resultType)
                && constants.equals(that.constants)
                && deterministic == that.deterministic
                && canFail == that.canFail
                && strict == that.strict;
    }

    /// The name alone, since the planner hashes whole expression trees at every one of their levels.
    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
