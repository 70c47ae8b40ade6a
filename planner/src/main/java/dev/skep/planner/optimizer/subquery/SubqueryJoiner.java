package dev.skep.planner.optimizer.subquery;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.And;
import dev.skep.plan.Expression.AnySubquery;
import dev.skep.plan.Expression.Case;
import dev.skep.plan.Expression.Coalesce;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.Exists;
import dev.skep.plan.Expression.In;
import dev.skep.plan.Expression.IsNull;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expression.Or;
import dev.skep.plan.Expression.ScalarSubquery;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Limit;
import dev.skep.plan.Plan.MarkJoin;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Sort;
import dev.skep.plan.Plan.Values;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.planner.optimizer.logic.Facts;
import dev.skep.planner.optimizer.logic.JoinKey;
import dev.skep.planner.optimizer.logic.Lineage;
import dev.skep.planner.optimizer.logic.Nulls;
import dev.skep.planner.optimizer.logic.PlanCopier;
import dev.skep.planner.optimizer.logic.Safety;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Joins the subqueries of one operator to its input, one after another, and puts columns in their place.
final class SubqueryJoiner {
    private final UnnestSubqueries unnester;
    private final SymbolAllocator symbols;
    private final Environment environment;
    private final Simplifier simplifier;
    /// The analyzer uses one object for an operand that it repeats, as in BETWEEN.
    private final IdentityHashMap<Plan, Expression> scalars = new IdentityHashMap<>();
    private Plan rows;

    SubqueryJoiner(
            Plan rows,
            UnnestSubqueries unnester,
            SymbolAllocator symbols,
            Environment environment,
            Simplifier simplifier) {
        this.rows = rows;
        this.unnester = unnester;
        this.symbols = symbols;
        this.environment = environment;
        this.simplifier = simplifier;
    }

    /// The input, with the columns of the subqueries replaced so far.
    Plan rows() {
        return rows;
    }

    /// Keeps the rows that pass `condition`, without the columns of its subqueries.
    void filter(Expression condition) {
        List<Symbol> columns = rows.outputs();
        Expression replaced = replaceSubqueries(condition);
        rows = Plans.select(new Filter(rows, replaced), columns);
    }

    Expression replaceSubqueries(Expression expression) {
        return replace(expression, Guards.NONE);
    }

    private Expression replace(Expression expression, Guards guards) {

        return switch (expression) {
            case Case choice -> choice(choice, guards);
            case Coalesce coalesce -> coalesce(coalesce, guards);
            case And _, Or _, In _ -> Expressions.mapChildren(expression, child -> replace(child, guards.incomplete()));
            default -> join(Expressions.mapChildren(expression, child -> replace(child, guards)), guards);
        };
    }

    /// @param expression has no subqueries in its operands
    private Expression join(Expression expression, Guards guards) {
        return switch (expression) {
            case ScalarSubquery scalar -> {
                Expression known = scalars.get(scalar.query());
                Expression value = known != null ? known : scalar(prepare(scalar.query()), guards);
                if (guards.isEmpty()) {
                    scalars.put(scalar.query(), value);
                }
                yield value;
            }
            case Exists exists -> exists(prepare(ignoringDuplicates(exists.query(), true)));
            case AnySubquery any -> any(any, prepare(ignoringDuplicates(any.query(), false)));
            default -> expression;
        };
    }

    private Expression choice(Case choice, Guards outer) {
        Guards guards = outer;
        List<Expression> conditions = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        for (int i = 0; i < choice.conditions().size(); i++) {
            Expression condition = replace(choice.conditions().get(i), guards);
            conditions.add(condition);
            results.add(replace(choice.results().get(i), guards.and(condition)));
            guards = guards.and(Guards.isNotTrue(condition));
        }
        return new Case(conditions, results, replace(choice.otherwise(), guards));
    }

