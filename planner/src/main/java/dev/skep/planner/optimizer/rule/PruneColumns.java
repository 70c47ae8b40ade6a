package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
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
import dev.skep.plan.Plans;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import dev.skep.plan.WindowCall;
import dev.skep.planner.optimizer.logic.Facts;
import dev.skep.planner.optimizer.logic.Lineage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// Removes the columns that nothing uses, and the operators that made only such columns.
///
/// Columns are fetched lazily, so a spare one costs nothing until it is stored. Projections that only drop columns
/// are therefore kept just below the operators that store rows.
public final class PruneColumns {
    private final Facts facts;
    /// For each shared subplan, the positions that any of its uses needs.
    private final Map<Integer, BitSet> sharedNeeds = new HashMap<>();

    private PruneColumns(Facts facts) {
        this.facts = facts;
    }

    public static Plan apply(Plan plan, Facts facts) {
        PruneColumns pruner = new PruneColumns(facts);
        Plan pruned = pruner.exactly(plan, plan.outputs());
        return pruner.sharedNeeds.isEmpty() ? pruned : pruner.pruneSharedInputs(pruned);
    }

    /// A shared subplan has its turn after all those that use it.
    private Plan pruneSharedInputs(Plan plan) {
        Map<Integer, Plan> inputs = new LinkedHashMap<>();
        for (Plan node : Plans.nodes(plan)) {
            if (node instanceof Shared shared) {
                inputs.putIfAbsent(shared.id(), shared.input());
            }
        }
        for (Integer id : List.copyOf(inputs.keySet()).reversed()) {
            BitSet needed = sharedNeeds.get(id);
            if (needed != null) {
                inputs.computeIfPresent(id, (_, input) -> exactly(input, pick(input.outputs(), needed)));
            }
        }
        return withSharedInputs(plan, inputs, new HashMap<>());
    }

    private Plan withSharedInputs(Plan plan, Map<Integer, Plan> pruned, Map<Integer, Plan> done) {
        if (!(plan instanceof Shared shared)) {
            return Plans.mapInputs(plan, input -> withSharedInputs(input, pruned, done));
        }
        List<Symbol> outputs = pick(shared.outputs(), Objects.requireNonNull(sharedNeeds.get(shared.id())));
        Shared narrow = new Shared(shared.id(), Objects.requireNonNull(pruned.get(shared.id())), outputs);
        return Plans.mapShared(narrow, done, input -> withSharedInputs(input, pruned, done));
    }

    /// `plan` with just `columns`, in their order.
    private Plan exactly(Plan plan, List<Symbol> columns) {
        Plan pruned = prune(plan, new HashSet<>(columns));
        return pruned instanceof Project project
                ? new Project(project.input(), reordered(project, columns))
                : Plans.select(pruned, columns);
    }

    private static List<Assignment> reordered(Project project, List<Symbol> columns) {
        Map<Symbol, Expression> definitions = Lineage.definitions(project);
        return Lists.map(columns, column -> new Assignment(column, Objects.requireNonNull(definitions.get(column))));
    }

    /// `plan` with just those of its columns that are `needed`.
    private Plan narrow(Plan plan, Set<Symbol> needed) {
        return exactly(plan, Lists.filter(plan.outputs(), needed::contains));
    }

