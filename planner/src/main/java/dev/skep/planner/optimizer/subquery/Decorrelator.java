package dev.skep.planner.optimizer.subquery;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.PrimitiveType;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.FunctionCatalog;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Call;
import dev.skep.plan.Expression.Case;
import dev.skep.plan.Expression.Cast;
import dev.skep.plan.Expression.Coalesce;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expression.ScalarSubquery;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Expand;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Generate;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Limit;
import dev.skep.plan.Plan.MarkJoin;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Scan;
import dev.skep.plan.Plan.Shared;
import dev.skep.plan.Plan.Sort;
import dev.skep.plan.Plan.Transform;
import dev.skep.plan.Plan.Union;
import dev.skep.plan.Plan.Values;
import dev.skep.plan.Plan.Window;
import dev.skep.plan.Plan.Write;
import dev.skep.plan.Plans;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.plan.WindowCall;
import dev.skep.planner.optimizer.logic.EmptyGroup;
import dev.skep.planner.optimizer.logic.Facts;
import dev.skep.planner.optimizer.logic.JoinKey;
import dev.skep.planner.optimizer.logic.Lineage;
import dev.skep.planner.optimizer.logic.Nulls;
import dev.skep.planner.optimizer.logic.PlanCopier;
import dev.skep.planner.optimizer.logic.Safety;
import dev.skep.planner.optimizer.logic.Simplifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Rewrites a correlated plan to give its rows for all outer rows at once, each beside the outer values that it
/// belongs to.
///
/// Those values come from the *domain*, the distinct values that the outer rows have. Where a filter equates each
/// of them with an inner column, that column serves instead and the outer rows are not read a second time.
final class Decorrelator {
    /// @param copies the columns of `plan` that stand for the outer references, in their order
    /// @param rejectsNulls whether no copy is ever NULL
    record Result(Plan plan, List<Symbol> copies, boolean rejectsNulls) {
        Result with(Plan changed) {
            return new Result(changed, copies, rejectsNulls);
        }
    }

    private final Plan outerRows;
    private final List<Symbol> outer;
    private final Set<Symbol> outerSet;
    private final SymbolAllocator symbols;
    private final Environment environment;
    private final Simplifier simplifier;
    private @Nullable Shared sharedOuterRows;
    /// Whether an operator above could fail on rows that belong to no outer row.
    private boolean needsExactDomain;

    Decorrelator(
            Plan outerRows,
            List<Symbol> outer,
            SymbolAllocator symbols,
            Environment environment,
            Simplifier simplifier) {
        this.outerRows = outerRows;
        this.outer = outer;
        this.outerSet = new HashSet<>(outer);
        this.symbols = symbols;
        this.environment = environment;
        this.simplifier = simplifier;
    }

    /// The outer rows to join the result to. They run once, however many domains have been taken from them.
    Plan outerRows() {
        return sharedOuterRows == null
                ? outerRows
                : new Shared(sharedOuterRows.id(), sharedOuterRows.input(), outerRows.outputs());
    }

    /// The condition that pairs each outer row with its rows of `result`.
    Expression matching(Result result) {
        return Expressions.and(equalities(outer, result.copies(), result.rejectsNulls()));
    }

    Result decorrelate(Plan plan) {
        if (!isCorrelated(plan)) {
            Result domain = domain();
            return domain.with(new Join(JoinKind.INNER, plan, domain.plan(), Literal.TRUE));
        }
        noteFailures(plan);
        return switch (plan) {
            case Filter filter -> filter(filter);
            case Join join
            when join.kind() == JoinKind.INNER && !isCorrelated(join.left()) && !isCorrelated(join.right()) ->
                filter(new Filter(new Join(JoinKind.INNER, join.left(), join.right(), Literal.TRUE), join.condition()));
            case Join join -> join(join);
            case Aggregate aggregate
            when aggregate.keys().isEmpty() -> {
                Result groups = groups(aggregate);
                Result domain = domain();
                Expression matching =
                        Expressions.and(equalities(domain.copies(), groups.copies(), groups.rejectsNulls()));
                yield domain.with(joinGroups(domain.plan(), groups.plan(), matching, aggregate));
            }
            case Limit limit -> limit(limit.input(), limit);
            case Union union -> union(union);
            case Values values -> decorrelate(Plans.asProjections(values, symbols));
            case Project _, Aggregate _, Window _, Expand _, Generate _, Sort _ -> {
                Result input = decorrelate(plan.inputs().getFirst());
                yield carry(bind(plan, input, List.of(input.plan())), input);
            }
            case Transform _ -> throw SkepException.notSupported(null, "TRANSFORM over the columns of an outer query");
            case Scan _, Plan.Barrier _, Shared _, Write _, MarkJoin _ ->
                throw new AssertionError("never correlated: " + plan);
        };
    }

