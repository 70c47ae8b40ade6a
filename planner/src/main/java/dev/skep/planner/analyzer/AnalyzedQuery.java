package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.sql.tree.Identifier;
import java.util.ArrayList;
import java.util.List;

/// A query's plan, with two names for each of its outputs.
///
/// @param names as a table or an outer query takes them: `id`, `_c1`
/// @param labels as a client shows them: `orders.id`, `_c1`
public record AnalyzedQuery(Plan plan, List<String> names, List<String> labels) {
    AnalyzedQuery(Plan plan, List<String> names) {
        this(plan, names, names);
    }

    public List<Field> fields() {
        List<Symbol> outputs = plan.outputs();
        List<Field> fields = new ArrayList<>(outputs.size());
        for (int i = 0; i < outputs.size(); i++) {
            fields.add(new Field(names.get(i), outputs.get(i).type()));
        }
        return fields;
    }

    AnalyzedQuery withPlan(Plan changed) {
        return new AnalyzedQuery(changed, names, labels);
    }

    /// With the first columns renamed, as in `t (a, b)`.
    AnalyzedQuery renamed(List<Identifier> aliases) {
        if (aliases.isEmpty()) {
            return this;
        }
        if (aliases.size() > names.size()) {
            throw Errors.invalid(
                    aliases.get(names.size()).position(),
                    aliases.size() + " column names are given, but the query returns " + Errors.columns(names.size()),
                    null);
        }
        Errors.requireDistinct(aliases);
        return new AnalyzedQuery(
                plan, Lists.concat(Lists.map(aliases, Identifier::name), names.subList(aliases.size(), names.size())));
    }
}
