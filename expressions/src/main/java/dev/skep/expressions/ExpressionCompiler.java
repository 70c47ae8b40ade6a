package dev.skep.expressions;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.Layout;
import dev.skep.core.type.Type;
import dev.skep.core.value.Values;
import dev.skep.core.vector.Batch;
import dev.skep.core.vector.LongRange;
import dev.skep.core.vector.Scratch;
import dev.skep.core.vector.Vector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.expressions.loop.RowKernel;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.Definition;
import dev.skep.functions.FunctionCatalog;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import dev.skep.functions.cast.Casts;
import dev.skep.functions.catalog.RowFunction;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.*;
import dev.skep.plan.Expressions;
import dev.skep.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/// Turns expressions into trees of [Evaluator]s and [Selector]s.
public final class ExpressionCompiler {
    private final ToIntFunction<Symbol> positions;
    private final Environment environment;
    private final Dependencies dependencies;
    private final boolean watchesDictionaries;

    private ExpressionCompiler(
            ToIntFunction<Symbol> positions,
            Environment environment,
            Dependencies dependencies,
            boolean watchesDictionaries) {
        this.positions = positions;
        this.environment = environment;
        this.dependencies = dependencies;
        this.watchesDictionaries = watchesDictionaries;
    }

    /// @param layout the columns of the batches to come
    public static Evaluator compile(Expression expression, List<Symbol> layout, Environment environment) {
        return compile(expression, layout::indexOf, environment);
    }

    /// For many expressions over many columns, where searching a list for each would take quadratic time.
    public static Evaluator compile(Expression expression, ToIntFunction<Symbol> positions, Environment environment) {
        return new ExpressionCompiler(positions, environment, new Dependencies(), true).evaluator(expression);
    }

    /// A term of an `AND` or `OR` that can fail sees only the rows that the terms before it leave open.
    public static Selector compileFilter(Expression condition, List<Symbol> layout, Environment environment) {
        Map<Symbol, Integer> positions = new HashMap<>();
        for (int i = 0; i < layout.size(); i++) {
            positions.putIfAbsent(layout.get(i), i);
        }
        return new ExpressionCompiler(
                        symbol -> positions.getOrDefault(symbol, -1), environment, new Dependencies(), true)
                .selector(condition, true);
    }

    /// The value of an expression that uses no columns.
    public static Literal evaluateConstant(Expression expression, Environment environment) {
        if (expression instanceof Literal literal) {
            return literal;
        }
        Vector result = compile(expression, List.of(), environment).evaluate(Batch.of(1, Scratch.HEAP));
        return new Literal(expression.type(), Values.get(expression.type(), result, 0));
    }

    private Evaluator evaluator(Expression expression) {
        Symbol source = dictionarySource(expression);
        if (source != null) {
            return new PerEntry.Values(position(source), over(source).evaluator(expression));
        }
        return switch (expression) {
            case Symbol symbol -> new Leaves.ColumnValue(position(symbol));
            case Literal literal -> new Leaves.LiteralValue(Values.vectorOf(literal.type(), literal.value()));
            case Call call ->
                new Application(
                        kernel(call.function()),
                        evaluators(call.arguments()),
                        call.type(),
                        call.function().strict(),
                        call.function().deterministic());
            case Cast cast ->
                new Application(
                        Casts.kernel(cast.operand().type(), cast.type(), cast.column(), environment),
                        evaluators(List.of(cast.operand())),
                        cast.type(),
                        true,
                        true);
            case Comparison _, In _, IsNull _ -> new Matching.Values(matcher(expression));
            case And and -> junctionValue(and.terms(), false);
            case Or or -> junctionValue(or.terms(), true);
            case Not not -> new Logic.Negation(evaluator(not.operand()));
            case Case choice ->
                new Choice(
                        choice.type(),
                        selectors(choice.conditions(), true),
                        evaluators(choice.results()),
                        evaluator(choice.otherwise()));
            case Coalesce coalesce -> new FirstPresent(coalesce.type(), evaluators(coalesce.operands()));
            case GetField get -> new Leaves.FieldValue(evaluator(get.struct()), get.index());
            case ScalarSubquery _, Exists _, AnySubquery _ -> throw SkepException.notSupported(null, "A subquery here");
        };
    }

    private Evaluator junctionValue(List<Expression> terms, boolean decisive) {
        boolean[] cheap = new boolean[terms.size()];
        for (int i = 0; i < cheap.length; i++) {
            cheap[i] = isCheap(terms.get(i));
        }
        return new Logic.Junction(evaluators(terms), cheap, decisive);
    }

