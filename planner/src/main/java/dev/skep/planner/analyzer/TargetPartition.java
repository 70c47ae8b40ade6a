package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.expressions.ExpressionCompiler;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.plan.Expression.Literal;
import dev.skep.sql.tree.Destination;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.PartitionSpec;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Checks the `PARTITION` clause of an `INSERT`. Without one, every partition column is dynamic.
final class TargetPartition {
    private final Context context;
    private final Table table;

    TargetPartition(Context context, Table table) {
        this.context = context;
        this.table = table;
    }

    /// The values that the clause gives, in the order of the table's partition columns.
    Map<String, Literal> staticValues(Destination.IntoTable destination) {
        PartitionSpec spec = destination.partition();
        Position position = spec == null ? destination.table().position() : spec.position();
        Map<String, Expr> written = spec == null ? Map.of() : valuesByColumn(spec);
        Map<String, Literal> values = new LinkedHashMap<>();
        String firstDynamic = null;
        for (TableColumn key : table.partitionKeys()) {
            Expr value = written.get(key.name());
            if (value == null) {
                firstDynamic = firstDynamic == null ? key.name() : firstDynamic;
            } else if (firstDynamic == null) {
                values.put(key.name(), constant(value, key));
            } else {
                throw new SkepException(
                        ErrorCode.DYNAMIC_BEFORE_STATIC,
                        value.position(),
                        "Dynamic partition cannot be the parent of a static partition '" + key.name() + "'",
                        "Give " + firstDynamic + " a value too, or select both from the query.");
            }
        }
        if (firstDynamic != null) {
            checkDynamicIsAllowed(!values.isEmpty(), position);
        }
        return values;
    }

    private Map<String, Expr> valuesByColumn(PartitionSpec spec) {
        Errors.requireDistinct(Lists.map(spec.entries(), PartitionSpec.Entry::column));
        Map<String, Expr> values = new HashMap<>();
        for (PartitionSpec.Entry entry : spec.entries()) {
            Identifier column = entry.column();
            if (TableColumn.indexOf(table.partitionKeys(), column.name()) < 0) {
                throw Errors.invalid(
                        column.position(),
                        "'" + column + "' is not a partition column of " + table.qualifiedName(),
                        table.isPartitioned()
                                ? Errors.columnHint(column.text(), Lists.map(table.partitionKeys(), TableColumn::name))
                                : "The table is not partitioned. Leave out the PARTITION clause.");
            }
            if (entry.value() != null) {
                values.put(column.name(), entry.value());
            }
        }
        return values;
    }

    private Literal constant(Expr value, TableColumn key) {
        Literal written =
                ExpressionAnalyzer.standalone(context.analysis(), List.of()).constant(value);
        if (PartitionNames.DEFAULT_VALUE.equals(written.value())) {
            return new Literal(key.type(), null);
        }
        return Errors.at(
                value.position(),
                () -> ExpressionCompiler.evaluateConstant(
                        context.typing().store(written, key.type(), key.name()),
                        context.analysis().environment()));
    }

    private void checkDynamicIsAllowed(boolean anyStatic, Position position) {
        if (!context.setting(QuerySettings.DYNAMIC_PARTITIONS)) {
            throw new SkepException(
                    ErrorCode.DYNAMIC_PARTITIONS_OFF,
                    position,
                    "Dynamic partition is disabled",
                    "Give every partition column a value, or SET hive.exec.dynamic.partition=true.");
        }
        if (!anyStatic && context.setting(QuerySettings.DYNAMIC_PARTITION_MODE).equalsIgnoreCase("strict")) {
            throw new SkepException(
                    ErrorCode.DYNAMIC_PARTITIONS_STRICT,
                    position,
                    "Dynamic partition strict mode requires at least one static partition column",
                    "Give the first a value, or SET hive.exec.dynamic.partition.mode=nonstrict.");
        }
    }
}
