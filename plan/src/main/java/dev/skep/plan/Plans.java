package dev.skep.plan;

import dev.skep.core.Lists;
import dev.skep.plan.Expression.AnySubquery;
import dev.skep.plan.Expression.Exists;
import dev.skep.plan.Expression.ScalarSubquery;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Walks and rebuilds plans. A rewrite that changes nothing returns the object it was given.
public final class Plans {
    private Plans() {}

    /// `plan` with each of its inputs replaced.
    public static Plan mapInputs(Plan plan, UnaryOperator<Plan> change) {
        List<Plan> old = plan.inputs();
        List<Plan> inputs = Lists.mapIfChanged(old, change);
        return inputs == old ? plan : withInputs(plan, inputs);
    }

    public static Plan withInputs(Plan plan, List<Plan> inputs) {
        if (inputs.isEmpty()) {
            return plan;
        }
        Plan input = inputs.getFirst();
        return switch (plan) {
            case Scan _, Values _ -> plan;
            case Filter filter -> new Filter(input, filter.condition());
            case Project project -> new Project(input, project.assignments());
            case Join join -> new Join(join.kind(), input, inputs.get(1), join.condition());
            case MarkJoin join -> new MarkJoin(input, inputs.get(1), join.condition(), join.test(), join.mark());
            case Aggregate aggregate -> new Aggregate(input, aggregate.keys(), aggregate.calls());
            case Expand expand -> new Expand(input, expand.outputs(), expand.projections());
            case Window window -> new Window(input, window.partitionBy(), window.orderBy(), window.calls());
            case Generate generate ->
                new Generate(input, generate.function(), generate.arguments(), generate.generated(), generate.outer());
            case Sort sort -> new Sort(input, sort.keys());
            case Barrier barrier -> new Barrier(input, barrier.view());
            case Limit limit -> new Limit(input, limit.offset(), limit.count());
            case Union union -> new Union(inputs, union.outputs());
            case Shared shared -> new Shared(shared.id(), input, shared.outputs());
            case Transform transform -> new Transform(input, transform.script(), transform.outputs());
            case Write write -> new Write(input, write.target(), write.outputs());
        };
    }

    /// Applies `rule` to every node, inputs first, and to each shared subplan once. Does not enter subqueries.
    public static Plan rewrite(Plan plan, UnaryOperator<Plan> rule) {
        return rewrite(plan, rule, new HashMap<>());
    }

    private static Plan rewrite(Plan plan, UnaryOperator<Plan> rule, Map<Integer, Plan> sharedInputs) {
        UnaryOperator<Plan> descend = input -> rewrite(input, rule, sharedInputs);
        return rule.apply(
                plan instanceof Shared shared ? mapShared(shared, sharedInputs, descend) : mapInputs(plan, descend));
    }

    /// `shared` with its input replaced. `change` runs only for an id that `done` does not hold yet.
    public static Plan mapShared(Shared shared, Map<Integer, Plan> done, UnaryOperator<Plan> change) {
        Plan input = done.get(shared.id());
        if (input == null) {
            input = change.apply(shared.input());
            done.put(shared.id(), input);
        }
        return input == shared.input() ? shared : new Shared(shared.id(), input, shared.outputs());
    }

    /// Visits every node, inputs first, with the plans of subqueries, and each shared subplan once.
    public static void forEachNode(Plan plan, Consumer<Plan> visitor) {
        forEachNode(plan, visitor, new HashSet<>());
    }

    private static void forEachNode(Plan plan, Consumer<Plan> visitor, Set<Integer> seen) {
        if (!(plan instanceof Shared shared) || seen.add(shared.id())) {
            for (Plan input : plan.inputs()) {
                forEachNode(input, visitor, seen);
            }
        }
        for (Plan query : subqueries(plan)) {
            forEachNode(query, visitor, seen);
        }
        visitor.accept(plan);
    }

    /// The nodes that [#forEachNode] visits, without those of subqueries.
    public static List<Plan> nodes(Plan plan) {
        List<Plan> nodes = new ArrayList<>();
        addNodes(plan, nodes, new HashSet<>());
        return nodes;
    }

    private static void addNodes(Plan plan, List<Plan> nodes, Set<Integer> seen) {
        if (!(plan instanceof Shared shared) || seen.add(shared.id())) {
            for (Plan input : plan.inputs()) {
                addNodes(input, nodes, seen);
            }
        }
        nodes.add(plan);
    }

    /// The plans of the subqueries in this node's own [#expressions].
    public static List<Plan> subqueries(Plan plan) {
        List<Plan> queries = new ArrayList<>();
        mapExpressions(plan, expression -> {
            addSubqueries(expression, queries);
            return expression;
        });
        return queries;
    }

    private static void addSubqueries(Expression expression, List<Plan> queries) {
        if (Expressions.isTrivial(expression)) {
            return;
        }
        for (Expression child : Expressions.children(expression)) {
            addSubqueries(child, queries);
        }
        if (queryOf(expression) instanceof Plan query) {
            queries.add(query);
        }
    }

    /// The expressions that this node computes. Its keys, which are plain columns, are not among them.
    public static List<Expression> expressions(Plan plan) {
        List<Expression> found = new ArrayList<>();
        mapExpressions(plan, expression -> {
            found.add(expression);
            return expression;
        });
        return found;
    }

