package dev.skep.expressions;

import dev.skep.core.Environment;
import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.Quirk;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.functions.Argument;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Coercions;
import dev.skep.functions.FunctionCatalog;
import dev.skep.functions.cast.Casts;
import dev.skep.functions.operator.SpecialForms;
import dev.skep.functions.user.UserFunction;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.*;
import dev.skep.plan.Expressions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Builds expressions with the casts that Hive's rules call for, and computes at once those that are constant.
/// Its errors have no position.
public final class Typing {
    private final Environment environment;
    private final Comparands comparands;

    public Typing(Environment environment) {
        this.environment = environment;
        this.comparands = new Comparands(this, environment);
    }

    /// A function or an operator.
    public Expression call(String name, List<Expression> arguments) {
        FunctionCatalog catalog = FunctionCatalog.builtins();
        String firstName = catalog.firstName(name);
        if (catalog.definition(firstName) instanceof SpecialForms
                && new Lowering(this).lower(firstName, arguments) instanceof Expression lowered) {
            return lowered;
        }
        BoundFunction function = bind(name, arguments);
        return fold(new Call(function, arguments(function, arguments)));
    }

    /// Binds a function of any kind. Literals are its constant arguments.
    public BoundFunction bind(String name, List<Expression> arguments) {
        return FunctionCatalog.builtins().bind(name, known(arguments), environment);
    }

    public BoundFunction bind(UserFunction function, List<Expression> arguments) {
        return function.load().bind(new CallSite(function.name(), known(arguments), environment));
    }

    public Expression call(UserFunction function, List<Expression> arguments) {
        return fold(new Call(bind(function, arguments), arguments));
    }

    private static List<Argument> known(List<Expression> arguments) {
        List<Argument> known = new ArrayList<>();
        for (Expression argument : arguments) {
            known.add(
                    argument instanceof Literal(Type type, Object value)
                            ? Argument.constant(type, value)
                            : Argument.of(argument.type()));
        }
        return known;
    }

    /// `arguments`, cast to the parameters of `function`.
    public List<Expression> arguments(BoundFunction function, List<Expression> arguments) {
        List<Expression> cast = new ArrayList<>();
        for (Expression argument : arguments) {
            Type wanted = function.parameterTypes().get(cast.size());
            // A scalar function that takes a number for a time does so whatever the setting about casts says.
            boolean lenient = Types.isNumeric(argument.type()) && wanted == PrimitiveType.TIMESTAMP;
            cast.add(lenient ? fold(new Cast(argument, wanted, null)) : cast(argument, wanted));
        }
        return cast;
    }

    public Expression cast(Expression value, Type type) {
        return convert(value, type, null);
    }

    /// `value` as it is stored in `column`: one that does not fit is an error.
    public Expression store(Expression value, Type type, String column) {
        return convert(value, type, environment.has(Quirk.LOSSY_STORE) ? null : column);
    }

    /// `value` as a BOOLEAN, where a condition is needed.
    public Expression condition(Expression value) {
        return cast(value, PrimitiveType.BOOLEAN);
    }

    public Expression compare(Operator operator, Expression left, Expression right) {
        Comparands.Pair pair = comparands.of(left, right);
        return fold(new Comparison(operator, pair.left(), pair.right()));
    }

    /// Each candidate is compared as `=` would compare it, but Hive leaves out a constant that is no value of the
    /// operand's type, so that it does not make `NOT IN` NULL.
    public Expression in(Expression operand, List<Expression> candidates) {
        Map<Expression, List<Expression>> byOperand = new LinkedHashMap<>();
        for (Expression candidate : candidates) {
            Comparands.Pair pair = comparands.of(operand, candidate);
            boolean unconvertible = candidate instanceof Literal written
                    && written.value() != null
                    && pair.right() instanceof Literal converted
                    && converted.value() == null
                    && operand.type() != PrimitiveType.VOID;
            if (!unconvertible) {
                byOperand.computeIfAbsent(pair.left(), _ -> new ArrayList<>()).add(pair.right());
            }
        }
        if (byOperand.isEmpty()) {
            return Literal.FALSE;
        }
        List<Expression> tests = Lists.map(byOperand.entrySet(), list -> fold(new In(list.getKey(), list.getValue())));
        return tests.size() == 1 ? tests.getFirst() : fold(new Or(tests));
    }

    public Expression choice(List<Expression> conditions, List<Expression> results, Expression otherwise) {
        List<Expression> all = unify(Lists.concat(results, List.of(otherwise)));
        return fold(new Case(
                Lists.map(conditions, this::condition), List.copyOf(all.subList(0, results.size())), all.getLast()));
    }

    public Expression coalesce(List<Expression> operands) {
        return fold(new Coalesce(unify(operands)));
    }

    /// `values`, all cast to their common type.
    public List<Expression> unify(List<Expression> values) {
        Type common = Coercions.commonType(Lists.map(values, Expression::type));
        return Lists.map(values, value -> cast(value, common));
    }

    /// The value of `expression` if its operands are literals. One that fails stays, since no row may reach it.
    public Expression fold(Expression expression) {
        if (expression instanceof Call call && !call.function().deterministic()) {
            return expression;
        }
        for (Expression operand : Expressions.children(expression)) {
            if (!(operand instanceof Literal)) {
                return expression;
            }
        }
        try {
            return ExpressionCompiler.evaluateConstant(expression, environment);
        } catch (SkepException _) {
            return expression;
        }
    }

    private Expression convert(Expression value, Type type, @Nullable String column) {
        if (value.type().equals(type)) {
            return value;
        }
        if (!Coercions.canCast(value.type(), type)) {
            throw new SkepException(
                    ErrorCode.WRONG_ARGUMENTS,
                    column == null
                            ? "Cannot cast " + value.type() + " to " + type
                            : "Cannot store " + value.type() + " in column " + column + " of type " + type,
                    null);
        }
        if (Casts.mixesNumbersAndTime(value.type(), type)
                && environment.settings().get(Casts.STRICT_TIMESTAMPS)) {
            throw new SkepException(
                    ErrorCode.WRONG_ARGUMENTS,
                    "Casting " + value.type() + " to " + type + " is prohibited",
                    "Use unix_timestamp or from_unixtime, or SET " + Casts.STRICT_TIMESTAMPS.key() + "=false.");
        }
        return fold(new Cast(value, type, column));
    }
}
