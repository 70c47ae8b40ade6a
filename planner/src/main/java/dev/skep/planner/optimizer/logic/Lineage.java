package dev.skep.planner.optimizer.logic;

import dev.skep.core.Lists;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Where columns come from, and what reads them.
public final class Lineage {
    private Lineage() {}

    /// What `project` computes `column` from; null if it has no such column.
    public static @Nullable Expression definition(Project project, Symbol column) {
        for (Assignment assignment : project.assignments()) {
            if (assignment.symbol().equals(column)) {
                return assignment.value();
            }
        }
        return null;
    }

    public static Map<Symbol, Expression> definitions(Project project) {
        Map<Symbol, Expression> definitions = new HashMap<>();
        for (Assignment assignment : project.assignments()) {
            definitions.put(assignment.symbol(), assignment.value());
        }
        return definitions;
    }

    /// Each of `symbols` with the value at the same position.
    public static Map<Symbol, Expression> byPosition(List<Symbol> symbols, List<? extends Expression> values) {
        Map<Symbol, Expression> pairs = new HashMap<>();
        for (int i = 0; i < symbols.size(); i++) {
            pairs.put(symbols.get(i), values.get(i));
        }
        return pairs;
    }

    /// `conjuncts` in lists of those that read the same columns.
    public static List<List<Expression>> groupByColumns(List<Expression> conjuncts) {
        Map<Set<Symbol>, List<Expression>> groups = new LinkedHashMap<>();
        for (Expression conjunct : conjuncts) {
            groups.computeIfAbsent(Expressions.symbols(conjunct), _ -> new ArrayList<>())
                    .add(conjunct);
        }
        return new ArrayList<>(groups.values());
    }

    /// The columns that `plan` takes from queries around it.
    public static Set<Symbol> outerReferences(Plan plan) {
        Set<Symbol> used = new LinkedHashSet<>();
        Set<Symbol> defined = new HashSet<>();
        collect(plan, used, defined);
        used.removeAll(defined);
        return used;
    }

    private static void collect(Plan node, Set<Symbol> used, Set<Symbol> defined) {
        // A shared subplan has no outer references.
        for (Plan part :
                node instanceof Plan.Shared ? List.<Plan>of() : Lists.concat(node.inputs(), Plans.subqueries(node))) {
            collect(part, used, defined);
        }
        for (Expression expression : Plans.expressions(node)) {
            Expressions.collectSymbols(expression, used);
        }
        if (!(node instanceof Join || node instanceof Filter)) {
            defined.addAll(node.outputs());
        }
    }
}
