package dev.skep.planner.optimizer.estimate;

import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Types;
import dev.skep.core.vector.LongRange;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Case;
import dev.skep.plan.Expression.Cast;
import dev.skep.plan.Expression.Literal;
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
import dev.skep.planner.optimizer.logic.Columns;
import dev.skep.planner.optimizer.logic.Facts;
import dev.skep.planner.optimizer.logic.JoinKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/// Guesses how many rows a plan returns, and what its columns hold. Each figure is worked out when it is first
/// asked for, so a plan without choices reads no statistics.
public final class Estimator {
    private static final double GENERATED_ROWS = 4;
    /// The share of matches that a condition on both sides leaves, at the least. The filters derived from it have
    /// usually done part of its work.
    private static final double LEAST_RESIDUAL_SHARE = 0.1;
    /// An anti join is rarely written to return nothing.
    private static final double LEAST_UNMATCHED_SHARE = 0.1;

    /// Further keys hardly make more groups, or fewer matches.
    public static final int MOST_KEYS_COUNTED = 32;

    /// What has been worked out for one node.
    private static final class Known {
        double rows = -1;

        @Nullable
        List<JoinKey> keys;

        final Map<Symbol, ColumnEstimate> columns = new HashMap<>();
    }

    private final StoredData stored;
    private final Selectivity selectivity;
    private final Columns index = new Columns();
    private final IdentityHashMap<Plan, Known> known = new IdentityHashMap<>();

    public Estimator(StoredData stored) {
        this.stored = stored;
        selectivity = new Selectivity(this, stored);
    }

    public double rows(Plan plan) {
        Known node = known(plan);
        if (node.rows < 0) {
            node.rows = Facts.isEmpty(plan) ? 0 : Math.clamp(computeRows(plan), 1, 1e30);
        }
        return node.rows;
    }

    /// The share of the rows of `input` for which `condition` is true.
    public double selectivity(Plan input, Expression condition) {
        return selectivity.of(input, Expressions.conjuncts(condition));
    }

    private Known known(Plan plan) {
        return known.computeIfAbsent(plan, _ -> new Known());
    }

    private double computeRows(Plan plan) {
        return switch (plan) {
            case Scan scan -> stored.rows(scan);
            case Values values -> values.rows().size();
            case Filter filter -> rows(filter.input()) * selectivity(filter.input(), filter.condition());
            case Join join -> joinRows(join);
            case Aggregate aggregate -> groups(aggregate.input(), aggregate.keys());
            case Expand expand -> rows(expand.input()) * expand.projections().size();
            case Generate generate -> rows(generate.input()) * GENERATED_ROWS;
            case Limit limit -> Math.min((double) limit.count(), rows(limit.input()) - limit.offset());
            case Union union -> sum(union.branches(), this::rows);
            case Transform transform -> rows(transform.input());
            case Write _ -> 1;
            case Project _, MarkJoin _, Window _, Sort _, Barrier _, Shared _ ->
                rows(plan.inputs().getFirst());
        };
    }

    private double joinRows(Join join) {
        double left = rows(join.left());
        double right = rows(join.right());
        return switch (join.kind()) {
            case INNER -> pairs(join);
            case SINGLE -> left;
            case LEFT -> Math.max(left, pairs(join) + left * (1 - matchedShare(join, true)));
            case RIGHT -> Math.max(right, pairs(join) + right * (1 - matchedShare(join, false)));
            case FULL -> Math.max(pairs(join), Math.max(left, right));
            case SEMI -> left * matchedShare(join, true);
            case RIGHT_SEMI -> right * matchedShare(join, false);
            case ANTI -> left * Math.max(LEAST_UNMATCHED_SHARE, 1 - matchedShare(join, true));
            case RIGHT_ANTI -> right * Math.max(LEAST_UNMATCHED_SHARE, 1 - matchedShare(join, false));
        };
    }

    /// The keys of `join` that count.
    List<JoinKey> keys(Join join) {
        Known node = known(join);
        if (node.keys == null) {
            node.keys = Lists.first(JoinKey.of(join), MOST_KEYS_COUNTED);
        }
        return node.keys;
    }

    /// The number of pairs of rows that meet the condition of `join`.
    private double pairs(Join join) {
        return keyPairs(join) * residualShare(join);
    }

