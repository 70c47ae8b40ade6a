package dev.skep.planner.optimizer.logic;

import dev.skep.core.Lists;
import dev.skep.core.type.Types;
import dev.skep.core.vector.LongRange;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.And;
import dev.skep.plan.Expression.Cast;
import dev.skep.plan.Expression.Coalesce;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.IsNull;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Not;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expression.Or;
import dev.skep.plan.Expressions;
import dev.skep.plan.JoinKind;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Barrier;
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
import dev.skep.plan.Symbol;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What is certain about the rows of a plan. "False" always means "not known".
public final class Facts {

    /// What is certain about the stored values of a column.
    public interface Stored {
        boolean isUnique(Scan scan, Symbol column);

        boolean hasNoNulls(Scan scan, Symbol column);

        @Nullable
        LongRange range(Scan scan, Symbol column);
    }

    private final Stored stored;
    private final Columns index = new Columns();
    /// A join may ask each side twice, and shared subplans are reached by many paths.
    private final IdentityHashMap<Plan, Map<Set<Symbol>, Boolean>> uniqueJoins = new IdentityHashMap<>();

    private final IdentityHashMap<Expression, Set<Symbol>> rejectedNulls = new IdentityHashMap<>();

    public Facts(Stored stored) {
        this.stored = stored;
    }

    public static boolean isEmpty(Plan plan) {
        return plan instanceof Values values && values.rows().isEmpty();
    }

    public static boolean hasExactlyOneRow(Plan plan) {
        return switch (plan) {
            case Aggregate aggregate -> aggregate.keys().isEmpty();
            case Values values -> values.rows().size() == 1;
            case Project project -> hasExactlyOneRow(project.input());
            case Sort sort -> hasExactlyOneRow(sort.input());
            case Join join when join.kind() == JoinKind.SINGLE -> hasExactlyOneRow(join.left());
            case Limit limit -> limit.offset() == 0 && limit.count() > 0 && hasExactlyOneRow(limit.input());
            default -> false;
        };
    }

    /// Whether the rows come in the order of a sort, which a rewrite must then keep.
    public static boolean isOrdered(Plan plan) {
        return switch (plan) {
            case Sort _ -> true;
            case Scan _, Values _, Aggregate _, Union _, Window _ -> false;
            default -> isOrdered(plan.inputs().getFirst());
        };
    }

    /// Whether no two rows agree in all of `columns`; with none, whether there is at most one row.
    public boolean isUnique(Plan plan, Set<Symbol> columns) {
        return switch (plan) {
            case Scan scan ->
                Lists.any(scan.outputs(), column -> columns.contains(column) && stored.isUnique(scan, column));
            case Values values -> values.rows().size() <= 1;
            case Aggregate aggregate ->
                columns.containsAll(aggregate.keys())
                        || aggregate.keys().size() > 1 && isUnique(aggregate.input(), columns);
            case Filter filter -> isUnique(filter.input(), withConstants(columns, filter.condition()));
            case Project project -> isUnique(project.input(), sources(columns, Lineage.definitions(project)));
            case Join join ->
                uniqueJoins
                        .computeIfAbsent(join, _ -> new HashMap<>())
                        .computeIfAbsent(columns, _ -> joinIsUnique(join, columns));
            case Limit limit -> limit.count() <= 1 || isUnique(limit.input(), columns);
            case Shared shared ->
                isUnique(
                        shared.input(),
                        sources(
                                columns,
                                Lineage.byPosition(
                                        shared.outputs(), shared.input().outputs())));
            case Sort _, Window _, MarkJoin _, Barrier _ ->
                isUnique(plan.inputs().getFirst(), columns);
            case Expand _, Generate _, Union _, Transform _, Write _ -> false;
        };
    }

    private boolean joinIsUnique(Join join, Set<Symbol> columns) {
        JoinKind kind = join.kind();
        return switch (kind) {
            case SEMI, ANTI, SINGLE -> isUnique(join.left(), columns);
            case RIGHT_SEMI, RIGHT_ANTI -> isUnique(join.right(), columns);
            case FULL -> false;
            case INNER, LEFT, RIGHT -> {
                List<JoinKey> keys = JoinKey.of(join);
                Set<Symbol> fixed = new HashSet<>(columns);
                for (JoinKey key : keys) {
                    if (kind == JoinKind.INNER
                            && key.left() instanceof Symbol a
                            && key.right() instanceof Symbol b
                            && (columns.contains(a) || columns.contains(b))) {
                        fixed.add(a);
                        fixed.add(b);
                    }
                }
                yield kind != JoinKind.RIGHT
                                && isUnique(join.left(), fixed)
                                && isUnique(join.right(), plus(fixed, Lists.map(keys, JoinKey::right)))
                        || kind != JoinKind.LEFT
                                && isUnique(join.right(), fixed)
                                && isUnique(join.left(), plus(fixed, Lists.map(keys, JoinKey::left)));
            }
        };
    }

