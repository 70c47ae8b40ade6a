package dev.skep.functions.user;

import dev.skep.functions.Definition;
import java.util.List;

/// A user's class, loaded. It is also a `VectorFunction`, `AggregateFunction` or `TableFunction`.
public interface UserDefinition extends Definition {

    /// The lines in which the class describes itself; none if it does not.
    List<String> description(boolean extended);
}