    /// The number of pairs of rows whose keys are equal.
    ///
    /// Keys that link the same two tables are not independent: together they are taken to be a key of the smaller.
    public double keyPairs(Join join) {
        List<Link> links = new ArrayList<>();
        double present = 1;
        for (JoinKey key : keys(join)) {
            ColumnEstimate left = value(join.left(), key.left());
            ColumnEstimate right = value(join.right(), key.right());
            present *= key.nullSafe() ? 1 : (1 - left.nullFraction()) * (1 - right.nullFraction());
            double chance = left.chanceOfEquality(right);
            Link link = null;
            for (Link earlier : links) {
                link = earlier.left() == left.origin() && earlier.right() == right.origin() ? earlier : link;
            }
            if (link != null) {
                links.removeIf(earlier -> earlier.left() == left.origin() && earlier.right() == right.origin());
                double ofKey = 1 / Math.max(1, Math.min(rows(left.origin()), rows(right.origin())));
                chance = Math.min(Math.min(chance, link.chance()), Math.max(chance * link.chance(), ofKey));
            }
            links.add(new Link(left.origin(), right.origin(), chance));
        }
        double pairs = rows(join.left()) * rows(join.right()) * present;
        for (Link link : links) {
            pairs *= link.chance();
        }
        return pairs;
    }

    /// The chance that a row of one table and a row of another agree in all the keys between them.
    private record Link(Plan left, Plan right, double chance) {}

    private double residualShare(Join join) {
        List<Expression> conjuncts = Expressions.conjuncts(join.condition());
        if (conjuncts.size() == keys(join).size()) {
            return 1;
        }
        Set<Symbol> rightColumns = new HashSet<>(join.right().outputs());
        List<Expression> residual = Lists.filter(conjuncts, conjunct -> JoinKey.of(conjunct, rightColumns) == null);
        Plan pairs = new Join(JoinKind.INNER, join.left(), join.right(), Literal.TRUE);
        return Math.max(LEAST_RESIDUAL_SHARE, selectivity.of(pairs, residual));
    }

    /// The share of one side's rows that have a match.
    private double matchedShare(Join join, boolean ofLeft) {
        double share = 1;
        for (JoinKey key : keys(join)) {
            ColumnEstimate left = value(join.left(), key.left());
            ColumnEstimate right = value(join.right(), key.right());
            share = Math.min(share, ofLeft ? left.matchedShare(right) : right.matchedShare(left));
        }
        return Math.min(share, pairs(join) / Math.max(1, rows(ofLeft ? join.left() : join.right())));
    }

    /// The number of distinct combinations of `keys` in the rows of `input`.
    public double groups(Plan input, List<? extends Expression> keys) {
        if (keys.isEmpty()) {
            return 1;
        }
        IdentityHashMap<Plan, Double> byOrigin = new IdentityHashMap<>();
        for (Expression key : Lists.first(keys, MOST_KEYS_COUNTED)) {
            ColumnEstimate column = value(input, key);
            byOrigin.merge(
                    column.origin(),
                    column.distinct(),
                    (a, b) -> Math.min(a * b, Math.max(Math.max(a, b), rows(column.origin()))));
        }
        double combinations = 1;
        for (double distinct : byOrigin.values()) {
            combinations = Math.min(1e30, combinations * distinct);
        }
        return Math.min(rows(input), combinations);
    }

    /// The values that `expression` takes over the rows of `input`.
    public ColumnEstimate value(Plan input, Expression expression) {
        if (expression instanceof Symbol symbol) {
            return column(input, symbol);
        }
        if (expression instanceof Cast cast && cast.operand() instanceof Symbol symbol) {
            ColumnEstimate source = column(input, symbol);
            LongRange range = Types.isInteger(cast.type()) && Types.isInteger(symbol.type()) ? source.range() : null;
            return new ColumnEstimate(
                    source.domain(), source.distinct(), source.nullFraction(), range, source.origin());
        }
        double domain = 1;
        double distinct = 1;
        Plan origin = input;
        Set<Symbol> sources = Expressions.symbols(expression);
        for (Symbol symbol : sources) {
            ColumnEstimate source = column(input, symbol);
            domain = Math.min(1e30, domain * source.domain());
            distinct = Math.min(1e30, distinct * source.distinct());
            origin = sources.size() == 1 ? source.origin() : input;
        }
        double most = Math.max(1, Math.min(rows(origin), mostResults(expression, origin)));
        return new ColumnEstimate(Math.min(domain, most), Math.min(distinct, most), 0, null, origin)
                .atMost(rows(input));
    }

