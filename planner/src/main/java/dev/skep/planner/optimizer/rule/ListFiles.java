package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.core.StatementContext;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.vector.Batch;
import dev.skep.expressions.ExpressionCompiler;
import dev.skep.expressions.Selector;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableColumn;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Scan;
import dev.skep.plan.Plan.Shared;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Bounds;
import dev.skep.planner.optimizer.logic.Disjunctions;
import dev.skep.planner.optimizer.logic.Safety;
import dev.skep.tables.Warehouse;
import dev.skep.tables.layout.FileSet;
import dev.skep.tables.layout.PartitionFilter;
import dev.skep.tables.layout.StoredTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Replaces each table with the files of those partitions that can pass the filter directly above it.
public final class ListFiles {
    private final Warehouse warehouse;
    private final StatementContext context;
    private final Map<Integer, Plan> sharedInputs = new HashMap<>();
    /// Scans of a whole table share one listing, and with it their statistics. One with properties of its own, as in
    /// `t ('key'='value')`, has another [Table] of the same name.
    private final IdentityHashMap<Table, FileSet> wholeTables = new IdentityHashMap<>();

    private ListFiles(Warehouse warehouse, StatementContext context) {
        this.warehouse = warehouse;
        this.context = context;
    }

    public static Plan apply(Plan plan, Warehouse warehouse, StatementContext context) {
        return new ListFiles(warehouse, context).resolve(plan);
    }

    private Plan resolve(Plan plan) {
        return switch (plan) {
            case Filter(Scan scan, Expression condition) -> list(scan, Expressions.conjuncts(condition));
            case Scan scan -> list(scan, List.of());
            case Shared shared -> Plans.mapShared(shared, sharedInputs, this::resolve);
            default -> Plans.mapInputs(plan, this::resolve);
        };
    }

    private Plan list(Scan scan, List<Expression> conjuncts) {
        if (!(scan.source() instanceof StoredTable(Table table))) {
            return Plans.filter(scan, conjuncts);
        }
        List<Symbol> keys = partitionKeys(scan, table);
        Set<Symbol> keySet = new HashSet<>(keys);
        List<Expression> pruning = new ArrayList<>();
        List<Expression> remaining = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            boolean decided = table.isPartitioned()
                    && keySet.containsAll(Expressions.symbols(conjunct))
                    && Expressions.isDeterministic(conjunct);
            Expression test = decided || !table.isPartitioned() ? conjunct : Disjunctions.implied(conjunct, keySet);
            if (table.isPartitioned() && test != Literal.TRUE) {
                pruning.add(test);
            }
            if (!decided) {
                remaining.add(conjunct);
            }
        }
        if (pruning.isEmpty()) {
            StrictChecks.checkWholeScan(table, context.settings());
            return Plans.filter(scanOf(scan, wholeTable(table)), conjuncts);
        }
        try {
            return Plans.filter(scanOf(scan, warehouse.list(table, new KeyTest(pruning, keys), context)), remaining);
        } catch (PartitionTestFailed e) {
            // No row may reach the test that failed, so leave it to the rows.
            List<Expression> safe = Lists.filter(pruning, Safety::isMovable);
            return Plans.filter(scanOf(scan, warehouse.list(table, new KeyTest(safe, keys), context)), conjuncts);
        }
    }

    private FileSet wholeTable(Table table) {
        return wholeTables.computeIfAbsent(table, _ -> warehouse.list(table, PartitionFilter.ALL, context));
    }

    private static Plan scanOf(Scan scan, FileSet files) {
        return new Scan(files, scan.outputs(), scan.fields());
    }

    /// A symbol for each partition key; those that the scan does not read are placeholders.
    private static List<Symbol> partitionKeys(Scan scan, Table table) {
        List<Symbol> keys = new ArrayList<>();
        for (TableColumn key : table.partitionKeys()) {
            int position = scan.fields().indexOf(table.columns().size() + keys.size());
            keys.add(
                    position >= 0
                            ? scan.outputs().get(position)
                            : new Symbol(-1 - keys.size(), key.name(), key.type()));
        }
        return keys;
    }

    private static final class PartitionTestFailed extends RuntimeException {
        private static final long serialVersionUID = 1;

        PartitionTestFailed(SkepException cause) {
            super(cause);
        }
    }

    private final class KeyTest implements PartitionFilter {
        private final List<Expression> conjuncts;
        private final List<Symbol> keys;
        private @Nullable Selector selector;

        KeyTest(List<Expression> conjuncts, List<Symbol> keys) {
            this.conjuncts = conjuncts;
            this.keys = keys;
        }

        @Override
        public int select(Batch partitions, int[] rowsOut) {
            try {
                if (selector == null) {
                    selector =
                            ExpressionCompiler.compileFilter(Expressions.and(conjuncts), keys, context.environment());
                }
                return selector.select(partitions, rowsOut);
            } catch (SkepException e) {
                throw new PartitionTestFailed(e);
            }
        }

        @Override
        public boolean namesDefaultPartition() {
            return Expressions.contains(
                    Expressions.and(conjuncts),
                    part -> part instanceof Literal literal && PartitionNames.DEFAULT_VALUE.equals(literal.value()));
        }

        @Override
        public List<String> leadingValues() {
            List<String> values = new ArrayList<>();
            for (Symbol key : keys) {
                String value = key.type() == PrimitiveType.STRING ? requiredValue(key) : null;
                if (value == null) {
                    break;
                }
                values.add(value);
            }
            return values;
        }

        private @Nullable String requiredValue(Symbol key) {
            for (Expression bound : Bounds.among(conjuncts, key)) {
                if (bound instanceof Comparison(Operator operator, Expression _, Literal(Type _, String value))
                        && operator == Operator.EQUAL) {
                    return value;
                }
            }
            return null;
        }
    }
}
