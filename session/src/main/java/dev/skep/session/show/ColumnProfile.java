package dev.skep.session.show;

import dev.skep.core.Lists;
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
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.SqlQuoting;
import dev.skep.tables.layout.FileSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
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

    /// Above this, distinct values are estimated, as Hive always does: to count them takes several times as long.
    private static final long MOST_ROWS_COUNTED_EXACTLY = 100_000;

    /// Bounds the distinct values that are held at once.
    private static final int COLUMNS_IN_A_SCAN = 32;

    private final Execution execution;

    public ColumnProfile(Execution execution) {
        this.execution = execution;
    }

    /// @param partition the one of `selection`, or null for the whole table
    void show(
            Table table,
            PartitionSelection selection,
            @Nullable Partition partition,
            TableColumn column,
            @Nullable String accurate) {
        Map<String, String> parameters = partition == null ? table.parameters() : partition.parameters();
        Map<String, String> figures = parameters.containsKey(Parameters.COLUMN_STATISTICS)
                ? new ColumnStatistics(
                                parameters,
                                execution.dataFiles(partition == null ? table.storage() : partition.storage()))
                        .of(column.name())
                : Map.of();
        if (figures.isEmpty()) {
            figures = scan(
                            List.of(column),
                            true,
                            select -> partition == null || table.isView()
                                    ? execution.plan(select + " FROM " + SqlQuoting.rowsOf(table, partition))
                                    : execution.plan(select, selection.files().only(partition.values())))
                    .getFirst();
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
        return formulas(column, true).keySet();
    }

    /// The figures of each column, by its name. A figure that has no value is empty.
    public Map<String, Map<String, String>> compute(List<TableColumn> columns, FileSet files, long rows) {
        Map<String, Map<String, String>> figures = new HashMap<>();
        for (int from = 0; from < columns.size(); from += COLUMNS_IN_A_SCAN) {
            List<TableColumn> some = columns.subList(from, Math.min(columns.size(), from + COLUMNS_IN_A_SCAN));
            List<Map<String, String>> found =
                    scan(some, rows <= MOST_ROWS_COUNTED_EXACTLY, select -> execution.plan(select, files));
            for (int i = 0; i < some.size(); i++) {
                figures.put(some.get(i).name(), found.get(i));
            }
        }
        return figures;
    }

    /// @param planner completes a `SELECT` clause with the rows to be read
    private List<Map<String, String>> scan(List<TableColumn> columns, boolean exact, Function<String, Plan> planner) {
        List<Map<String, String>> formulas = Lists.map(columns, column -> formulas(column, exact));
        Plan plan = planner.apply("SELECT "
                + String.join(", ", Lists.map(formulas, each -> String.join(", ", each.values()))));
        // A rehearsal runs no plan.
        List<@Nullable Object> values = execution.warehouse().isRehearsing()
                ? Collections.nCopies(plan.outputs().size(), null)
                : execution.collect(plan).getFirst();
        ValueFormatter formatter = new ValueFormatter(execution.environment().zone());
        List<Map<String, String>> found = new ArrayList<>();
        int index = 0;
        for (Map<String, String> ofColumn : formulas) {
            Map<String, String> figures = new LinkedHashMap<>();
            for (String figure : ofColumn.keySet()) {
                Object value = values.get(index);
                figures.put(
                        figure,
                        value == null
                                ? ""
                                : formatter.format(plan.outputs().get(index).type(), value));
                index++;
            }
            found.add(figures);
        }
        return found;
    }

    private static Map<String, String> formulas(TableColumn column, boolean exact) {
        String name = SqlQuoting.name(column.name());
        Type type = column.type();
        Map<String, String> formulas = new LinkedHashMap<>();
        formulas.put("num_nulls", "count(*) - count(" + name + ")");
        if (type == PrimitiveType.BOOLEAN) {
            formulas.put("num_trues", "count(CASE WHEN " + name + " THEN 1 END)");
            formulas.put("num_falses", "count(CASE WHEN NOT " + name + " THEN 1 END)");
        } else if (!Types.isNested(type)) {
            formulas.put(
                    "distinct_count",
                    (exact ? "count(DISTINCT %1$s)" : "least(approx_distinct(%1$s), count(%1$s))").formatted(name));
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
