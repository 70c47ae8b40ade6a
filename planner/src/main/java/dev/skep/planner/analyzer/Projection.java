package dev.skep.planner.analyzer;

import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Adds computed columns to a plan, for the operators whose keys have to be columns.
final class Projection {
    private final Plan input;
    private final SymbolAllocator symbols;
    private final Set<Symbol> inputColumns;
    private final List<Assignment> added = new ArrayList<>();

    Projection(Plan input, SymbolAllocator symbols) {
        this.input = input;
        this.symbols = symbols;
        this.inputColumns = new HashSet<>(input.outputs());
    }

    /// A projection of `values` alone, each under a new symbol.
    static Plan of(Plan input, List<String> names, List<? extends Expression> values, SymbolAllocator symbols) {
        List<Assignment> assignments = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            assignments.add(
                    new Assignment(symbols.create(names.get(i), values.get(i).type()), values.get(i)));
        }
        return new Plan.Project(input, assignments);
    }

    /// The column that holds `value`: itself if the input has it, or else a new one called `name`.
    Symbol column(String name, Expression value) {
        if (value instanceof Symbol symbol && inputColumns.contains(symbol)) {
            return symbol;
        }
        Symbol symbol = symbols.create(name, value.type());
        add(symbol, value);
        return symbol;
    }

    void add(Symbol symbol, Expression value) {
        if (!inputColumns.contains(symbol)) {
            added.add(new Assignment(symbol, value));
        }
    }

    boolean inputHas(Symbol column) {
        return inputColumns.contains(column);
    }

    Plan plan() {
        return Plans.extend(input, added);
    }
}
