package dev.skep.planner.optimizer.rule;

import dev.skep.core.Lists;
import dev.skep.core.type.Field;
import dev.skep.core.type.StructType;
import dev.skep.core.type.Type;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expression.GetField;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plans;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.tables.acid.RowIds;
import dev.skep.tables.layout.FileSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Makes scans of ORC and Parquet files read only those members of a struct that the plan uses.
///
/// It changes the types of symbols, so it runs last.
public final class NarrowStructs {
    /// How a value is used: whole, or through some of its members.
    private static final class Use {
        final SortedMap<Integer, Use> members = new TreeMap<>();
        boolean whole;

        Type narrow(Type type) {
            if (whole || members.isEmpty() || !(type instanceof StructType struct)) {
                return type;
            }
            List<Field> kept = new ArrayList<>();
            members.forEach((index, use) -> {
                Field member = struct.fields().get(index);
                kept.add(new Field(member.name(), use.narrow(member.type())));
            });
            return new StructType(kept);
        }
    }

    private final SymbolAllocator symbols;
    private final Map<Symbol, Use> uses = new HashMap<>();
    private final Map<Symbol, Symbol> narrowed = new HashMap<>();

    private NarrowStructs(SymbolAllocator symbols) {
        this.symbols = symbols;
    }

    public static Plan apply(Plan plan, SymbolAllocator symbols) {
        NarrowStructs rule = new NarrowStructs(symbols);
        List<Plan> nodes = Plans.nodes(plan);
        nodes.forEach(rule::findStructs);
        if (rule.uses.isEmpty()) {
            return plan;
        }
        plan.outputs().forEach(rule::noteUse);
        nodes.forEach(rule::noteUses);
        rule.chooseTypes();
        return rule.narrowed.isEmpty() ? plan : Plans.rewrite(plan, rule::rewrite);
    }

    private void findStructs(Plan node) {
        if (node instanceof Plan.Scan scan) {
            List<Symbol> structs = Lists.filter(
                    scan.outputs(),
                    column -> column.type() instanceof StructType
                            && !column.type().equals(RowIds.TYPE));
            if (!structs.isEmpty() && scan.source() instanceof FileSet files && files.keepsMembersApart()) {
                structs.forEach(column -> uses.put(column, new Use()));
            }
        }
    }

    private void noteUses(Plan node) {
        if (node instanceof Plan.Project project) {
            for (Assignment assignment : project.assignments()) {
                if (!assignment.value().equals(assignment.symbol())) {
                    noteUse(assignment.value());
                }
            }
            return;
        }
        Plans.expressions(node).forEach(this::noteUse);
        switch (node) {
            case Plan.Filter _, Plan.Join _, Plan.MarkJoin _, Plan.Limit _, Plan.Barrier _, Plan.Expand _ -> {}
            case Plan.Aggregate aggregate -> aggregate.keys().forEach(this::noteUse);
            case Plan.Sort sort -> sort.keys().forEach(key -> noteUse(key.symbol()));
            default -> node.inputs().forEach(input -> input.outputs().forEach(this::noteUse));
        }
    }

    private void noteUse(Expression expression) {
        Use use = useOf(expression);
        if (use == null) {
            Expressions.children(expression).forEach(this::noteUse);
        } else {
            use.whole = true;
        }
    }

    /// Null unless the expression is a scanned struct, or a path into one.
    private @Nullable Use useOf(Expression expression) {
        if (expression instanceof GetField(Expression struct, int index)) {
            return useOf(struct) instanceof Use outer ? outer.members.computeIfAbsent(index, _ -> new Use()) : null;
        }
        return expression instanceof Symbol symbol ? uses.get(symbol) : null;
    }

    private void chooseTypes() {
        List<Symbol> structs = new ArrayList<>(uses.keySet());
        structs.sort(Comparator.comparingInt(Symbol::id));
        for (Symbol struct : structs) {
            Type type = Objects.requireNonNull(uses.get(struct)).narrow(struct.type());
            if (!type.equals(struct.type())) {
                narrowed.put(struct, symbols.create(struct.name(), type));
            }
        }
    }

    private Plan rewrite(Plan node) {
        return switch (node) {
            case Plan.Scan scan -> narrowScan(scan);
            case Plan.Project(Plan input, List<Assignment> assignments) ->
                new Plan.Project(
                        input,
                        Lists.map(assignments, old -> new Assignment(rename(old.symbol()), follow(old.value()))));
            default -> Plans.mapExpressions(node, this::follow);
        };
    }

    private Plan narrowScan(Plan.Scan scan) {
        Map<Integer, Type> types = new HashMap<>();
        for (int i = 0; i < scan.outputs().size(); i++) {
            if (narrowed.get(scan.outputs().get(i)) instanceof Symbol struct) {
                types.put(scan.fields().get(i), struct.type());
            }
        }
        return types.isEmpty()
                ? scan
                : new Plan.Scan(
                        ((FileSet) scan.source()).narrowing(types),
                        Lists.map(scan.outputs(), this::rename),
                        scan.fields());
    }

    private Symbol rename(Symbol symbol) {
        return narrowed.getOrDefault(symbol, symbol);
    }

    private Expression follow(Expression expression) {
        if (expression instanceof GetField(Expression struct, int index) && struct.type() instanceof StructType old) {
            Expression narrow = follow(struct);
            int position = narrow.type().equals(old)
                    ? index
                    : Objects.requireNonNull(useOf(struct))
                            .members
                            .headMap(index)
                            .size();
            return new GetField(narrow, position);
        }
        return expression instanceof Symbol symbol ? rename(symbol) : Expressions.mapChildren(expression, this::follow);
    }
}
