package dev.skep.planner.optimizer.rule;

import dev.skep.plan.Plan;
import dev.skep.plan.Plans;

/// A rewrite of one node, whose inputs have had their turn. It returns its argument when it does not apply.
public interface Rule {
    Plan apply(Plan plan);

    /// Applies `rules`, in order, to every node of `plan` from the leaves up.
    static Plan applyAll(Plan plan, Rule... rules) {
        return Plans.rewrite(plan, node -> {
            Plan rewritten = node;
            for (Rule rule : rules) {
                rewritten = rule.apply(rewritten);
            }
            return rewritten;
        });
    }
}