    /// Makes the copies pass through `plan`, and keeps the rows of different outer values apart in it.
    private Result carry(Plan plan, Result input) {
        List<Symbol> copies = input.copies();
        return switch (plan) {
            case Project project ->
                input.with(new Project(
                        project.input(), Lists.concat(project.assignments(), Lists.map(copies, Assignment::identity))));
            case Aggregate aggregate ->
                input.with(new Aggregate(aggregate.input(), Lists.concat(copies, aggregate.keys()), aggregate.calls()));
            case Window window ->
                input.with(new Window(
                        window.input(), Lists.concat(copies, window.partitionBy()), window.orderBy(), window.calls()));
            case Expand expand -> {
                List<Symbol> expanded = newCopies();
                Plan wider = new Expand(
                        expand.input(),
                        Lists.concat(expand.outputs(), expanded),
                        Lists.map(expand.projections(), row -> Lists.concat(row, copies)));
                yield new Result(wider, expanded, input.rejectsNulls());
            }
            default -> input.with(plan);
        };
    }

    private Result filter(Filter filter) {
        Result input = isCorrelated(filter.input()) || needsExactDomain ? null : useInnerColumns(filter);
        if (input != null) {
            return input;
        }
        input = decorrelate(filter.input());
        return input.with(bind(filter, input, List.of(input.plan())));
    }

    /// Null unless `filter` equates every outer reference with a value of its own rows.
    private @Nullable Result useInnerColumns(Filter filter) {
        Map<Symbol, Expression> inner = new HashMap<>();
        List<Expression> rest = new ArrayList<>();
        for (Expression conjunct : Expressions.conjuncts(simplifier.simplifyCondition(filter.condition()))) {
            JoinKey key = Safety.isMovable(conjunct) ? JoinKey.of(conjunct, outerSet) : null;
            if (key != null
                    && !key.nullSafe()
                    && key.right() instanceof Symbol reference
                    && !inner.containsKey(reference)) {
                inner.put(reference, key.left());
            } else {
                rest.add(conjunct);
            }
        }
        if (inner.size() < outer.size()) {
            return null;
        }
        List<Symbol> copies = newCopies();
        List<Assignment> assignments = new ArrayList<>();
        for (int i = 0; i < outer.size(); i++) {
            assignments.add(new Assignment(copies.get(i), Objects.requireNonNull(inner.get(outer.get(i)))));
        }
        Result result = new Result(Plans.extend(filter.input(), assignments), copies, true);
        rest.addAll(Lists.map(copies, Nulls::isNotNull));
        return result.with(Plans.filter(result.plan(), Lists.map(rest, conjunct -> bind(conjunct, result))));
    }

    private Result join(Join join) {
        JoinKind kind = join.kind();
        if (!isCorrelated(join.right()) && !kind.keepsUnmatchedRight()) {
            Result left = decorrelate(join.left());
            return left.with(bind(join, left, List.of(left.plan(), join.right())));
        }
        if (!isCorrelated(join.left()) && (kind == JoinKind.INNER || kind == JoinKind.RIGHT)) {
            Result right = decorrelate(join.right());
            return right.with(bind(join, right, List.of(join.left(), right.plan())));
        }
        Result left = decorrelate(join.left());
        Result right = decorrelate(join.right());
        List<Expression> conditions =
                equalities(left.copies(), right.copies(), left.rejectsNulls() || right.rejectsNulls());
        conditions.add(bind(join.condition(), left));
        Plan joined = new Join(kind, left.plan(), right.plan(), Expressions.and(conditions));
        if (kind != JoinKind.FULL) {
            return (kind == JoinKind.RIGHT ? right : left).with(joined);
        }
        List<Symbol> copies = newCopies();
        List<Assignment> either = new ArrayList<>();
        for (int i = 0; i < copies.size(); i++) {
            either.add(new Assignment(
                    copies.get(i),
                    new Coalesce(List.of(left.copies().get(i), right.copies().get(i)))));
        }
        return new Result(Plans.extend(joined, either), copies, left.rejectsNulls() && right.rejectsNulls());
    }

    /// An aggregate without keys, grouped by the outer values. Outer values without rows have no group.
    Result groups(Aggregate aggregate) {
        noteFailures(aggregate);
        Result input = decorrelate(aggregate.input());
        List<AggregateCall> calls = Lists.map(
                aggregate.calls(),
                call -> new AggregateCall(
                        symbols.copy(call.output()),
                        call.function(),
                        call.arguments(),
                        call.distinct(),
                        call.filter()));
        Plan grouped = bind(new Aggregate(input.plan(), input.copies(), calls), input, List.of(input.plan()));
        return input.with(grouped);
    }

