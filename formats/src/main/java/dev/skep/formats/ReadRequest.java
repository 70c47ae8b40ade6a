package dev.skep.formats;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import dev.skep.core.vector.Scratch;
import java.util.List;

/// What to read from a file.
///
/// @param columns all the table's columns but its partition keys. One that the file lacks reads as NULL.
/// @param declared the same with every member of their structs, of which `columns` may leave some out
/// @param wanted the indexes of those to decode, each at most once and in any order; none, to count rows
/// @param scratch where a reader may put each chunk's values, but never a dictionary. Unless it is [Scratch#HEAP], a
///     chunk is used at once, so that numbers too are best left as dictionary codes
public record ReadRequest(
        List<Field> columns, List<Field> declared, List<Integer> wanted, Environment environment, Scratch scratch) {
    public ReadRequest {
        columns = List.copyOf(columns);
        declared = List.copyOf(declared);
        wanted = List.copyOf(wanted);
    }

    public ReadRequest(List<Field> columns, List<Field> declared, List<Integer> wanted, Environment environment) {
        this(columns, declared, wanted, environment, Scratch.HEAP);
    }

    public ReadRequest(List<Field> columns, List<Integer> wanted, Environment environment) {
        this(columns, columns, wanted, environment);
    }

    public ReadRequest into(Scratch other) {
        return new ReadRequest(columns, declared, wanted, environment, other);
    }
}
