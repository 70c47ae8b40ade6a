package dev.skep.bench.data;

import dev.skep.core.type.Field;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A table of a suite.
///
/// @param lines its rows at a given scale: fields parted by [#DELIMITER], and empty for NULL
public record GeneratedTable(String name, List<Field> columns, DoubleFunction<Stream<String>> lines) {
    public static final String DELIMITER = "|";

    /// The columns as Hive and Spark declare them.
    public String columnDefinitions() {
        return columns.stream()
                .map(column -> column.name() + " " + column.type())
                .collect(Collectors.joining(", "));
    }
}
