package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.error.Spelling;
import dev.skep.core.type.Type;
import dev.skep.functions.BoundFunction;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import dev.skep.plan.WindowCall;
import dev.skep.sql.SqlParser;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.Query;
import dev.skep.sql.tree.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Analyzes a partitioned table function: `noop` is a sort, and `matchpath` a window function and a filter.
final class PartitionedCalls {
    private static final List<String> NAMES =
            List.of("matchpath", "noop", "noopstreaming", "noopwithmap", "noopwithmapstreaming");
    private static final String PATH = "tpath";

    private final Context context;
    private final Relation.PartitionedCall call;
    private final Source input;
    private final ExpressionAnalyzer analyzer;
    private final @Nullable String alias;

    PartitionedCalls(Context context, Relation.PartitionedCall call, Source input) {
        this.context = context;
        this.call = call;
        this.input = input;
        this.analyzer = new ExpressionAnalyzer(context, input.scope(), "a partitioned table function");
        this.alias = call.alias() == null ? null : call.alias().name();
    }

    Source analyze() {
        Identifier name = call.function();
        if (!NAMES.contains(name.name())) {
            throw new SkepException(
                    ErrorCode.FUNCTION_NOT_FOUND,
                    name.position(),
                    "There is no partitioned table function " + name,
                    Spelling.hint(name.text(), NAMES, "There are matchpath and noop."));
        }
        List<Sorting.Key> partitionBy = Lists.map(
                call.partitioning().partitionBy(), key -> new Sorting.Key(analyzer.analyze(key), false, true));
        List<Sorting.Key> orderBy = Lists.map(
                call.partitioning().orderBy(), item -> Sorting.Key.of(context, item, analyzer.analyze(item.key())));
        if (name.name().equals("matchpath")) {
            return matchPath(partitionBy, orderBy);
        }
        if (!call.arguments().isEmpty()) {
            throw Errors.invalid(call.arguments().getFirst().position(), name + " takes no arguments", null);
        }
        return new Source(
                Sorting.sort(
                        input.plan(),
                        Lists.concat(partitionBy, orderBy),
                        input.plan().outputs(),
                        context.symbols()),
                new Scope(Lists.map(
                        input.scope().columns(),
                        column -> new Scope.Column(
                                alias, column.name(), column.symbol(), Scope.Reach.ANY, column.starred()))));
    }

    private Source matchPath(List<Sorting.Key> partitionBy, List<Sorting.Key> orderBy) {
        List<Expr> written = call.arguments();
        if (written.size() < 4 || written.size() % 2 != 0) {
            throw new SkepException(
                    ErrorCode.WRONG_ARGUMENTS,
                    call.position(),
                    "matchpath takes a pattern, pairs of a symbol and its condition, and a select list",
                    "Write arg1('late+'), arg2('late'), arg3(delay > 15), arg4('flight, size(tpath) AS times').");
        }
        List<Expression> arguments = matchArguments();
        BoundFunction function = context.typing().bind("$match_path", arguments);
        Symbol path = context.symbols().create(PATH, function.resultType());

        Projection keys = new Projection(input.plan(), context.symbols());
        List<Symbol> partitions = List.copyOf(
                new LinkedHashSet<>(Lists.map(partitionBy, key -> keys.column("partition_key", key.value()))));
        List<SortKey> order = Lists.map(orderBy, key -> key.in(keys));
        Plan paths = new Plan.Window(
                keys.plan(),
                partitions,
                order,
                List.of(new WindowCall(path, function, arguments, false, false, WindowCall.Frame.WHOLE_PARTITION)));
        Source matches = new Source(
                new Plan.Filter(paths, new Expression.Not(new Expression.IsNull(path))),
                input.scope().plus(Scope.of(null, List.of(PATH), List.of(path))));
        String results = text(written.getLast());
        return Errors.within("select list of matchpath", written.getLast().position(), () -> select(matches, results));
    }

    /// The steps of the pattern, a row as a struct, and each step's condition.
    private List<Expression> matchArguments() {
        List<Expr> written = call.arguments();
        Map<String, Expression> symbols = new HashMap<>();
        for (int i = 1; i < written.size() - 1; i += 2) {
            symbols.put(text(written.get(i)).toLowerCase(Locale.ROOT), analyzer.condition(written.get(i + 1)));
        }
        StringBuilder steps = new StringBuilder();
        List<Expression> conditions = new ArrayList<>();
        for (String step : text(written.getFirst()).split("\\.", -1)) {
            boolean repeats = step.endsWith("+") || step.endsWith("*");
            String symbol = repeats ? step.substring(0, step.length() - 1) : step;
            Expression condition = symbols.get(symbol.toLowerCase(Locale.ROOT));
            if (condition == null) {
                throw Errors.invalid(
                        written.getFirst().position(),
                        "Unknown symbol '" + symbol + "'",
                        Spelling.hint(
                                symbol,
                                symbols.keySet(),
                                "A pattern is symbols parted by dots, each with an optional + or *."));
            }
            steps.append(repeats ? step.charAt(symbol.length()) : '1');
            conditions.add(condition);
        }
        List<Expression> fields = new ArrayList<>();
        for (Scope.Column column : input.scope().star(null)) {
            fields.add(Literals.string(column.name()));
            fields.add(column.symbol());
        }
        Expression row = Errors.at(call.position(), () -> context.typing().call("named_struct", fields));
        return Lists.concat(List.of(Literals.string(steps.toString()), row), conditions);
    }

    private Source select(Source matches, String text) {
        Query query = SqlParser.query(text.matches("(?is)\\s*select\\b.*") ? text : "SELECT " + text);
        if (!(query.body() instanceof Query.Select select) || !isOnlyItems(query, select)) {
            throw new SkepException(ErrorCode.WRONG_ARGUMENTS, "Only expressions and their aliases can stand here");
        }
        // The text is not a view's, so its positions must not reach a view's expansion.
        ExpressionAnalyzer results = new ExpressionAnalyzer(
                new Context(context.analysis(), context.database(), null, null, null), matches.scope(), "matchpath");
        List<String> names = new ArrayList<>();
        for (Query.SelectItem item : select.items()) {
            names.add(
                    !item.aliases().isEmpty()
                            ? item.aliases().getFirst().name()
                            : item.value() instanceof Expr.Name(Identifier column)
                                    ? column.name()
                                    : "matchpath_col_" + names.size());
        }
        Plan plan = Projection.of(
                matches.plan(),
                names,
                Lists.map(select.items(), item -> results.analyze(item.value())),
                context.symbols());
        return new Source(plan, Scope.of(alias, names, plan.outputs()));
    }

    private static boolean isOnlyItems(Query query, Query.Select select) {
        return query.order().isEmpty()
                && query.limit() == null
                && select.equals(new Query.Select(
                        false,
                        select.items(),
                        null,
                        null,
                        List.of(),
                        null,
                        null,
                        null,
                        List.of(),
                        null,
                        select.position()));
    }

    private String text(Expr argument) {
        if (analyzer.analyze(argument) instanceof Expression.Literal(Type _, String text)) {
            return text;
        }
        throw Errors.invalid(argument.position(), "This argument of matchpath must be a constant string", null);
    }
}
