package dev.skep.planner.analyzer;

import dev.skep.core.error.SkepException;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.sql.tree.Transform;
import java.util.List;

/// Plans `TRANSFORM ... USING`.
final class Transforms {
    private Transforms() {}

    static AnalyzedQuery analyze(Context context, Plan input, List<Expression> values, Transform transform) {
        throw SkepException.notSupported(transform.position(), "TRANSFORM");
    }
}
