package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.Position;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.PrimitiveType;
import dev.skep.expressions.ExpressionCompiler;
import dev.skep.expressions.Typing;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Identifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Types the expressions of one clause, and resolves their names: in the clause's own scope first, then in those of
/// the queries around it.
final class ExpressionAnalyzer {
    private final Context context;
    private final Scope scope;
    private final String clause;
    private final Aliases aliases;
    private final @Nullable Grouping grouping;
    private final @Nullable Windows windows;
    private int usesBySubqueries;

    /// @param clause how errors name the place: `WHERE`, `an aggregate`
    ExpressionAnalyzer(Context context, Scope scope, String clause) {
        this(context, scope, clause, Aliases.NONE, null, null);
    }

    private ExpressionAnalyzer(
            Context context,
            Scope scope,
            String clause,
            Aliases aliases,
            @Nullable Grouping grouping,
            @Nullable Windows windows) {
        this.context = context;
        this.scope = scope;
        this.clause = clause;
        this.aliases = aliases;
        this.grouping = grouping;
        this.windows = windows;
    }

    /// For expressions outside any query, over `columns` under their symbols' names.
    static ExpressionAnalyzer standalone(Analysis analysis, List<Symbol> columns) {
        return new ExpressionAnalyzer(
                Context.of(analysis), Scope.of(null, Lists.map(columns, Symbol::name), columns), "this expression");
    }

    ExpressionAnalyzer with(Aliases names) {
        return new ExpressionAnalyzer(context, scope, clause, names, grouping, windows);
    }

    /// For a clause that comes after grouping, and so may use aggregates.
    ExpressionAnalyzer with(@Nullable Grouping groups) {
        return new ExpressionAnalyzer(context, scope, clause, aliases, groups, windows);
    }

    /// For a clause that may use window functions.
    ExpressionAnalyzer with(Windows calls) {
        return new ExpressionAnalyzer(context, scope, clause, aliases, grouping, calls);
    }

    /// For the arguments of an aggregate, which see the rows before grouping.
    ExpressionAnalyzer beforeGrouping() {
        return new ExpressionAnalyzer(context, scope, "the argument of an aggregate");
    }

    Context context() {
        return context;
    }

    String clause() {
        return clause;
    }

    @Nullable
    Grouping grouping() {
        return grouping;
    }

    @Nullable
    Windows windows() {
        return windows;
    }

    /// How many times a subquery has used a column of this clause or of those around it.
    int usesBySubqueries() {
        return usesBySubqueries;
    }

    Expression analyze(Expr expr) {
        return grouped(translate(expr));
    }

    Expression condition(Expr expr) {
        return grouped(translateCondition(expr));
    }

    Literal constant(Expr expr) {
        Expression value = analyze(expr);
        if (Expressions.contains(value, part -> part instanceof Symbol || Plans.queryOf(part) != null)) {
            throw Errors.invalid(expr.position(), "A constant is needed here", null);
        }
        return Errors.at(
                expr.position(),
                () -> ExpressionCompiler.evaluateConstant(
                        value, context.analysis().environment()));
    }

    /// The second half of [#analyze]: puts grouping keys in place of the expressions that they were made of.
    Expression grouped(Expression translated) {
        return grouping == null ? translated : grouping.rewrite(translated);
    }

    /// The first half of [#analyze], for the parts of an expression: they may still use columns that are not grouped.
    Expression translate(Expr expr) {
        try {
            return translateNode(expr);
        } catch (SkepException e) {
            throw e.at(expr.position());
        }
    }

    Expression translateCondition(Expr expr) {
        Expression value = translate(expr);
        return value.type() == PrimitiveType.BOOLEAN
                ? value
                : Errors.at(expr.position(), () -> context.typing().condition(value));
    }