    private double mostResults(Expression expression, Plan origin) {
        if (expression.type() == PrimitiveType.BOOLEAN) {
            return 2;
        }
        if (expression instanceof Case choice
                && Lists.all(choice.results(), Literal.class::isInstance)
                && choice.otherwise() instanceof Literal) {
            return choice.results().size() + 1;
        }
        return origin instanceof Scan scan
                ? stored.sample(scan).distinctResults(scan, expression)
                : Double.POSITIVE_INFINITY;
    }

    private ColumnEstimate column(Plan plan, Symbol column) {
        Map<Symbol, ColumnEstimate> columns = known(plan).columns;
        ColumnEstimate estimate = columns.get(column);
        if (estimate == null) {
            estimate = computeColumn(plan, column).atMost(rows(plan));
            columns.put(column, estimate);
        }
        return estimate;
    }

    private ColumnEstimate computeColumn(Plan plan, Symbol column) {
        return switch (plan) {
            case Scan scan -> stored.column(scan, column);
            case Filter filter -> selectivity.restrict(filter, column, column(filter.input(), column));
            case Project project -> value(project.input(), index.definition(project, column));
            case Join join -> joinColumn(join, column);
            case Aggregate aggregate
            when index.position(aggregate, column) < aggregate.keys().size() -> {
                ColumnEstimate key = column(aggregate.input(), column);
                yield new ColumnEstimate(key.domain(), key.distinct(), key.nullFraction(), key.range(), plan);
            }
            case Union union ->
                mixture(
                        plan,
                        Lists.map(union.branches(), branch -> column(branch, index.source(union, column, branch))));
            case Expand expand -> {
                int position = index.position(expand, column);
                yield mixture(plan, Lists.map(expand.projections(), row -> value(expand.input(), row.get(position))));
            }
            case Shared shared ->
                mixture(plan, List.of(column(shared.input(), index.source(shared, column, shared.input()))));
            case Sort _, Limit _, Barrier _, Window _, MarkJoin _, Generate _
            when index.produces(plan.inputs().getFirst(), column) ->
                column(plan.inputs().getFirst(), column);
            default -> {
                double distinct = column.type() == PrimitiveType.BOOLEAN ? 2 : Math.max(1, rows(plan));
                yield new ColumnEstimate(distinct, distinct, 0, null, plan);
            }
        };
    }

    private ColumnEstimate joinColumn(Join join, Symbol column) {
        boolean onRight = index.produces(join.right(), column);
        ColumnEstimate estimate = column(onRight ? join.right() : join.left(), column);
        if (onRight ? join.kind().keepsUnmatchedRight() : join.kind().keepsUnmatchedLeft()) {
            return estimate;
        }
        for (JoinKey key : keys(join)) {
            if (column.equals(onRight ? key.right() : key.left())) {
                return estimate.equatedWith(
                        onRight ? value(join.left(), key.left()) : value(join.right(), key.right()));
            }
        }
        return estimate;
    }

    /// The parts of a union mostly draw from one domain, unless each is a constant.
    private static ColumnEstimate mixture(Plan origin, List<ColumnEstimate> parts) {
        double domain = parts.size();
        LongRange range = LongRange.EMPTY;
        for (ColumnEstimate part : parts) {
            domain = Math.max(domain, part.domain());
            range = range == null || part.range() == null ? null : range.union(part.range());
        }
        double distinct = Math.min(domain, sum(parts, ColumnEstimate::distinct));
        return new ColumnEstimate(
                domain, distinct, sum(parts, ColumnEstimate::nullFraction) / parts.size(), range, origin);
    }

    private static <T> double sum(List<T> items, ToDoubleFunction<T> figure) {
        double sum = 0;
        for (T item : items) {
            sum += figure.applyAsDouble(item);
        }
        return sum;
    }
}
