package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Scan;
import dev.skep.plan.Plan.Shared;
import dev.skep.plan.Plan.Window;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.planner.optimizer.estimate.Costs;
import dev.skep.planner.optimizer.estimate.Estimator;
import dev.skep.planner.optimizer.estimate.KeyFilters;
import dev.skep.planner.optimizer.logic.Fusion;
import dev.skep.planner.optimizer.logic.Lineage;
import dev.skep.planner.optimizer.logic.PlanCopier;
import dev.skep.planner.optimizer.logic.Safety;
import dev.skep.tables.layout.FileSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Runs a subplan that occurs several times just once, where storing its rows costs less than computing them again.
///
/// A shared subplan gets no keys from the joins above it, so it is weighed against what is left of each occurrence
/// once those keys have filtered it. That is why this comes after the joins have been ordered.
public final class ShareCommonSubplans {
    private static final int MOST_SHARED = 16;

    /// Each use gets all the columns of all, so the work grows with the square of their number.
    private static final int MOST_ADDED_COLUMNS = 100;

    /// A hash that plans with the same rows have in common, whatever their columns, and the number of their nodes.
    private record Shape(long hash, int size) {}

    private final SymbolAllocator symbols;
    private final Estimator estimator;
    private final Map<Long, List<Plan>> byShape = new LinkedHashMap<>();
    private final IdentityHashMap<Plan, Integer> sizes = new IdentityHashMap<>();
    private final Set<Integer> seenShared = new HashSet<>();

    private ShareCommonSubplans(SymbolAllocator symbols, Estimator estimator) {
        this.symbols = symbols;
        this.estimator = estimator;
    }

    public static Plan apply(Plan original, SymbolAllocator symbols, Estimator estimator) {
        Plan plan = original;
        Set<Long> tried = new HashSet<>();
        for (int round = 0; round < MOST_SHARED; round++) {
            Plan shared = new ShareCommonSubplans(symbols, estimator).shareLargest(plan, tried);
            if (shared == plan) {
                break;
            }
            plan = shared;
        }
        return plan;
    }

    private Plan shareLargest(Plan plan, Set<Long> tried) {
        shape(plan);
        List<Map.Entry<Long, List<Plan>>> repeated =
                Lists.filter(byShape.entrySet(), entry -> entry.getValue().size() > 1);
        if (repeated.isEmpty()) {
            return plan;
        }
        repeated.sort(Comparator.comparingInt(
                entry -> -sizes.getOrDefault(entry.getValue().getFirst(), 0)));
        KeyFilters filters = new KeyFilters(plan, estimator);
        for (Map.Entry<Long, List<Plan>> group : repeated) {
            IdentityHashMap<Plan, Plan> replacements =
                    tried.add(group.getKey()) ? share(group.getValue(), filters) : null;
            if (replacements != null) {
                return Plans.rewrite(plan, node -> replacements.getOrDefault(node, node));
            }
        }
        return plan;
    }

    private Shape shape(Plan plan) {
        if (plan instanceof Shared shared) {
            if (seenShared.add(shared.id())) {
                shape(shared.input());
            }
            return new Shape(shared.id(), 1);
        }
        if (plan instanceof Project project) {
            return shape(project.input());
        }
        long hash = switch (plan) {
                    case Scan scan
                    when scan.source() instanceof FileSet files ->
                        files.table().name().hashCode();
                    case Filter filter -> hash(filter.condition());
                    case Join join -> join.kind().ordinal() + hash(join.condition());
                    case Aggregate aggregate -> aggregate.keys().size();
                    default -> 0;
                }
                + plan.getClass().getName().hashCode();
        int size = 1;
        for (Plan input : plan.inputs()) {
            Shape shape = shape(input);
            hash = hash * 0x9E3779B97F4A7C15L + shape.hash();
            size += shape.size();
        }
        if (plan instanceof Join || plan instanceof Aggregate || plan instanceof Window) {
            byShape.computeIfAbsent(hash, _ -> new ArrayList<>()).add(plan);
            sizes.put(plan, size);
        }
        return new Shape(hash, size);
    }

    private static long hash(Expression expression) {
        long hash = expression instanceof Literal literal ? Objects.hashCode(literal.value()) : 1;
        for (Expression child : Expressions.children(expression)) {
            hash += 31 * hash(child);
        }
        return hash;
    }

    /// What to put in the place of each of `candidates`; null if sharing does not pay.
    private @Nullable IdentityHashMap<Plan, Plan> share(List<Plan> candidates, KeyFilters filters) {
        Plan fused = candidates.getFirst();
        List<Plan> uses = new ArrayList<>(List.of(fused));
        List<List<Symbol>> columns = new ArrayList<>(List.of(fused.outputs()));
        int widest = 2 * fused.outputs().size() + MOST_ADDED_COLUMNS;
        for (Plan candidate : candidates.subList(1, candidates.size())) {
            if (fused.outputs().size() > widest) {
                break;
            }
            Fusion fusion = Fusion.of(fused, candidate, symbols);
            if (fusion != null) {
                fused = fusion.plan();
                uses.add(candidate);
                columns.add(Lists.map(candidate.outputs(), fusion::columnOfSecond));
            }
        }
        if (uses.size() < 2 || !pays(uses, filters) || !Lists.all(uses, Safety::isDeterministic)) {
            return null;
        }
        int id = symbols.nextId();
        Plan input = PlanCopier.copy(fused, symbols);
        IdentityHashMap<Plan, Plan> replacements = new IdentityHashMap<>();
        for (int i = 0; i < uses.size(); i++) {
            Shared use = new Shared(id, input, Lists.map(fused.outputs(), symbols::copy));
            Map<Symbol, Expression> own = Lineage.byPosition(fused.outputs(), use.outputs());
            replacements.put(
                    uses.get(i),
                    Plans.project(
                            use,
                            uses.get(i).outputs(),
                            Lists.map(columns.get(i), column -> Objects.requireNonNull(own.get(column)))));
        }
        return replacements;
    }

    private boolean pays(List<Plan> uses, KeyFilters filters) {
        Plan first = uses.getFirst();
        double work = Costs.work(first, estimator);
        double separately = 0;
        for (Plan use : uses) {
            double share = filters.passedShare(use);
            separately += Math.min(work, work * share + Costs.KEY_FILTER * Costs.scannedRows(first, estimator) / 2);
        }
        return work
                        + estimator.rows(first)
                                * (Costs.STORED_VALUE * first.outputs().size() + uses.size())
                < separately;
    }
}