    /// `plan` with each of its own [#expressions] replaced.
    public static Plan mapExpressions(Plan plan, UnaryOperator<Expression> change) {
        return switch (plan) {
            case Scan _, Sort _, Limit _, Barrier _, Union _, Shared _, Transform _, Write _ -> plan;
            case Values values -> {
                var rows = Lists.mapIfChanged(values.rows(), row -> Lists.mapIfChanged(row, change));
                yield rows == values.rows() ? plan : new Values(values.outputs(), rows);
            }
            case Filter filter -> {
                Expression condition = change.apply(filter.condition());
                yield condition == filter.condition() ? plan : new Filter(filter.input(), condition);
            }
            case Project project -> {
                var assignments = Lists.mapIfChanged(project.assignments(), old -> mapValue(old, change));
                yield assignments == project.assignments() ? plan : new Project(project.input(), assignments);
            }
            case Join join -> {
                Expression condition = change.apply(join.condition());
                yield condition == join.condition()
                        ? plan
                        : new Join(join.kind(), join.left(), join.right(), condition);
            }
            case MarkJoin join -> {
                Expression condition = change.apply(join.condition());
                Expression test = change.apply(join.test());
                yield condition == join.condition() && test == join.test()
                        ? plan
                        : new MarkJoin(join.left(), join.right(), condition, test, join.mark());
            }
            case Aggregate aggregate -> {
                var calls = Lists.mapIfChanged(aggregate.calls(), call -> mapArguments(call, change));
                yield calls == aggregate.calls() ? plan : new Aggregate(aggregate.input(), aggregate.keys(), calls);
            }
            case Expand expand -> {
                var projections = Lists.mapIfChanged(expand.projections(), row -> Lists.mapIfChanged(row, change));
                yield projections == expand.projections()
                        ? plan
                        : new Expand(expand.input(), expand.outputs(), projections);
            }
            case Window window -> {
                var calls = Lists.mapIfChanged(window.calls(), call -> mapArguments(call, change));
                yield calls == window.calls()
                        ? plan
                        : new Window(window.input(), window.partitionBy(), window.orderBy(), calls);
            }
            case Generate generate -> {
                var arguments = Lists.mapIfChanged(generate.arguments(), change);
                yield arguments == generate.arguments()
                        ? plan
                        : new Generate(
                                generate.input(),
                                generate.function(),
                                arguments,
                                generate.generated(),
                                generate.outer());
            }
        };
    }

    private static Assignment mapValue(Assignment assignment, UnaryOperator<Expression> change) {
        Expression value = change.apply(assignment.value());
        return value == assignment.value() ? assignment : new Assignment(assignment.symbol(), value);
    }

    private static AggregateCall mapArguments(AggregateCall call, UnaryOperator<Expression> change) {
        List<Expression> arguments = Lists.mapIfChanged(call.arguments(), change);
        Expression filter = change.apply(call.filter());
        return arguments == call.arguments() && filter == call.filter()
                ? call
                : new AggregateCall(call.output(), call.function(), arguments, call.distinct(), filter);
    }

    private static WindowCall mapArguments(WindowCall call, UnaryOperator<Expression> change) {
        List<Expression> arguments = Lists.mapIfChanged(call.arguments(), change);
        return arguments == call.arguments()
                ? call
                : new WindowCall(
                        call.output(), call.function(), arguments, call.distinct(), call.ignoreNulls(), call.frame());
    }

    /// `expression` with the plan of each subquery in it replaced.
    public static Expression mapSubqueries(Expression expression, UnaryOperator<Plan> change) {
        Expression mapped = Expressions.mapChildren(expression, child -> mapSubqueries(child, change));
        Plan old = queryOf(mapped);
        if (old == null) {
            return mapped;
        }
        Plan query = change.apply(old);
        if (query == old) {
            return mapped;
        }
        if (mapped instanceof AnySubquery any) {
            return new AnySubquery(any.operator(), any.operands(), query);
        }
        return mapped instanceof Exists ? new Exists(query) : new ScalarSubquery(query);
    }

    /// The plan of `expression` if it is a subquery.
    public static @Nullable Plan queryOf(Expression expression) {
        if (expression instanceof ScalarSubquery scalar) {
            return scalar.query();
        }
        if (expression instanceof Exists exists) {
            return exists.query();
        }
        return expression instanceof AnySubquery any ? any.query() : null;
    }

    /// `values` as a projection for each row, whose expressions can then be given columns to read.
    public static Plan asProjections(Values values, SymbolAllocator symbols) {
        return new Union(
                Lists.map(values.rows(), row -> project(oneRow(), Lists.map(values.outputs(), symbols::copy), row)),
                values.outputs());
    }

    /// One row of no columns.
    public static Plan oneRow() {
        return new Values(List.of(), List.of(List.of()));
    }

    /// `input` under a filter, if there are any `conjuncts`.
    public static Plan filter(Plan input, List<Expression> conjuncts) {
        return conjuncts.isEmpty() ? input : new Filter(input, Expressions.and(conjuncts));
    }

    /// Exactly these columns of `input`, in this order.
    public static Plan select(Plan input, List<Symbol> columns) {
        return input.outputs().equals(columns) ? input : new Project(input, Lists.map(columns, Assignment::identity));
    }

    /// The columns of `input`, and after them the `added` ones.
    public static Plan extend(Plan input, List<Assignment> added) {
        return added.isEmpty()
                ? input
                : new Project(input, Lists.concat(Lists.map(input.outputs(), Assignment::identity), added));
    }

    /// The columns of `input` under the symbols at the same positions of `outputs`.
    public static Plan rename(Plan input, List<Symbol> outputs) {
        return project(input, outputs, input.outputs());
    }

    public static Plan project(Plan input, List<Symbol> outputs, List<? extends Expression> values) {
        List<Assignment> assignments = new ArrayList<>(outputs.size());
        for (int i = 0; i < outputs.size(); i++) {
            assignments.add(new Assignment(outputs.get(i), values.get(i)));
        }
        return new Project(input, assignments);
    }
}
