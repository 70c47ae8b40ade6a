package dev.skep.planner.analyzer;

import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The rows of a `FROM` clause or a part of one, and the names of their columns.
record Source(Plan plan, Scope scope) {
    /// What a `SELECT` with no `FROM` reads.
    static final Source ONE_ROW = new Source(Plans.oneRow(), Scope.EMPTY);

    static Source of(@Nullable String alias, AnalyzedQuery query) {
        return new Source(
                query.plan(), Scope.of(alias, query.names(), query.plan().outputs()));
    }

    Source withPlan(Plan changed) {
        return new Source(changed, scope);
    }

    /// One more reader of these rows, which are computed once for all readers with the same `id`.
    Source shared(int id, SymbolAllocator symbols) {
        Map<Symbol, Symbol> copies = new LinkedHashMap<>();
        for (Symbol output : plan.outputs()) {
            copies.put(output, symbols.copy(output));
        }
        return new Source(
                new Plan.Shared(id, plan, List.copyOf(copies.values())),
                scope.withSymbols(symbol -> Objects.requireNonNull(copies.get(symbol))));
    }
}
