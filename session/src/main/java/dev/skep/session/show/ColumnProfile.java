package dev.skep.session.show;

import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.plan.Plan;
import dev.skep.session.run.Execution;
import dev.skep.session.run.SqlQuoting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// `DESCRIBE FORMATTED t column`. The figures are those stored for the present files, or else computed when asked for.
public final class ColumnProfile {
    private static final List<String> FIGURES = List.of(
            "min",
            "max",
            "num_nulls",
            "distinct_count",
            "avg_col_len",
            "max_col_len",
            "num_trues",
            "num_falses",
            "bit_vector");

    private final Execution execution;

    public ColumnProfile(Execution execution) {
        this.execution = execution;
    }

    void show(Table table, @Nullable Partition partition, TableColumn column, @Nullable String accurate) {
        Map<String, String> parameters = partition == null ? table.parameters() : partition.parameters();
        Map<String, String> figures = parameters.containsKey(Parameters.COLUMN_STATISTICS)
                ? new ColumnStatistics(
                                parameters,
                                execution.dataFiles(partition == null ? table.storage() : partition.storage()))
                        .of(column.name())
                : Map.of();
        if (figures.isEmpty()) {
            figures =
                    compute(column, select -> execution.plan(select + " FROM " + SqlQuoting.rowsOf(table, partition)));
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(row("col_name", column.name()));
        rows.add(row("data_type", column.type().toString()));
        for (String figure : FIGURES) {
            rows.add(row(figure, figures.getOrDefault(figure, "")));
        }
        rows.add(row("comment", Objects.requireNonNullElse(column.comment(), "from deserializer")));
        if (accurate != null) {
            rows.add(row(Parameters.ACCURATE, accurate));
        }
        Description.show(execution, List.of("column_property", "value"), rows);
    }

    /// The names of the figures that a column of this type has.
    public static Set<String> figuresOf(TableColumn column) {
        return formulas(column).keySet();
    }

    /// Reads the column. A figure that has no value is empty.
    ///
    /// @param planner completes a `SELECT` clause with the rows to be read
    public Map<String, String> compute(TableColumn column, Function<String, Plan> planner) {
        Map<String, String> formulas = formulas(column);
        Plan plan = planner.apply("SELECT " + String.join(", ", formulas.values()));
        // A rehearsal runs no plan.
        List<@Nullable Object> values = execution.warehouse().isRehearsing()
                ? Collections.nCopies(formulas.size(), null)
                : execution.collect(plan).getFirst();
        ValueFormatter formatter = new ValueFormatter(execution.environment().zone());
        Map<String, String> figures = new LinkedHashMap<>();
        for (String figure : formulas.keySet()) {
            int index = figures.size();
            Object value = values.get(index);
            figures.put(
                    figure,
                    value == null
                            ? ""
                            : formatter.format(plan.outputs().get(index).type(), value));
        }
        return figures;
    }

    private static Map<String, String> formulas(TableColumn column) {
        String name = SqlQuoting.name(column.name());
        Type type = column.type();
        Map<String, String> formulas = new LinkedHashMap<>();
        formulas.put("num_nulls", "count(*) - count(" + name + ")");
        if (type == PrimitiveType.BOOLEAN) {
            formulas.put("num_trues", "count(CASE WHEN " + name + " THEN 1 END)");
            formulas.put("num_falses", "count(CASE WHEN NOT " + name + " THEN 1 END)");
        } else if (!Types.isNested(type)) {
            formulas.put("distinct_count", "count(DISTINCT " + name + ")");
            if (type.layout() == Layout.BYTES) {
                formulas.put("avg_col_len", "avg(length(" + name + "))");
                formulas.put("max_col_len", "max(length(" + name + "))");
            } else {
                formulas.put("min", "min(" + name + ")");
                formulas.put("max", "max(" + name + ")");
            }
        }
        return formulas;
    }

    private static List<String> row(String label, String value) {
        return List.of(Description.pad(label), Description.pad(value));
    }
}