    /// Translates the arguments of a call, where `*` stands for all data columns.
    List<Expression> arguments(List<Expr> arguments) {
        List<Expression> values = new ArrayList<>(arguments.size());
        for (Expr argument : arguments) {
            List<Scope.Column> columns = new SelectList(context, scope).argumentColumns(argument);
            if (columns == null) {
                values.add(translate(argument));
            } else {
                columns.forEach(column -> values.add(use(column, argument.position())));
            }
        }
        return values;
    }

    private Expression translateNode(Expr expr) {
        Typing typing = context.typing();
        return switch (expr) {
            case Expr.NullLiteral _ -> new Literal(PrimitiveType.VOID, null);
            case Expr.BooleanLiteral literal -> literal.value() ? Literal.TRUE : Literal.FALSE;
            case Expr.NumberLiteral number -> Literals.number(number.text());
            case Expr.StringLiteral string -> Literals.string(string.value());
            case Expr.TypedLiteral literal ->
                Literals.typed(
                        literal.type(), literal.text(), context.analysis().environment());
            case Expr.Parameter parameter -> new Literal(parameter.type(), parameter.value());
            case Expr.Interval interval -> Literals.interval(context, translate(interval.amount()), interval.unit());
            case Expr.Name name -> column(name.identifier());
            case Expr.Member member -> member(member);
            case Expr.Subscript subscript -> call("index", subscript.base(), subscript.index());
            case Expr.Star _ ->
                throw Errors.invalid(expr.position(), "* can stand only for whole columns of a select list", null);
            case Expr.Default _ ->
                throw Errors.invalid(expr.position(), "DEFAULT can stand only for a whole value of an INSERT", null);
            case Expr.Row row -> typing.call("struct", Lists.map(row.values(), this::translate));
            case Expr.Call call -> new Calls(this).translate(call);
            case Expr.Cast cast -> cast(cast);
            case Expr.Unary unary -> unary(unary);
            case Expr.Binary binary ->
                binary.operator().equals("||")
                        ? typing.call("concat", Lists.map(concatenated(binary), this::translate))
                        : call(binary.operator(), binary.left(), binary.right());
            case Expr.Comparison comparison -> new Comparisons(this).compare(comparison);
            case Expr.And and -> new Expression.And(Lists.map(and.terms(), this::translateCondition));
            case Expr.Or or -> new Expression.Or(Lists.map(or.terms(), this::translateCondition));
            case Expr.Not not -> new Expression.Not(translateCondition(not.operand()));
            case Expr.IsNull test -> new Expression.IsNull(translate(test.operand()));
            case Expr.Is test ->
                new Expression.Comparison(
                        Expression.Operator.NOT_DISTINCT,
                        translateCondition(test.operand()),
                        test.value() ? Literal.TRUE : Literal.FALSE);
            case Expr.Between between -> new Comparisons(this).between(between);
            case Expr.In in -> new Comparisons(this).in(in);
            case Expr.LikeList like -> new Comparisons(this).like(like);
            case Expr.Case choice -> new Comparisons(this).choice(choice);
            case Expr.Subquery subquery -> new Subqueries(this).scalar(subquery);
            case Expr.Exists exists -> new Subqueries(this).exists(exists);
            case Expr.Quantified quantified -> new Subqueries(this).quantified(quantified);
        };
    }

    private Expression call(String function, Expr... arguments) {
        return context.typing().call(function, Lists.map(List.of(arguments), this::translate));
    }

    private Expression unary(Expr.Unary unary) {
        if (unary.operator().equals("-") && unary.operand() instanceof Expr.NumberLiteral number) {
            return Literals.number("-" + number.text());
        }
        return call(
                switch (unary.operator()) {
                    case "-" -> "negative";
                    case "+" -> "positive";
                    default -> unary.operator();
                },
                unary.operand());
    }

    /// The operands of `a || b || c`, so that one call joins them all.
    private static List<Expr> concatenated(Expr.Binary last) {
        List<Expr> operands = new ArrayList<>();
        Expr rest = last;
        while (rest instanceof Expr.Binary binary && binary.operator().equals("||")) {
            operands.add(binary.right());
            rest = binary.left();
        }
        operands.add(rest);
        return operands.reversed();
    }

