package dev.skep.planner.analyzer;

import dev.skep.core.settings.Setting;
import dev.skep.expressions.Typing;
import dev.skep.plan.SymbolAllocator;
import org.jspecify.annotations.Nullable;

/// Where a query stands: in which text, and inside which other queries.
///
/// @param database where the text's unqualified table names are looked up
/// @param expansion collects the changes to the text, when it is that of a view being defined
/// @param outer the clause that holds this subquery, whose columns it may use
record Context(
        Analysis analysis,
        String database,
        @Nullable ViewExpansion expansion,
        @Nullable CommonTables commonTables,
        @Nullable ExpressionAnalyzer outer) {

    static Context of(Analysis analysis) {
        return new Context(analysis, analysis.environment().database(), null, null, null);
    }

    Context with(CommonTables inner) {
        return new Context(analysis, database, expansion, inner, outer);
    }

    Context inside(ExpressionAnalyzer clause) {
        return new Context(analysis, database, expansion, commonTables, clause);
    }

    SymbolAllocator symbols() {
        return analysis.symbols();
    }

    Typing typing() {
        return analysis.typing();
    }

    <T> T setting(Setting<T> setting) {
        return analysis.setting(setting);
    }
}