    /// Joins `rows` to the [#groups] of `aggregate`, and gives a row without one the results for no input.
    Plan joinGroups(Plan rows, Plan groups, Expression matching, Aggregate aggregate) {
        List<Symbol> columns = groups.outputs();
        Symbol found = symbols.create("found", PrimitiveType.BOOLEAN);
        List<Assignment> results = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            Symbol value = columns.get(outer.size() + results.size());
            Literal empty = EmptyGroup.result(call, environment);
            Expression result = empty.value() == null
                    ? value
                    : call.function().name().equals("count")
                            ? new Coalesce(List.of(value, empty))
                            : new Case(List.of(found), List.of(value), empty);
            results.add(new Assignment(call.output(), result));
        }
        Plan marked = Plans.extend(groups, List.of(new Assignment(found, Literal.TRUE)));
        return Plans.extend(new Join(JoinKind.LEFT, rows, marked, matching), results);
    }

    /// Numbers the rows of each outer value in the order of the sort below `limit`, if there is one.
    private Result limit(Plan input, Limit limit) {
        if (input instanceof Project project) {
            return decorrelate(
                    new Project(new Limit(project.input(), limit.offset(), limit.count()), project.assignments()));
        }
        Result rows = decorrelate(input instanceof Sort sort ? sort.input() : input);
        List<SortKey> order = input instanceof Sort sort ? sort.keys() : List.of();
        BoundFunction rowNumber = FunctionCatalog.builtins().bind("row_number", List.of(), environment);
        Symbol number = symbols.create("row_number", rowNumber.resultType());

        Plan numbered = new Window(
                rows.plan(),
                rows.copies(),
                order,
                List.of(new WindowCall(number, rowNumber, List.of(), false, false, WindowCall.Frame.WHOLE_PARTITION)));
        Expression position = new Cast(number, PrimitiveType.BIGINT);

        return rows.with(Plans.filter(
                numbered,
                List.of(
                        new Comparison(Operator.GREATER, position, new Literal(PrimitiveType.BIGINT, limit.offset())),
                        new Comparison(
                                Operator.LESS_OR_EQUAL, position, new Literal(PrimitiveType.BIGINT, limit.end())))));
    }

    private Result union(Union union) {
        List<Plan> branches = new ArrayList<>();
        List<Result> results = Lists.map(union.branches(), this::decorrelate);
        for (int i = 0; i < results.size(); i++) {
            Result result = results.get(i);
            branches.add(Plans.select(
                    result.plan(), Lists.concat(union.branches().get(i).outputs(), result.copies())));
        }
        List<Symbol> copies = newCopies();
        return new Result(
                new Union(branches, Lists.concat(union.outputs(), copies)),
                copies,
                Lists.all(results, Result::rejectsNulls));
    }

    private Result domain() {
        if (sharedOuterRows == null) {
            sharedOuterRows = new Shared(symbols.nextId(), PlanCopier.copy(outerRows, symbols), outerRows.outputs());
        }
        List<Symbol> columns = Lists.map(sharedOuterRows.outputs(), symbols::copy);
        Map<Symbol, Expression> copyOf = Lineage.byPosition(sharedOuterRows.outputs(), columns);
        List<Symbol> copies = Lists.map(outer, reference -> (Symbol) Objects.requireNonNull(copyOf.get(reference)));
        return new Result(
                new Aggregate(new Shared(sharedOuterRows.id(), sharedOuterRows.input(), columns), copies, List.of()),
                copies,
                false);
    }

    private void noteFailures(Plan plan) {
        needsExactDomain |= Lists.any(Plans.expressions(plan), Decorrelator::canFailForSomeRows);
    }

    private static boolean canFailForSomeRows(Expression expression) {
        return Expressions.contains(expression, part -> switch (part) {
            case ScalarSubquery scalar -> !Facts.hasExactlyOneRow(scalar.query());
            case Call call -> call.function().canFail();
            default -> false;
        });
    }

    private boolean isCorrelated(Plan plan) {
        return Lists.any(Lineage.outerReferences(plan), outerSet::contains);
    }

    /// The columns that `expression` reads, also from within its subqueries.
    static Set<Symbol> references(Expression expression) {
        Set<Symbol> used = Expressions.symbols(expression);
        Plans.mapSubqueries(expression, query -> {
            used.addAll(Lineage.outerReferences(query));
            return query;
        });
        return used;
    }

    private Plan bind(Plan plan, Result source, List<Plan> inputs) {
        return Plans.mapExpressions(Plans.withInputs(plan, inputs), expression -> bind(expression, source));
    }

    /// `expression` with the copies of `source` in place of the outer references, at any depth.
    private Expression bind(Expression expression, Result source) {
        return Plans.mapSubqueries(
                Expressions.substitute(expression, Lineage.byPosition(outer, source.copies())),
                query -> Plans.rewrite(query, node -> Plans.mapExpressions(node, inner -> bind(inner, source))));
    }

    private List<Symbol> newCopies() {
        return Lists.map(outer, symbols::copy);
    }

    private static List<Expression> equalities(List<Symbol> left, List<Symbol> right, boolean rejectsNulls) {
        List<Expression> equalities = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            equalities.add(
                    new Comparison(rejectsNulls ? Operator.EQUAL : Operator.NOT_DISTINCT, left.get(i), right.get(i)));
        }
        return equalities;
    }
}