    /// Whether each left row of `join` matches at most one right row.
    public boolean matchesAtMostOnce(Join join) {
        return isUnique(join.right(), plus(Set.of(), Lists.map(JoinKey.of(join), JoinKey::right)));
    }

    private static Set<Symbol> plus(Set<Symbol> columns, List<Expression> more) {
        Set<Symbol> all = new HashSet<>(columns);
        for (Expression expression : more) {
            if (expression instanceof Symbol symbol) {
                all.add(symbol);
            }
        }
        return all;
    }

    private static Set<Symbol> sources(Set<Symbol> columns, Map<Symbol, Expression> definitions) {
        return plus(Set.of(), Lists.map(columns, column -> definitions.getOrDefault(column, Literal.TRUE)));
    }

    private static Set<Symbol> withConstants(Set<Symbol> columns, Expression condition) {
        Set<Symbol> all = new HashSet<>(columns);
        for (Expression conjunct : Expressions.conjuncts(condition)) {
            if (conjunct instanceof Comparison(Operator operator, Symbol column, Literal _)
                    && operator == Operator.EQUAL) {
                all.add(column);
            }
        }
        return all;
    }

    /// As [Safety#isMovable] within `plan`, but knows that arithmetic on small stored values cannot overflow.
    public boolean isMovable(Plan plan, Expression expression) {
        return Safety.isMovable(expression)
                || Expressions.isDeterministic(expression)
                        && new Overflows(column -> storedRange(plan, column)).cannotFail(expression);
    }

    /// Bounds that hold for `column` at every operator of `plan` that has it.
    private @Nullable LongRange storedRange(Plan plan, Symbol column) {
        if (plan instanceof Scan scan) {
            return index.produces(scan, column) ? stored.range(scan, column) : null;
        }
        Symbol source = plan instanceof Project project
                        && index.produces(project, column)
                        && index.definition(project, column) instanceof Symbol renamed
                ? renamed
                : column;
        for (Plan input : plan instanceof Shared ? List.<Plan>of() : plan.inputs()) {
            if (storedRange(input, source) instanceof LongRange range) {
                return range;
            }
        }
        return null;
    }

    /// Whether `value` is NULL for no row of `plan`.
    public boolean isNeverNull(Plan plan, Expression value) {
        return switch (value) {
            case Literal literal -> literal.value() != null;
            case Symbol column -> index.produces(plan, column) && columnIsNeverNull(plan, column);
            case IsNull _ -> true;
            case Coalesce coalesce -> Lists.any(coalesce.operands(), operand -> isNeverNull(plan, operand));
            case Comparison comparison when comparison.operator() == Operator.NOT_DISTINCT -> true;
            case Comparison comparison when Types.isNested(comparison.left().type()) -> false;
            case Comparison _, And _, Or _, Not _ ->
                Lists.all(Expressions.children(value), child -> isNeverNull(plan, child));
            case Cast cast -> CastUnwrapper.isLossless(cast) && isNeverNull(plan, cast.operand());
            default -> false;
        };
    }

    private boolean columnIsNeverNull(Plan plan, Symbol column) {
        return switch (plan) {
            case Scan scan -> stored.hasNoNulls(scan, column);
            case Filter filter ->
                rejectedBy(filter.condition()).contains(column) || columnIsNeverNull(filter.input(), column);
            case Project project -> isNeverNull(project.input(), index.definition(project, column));
            case Join(JoinKind kind, Plan left, Plan right, Expression condition) ->
                (kind == JoinKind.INNER || kind == JoinKind.SEMI)
                                && rejectedBy(condition).contains(column)
                        || !kind.keepsUnmatchedRight() && isNeverNull(left, column)
                        || !kind.keepsUnmatchedLeft() && isNeverNull(right, column);
            case Aggregate aggregate -> {
                int call = index.position(aggregate, column) - aggregate.keys().size();
                yield call < 0
                        ? columnIsNeverNull(aggregate.input(), column)
                        : aggregate.calls().get(call).function().name().equals("count");
            }
            case Shared shared -> columnIsNeverNull(shared.input(), index.source(shared, column, shared.input()));
            case Sort _, Limit _, Barrier _, Window _, MarkJoin _, Generate _ ->
                isNeverNull(plan.inputs().getFirst(), column);
            case Values _, Expand _, Union _, Transform _, Write _ -> false;
        };
    }

    private Set<Symbol> rejectedBy(Expression condition) {
        return rejectedNulls.computeIfAbsent(condition, Nulls::rejectedBy);
    }
}
