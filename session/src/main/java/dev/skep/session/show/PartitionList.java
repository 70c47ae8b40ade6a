package dev.skep.session.show;

import dev.skep.core.Lists;
import dev.skep.core.error.Position;
import dev.skep.core.text.ValueParser;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import dev.skep.session.run.Execution;
import dev.skep.session.run.PartitionSelection;
import dev.skep.session.run.Refusals;
import dev.skep.session.settings.HiveSettings;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.ShowStatement.ShowPartitions;
import java.util.ArrayList;
import java.util.List;

/// `SHOW PARTITIONS`. A `WHERE` or `ORDER BY` runs as a query over the partitions' typed values.
final class PartitionList {
    private final Execution execution;

    PartitionList(Execution execution) {
        this.execution = execution;
    }

    void run(ShowPartitions show) {
        Table table = execution.table(show.table());
        PartitionSelection.requirePartitioned(table, show.table().position());
        List<List<String>> partitions = new PartitionSelection(execution, table, show.partition()).matchingValues();
        List<String> names = show.where() == null && show.orderBy().isEmpty()
                ? Lists.map(partitions, values -> PartitionNames.name(table, values))
                : query(table, partitions, show);
        if (show.limit() != null && show.limit() < names.size()) {
            names = names.subList(0, show.limit().intValue());
        }
        execution
                .results()
                .list(
                        "partition",
                        execution.get(HiveSettings.DECODE_PARTITION_NAMES)
                                ? Lists.map(names, PartitionNames::unescape)
                                : names);
    }

    private List<String> query(Table table, List<List<String>> partitions, ShowPartitions show) {
        List<Symbol> keys =
                Lists.map(table.partitionKeys(), key -> execution.symbols().create(key.name(), key.type()));
        Symbol name = execution.symbols().create("partition", PrimitiveType.STRING);
        ValueParser parser = new ValueParser(execution.environment().zone());
        List<List<Expression>> rows = new ArrayList<>();
        for (List<String> values : partitions) {
            List<Expression> row =
                    new ArrayList<>(List.of(new Expression.Literal(name.type(), PartitionNames.name(table, values))));
            for (int i = 0; i < keys.size(); i++) {
                Type type = keys.get(i).type();
                row.add(new Expression.Literal(
                        type,
                        values.get(i).equals(PartitionNames.DEFAULT_VALUE) ? null : parser.parse(type, values.get(i))));
            }
            rows.add(row);
        }
        Plan plan = new Plan.Values(Lists.concat(List.of(name), keys), rows);
        if (show.where() != null) {
            plan = new Plan.Filter(plan, execution.analyzer().predicate(defaultAsNull(show.where()), keys));
        }
        if (!show.orderBy().isEmpty()) {
            plan = new Plan.Sort(
                    plan,
                    Lists.map(
                            show.orderBy(),
                            order -> new SortKey(
                                    keys.get(Refusals.requireColumn(table.partitionKeys(), order.name())),
                                    order.descending(),
                                    order.descending())));
        }
        return Lists.map(execution.collect(plan), row -> String.valueOf(row.getFirst()));
    }

    /// Here Hive lets the name of the default partition stand for NULL, whatever the column's type.
    private static Expr defaultAsNull(Expr condition) {
        Position where = condition.position();
        return switch (condition) {
            case Expr.And and -> new Expr.And(Lists.map(and.terms(), PartitionList::defaultAsNull), where);
            case Expr.Or or -> new Expr.Or(Lists.map(or.terms(), PartitionList::defaultAsNull), where);
            case Expr.Not not -> new Expr.Not(defaultAsNull(not.operand()), where);
            case Expr.Comparison(Expr.Comparator operator, Expr column, Expr.StringLiteral text, Position _)
            when text.value().equals(PartitionNames.DEFAULT_VALUE) ->
                switch (operator) {
                    case EQUAL -> new Expr.IsNull(column, where);
                    case NOT_EQUAL -> new Expr.Not(new Expr.IsNull(column, where), where);
                    default -> throw Refusals.invalid(where, "The default partition can be compared only with = or !=");
                };
            default -> condition;
        };
    }
}
