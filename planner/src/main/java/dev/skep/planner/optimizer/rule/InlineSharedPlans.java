package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Limit;
import dev.skep.plan.Plan.Shared;
import dev.skep.plan.Plan.Window;
import dev.skep.plan.Plan.Write;
import dev.skep.plan.Plans;
import dev.skep.plan.SymbolAllocator;
import dev.skep.planner.optimizer.logic.PlanCopier;
import dev.skep.planner.optimizer.logic.Safety;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Gives each use of a common table expression its own copy, which can then take that use's filters and keys.
/// [ShareCommonSubplans] later finds the copies that are still alike.
public final class InlineSharedPlans {
    /// A chain of expressions that each use the last twice would otherwise grow exponentially.
    private static final int MAX_COPIED_NODES = 400;

    private final SymbolAllocator symbols;
    private final Map<Integer, Integer> uses = new HashMap<>();
    private final Map<Integer, Plan> inputs = new HashMap<>();
    private final Map<Integer, Boolean> inlined = new HashMap<>();

    private InlineSharedPlans(SymbolAllocator symbols) {
        this.symbols = symbols;
    }

    public static Plan apply(Plan plan, SymbolAllocator symbols) {
        InlineSharedPlans inliner = new InlineSharedPlans(symbols);
        Plans.forEachNode(plan, node -> {
            if (node instanceof Shared shared) {
                inliner.uses.merge(shared.id(), 1, Integer::sum);
            }
        });
        if (inliner.uses.isEmpty()) {
            return plan;
        }
        inliner.keepSourcesOfWrites(plan);
        return inliner.inline(plan);
    }

    /// The branches of a multi-insert read their source once.
    private void keepSourcesOfWrites(Plan plan) {
        Map<Integer, Plan> readers = new HashMap<>();
        for (Plan write : Lists.filter(Plans.nodes(plan), Write.class::isInstance)) {
            Plans.forEachNode(write, node -> {
                if (node instanceof Shared shared && readers.computeIfAbsent(shared.id(), _ -> write) != write) {
                    inlined.put(shared.id(), false);
                }
            });
        }
    }

    private Plan inline(Plan plan) {
        if (!(plan instanceof Shared original)) {
            return Plans.mapExpressions(
                    Plans.mapInputs(plan, this::inline), value -> Plans.mapSubqueries(value, this::inline));
        }
        Shared shared = (Shared) Plans.mapShared(original, inputs, this::inline);
        int count = uses.getOrDefault(shared.id(), 1);
        if (count == 1) {
            return Plans.rename(shared.input(), shared.outputs());
        }
        return inlined.computeIfAbsent(shared.id(), _ -> mayCopy(shared.input(), count))
                ? Plans.rename(PlanCopier.copy(shared.input(), symbols), shared.outputs())
                : shared;
    }

    /// All uses must see the same rows, and a limit is free to choose among them.
    private static boolean mayCopy(Plan input, int count) {
        List<Plan> nodes = new ArrayList<>(List.of(input));
        Set<Integer> seen = new HashSet<>();
        for (int i = 0; i < nodes.size(); i++) {
            Plan node = nodes.get(i);
            if ((long) nodes.size() * count > MAX_COPIED_NODES
                    || node instanceof Limit
                    || node instanceof Window
                    || node instanceof Write) {
                return false;
            }
            if (!(node instanceof Shared shared) || seen.add(shared.id())) {
                nodes.addAll(node.inputs());
                nodes.addAll(Plans.subqueries(node));
            }
        }
        return Safety.isDeterministic(input);
    }
}
