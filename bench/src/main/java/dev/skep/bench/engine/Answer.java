package dev.skep.bench.engine;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What an engine made of one query.
public sealed interface Answer extends Serializable {
    /// @param nanos from sending the text to holding the last value as a Java object
    /// @param rows each value a `BigDecimal`, a `Double`, a `String` or null
    record Delivered(long nanos, List<List<@Nullable Object>> rows) implements Answer {}

    record Failed(String message) implements Answer {}
}
