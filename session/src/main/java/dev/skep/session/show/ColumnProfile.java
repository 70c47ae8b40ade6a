package dev.skep.session.show;

import dev.skep.core.text.ValueFormatter;
import dev.skep.core.type.Layout;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.plan.Plan;
import dev.skep.session.run.Execution;
import dev.skep.session.run.SqlQuoting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// `DESCRIBE FORMATTED t column`. The figures are computed when asked for, so they are never out of date.
final class ColumnProfile {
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

    ColumnProfile(Execution execution) {
        this.execution = execution;
    }

    void show(Table table, @Nullable Partition partition, TableColumn column) {
        Map<String, String> formulas = formulas(column);
        Plan plan = execution.plan(
                "SELECT " + String.join(", ", formulas.values()) + " FROM " + SqlQuoting.rowsOf(table, partition));
        List<@Nullable Object> values = execution.collect(plan).getFirst();
        List<String> computed = List.copyOf(formulas.keySet());
        ValueFormatter formatter = new ValueFormatter(execution.environment().zone());

        List<List<String>> rows = new ArrayList<>();
        rows.add(row("col_name", column.name()));
        rows.add(row("data_type", column.type().toString()));
        for (String figure : FIGURES) {
            int index = computed.indexOf(figure);
            Object value = index < 0 ? null : values.get(index);
            rows.add(row(
                    figure,
                    value == null
                            ? ""
                            : formatter.format(plan.outputs().get(index).type(), value)));
        }
        rows.add(row("comment", Objects.requireNonNullElse(column.comment(), "from deserializer")));
        execution.results().table(List.of("column_property", "value"), rows);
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
