package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.plan.Plan;
import dev.skep.sql.tree.Query;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The tables of one `WITH` clause. As in Hive, each may use any other, and one that nothing uses is not analyzed.
///
/// Every use is a [Plan.Shared]; the optimizer inlines those that are used once.
final class CommonTables {
    private static final class Definition {
        final Query.Cte syntax;
        boolean beingAnalyzed;

        @Nullable
        AnalyzedQuery shared;

        int id;

        Definition(Query.Cte syntax) {
            this.syntax = syntax;
        }
    }

    private final Context around;
    private final Map<String, Definition> definitions = new HashMap<>();

    private CommonTables(Context around) {
        this.around = around;
    }

    /// `context` with the tables of `with` in sight.
    static Context declare(Context context, List<Query.Cte> with) {
        if (with.isEmpty()) {
            return context;
        }
        CommonTables tables = new CommonTables(context);
        for (Query.Cte cte : with) {
            if (tables.definitions.put(cte.name().name(), new Definition(cte)) != null) {
                throw new SkepException(
                        ErrorCode.AMBIGUOUS_TABLE,
                        cte.name().position(),
                        "Ambiguous table alias '" + cte.name() + "'",
                        "This WITH clause defines the name twice.");
            }
        }
        return context.with(tables);
    }

    /// One use of `name`, or null if no `WITH` clause in sight defines it. Inside its own definition a name means
    /// what it would have meant without it.
    @Nullable
    AnalyzedQuery read(String name) {
        Definition definition = definitions.get(name);
        if (definition == null || definition.beingAnalyzed) {
            return around.commonTables() == null ? null : around.commonTables().read(name);
        }
        if (definition.shared == null) {
            int outerUses = usesOfOuterColumns();
            AnalyzedQuery query = analyze(definition);
            if (usesOfOuterColumns() != outerUses) {
                return query;
            }
            definition.shared = query;
            definition.id = around.symbols().nextId();
        }
        Plan plan = definition.shared.plan();
        return definition.shared.withPlan(
                new Plan.Shared(definition.id, plan, Lists.map(plan.outputs(), around.symbols()::copy)));
    }

    /// Whether the analysis is now inside the definition of `name`.
    boolean isDefining(String name) {
        Definition definition = definitions.get(name);
        return (definition != null && definition.beingAnalyzed)
                || (around.commonTables() != null && around.commonTables().isDefining(name));
    }

    private AnalyzedQuery analyze(Definition definition) {
        definition.beingAnalyzed = true;
        try {
            return new QueryAnalyzer(around.with(this))
                    .analyze(definition.syntax.query())
                    .renamed(definition.syntax.columns());
        } finally {
            definition.beingAnalyzed = false;
        }
    }

    /// A definition that uses a column of an outer query has other rows for each outer row, so it cannot be shared.
    private int usesOfOuterColumns() {
        return around.outer() == null ? 0 : around.outer().usesBySubqueries();
    }
}