    private Expression cast(Expr.Cast cast) {
        Expression operand = translate(cast.operand());
        return cast.format() == null
                ? context.typing().cast(operand, cast.type())
                : context.typing()
                        .call(
                                "cast_format",
                                List.of(operand, Literals.string(cast.format()), new Literal(cast.type(), null)));
    }

    private Expression column(Identifier name) {
        Expression column = find(null, name, name.position());
        if (column != null) {
            return column;
        }
        if (grouping != null && name.name().equals("grouping__id")) {
            return grouping.id();
        }
        throw new SkepException(
                ErrorCode.COLUMN_NOT_FOUND,
                name.position(),
                "Invalid table alias or column reference '" + name + "'",
                Errors.columnHint(name.text(), scope.names(null)));
    }

    /// `a.b` is a column of a table if it can be, and otherwise a field of a column.
    private Expression member(Expr.Member member) {
        Identifier name = member.name();
        if (member.base() instanceof Expr.Name(Identifier table)) {
            Expression column = find(table.name(), name, member.position());
            if (column != null) {
                return column;
            }
            if (!canResolve(table)) {
                throw unknownColumn(table, name);
            }
        }
        return context.analysis().members().of(translate(member.base()), name);
    }

    private SkepException unknownColumn(Identifier table, Identifier name) {
        for (ExpressionAnalyzer level = this; level != null; level = level.context.outer()) {
            if (level.scope.hasTable(table.name())) {
                return new SkepException(
                        ErrorCode.INVALID_COLUMN,
                        name.position(),
                        "Invalid column reference '" + name + "' in " + table,
                        Errors.columnHint(name.text(), level.scope.names(table.name())));
            }
        }
        return new SkepException(
                ErrorCode.COLUMN_NOT_FOUND,
                table.position(),
                "Invalid table alias or column reference '" + table + "'",
                Errors.columnHint(table.text(), Lists.concat(scope.tables(), scope.names(null))));
    }

    /// Whether `name` is a column or alias, here or in a query around this one.
    boolean canResolve(Identifier name) {
        return !scope.matches(null, name.name()).isEmpty()
                || aliases.lookup().apply(name) != null
                || (context.outer() != null && context.outer().canResolve(name));
    }

    /// Whether `expr` names a column of this clause's own `FROM`.
    boolean isOwnColumn(Expr expr) {
        return switch (expr) {
            case Expr.Name name ->
                !scope.matches(null, name.identifier().name()).isEmpty();
            case Expr.Member(Expr.Name(Identifier table), Identifier name, Position _) ->
                !scope.matches(table.name(), name.name()).isEmpty();
            default -> expr instanceof Expr.Star;
        };
    }

    private @Nullable Expression find(@Nullable String table, Identifier name, Position position) {
        Expression alias = table == null && aliases.first() ? aliases.lookup().apply(name) : null;
        if (alias != null) {
            return alias;
        }
        Scope.Column column = scope.find(table, name, match -> grouping != null && grouping.isKey(match.symbol()));
        if (column != null) {
            if (context.expansion() != null) {
                context.expansion().spellOut(position, List.of(column), scope);
            }
            return use(column, position);
        }
        alias = table == null && !aliases.first() ? aliases.lookup().apply(name) : null;
        ExpressionAnalyzer outer = context.outer();
        if (alias != null || outer == null) {
            return alias;
        }
        Expression outerColumn = outer.find(table, name, position);
        return outerColumn == null ? null : outer.lend(outerColumn);
    }

    /// `translated` as a subquery of this clause sees it.
    Expression lend(Expression translated) {
        usesBySubqueries++;
        return grouped(translated);
    }

    Symbol use(Scope.Column column, Position position) {
        if (grouping != null) {
            grouping.noteUse(column.symbol(), position);
        }
        return column.symbol();
    }
}
