package dev.skep.planner.optimizer.logic;

import dev.skep.core.Lists;
import dev.skep.plan.AggregateCall;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Expressions;
import dev.skep.plan.Plan;
import dev.skep.plan.Plan.Aggregate;
import dev.skep.plan.Plan.Filter;
import dev.skep.plan.Plan.Join;
import dev.skep.plan.Plan.Project;
import dev.skep.plan.Plan.Scan;
import dev.skep.plan.Plan.Shared;
import dev.skep.plan.Plan.Union;
import dev.skep.plan.Plan.Window;
import dev.skep.plan.Plans;
import dev.skep.plan.SortKey;
import dev.skep.plan.Symbol;
import dev.skep.plan.SymbolAllocator;
import dev.skep.plan.WindowCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// One plan that does the work of two which return the same rows but perhaps different columns.
///
/// @param plan has the columns of the first under their own symbols
/// @param secondColumns the symbol in `plan` for each column of the second
public record Fusion(Plan plan, Map<Symbol, Symbol> secondColumns) {
    /// Null if the two plans may return different rows.
    public static @Nullable Fusion of(Plan first, Plan second, SymbolAllocator symbols) {
        Fuser fuser = new Fuser(symbols);
        Plan plan = fuser.fuse(first, second);
        return plan == null ? null : new Fusion(plan, fuser.renamed);
    }

    public Symbol columnOfSecond(Symbol column) {
        return secondColumns.getOrDefault(column, column);
    }

    private static final class Fuser {
        private final SymbolAllocator symbols;
        private final Map<Symbol, Symbol> renamed = new HashMap<>();

        Fuser(SymbolAllocator symbols) {
            this.symbols = symbols;
        }

        @Nullable
        Plan fuse(Plan first, Plan second) {
            if (first instanceof Project || second instanceof Project) {
                return projections(asProject(first), asProject(second));
            }
            if (first.getClass() != second.getClass()
                    || first.inputs().size() != second.inputs().size()) {
                return null;
            }
            if (first instanceof Scan scan) {
                return scans(scan, (Scan) second);
            }
            if (first instanceof Shared shared) {
                Shared other = (Shared) second;
                for (int i = 0; i < shared.outputs().size() && shared.id() == other.id(); i++) {
                    renamed.put(other.outputs().get(i), shared.outputs().get(i));
                }
                return shared.id() == other.id() ? first : null;
            }
            List<Plan> inputs = new ArrayList<>();
            for (int i = 0; i < first.inputs().size(); i++) {
                Plan input = fuse(first.inputs().get(i), second.inputs().get(i));
                if (input == null) {
                    return null;
                }
                inputs.add(input);
            }
            return operators(first, Plans.mapExpressions(second, this::rename), inputs);
        }

        private @Nullable Plan operators(Plan first, Plan second, List<Plan> inputs) {
            return switch (first) {
                case Filter filter
                when isSame(filter.condition(), ((Filter) second).condition()) -> Plans.withInputs(first, inputs);
                case Join join
                when second instanceof Join other
                        && join.kind() == other.kind()
                        && isSame(join.condition(), other.condition()) -> Plans.withInputs(first, inputs);
                case Aggregate aggregate
                when second instanceof Aggregate other && isSame(aggregate.keys(), other.keys()) ->
                    new Aggregate(
                            inputs.getFirst(),
                            aggregate.keys(),
                            merge(
                                    aggregate.calls(),
                                    other.calls(),
                                    AggregateCall::output,
                                    call -> List.of(
                                            call.function(), call.arguments(), call.distinct(), call.filter())));
                case Window window
                when second instanceof Window other
                        && isSame(window.partitionBy(), other.partitionBy())
                        && window.orderBy().equals(Lists.map(other.orderBy(), this::renameKey)) ->
                    new Window(
                            inputs.getFirst(),
                            window.partitionBy(),
                            window.orderBy(),
                            merge(
                                    window.calls(),
                                    other.calls(),
                                    WindowCall::output,
                                    call -> List.of(
                                            call.function(),
                                            call.arguments(),
                                            call.distinct(),
                                            call.ignoreNulls(),
                                            call.frame())));
                case Union union -> unions(union, (Union) second, inputs);
                default -> null;
            };
        }

        private static Project asProject(Plan plan) {
            return plan instanceof Project project
                    ? project
                    : new Project(plan, Lists.map(plan.outputs(), Assignment::identity));
        }

