package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.Spelling;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.functions.BoundFunction;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import dev.skep.plan.WindowCall;
import dev.skep.plan.WindowCall.Bound;
import dev.skep.plan.WindowCall.Frame;
import dev.skep.sql.tree.Expr;
import dev.skep.sql.tree.Identifier;
import dev.skep.sql.tree.WindowSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The window functions of one `SELECT`. Those with the same partitions and order share a plan node.
final class Windows {

    private static final Frame UP_TO_PEERS = new Frame(true, Bound.UNBOUNDED, Bound.CURRENT_ROW);

    /// @param depth how many window functions lie below this one, in its arguments or keys
    private record Window(int depth, List<Expression> partitionBy, List<Sorting.Key> orderBy) {}

    private record Call(
            BoundFunction function, List<Expression> arguments, boolean distinct, boolean ignoreNulls, Frame frame) {}

    private final Context context;
    private final Map<String, WindowSpec> named = new LinkedHashMap<>();
    private final Map<Window, Map<Call, Symbol>> calls = new LinkedHashMap<>();
    private final Map<Symbol, Integer> depths = new HashMap<>();
    private @Nullable WindowSpec enclosing;

    Windows(Context context, List<WindowSpec.Named> definitions) {
        this.context = context;
        for (WindowSpec.Named definition : definitions) {
            if (named.put(definition.name().name(), definition.spec()) != null) {
                throw Errors.invalid(
                        definition.name().position(), "The window " + definition.name() + " is defined twice", null);
            }
        }
    }

    boolean isEmpty() {
        return calls.isEmpty();
    }

    /// Whether the analysis is now in the arguments or keys of a window function.
    boolean isInsideCall() {
        return enclosing != null;
    }

    /// The column that will hold the result of `call`. One with no `OVER`, such as the `lag` of
    /// `sum(x - lag(x)) OVER w`, takes the window of the call around it.
    Symbol add(Expr.Call call, ExpressionAnalyzer analyzer) {
        WindowSpec around = enclosing;
        WindowSpec spec = call.over() == null ? Objects.requireNonNull(around) : resolve(call.over());
        enclosing = spec;
        try {
            return add(call, spec, analyzer);
        } finally {
            enclosing = around;
        }
    }

    private Symbol add(Expr.Call call, WindowSpec spec, ExpressionAnalyzer analyzer) {
        List<Expression> partitionBy = Lists.map(spec.partitionBy(), analyzer::analyze);
        List<Sorting.Key> orderBy =
                Lists.map(spec.orderBy(), item -> Sorting.Key.of(context, item, analyzer.analyze(item.key())));
        List<Expression> arguments = Lists.map(Calls.aggregateArguments(call, analyzer), analyzer::grouped);
        boolean ignoreNulls = call.ignoreNulls();
        String name = Calls.nameOf(call);
        if ((name.equals("first_value") || name.equals("last_value"))
                && arguments.size() == 2
                && arguments.getLast() instanceof Expression.Literal(Type _, Boolean skipNulls)) {
            ignoreNulls |= skipNulls;
            arguments.removeLast();
        }
        BoundFunction function = context.bind(call, arguments);
        int depth =
                depthAbove(Lists.concat(Lists.concat(arguments, partitionBy), Lists.map(orderBy, Sorting.Key::value)));
        Frame frame = frame(call.over() == null ? null : spec.frame(), orderBy);
        Symbol output = calls.computeIfAbsent(new Window(depth, partitionBy, orderBy), _ -> new LinkedHashMap<>())
                .computeIfAbsent(
                        new Call(
                                function,
                                context.typing().arguments(function, arguments),
                                call.distinct(),
                                ignoreNulls,
                                frame),
                        _ -> context.symbols().create(function.name(), function.resultType()));
        depths.put(output, depth);
        return output;
    }

    private int depthAbove(List<Expression> parts) {
        int depth = 0;
        for (Expression part : parts) {
            for (Symbol symbol : Expressions.symbols(part)) {
                depth = Math.max(depth, depths.getOrDefault(symbol, -1) + 1);
            }
        }
        return depth;
    }

