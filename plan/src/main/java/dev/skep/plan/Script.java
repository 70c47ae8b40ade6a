package dev.skep.plan;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/// A program that reads rows as lines of text and writes others.
///
/// @param command the program and its arguments, with no shell to interpret them
/// @param parallel whether the rows may be divided among several copies of the program
/// @param distributedBy if not empty, a cluster may divide the rows too, while those that agree in these columns of
///     the input stay together and in order
public record Script(List<String> command, Lines input, Lines output, boolean parallel, List<Integer> distributedBy)
        implements Serializable {
    /// How rows are written as lines.
    ///
    /// @param nestedAsJson whether arrays, maps and structs are JSON rather than delimited
    public record Lines(String serde, Map<String, String> properties, boolean nestedAsJson) implements Serializable {}
}
