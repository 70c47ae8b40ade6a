package dev.skep.planner.optimizer.subquery;

import dev.skep.core.Lists;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Case;
import dev.skep.plan.Expression.Coalesce;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Not;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.planner.optimizer.logic.Safety;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What holds for the rows that need a value within `CASE` or `coalesce`. A subquery that returns two rows is no error
/// for the others.
///
/// @param earlier the guards that are tested before `last`
/// @param last null for one that is not known, such as the other terms of an `OR`
record Guards(@Nullable Guards earlier, @Nullable Expression last, boolean isEmpty) {
    static final Guards NONE = new Guards(null, Literal.TRUE, true);

    static Expression isNotTrue(Expression condition) {
        return new Not(new Coalesce(List.of(condition, Literal.FALSE)));
    }

    Guards and(Expression test) {
        return new Guards(this, test, false);
    }

    /// For a place that some of the rows which pass these guards may not reach.
    Guards incomplete() {
        return new Guards(this, null, isEmpty);
    }

    /// Conditions that are true for all of `rows` that pass, and raise no error that the query as written would not.
    List<Expression> conjunctsOver(Plan rows) {
        if (isEmpty) {
            return List.of();
        }
        List<Guards> chain = new ArrayList<>();
        for (Guards link = this; link.earlier != null; link = link.earlier) {
            chain.add(link);
        }
        Set<Symbol> columns = new HashSet<>(rows.outputs());
        List<Expression> tests = new ArrayList<>();
        boolean seesSameRows = true;
        for (Guards link : chain.reversed()) {
            Expression test = link.last;
            if (test != null
                    && columns.containsAll(Expressions.symbols(test))
                    && (seesSameRows ? Expressions.isDeterministic(test) : Safety.isMovable(test))) {
                tests.add(test);
            } else {
                seesSameRows = false;
            }
        }
        // Unlike AND, CASE keeps a row from the later tests once one has been NULL.
        return Lists.all(tests, Safety::isMovable)
                ? tests
                : List.of(new Case(
                        Lists.map(tests, Guards::isNotTrue),
                        Collections.nCopies(tests.size(), Literal.FALSE),
                        Literal.TRUE));
    }
}