    private Expression coalesce(Coalesce coalesce, Guards outer) {
        Guards guards = outer;
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : coalesce.operands()) {
            operands.add(replace(operand, guards));
            guards = guards.and(new IsNull(operands.getLast()));
        }
        return new Coalesce(operands);
    }

    private Expression scalar(Plan query, Guards guards) {
        Symbol column = query.outputs().getFirst();
        if (Facts.hasExactlyOneRow(query)) {
            joinOneRow(query);
            return column;
        }
        if (guards.isEmpty() && Lineage.outerReferences(query).isEmpty()) {
            // Checked once and by itself, it is an ordinary input of an inner join, whose key can filter a scan.
            Plan oneRow = new Join(JoinKind.SINGLE, Plans.oneRow(), unnester.apply(query), Literal.TRUE);
            rows = new Join(JoinKind.INNER, rows, oneRow, Literal.TRUE);
            return column;
        }
        Correlation lifted = lift(query);
        Expression value = lifted.resolve(column);
        Plan right = unnester.apply(lifted.plan());
        if (!(value instanceof Symbol symbol && right.outputs().contains(symbol))) {
            Symbol found = symbols.create("found", PrimitiveType.BOOLEAN);
            right = Plans.extend(right, List.of(new Assignment(found, Literal.TRUE)));
            value = new Case(List.of(found), List.of(value), Nulls.of(value.type()));
        }
        List<Expression> usable = guards.conjunctsOver(rows);
        rows = new Join(JoinKind.SINGLE, rows, right, Expressions.and(Lists.concat(lifted.conditions(), usable)));
        return value;
    }

    private Expression exists(Plan query) {
        if (Facts.hasExactlyOneRow(query)) {
            return Literal.TRUE;
        }
        Correlation lifted = lift(query);
        boolean anyRowWillDo = lifted.conditions().isEmpty();
        return mark(anyRowWillDo ? new Limit(lifted.plan(), 0, 1) : lifted.plan(), lifted.conditions(), Literal.TRUE);
    }

    private Expression any(AnySubquery any, Plan query) {
        List<Symbol> columns = query.outputs();
        if (Facts.hasExactlyOneRow(query)) {
            joinOneRow(query);
            return compare(any.operator(), any.operands(), columns);
        }
        List<Expression> operands =
                Lists.map(any.operands(), operand -> Safety.isMovable(operand) ? operand : computeFirst(operand));
        Correlation lifted = lift(query);
        return mark(
                lifted.plan(),
                lifted.conditions(),
                compare(any.operator(), operands, Lists.map(columns, lifted::resolve)));
    }

    private static Expression compare(Operator operator, List<Expression> operands, List<? extends Expression> values) {
        List<Expression> tests = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            tests.add(new Comparison(operator, operands.get(i), values.get(i)));
        }
        return operator == Operator.NOT_EQUAL ? Expressions.or(tests) : Expressions.and(tests);
    }

    private Symbol mark(Plan right, List<Expression> conditions, Expression test) {
        Symbol mark = symbols.create("matched", PrimitiveType.BOOLEAN);
        rows = new MarkJoin(rows, unnester.apply(right), Expressions.and(conditions), test, mark);
        return mark;
    }

    /// Adds the columns of a query that has exactly one row for each outer row. Its projections go above the join,
    /// where they see a count of 0, not NULL, for an outer row without matches.
    private void joinOneRow(Plan query) {
        if (Lineage.outerReferences(query).isEmpty()) {
            rows = new Join(JoinKind.INNER, rows, unnester.apply(query), Literal.TRUE);
            return;
        }
        switch (query) {
            case Project project -> {
                joinOneRow(project.input());
                addColumns(Lists.filter(
                        project.assignments(),
                        assignment -> !assignment.symbol().equals(assignment.value())));
            }
            case Values values ->
                addColumns(((Project) Plans.project(
                                rows, values.outputs(), values.rows().getFirst()))
                        .assignments());
            case Aggregate aggregate -> {
                Decorrelator decorrelator = decorrelator(aggregate);
                Decorrelator.Result groups = decorrelator.groups(aggregate);
                rows = decorrelator.joinGroups(
                        decorrelator.outerRows(),
                        unnester.apply(groups.plan()),
                        decorrelator.matching(groups),
                        aggregate);
            }
            default -> joinOneRow(query.inputs().getFirst());
        }
    }

    private void addColumns(List<Assignment> assignments) {
        rows = unnester.unnestNode(Plans.extend(rows, assignments));
    }

    private Symbol computeFirst(Expression value) {
        Symbol column = symbols.create("key", value.type());
        addColumns(List.of(new Assignment(column, value)));
        return column;
    }

    /// `query` without its outer references, which have become conditions of a join.
    private Correlation lift(Plan query) {
        Correlation lifted = Correlation.lift(query, Lineage.outerReferences(query), simplifier);
        if (lifted != null) {
            return lifted;
        }
        Decorrelator decorrelator = decorrelator(query);
        Decorrelator.Result result = decorrelator.decorrelate(query);
        rows = decorrelator.outerRows();
        return new Correlation(result.plan(), Expressions.conjuncts(decorrelator.matching(result)), Map.of());
    }

    private Decorrelator decorrelator(Plan query) {
        return new Decorrelator(rows, List.copyOf(Lineage.outerReferences(query)), symbols, environment, simplifier);
    }

    /// A copy, because the same subquery may be joined again elsewhere.
    private Plan prepare(Plan query) {
        return projectOuterKeys(PlanCopier.copy(query, symbols));
    }

    /// Computes `f(outer)` of each `inner = f(outer)` beside the outer rows, which leaves a plain equality.
    private Plan projectOuterKeys(Plan query) {
        Set<Symbol> outer = Lineage.outerReferences(query);
        return outer.isEmpty()
                ? query
                : Plans.rewrite(query, node -> {
                    if (!(node instanceof Filter filter)) {
                        return node;
                    }
                    List<Expression> conjuncts =
                            Expressions.conjuncts(simplifier.simplifyCondition(filter.condition()));
                    return Plans.filter(filter.input(), Lists.map(conjuncts, conjunct -> {
                        JoinKey key = JoinKey.of(conjunct, outer);
                        return key == null
                                        || key.nullSafe()
                                        || key.right() instanceof Symbol
                                        || !Safety.isMovable(key.right())
                                ? conjunct
                                : new Comparison(Operator.EQUAL, key.left(), computeFirst(key.right()));
                    }));
                });
    }

    /// `query` without the operators that change only order and repetition and, if `onlyExistence`, values.
    private static Plan ignoringDuplicates(Plan query, boolean onlyExistence) {
        return switch (query) {
            case Project project when onlyExistence -> ignoringDuplicates(project.input(), true);
            case Project project
            when Lists.all(Plans.expressions(project), Expressions::isDeterministic) ->
                Plans.mapInputs(project, input -> ignoringDuplicates(input, false));
            case Sort sort -> ignoringDuplicates(sort.input(), onlyExistence);
            case Limit limit
            when onlyExistence && limit.offset() == 0 && limit.count() > 0 -> ignoringDuplicates(limit.input(), true);
            case Aggregate aggregate
            when !aggregate.keys().isEmpty()
                    && (onlyExistence || aggregate.calls().isEmpty()) ->
                Plans.select(ignoringDuplicates(aggregate.input(), false), aggregate.keys());
            default -> query;
        };
    }
}
