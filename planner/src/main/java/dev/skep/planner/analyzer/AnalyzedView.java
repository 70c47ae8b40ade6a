package dev.skep.planner.analyzer;

import dev.skep.core.type.Field;
import dev.skep.metastore.ViewText;
import java.util.List;

/// What the metastore keeps of a view's query.
public record AnalyzedView(List<Field> columns, ViewText text) {}
