package dev.skep.planner.analyzer;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.metastore.Catalog;
import dev.skep.metastore.Table;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.sql.tree.DataStatement;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.FunctionStatement.CreateMacro;
import dev.skep.sql.tree.Query;
import java.util.List;
import java.util.Map;

/// Analyzes the queries and expressions of one statement.
public final class Analyzer {
    private final Analysis analysis;

    /// @param catalog as the session sees it, with its temporary tables first
    /// @param macros by lower-case name
    public Analyzer(
            Catalog catalog,
            Environment environment,
            SymbolAllocator symbols,
            Map<String, CreateMacro> macros,
            FunctionNames functions,
            Rights rights) {
        analysis = new Analysis(catalog, environment, symbols, macros, functions, rights);
    }

    public AnalyzedQuery query(Query query) {
        return finish(new QueryAnalyzer(Context.of(analysis)).analyze(query));
    }

    /// The rows of each branch, in the order of the branches.
    public List<InsertRows> insert(DataStatement.Insert insert) {
        return Lists.map(
                InsertAnalyzer.analyze(analysis, insert),
                branch -> new InsertRows(branch.table(), finish(branch.rows()), branch.staticPartition()));
    }

    public RowChanges change(DataStatement.RowChange statement) {
        ChangeAnalyzer analyzer = new ChangeAnalyzer(analysis, statement.table(), statement.alias());
        return switch (statement) {
            case DataStatement.Update update -> analyzer.update(update);
            case DataStatement.Delete delete -> analyzer.delete(delete);
            case DataStatement.Merge merge -> analyzer.merge(merge);
        };
    }

    /// @param text the text of `query`, and no more
    /// @param columnNames those that the statement gives the view; empty to keep the query's
    public AnalyzedView view(Query query, String text, List<String> columnNames) {
        return Views.define(analysis, query, text, columnNames);
    }

    /// The value of an expression that uses no columns.
    public Literal constant(Expr expr) {
        return over(List.of()).constant(expr);
    }

    /// An expression over `columns`, which go by their symbols' names.
    public Expression expression(Expr expr, List<Symbol> columns) {
        return over(columns).analyze(expr);
    }

    /// As [#expression], for a condition.
    public Expression predicate(Expr expr, List<Symbol> columns) {
        return over(columns).condition(expr);
    }

    /// The tables and views that were read by all that has been analyzed, through views too.
    public List<Table> tablesRead() {
        return analysis.tablesRead();
    }

    private AnalyzedQuery finish(AnalyzedQuery query) {
        return query.withPlan(analysis.randomCalls().computeOnce(query.plan(), analysis.symbols()));
    }

    private ExpressionAnalyzer over(List<Symbol> columns) {
        return ExpressionAnalyzer.standalone(analysis, columns);
    }
}