    /// Whether it only tests numbers that are there already.
    private static boolean isCheap(Expression expression) {
        return switch (expression) {
            case Symbol _, Literal _ ->
                expression.type().layout() == Layout.LONG || expression.type().layout() == Layout.DOUBLE;
            case Comparison _, IsNull _, Not _ ->
                Lists.all(Expressions.children(expression), ExpressionCompiler::isCheap);
            default -> false;
        };
    }

    /// Selects the rows for which `condition` is `wanted`, and so not NULL.
    private Selector selector(Expression condition, boolean wanted) {
        Symbol source = dictionarySource(condition);
        if (source != null) {
            return new PerEntry.Rows(position(source), over(source).selector(condition, wanted));
        }
        return switch (condition) {
            case Not not -> selector(not.operand(), !wanted);
            case And _ -> junction(LongBounds.merge(Expressions.conjuncts(condition)), wanted, wanted);
            case Or or -> junction(or.terms(), wanted, !wanted);
            default -> new Matching.Rows(matcher(condition), wanted);
        };
    }

    /// @param all whether all terms must be `wanted`, or any one
    private Selector junction(List<Expression> terms, boolean wanted, boolean all) {
        Selector[] selectors = new Selector[terms.size()];
        boolean[] movable = new boolean[terms.size()];
        for (int i = 0; i < selectors.length; i++) {
            Expression term = terms.get(i);
            LongBounds bounds = LongBounds.of(term);
            selectors[i] = bounds != null && term instanceof And
                    ? new Matching.Rows(new Matchers.Between(evaluator(bounds.operand()), bounds.range()), wanted)
                    : selector(term, wanted);
            movable[i] = dependencies.of(term).harmless();
        }
        if (selectors.length == 1) {
            return selectors[0];
        }
        return all ? new Conjunction(selectors, movable) : new Disjunction(selectors, movable);
    }

    private Matcher matcher(Expression condition) {
        return switch (condition) {
            case Comparison(Operator operator, Expression left, Expression right) ->
                new Matchers.Compare(operator, evaluator(left), evaluator(right));
            case IsNull test -> new Matchers.Missing(evaluator(test.operand()));
            case In in -> {
                Type type = in.operand().type();
                VectorBuilder constants = VectorBuilder.of(type);
                List<Expression> others = new ArrayList<>();
                for (Expression candidate : in.candidates()) {
                    if (candidate instanceof Literal literal && literal.value() != null) {
                        Values.append(type, constants, literal.value());
                    } else {
                        others.add(candidate);
                    }
                }
                yield new Matchers.Member(evaluator(in.operand()), new ValueSet(constants.build()), evaluators(others));
            }
            default -> new Matchers.Between(evaluator(condition), new LongRange(1, 1));
        };
    }

    private Kernel kernel(BoundFunction function) {
        Definition definition = FunctionCatalog.builtins().definition(function);
        return definition instanceof RowFunction rows
                ? new RowKernel(rows.method(function), function, environment)
                : ((VectorFunction) definition).kernel(function, environment);
    }

    private Evaluator[] evaluators(List<Expression> expressions) {
        Evaluator[] evaluators = new Evaluator[expressions.size()];
        for (int i = 0; i < evaluators.length; i++) {
            evaluators[i] = evaluator(expressions.get(i));
        }
        return evaluators;
    }

    private Selector[] selectors(List<Expression> conditions, boolean wanted) {
        Selector[] selectors = new Selector[conditions.size()];
        for (int i = 0; i < selectors.length; i++) {
            selectors[i] = selector(conditions.get(i), wanted);
        }
        return selectors;
    }

    /// The string column on whose dictionary all of `expression` could be computed.
    private @Nullable Symbol dictionarySource(Expression expression) {
        if (!watchesDictionaries || expression instanceof Symbol || expression instanceof Literal) {
            return null;
        }
        Dependencies.Summary summary = dependencies.of(expression);
        Symbol only = summary.onlySymbol();
        return only != null && summary.harmless() && only.type().layout() == Layout.BYTES ? only : null;
    }

    private ExpressionCompiler over(Symbol source) {
        return new ExpressionCompiler(List.of(source)::indexOf, environment, dependencies, false);
    }

    private int position(Symbol symbol) {
        int position = positions.applyAsInt(symbol);
        if (position < 0) {
            throw new IllegalArgumentException(symbol + " is not a column of the input");
        }
        return position;
    }
}
