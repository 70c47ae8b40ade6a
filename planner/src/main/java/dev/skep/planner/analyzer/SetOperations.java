package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.Position;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.expressions.Typing;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.Coercions;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Operator;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Plans `UNION`, `INTERSECT` and `EXCEPT`. The last two count how often each row occurs in each operand, and then
/// keep or repeat it.
final class SetOperations {
    private static final Literal ZERO = new Literal(PrimitiveType.BIGINT, 0L);

    private final Context context;
    private final Typing typing;
    private final SymbolAllocator symbols;

    SetOperations(Context context) {
        this.context = context;
        this.typing = context.typing();
        this.symbols = context.symbols();
    }

    AnalyzedQuery analyze(Query.SetOperation operation) {
        List<AnalyzedQuery> operands = Lists.map(operation.operands(), new QueryAnalyzer(context)::operand);
        List<String> names = operands.getFirst().names();
        List<Type> types = commonTypes(operation, operands);
        List<Plan> branches = Lists.map(operands, operand -> convert(operand, types));
        Plan plan = switch (operation.operator()) {
            case UNION -> operation.all() ? union(branches) : SelectAnalyzer.distinct(union(branches));
            case INTERSECT -> intersect(branches, operation.all());
            case EXCEPT -> except(branches.getFirst(), union(branches.subList(1, branches.size())), operation.all());
        };
        return new AnalyzedQuery(plan, names);
    }

    private static List<Type> commonTypes(Query.SetOperation operation, List<AnalyzedQuery> operands) {
        List<String> names = operands.getFirst().names();
        List<Type> types = Lists.map(operands.getFirst().plan().outputs(), Symbol::type);
        String problem = "Schema of both sides of " + operation.operator() + " should match: ";
        for (int operand = 1; operand < operands.size(); operand++) {
            List<Symbol> columns = operands.get(operand).plan().outputs();
            Position position = operation.operands().get(operand).position();
            if (columns.size() != types.size()) {
                throw Errors.invalid(
                        position,
                        problem + "this one has " + Errors.columns(columns.size()) + " and the first has "
                                + types.size(),
                        null);
            }
            for (int i = 0; i < types.size(); i++) {
                Optional<Type> common =
                        Coercions.unionType(types.get(i), columns.get(i).type());
                if (common.isEmpty()) {
                    throw Errors.invalid(
                            position,
                            problem + "column " + names.get(i) + " is "
                                    + columns.get(i).type() + " here and " + types.get(i) + " before",
                            "CAST one to the type of the other.");
                }
                types.set(i, common.get());
            }
        }
        return types;
    }

    private Plan convert(AnalyzedQuery operand, List<Type> types) {
        List<Symbol> columns = operand.plan().outputs();
        List<Expression> values = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            values.add(typing.cast(columns.get(i), types.get(i)));
        }
        return values.equals(columns)
                ? operand.plan()
                : Projection.of(operand.plan(), operand.names(), values, symbols);
    }

    private Plan union(List<Plan> branches) {
        return branches.size() == 1
                ? branches.getFirst()
                : new Plan.Union(
                        List.copyOf(branches), Lists.map(branches.getFirst().outputs(), symbols::copy));
    }

    private Plan intersect(List<Plan> branches, boolean all) {
        Plan.Aggregate counted = count(branches);
        List<Expression> counts = Lists.map(counted.calls(), AggregateCall::output);
        Plan inEvery = new Plan.Filter(
                counted,
                Expressions.and(Lists.map(counts, count -> new Expression.Comparison(Operator.GREATER, count, ZERO))));
        return all
                ? repeat(inEvery, typing.call("least", counts), counted.keys())
                : Plans.select(inEvery, counted.keys());
    }

    private Plan except(Plan kept, Plan removed, boolean all) {
        Plan.Aggregate counted = count(List.of(kept, removed));
        Expression left = counted.calls().getFirst().output();
        Expression right = counted.calls().getLast().output();
        if (!all) {
            return Plans.select(
                    new Plan.Filter(counted, new Expression.Comparison(Operator.EQUAL, right, ZERO)), counted.keys());
        }
        Plan more = new Plan.Filter(counted, new Expression.Comparison(Operator.GREATER, left, right));
        return repeat(more, typing.call("-", List.of(left, right)), counted.keys());
    }

    /// Each distinct row, with its count in each branch.
    private Plan.Aggregate count(List<Plan> branches) {
        List<Plan> numbered = new ArrayList<>();
        for (Plan branch : branches) {
            Projection projection = new Projection(branch, symbols);
            projection.add(symbols.create("operand", PrimitiveType.INT), Literals.integer(numbered.size()));
            numbered.add(projection.plan());
        }
        Plan rows = union(numbered);
        List<Symbol> columns = rows.outputs();
        BoundFunction count = typing.bind("count", List.of());
        List<AggregateCall> counts = new ArrayList<>();
        for (int i = 0; i < branches.size(); i++) {
            Expression fromBranch = new Expression.Comparison(Operator.EQUAL, columns.getLast(), Literals.integer(i));
            counts.add(new AggregateCall(
                    symbols.create("count", count.resultType()), count, List.of(), false, fromBranch));
        }
        return new Plan.Aggregate(rows, List.copyOf(columns.subList(0, columns.size() - 1)), counts);
    }

    private Plan repeat(Plan input, Expression times, List<Symbol> columns) {
        List<Expression> arguments = List.of(times);
        BoundFunction function = typing.bind("replicate_rows", arguments);
        List<Symbol> generated = Lists.map(
                ((StructType) function.resultType()).fields(), field -> symbols.create(field.name(), field.type()));
        Plan repeated = new Plan.Generate(input, function, typing.arguments(function, arguments), generated, false);
        return Plans.select(repeated, columns);
    }
}
