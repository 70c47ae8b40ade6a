package dev.skep.planner.optimizer.rule;

import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Union;
import dev.skep.plan.Plans;
import java.util.ArrayList;
import java.util.List;

/// Makes one union of nested ones.
public final class MergeUnions implements Rule {
    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Union union)) {
            return plan;
        }
        List<Plan> branches = new ArrayList<>();
        for (Plan branch : union.branches()) {
            branches.addAll(branch instanceof Union nested ? nested.branches() : List.of(branch));
        }
        if (branches.size() == 1) {
            return Plans.rename(branches.getFirst(), union.outputs());
        }
        return branches.size() == union.branches().size() ? plan : new Union(branches, union.outputs());
    }
}
