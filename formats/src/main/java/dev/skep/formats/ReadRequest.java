package dev.skep.formats;

import dev.skep.core.Environment;
import dev.skep.core.type.Field;
import java.util.List;

/// What to read from a file.
///
/// @param columns all the table's columns but its partition keys. One that the file lacks reads as NULL.
/// @param declared the same with every member of their structs, of which `columns` may leave some out
/// @param wanted the indexes of those to decode, each at most once and in any order; none, to count rows
public record ReadRequest(List<Field> columns, List<Field> declared, List<Integer> wanted, Environment environment) {
    public ReadRequest {
        columns = List.copyOf(columns);
        declared = List.copyOf(declared);
        wanted = List.copyOf(wanted);
    }

    public ReadRequest(List<Field> columns, List<Integer> wanted, Environment environment) {
        this(columns, columns, wanted, environment);
    }
}
