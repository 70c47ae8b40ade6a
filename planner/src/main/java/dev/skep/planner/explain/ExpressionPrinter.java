package dev.skep.planner.explain;

import dev.skep.core.Lists;
import dev.skep.core.type.StructType;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.And;
import dev.skep.plan.Expression.AnySubquery;
import dev.skep.plan.Expression.Call;
import dev.skep.plan.Expression.Case;
import dev.skep.plan.Expression.Cast;
import dev.skep.plan.Expression.Coalesce;
import dev.skep.plan.Expression.Comparison;
import dev.skep.plan.Expression.Exists;
import dev.skep.plan.Expression.GetField;
import dev.skep.plan.Expression.In;
import dev.skep.plan.Expression.IsNull;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Expression.Not;
import dev.skep.plan.Expression.Or;
import dev.skep.plan.Expression.ScalarSubquery;
import dev.skep.plan.Symbol;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Writes the expressions of one plan much as SQL does. Columns that share a name are told apart by a number.
final class ExpressionPrinter {
    private static final int MAX_ITEMS = 40;

    private final Map<Symbol, String> names = new HashMap<>();
    private final Map<String, Integer> usesOfName = new HashMap<>();

    String print(Expression expression) {
        return switch (expression) {
            case Symbol symbol -> name(symbol);
            case Literal literal -> literal(literal);
            case Call call -> call(call);
            case Cast cast -> "CAST(" + print(cast.operand()) + " AS " + cast.type() + ")";
            case Comparison comparison ->
                operand(comparison.left()) + " " + comparison.operator() + " " + operand(comparison.right());
            case And and -> join(and.terms(), " AND ", this::term);
            case Or or -> join(or.terms(), " OR ", this::term);
            case Not(IsNull test) -> operand(test.operand()) + " IS NOT NULL";
            case Not not -> "NOT " + operand(not.operand());
            case IsNull test -> operand(test.operand()) + " IS NULL";
            case In in -> operand(in.operand()) + " IN (" + list(in.candidates()) + ")";
            case Case choice -> choice(choice);
            case Coalesce coalesce -> "coalesce(" + list(coalesce.operands()) + ")";
            case GetField(Expression struct, int index) ->
                operand(struct) + "."
                        + ((StructType) struct.type()).fields().get(index).name();
            case ScalarSubquery _ -> "(subquery)";
            case Exists _ -> "EXISTS (subquery)";
            case AnySubquery any -> "(" + list(any.operands()) + ") " + any.operator() + " ANY (subquery)";
        };
    }

    String list(List<? extends Expression> expressions) {
        return join(expressions, ", ", this::print);
    }

    /// The first few of `items`, and a count of the rest.
    static <T> String join(List<T> items, String separator, Function<T, String> printer) {
        String shown = String.join(separator, Lists.map(Lists.first(items, MAX_ITEMS), printer));
        return items.size() <= MAX_ITEMS ? shown : shown + separator + "... " + (items.size() - MAX_ITEMS) + " more";
    }

    /// Shows a column that is only passed on under one name, below and above the projection.
    void nameAlike(Symbol source, Symbol target) {
        if (source.name().equals(target.name())) {
            names.putIfAbsent(source, name(target));
        }
    }

    private String name(Symbol symbol) {
        return names.computeIfAbsent(symbol, _ -> {
            int use = usesOfName.merge(symbol.name(), 1, Integer::sum);
            return use == 1 ? symbol.name() : symbol.name() + "#" + use;
        });
    }

    private static String literal(Literal literal) {
        return switch (literal.value()) {
            case null -> "NULL";
            case Boolean truth -> truth ? "TRUE" : "FALSE";
            case String text -> quote(text);
            case BigDecimal number -> number.toPlainString();
            case LocalDate date -> "DATE '" + date + "'";
            case LocalDateTime time -> "TIMESTAMP '" + time.toString().replace('T', ' ') + "'";
            case Object other -> oneLine(other.toString());
        };
    }

    private static String quote(String text) {
        return "'" + oneLine(text.replace("\\", "\\\\").replace("'", "\\'")) + "'";
    }

    private static String oneLine(String text) {
        return text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t");
    }

    private String call(Call call) {
        String name = call.function().name();
        return isInfix(call)
                ? operand(call.arguments().get(0)) + " " + name + " "
                        + operand(call.arguments().get(1))
                : name + "(" + list(call.arguments()) + ")";
    }

    private static boolean isInfix(Call call) {
        return call.arguments().size() == 2
                && !Character.isLetter(call.function().name().charAt(0));
    }

    private String choice(Case choice) {
        String branches = join(
                IntStream.range(0, choice.conditions().size()).boxed().toList(),
                " ",
                i -> "WHEN " + print(choice.conditions().get(i)) + " THEN "
                        + print(choice.results().get(i)));
        return "CASE " + branches + " ELSE " + print(choice.otherwise()) + " END";
    }

    private String term(Expression term) {
        return term instanceof And || term instanceof Or ? "(" + print(term) + ")" : print(term);
    }

    private String operand(Expression operand) {
        boolean loose = switch (operand) {
            case Call call -> isInfix(call);
            case Comparison _, And _, Or _, Not _, IsNull _, In _ -> true;
            default -> false;
        };
        return loose ? "(" + print(operand) + ")" : print(operand);
    }
}
