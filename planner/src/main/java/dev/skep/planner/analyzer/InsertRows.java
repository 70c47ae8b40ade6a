package dev.skep.planner.analyzer;

import dev.skep.metastore.Table;
import dev.skep.plan.Expression.Literal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What one branch of an `INSERT` writes.
///
/// @param table null when the rows go to a directory, as the query gives them
/// @param rows the table's data columns and then all its partition columns, in the table's types
/// @param staticPartition the partition columns whose values the statement gives, in the table's order
public record InsertRows(@Nullable Table table, AnalyzedQuery rows, Map<String, Literal> staticPartition) {}
