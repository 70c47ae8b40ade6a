package dev.skep.planner.optimizer.rule;

import dev.skep.core.Environment;
import dev.skep.core.type.PrimitiveType;
import dev.skep.expressions.Typing;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Call;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Has a projection read a JSON column once, however many paths it takes from it. The calls become subscripts of one
/// array, which [ExtractCommonExpressions] then computes once.
public record FuseJsonPaths(SymbolAllocator symbols, Environment environment) implements Rule {
    private record Pick(Symbol document, String path) {}

    @Override
    public Plan apply(Plan plan) {
        if (!(plan instanceof Project)) {
            return plan;
        }
        Map<Pick, Expression> subscripts = new HashMap<>();
        pathsOf(plan).forEach((document, paths) -> {
            if (paths.size() > 1) {
                addSubscripts(document, paths, subscripts);
            }
        });
        return subscripts.isEmpty() ? plan : Plans.mapExpressions(plan, value -> fuse(value, subscripts));
    }

    private void addSubscripts(Symbol document, Set<String> paths, Map<Pick, Expression> subscripts) {
        Typing typing = new Typing(environment);
        Expression values = typing.call(
                "$json_paths", List.of(document, new Literal(PrimitiveType.STRING, String.join("\n", paths))));
        long place = 0;
        for (String path : paths) {
            subscripts.put(
                    new Pick(document, path),
                    typing.call("index", List.of(values, new Literal(PrimitiveType.INT, place++))));
        }
    }

    /// Moves an aggregate's calls down to the projection of its keys, if that reads the same column.
    public Plan gather(Plan plan) {
        if (!(plan instanceof Aggregate aggregate && aggregate.input() instanceof Project below)) {
            return plan;
        }
        Set<Symbol> documents = pathsOf(below).keySet();
        if (documents.isEmpty()) {
            return plan;
        }
        List<Assignment> assignments = new ArrayList<>(below.assignments());
        Plan upper = Plans.mapExpressions(plan, value -> moveDown(value, documents, assignments));
        return Plans.withInputs(upper, List.of(new Project(below.input(), assignments)));
    }

    private Expression moveDown(Expression expression, Set<Symbol> documents, List<Assignment> assignments) {
        if (pickOf(expression) instanceof Pick pick && documents.contains(pick.document)) {
            Symbol picked = symbols.create("picked", expression.type());
            assignments.add(new Assignment(picked, expression));
            return picked;
        }
        return Expressions.mapChildren(expression, child -> moveDown(child, documents, assignments));
    }

    private static Expression fuse(Expression expression, Map<Pick, Expression> subscripts) {
        return pickOf(expression) instanceof Pick pick
                ? subscripts.getOrDefault(pick, expression)
                : Expressions.mapChildren(expression, child -> fuse(child, subscripts));
    }

    private static Map<Symbol, Set<String>> pathsOf(Plan plan) {
        Map<Symbol, Set<String>> paths = new HashMap<>();
        Plans.expressions(plan).forEach(value -> addPaths(value, paths));
        return paths;
    }

    private static void addPaths(Expression expression, Map<Symbol, Set<String>> paths) {
        if (pickOf(expression) instanceof Pick(Symbol document, String path)) {
            paths.computeIfAbsent(document, _ -> new LinkedHashSet<>()).add(path);
        } else {
            Expressions.children(expression).forEach(child -> addPaths(child, paths));
        }
    }

    private static @Nullable Pick pickOf(Expression expression) {
        return expression instanceof Call call
                        && call.function().name().equals("get_json_object")
                        && call.arguments().getFirst() instanceof Symbol document
                        && call.arguments().getLast() instanceof Literal literal
                        && literal.value() instanceof String path
                        && path.lines().toList().equals(List.of(path))
                ? new Pick(document, path)
                : null;
    }
}