    /// `plan` with at least those of its columns that are `needed`.
    private Plan prune(Plan plan, Set<Symbol> needed) {
        return switch (plan) {
            case Scan scan -> {
                BitSet kept = positions(scan.outputs(), needed);
                yield kept.cardinality() == scan.outputs().size()
                        ? plan
                        : new Scan(scan.source(), pick(scan.outputs(), kept), pick(scan.fields(), kept));
            }
            case Values values -> {
                BitSet kept = positions(values.outputs(), needed);
                yield new Values(pick(values.outputs(), kept), Lists.map(values.rows(), row -> pick(row, kept)));
            }
            case Project project -> project(project, needed);
            case Join join -> join(join, needed);
            case MarkJoin join -> needed.contains(join.mark()) ? pruneSides(join, needed) : prune(join.left(), needed);
            case Aggregate aggregate -> aggregate(aggregate, needed);
            case Expand expand -> {
                BitSet kept = positions(expand.outputs(), needed);
                yield pruneInput(
                        new Expand(
                                expand.input(),
                                pick(expand.outputs(), kept),
                                Lists.map(expand.projections(), row -> pick(row, kept))),
                        Set.of());
            }
            case Window window -> window(window, needed);
            case Sort sort ->
                new Sort(narrow(sort.input(), plus(needed, Lists.map(sort.keys(), SortKey::symbol))), sort.keys());
            case Filter _, Generate _, Limit _, Barrier _ -> pruneInput(plan, needed);
            case Union union -> {
                BitSet kept = positions(union.outputs(), needed);
                yield new Union(
                        Lists.map(union.branches(), branch -> exactly(branch, pick(branch.outputs(), kept))),
                        pick(union.outputs(), kept));
            }
            case Shared shared -> {
                sharedNeeds.computeIfAbsent(shared.id(), _ -> new BitSet()).or(positions(shared.outputs(), needed));
                yield plan;
            }
            case Transform _, Write _ -> Plans.mapInputs(plan, input -> exactly(input, input.outputs()));
        };
    }

    private Plan pruneInput(Plan plan, Set<Symbol> passedOn) {
        Set<Symbol> needed = plus(passedOn, Plans.expressions(plan));
        return Plans.mapInputs(plan, input -> prune(input, needed));
    }

    private Plan project(Project project, Set<Symbol> needed) {
        List<Assignment> kept = Lists.filter(project.assignments(), assignment -> needed.contains(assignment.symbol()));
        return Lists.all(kept, assignment -> assignment.symbol().equals(assignment.value()))
                ? prune(project.input(), new HashSet<>(Lists.map(kept, Assignment::symbol)))
                : pruneInput(new Project(project.input(), kept), Set.of());
    }

    private Plan join(Join join, Set<Symbol> needed) {
        boolean changesNothing = join.kind() == JoinKind.LEFT
                && !Lists.any(join.right().outputs(), needed::contains)
                && facts.matchesAtMostOnce(join);
        return changesNothing ? prune(join.left(), needed) : pruneSides(join, needed);
    }

    private Plan pruneSides(Plan join, Set<Symbol> passedOn) {
        Set<Symbol> needed = plus(passedOn, Plans.expressions(join));
        List<Plan> sides = join.inputs();
        return Plans.withInputs(join, List.of(prune(sides.get(0), needed), narrow(sides.get(1), needed)));
    }

    private Plan aggregate(Aggregate aggregate, Set<Symbol> needed) {
        List<AggregateCall> calls = Lists.filter(aggregate.calls(), call -> needed.contains(call.output()));
        return calls.isEmpty() && aggregate.keys().isEmpty()
                ? Plans.oneRow()
                : pruneInput(
                        new Aggregate(aggregate.input(), aggregate.keys(), calls), new HashSet<>(aggregate.keys()));
    }

    private Plan window(Window window, Set<Symbol> needed) {
        List<WindowCall> calls = Lists.filter(window.calls(), call -> needed.contains(call.output()));
        if (calls.isEmpty()) {
            return prune(window.input(), needed);
        }
        Window kept = new Window(window.input(), window.partitionBy(), window.orderBy(), calls);
        List<Expression> keys = Lists.concat(window.partitionBy(), Lists.map(window.orderBy(), SortKey::symbol));
        return Plans.mapInputs(kept, input -> narrow(input, plus(needed, Lists.concat(keys, Plans.expressions(kept)))));
    }

    private static Set<Symbol> plus(Set<Symbol> columns, List<? extends Expression> users) {
        Set<Symbol> all = new HashSet<>(columns);
        for (Expression user : users) {
            Expressions.collectSymbols(user, all);
        }
        return all;
    }

    private static BitSet positions(List<Symbol> columns, Set<Symbol> needed) {
        BitSet positions = new BitSet();
        for (int i = 0; i < columns.size(); i++) {
            positions.set(i, needed.contains(columns.get(i)));
        }
        return positions;
    }

    private static <T> List<T> pick(List<T> items, BitSet positions) {
        List<T> picked = new ArrayList<>();
        for (int i = positions.nextSetBit(0); i >= 0; i = positions.nextSetBit(i + 1)) {
            picked.add(items.get(i));
        }
        return picked;
    }
}
