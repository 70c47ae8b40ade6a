package dev.skep.planner.analyzer;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.type.PrimitiveType;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.Literal;
import dev.skep.plan.Plan;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.sql.tree.GroupBy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// Lowers `GROUPING SETS`, `ROLLUP` and `CUBE`: each row is repeated for each set, with NULL for the keys that the
/// set leaves out, and all the copies are aggregated at once.
///
/// A set is known by its `GROUPING__ID`, which has a 1 for each key left out, the last key in the lowest bit.
final class GroupingSets {
    private static final int MAX_KEYS = Long.SIZE;
    private static final int MAX_CUBE_KEYS = 12;

    private final Context context;
    private final List<Symbol> keys;
    private final Set<Long> sets = new LinkedHashSet<>();
    private final Symbol id;

    /// @param keys all distinct keys
    /// @param listed the keys after `GROUP BY`, `ROLLUP` or `CUBE`
    /// @param written the sets after `GROUPING SETS`
    GroupingSets(Context context, GroupBy groupBy, List<Symbol> keys, List<Symbol> listed, List<List<Symbol>> written) {
        this.context = context;
        this.keys = keys;
        this.id = context.symbols().create("grouping__id", PrimitiveType.BIGINT);
        boolean cube = groupBy.kind() == GroupBy.Kind.CUBE;
        if (keys.size() > MAX_KEYS || (cube && listed.size() > MAX_CUBE_KEYS)) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    groupBy.position(),
                    cube
                            ? "CUBE takes at most " + MAX_CUBE_KEYS + " keys"
                            : "Grouping sets take at most " + MAX_KEYS + " keys",
                    cube ? "List the combinations that you need with GROUPING SETS." : null);
        }
        switch (groupBy.kind()) {
            case PLAIN -> add(listed);
            case SETS -> written.forEach(this::add);
            case ROLLUP -> {
                for (int size = listed.size(); size >= 0; size--) {
                    add(listed.subList(0, size));
                }
            }
            case CUBE -> {
                for (int leftOut = 0; leftOut < 1 << listed.size(); leftOut++) {
                    List<Symbol> set = new ArrayList<>();
                    for (int i = 0; i < listed.size(); i++) {
                        if ((leftOut >> (listed.size() - 1 - i) & 1) == 0) {
                            set.add(listed.get(i));
                        }
                    }
                    add(set);
                }
            }
        }
    }

    private void add(List<Symbol> set) {
        sets.add(idOf(set));
    }

    private long idOf(List<Symbol> set) {
        long bits = 0;
        for (Symbol key : keys) {
            bits = bits << 1 | (set.contains(key) ? 0 : 1);
        }
        return bits;
    }

    private long bitOf(Symbol key) {
        return 1L << (keys.size() - 1 - keys.indexOf(key));
    }

    Symbol id() {
        return id;
    }

    /// The bits of the id for `columns` alone. Each result comes from a few sets, which are listed.
    Expression bits(List<Symbol> columns) {
        Map<Long, List<Expression>> setsByResult = new LinkedHashMap<>();
        for (long set : sets) {
            long result = 0;
            for (Symbol column : columns) {
                result = result << 1 | ((set & bitOf(column)) == 0 ? 0 : 1);
            }
            if (result != 0) {
                setsByResult.computeIfAbsent(result, _ -> new ArrayList<>()).add(number(set));
            }
        }
        return setsByResult.isEmpty()
                ? number(0)
                : new Expression.Case(
                        Lists.map(setsByResult.values(), ids -> new Expression.In(id, ids)),
                        Lists.map(setsByResult.keySet(), GroupingSets::number),
                        number(0));
    }

    /// @param values the expression of each key
    Plan plan(Plan input, List<Expression> values, List<AggregateCall> calls) {
        SymbolAllocator symbols = context.symbols();
        Projection computed = new Projection(input, symbols);
        List<Symbol> keyColumns = Lists.map(values, value -> computed.column("group_key", value));
        Map<Expression, Symbol> argumentColumns = new LinkedHashMap<>();
        for (AggregateCall call : calls) {
            for (Expression argument : call.arguments()) {
                if (!(argument instanceof Literal)) {
                    argumentColumns.computeIfAbsent(argument, _ -> computed.column("argument", argument));
                }
            }
        }
        List<List<Expression>> projections = new ArrayList<>();
        for (long set : sets) {
            List<Expression> projection = new ArrayList<>();
            for (int i = 0; i < keys.size(); i++) {
                projection.add((set & bitOf(keys.get(i))) == 0 ? keyColumns.get(i) : nullOf(keys.get(i)));
            }
            projection.add(number(set));
            projection.addAll(argumentColumns.values());
            projections.add(projection);
        }
        Map<Expression, Symbol> expandedArguments = new LinkedHashMap<>();
        argumentColumns.forEach((argument, column) -> expandedArguments.put(argument, symbols.copy(column)));
        List<Symbol> groupKeys = Lists.concat(keys, List.of(id));
        List<Symbol> outputs = Lists.concat(groupKeys, expandedArguments.values());

        Symbol real = sets.contains(idOf(List.of())) ? symbols.create("is_row", PrimitiveType.BOOLEAN) : null;
        Plan expanded = real == null
                ? new Plan.Expand(computed.plan(), outputs, projections)
                : expandWithGrandTotal(computed.plan(), Lists.concat(outputs, List.of(real)), projections);
        return new Plan.Aggregate(
                expanded,
                groupKeys,
                Lists.map(
                        calls,
                        call -> new AggregateCall(
                                call.output(),
                                call.function(),
                                Lists.map(
                                        call.arguments(),
                                        argument -> argument instanceof Literal
                                                ? argument
                                                : Objects.requireNonNull(expandedArguments.get(argument))),
                                call.distinct(),
                                real == null ? Literal.TRUE : real)));
    }

    /// The empty set has a row even when the input has none. So one more row starts its group, and is marked in the
    /// last of `outputs` as not to be aggregated.
    private Plan expandWithGrandTotal(Plan input, List<Symbol> outputs, List<List<Expression>> projections) {
        SymbolAllocator symbols = context.symbols();
        Plan rows = new Plan.Expand(
                input,
                Lists.map(outputs, symbols::copy),
                Lists.map(projections, projection -> Lists.concat(projection, List.of(Literal.TRUE))));
        List<Expression> starter = Lists.map(outputs, GroupingSets::nullOf);
        starter.set(keys.size(), number(idOf(List.of())));
        starter.set(outputs.size() - 1, Literal.FALSE);
        return new Plan.Union(
                List.of(rows, new Plan.Values(Lists.map(outputs, symbols::copy), List.of(starter))), outputs);
    }

    private static Expression number(long value) {
        return new Literal(PrimitiveType.BIGINT, value);
    }

    private static Expression nullOf(Symbol column) {
        return new Literal(column.type(), null);
    }
}
