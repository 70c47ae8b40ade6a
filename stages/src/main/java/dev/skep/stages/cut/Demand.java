package dev.skep.stages.cut;

import dev.skep.core.Lists;
import dev.skep.plan.Expression;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.List;

/// What the nodes above ask of a node's rows.
///
/// @param keys rows that fail one of these will be dropped, so they may be dropped at once
/// @param ordered whether the order of the rows can show
record Demand(List<KeyDemand> keys, boolean ordered) {
    static final Demand ALL_IN_ORDER = new Demand(List.of(), true);

    Demand on(List<Symbol> columns) {
        return renamed(columns, columns);
    }

    /// The demands on any of `outputs`, moved to the expression at the same place in `inputs` where that is a column.
    Demand renamed(List<? extends Expression> outputs, List<? extends Expression> inputs) {
        List<KeyDemand> moved = new ArrayList<>();
        for (KeyDemand demand : keys) {
            int index = outputs.indexOf(demand.column());
            if (index >= 0 && inputs.get(index) instanceof Symbol input) {
                moved.add(new KeyDemand(input, demand.source()));
            }
        }
        return new Demand(moved, ordered);
    }

    Demand plus(List<KeyDemand> more) {
        return new Demand(Lists.concat(keys, more), ordered);
    }

    Demand ordered(boolean shows) {
        return new Demand(keys, shows);
    }
}