        private @Nullable Plan projections(Project first, Project second) {
            Plan input = fuse(first.input(), second.input());
            if (input == null) {
                return null;
            }
            List<Assignment> added = Lists.map(second.assignments(), assignment -> {
                Expression value = rename(assignment.value());
                return new Assignment(
                        assignment.value().equals(assignment.symbol()) ? (Symbol) value : assignment.symbol(), value);
            });
            List<Assignment> all = new ArrayList<>(first.assignments());
            Map<Expression, Symbol> byValue = new HashMap<>();
            all.forEach(assignment -> byValue.putIfAbsent(assignment.value(), assignment.symbol()));
            for (int i = 0; i < added.size(); i++) {
                Assignment assignment = added.get(i);
                Symbol existing = byValue.putIfAbsent(assignment.value(), assignment.symbol());
                renamed.put(second.assignments().get(i).symbol(), existing == null ? assignment.symbol() : existing);
                if (existing == null) {
                    all.add(assignment);
                }
            }
            return new Project(input, all);
        }

        private @Nullable Plan scans(Scan first, Scan second) {
            if (!first.source().equals(second.source())) {
                return null;
            }
            List<ScanColumn> all = merge(columns(first), columns(second), ScanColumn::symbol, ScanColumn::field);
            return new Scan(first.source(), Lists.map(all, ScanColumn::symbol), Lists.map(all, ScanColumn::field));
        }

        private record ScanColumn(Symbol symbol, int field) {}

        private static List<ScanColumn> columns(Scan scan) {
            List<ScanColumn> columns = new ArrayList<>();
            for (Symbol output : scan.outputs()) {
                columns.add(new ScanColumn(output, scan.fields().get(columns.size())));
            }
            return columns;
        }

        private Plan unions(Union first, Union second, List<Plan> branches) {
            List<UnionColumn> all = merge(columns(first), columns(second), UnionColumn::symbol, UnionColumn::sources);
            List<Symbol> outputs = Lists.map(all, UnionColumn::symbol);
            List<Plan> aligned = new ArrayList<>();
            for (Plan branch : branches) {
                aligned.add(Plans.project(
                        branch,
                        Lists.map(outputs, symbols::copy),
                        Lists.map(all, column -> column.sources().get(aligned.size()))));
            }
            return new Union(aligned, outputs);
        }

        /// A column of a union, and the column of each branch that it comes from.
        private record UnionColumn(Symbol symbol, List<Symbol> sources) {}

        private List<UnionColumn> columns(Union union) {
            List<List<Symbol>> branches = Lists.map(union.branches(), Plan::outputs);
            List<UnionColumn> columns = new ArrayList<>();
            for (Symbol output : union.outputs()) {
                columns.add(new UnionColumn(
                        output, Lists.map(branches, branch -> renameColumn(branch.get(columns.size())))));
            }
            return columns;
        }

        /// All of `first`, and those of `second` whose meaning is new.
        private <T> List<T> merge(
                List<T> first, List<T> second, Function<T, Symbol> symbol, Function<T, Object> meaning) {
            Map<Object, Symbol> known = new HashMap<>();
            first.forEach(item -> known.putIfAbsent(meaning.apply(item), symbol.apply(item)));
            List<T> all = new ArrayList<>(first);
            for (T item : second) {
                Symbol existing = known.putIfAbsent(meaning.apply(item), symbol.apply(item));
                if (existing == null) {
                    all.add(item);
                } else {
                    renamed.put(symbol.apply(item), existing);
                }
            }
            return all;
        }

        private static boolean isSame(Expression first, Expression second) {
            return new HashSet<>(Expressions.conjuncts(first)).equals(new HashSet<>(Expressions.conjuncts(second)));
        }

        private boolean isSame(List<Symbol> first, List<Symbol> second) {
            return new HashSet<>(first).equals(new HashSet<>(Lists.map(second, this::renameColumn)));
        }

        private Expression rename(Expression expression) {
            return Expressions.substitute(expression, renamed);
        }

        private Symbol renameColumn(Symbol column) {
            return renamed.getOrDefault(column, column);
        }

        private SortKey renameKey(SortKey key) {
            return new SortKey(renameColumn(key.symbol()), key.descending(), key.nullsFirst());
        }
    }
}
