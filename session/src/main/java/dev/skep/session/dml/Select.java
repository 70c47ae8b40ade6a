package dev.skep.session.dml;

import dev.skep.core.type.Field;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.planner.analyzer.AnalyzedQuery;
import dev.skep.session.run.Execution;
import dev.skep.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;

/// A query whose rows go to the client.
public final class Select {
    private record Prepared(List<Field> columns, Plan plan) {}

    private Select() {}

    public static void run(Execution execution, Query query) {
        Prepared prepared = execution.consistently(() -> {
            AnalyzedQuery analyzed = execution.analyzer().query(query);
            List<Symbol> outputs = analyzed.plan().outputs();
            List<Field> columns = new ArrayList<>();
            for (int i = 0; i < outputs.size(); i++) {
                columns.add(new Field(analyzed.labels().get(i), outputs.get(i).type()));
            }
            return new Prepared(columns, execution.optimize(analyzed.plan()));
        });
        execution.results().start(prepared.columns);
        execution.execute(prepared.plan, execution.results()::add);
    }
}