    /// `spec` with the parts that it leaves out taken from the named windows it builds on.
    private WindowSpec resolve(WindowSpec written) {
        WindowSpec spec = written;
        Set<String> seen = new HashSet<>();
        for (Identifier name = spec.base(); name != null; name = spec.base()) {
            WindowSpec base = named.get(name.name());
            if (base == null) {
                throw Errors.invalid(
                        name.position(),
                        "There is no window called " + name,
                        Spelling.hint(name.text(), named.keySet(), "Define it with WINDOW " + name + " AS (...)."));
            }
            if (!seen.add(name.name())) {
                throw Errors.invalid(name.position(), "The window " + name + " is defined in terms of itself", null);
            }
            spec = new WindowSpec(
                    base.base(),
                    spec.partitionBy().isEmpty() ? base.partitionBy() : spec.partitionBy(),
                    spec.orderBy().isEmpty() ? base.orderBy() : spec.orderBy(),
                    spec.frame() == null ? base.frame() : spec.frame(),
                    spec.position());
        }
        return spec;
    }

    private static Frame frame(WindowSpec.@Nullable Frame written, List<Sorting.Key> orderBy) {
        if (written == null) {
            return orderBy.isEmpty() ? Frame.WHOLE_PARTITION : UP_TO_PEERS;
        }
        Long start = offset(written.start());
        Long end = offset(written.end());
        if ((start == null && !written.start().preceding())
                || (end == null && written.end().preceding())
                || (start != null && end != null && start > end)) {
            throw Errors.invalid(written.position(), "The window frame starts after it ends", null);
        }
        if (written.range() && ((start != null && start != 0) || (end != null && end != 0))) {
            if (orderBy.size() != 1) {
                throw Errors.invalid(
                        written.position(),
                        "RANGE with a distance needs exactly one ORDER BY key",
                        "ROWS counts rows, with any number of keys.");
            }
            Type type = orderBy.getFirst().value().type();
            if (!Types.isNumeric(type)
                    && type != PrimitiveType.DATE
                    && type != PrimitiveType.TIMESTAMP
                    && type != PrimitiveType.TIMESTAMP_LOCAL_TZ) {
                // Hive takes unequal strings or booleans to be further apart than any distance.
                return new Frame(
                        true,
                        start == null ? Bound.UNBOUNDED : Bound.CURRENT_ROW,
                        end == null ? Bound.UNBOUNDED : Bound.CURRENT_ROW);
            }
        }
        return new Frame(written.range(), new Bound(start), new Bound(end));
    }

    private static @Nullable Long offset(WindowSpec.Bound bound) {
        Long amount = bound.amount();
        return amount != null && bound.preceding() ? Long.valueOf(-amount) : amount;
    }

    Plan plan(Plan input) {
        List<Map.Entry<Window, Map<Call, Symbol>>> windows = new ArrayList<>(calls.entrySet());
        windows.sort(Comparator.comparingInt(entry -> entry.getKey().depth()));
        Plan plan = input;
        for (Map.Entry<Window, Map<Call, Symbol>> entry : windows) {
            Projection keys = new Projection(plan, context.symbols());
            List<Symbol> partitionBy = Lists.map(
                    new LinkedHashSet<>(entry.getKey().partitionBy()), key -> keys.column("partition_key", key));
            List<SortKey> orderBy = Lists.map(entry.getKey().orderBy(), key -> key.in(keys));
            List<WindowCall> windowCalls = new ArrayList<>();
            entry.getValue()
                    .forEach((call, output) -> windowCalls.add(new WindowCall(
                            output,
                            call.function(),
                            call.arguments(),
                            call.distinct(),
                            call.ignoreNulls(),
                            call.frame())));
            plan = new Plan.Window(keys.plan(), partitionBy, orderBy, windowCalls);
        }
        return plan;
    }
}
