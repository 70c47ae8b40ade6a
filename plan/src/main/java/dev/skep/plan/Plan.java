package dev.skep.plan;

import dev.skep.core.Lists;
import dev.skep.functions.BoundFunction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/// A relational operator. A rewrite builds new nodes and never changes old ones.
///
/// Each symbol is defined by one node, and the [#outputs] of a node are distinct.
public sealed interface Plan extends Serializable {
    /// @param fields for each output, its position in the source: data columns, partition columns, then virtual ones
    record Scan(ScanSource source, List<Symbol> outputs, List<Integer> fields) implements Plan {}

    /// Rows of expressions that use no columns.
    record Values(List<Symbol> outputs, List<List<Expression>> rows) implements Plan {}

    record Filter(Plan input, Expression condition) implements Plan {}

    record Project(Plan input, List<Assignment> assignments) implements Plan {}

    /// The engine holds the right side in memory, keyed by the equalities in `condition`, and streams the left.
    record Join(JoinKind kind, Plan left, Plan right, Expression condition) implements Plan {}

    /// Each left row with a `mark`: `test` joined by OR, in three-valued logic, over the right rows for which
    /// `condition` is true. For `EXISTS` the test is `TRUE`; for `IN` it is the equality.
    record MarkJoin(Plan left, Plan right, Expression condition, Expression test, Symbol mark) implements Plan {}

    /// One row for each distinct value of `keys`, or exactly one row if there are no keys.
    record Aggregate(Plan input, List<Symbol> keys, List<AggregateCall> calls) implements Plan {}

    /// Each input row once for each projection; grouping sets are an aggregate over this.
    record Expand(Plan input, List<Symbol> outputs, List<List<Expression>> projections) implements Plan {}

    record Window(Plan input, List<Symbol> partitionBy, List<SortKey> orderBy, List<WindowCall> calls)
            implements Plan {}

    /// Each input row beside each row that a table function makes of it; if `outer`, beside NULLs when it makes none.
    record Generate(
            Plan input, BoundFunction function, List<Expression> arguments, List<Symbol> generated, boolean outer)
            implements Plan {}

    /// A stable sort. The order lasts through filters, projections, limits, writes and the left side of joins, and
    /// reaches the functions of an aggregate.
    record Sort(Plan input, List<SortKey> keys) implements Plan {}

    record Limit(Plan input, long offset, long count) implements Plan {
        /// How many rows of the input it needs.
        public long end() {
            return offset + Math.min(count, Long.MAX_VALUE - offset);
        }
    }

    /// The rows of a view whose reader may not see what it reads. Of the expressions above, only those that can
    /// tell nothing of a row may be moved below.
    record Barrier(Plan input, String view) implements Plan {}

    /// The rows of all branches, whose outputs match `outputs` by position and type.
    record Union(List<Plan> branches, List<Symbol> outputs) implements Plan {}

    /// One use of a subplan that runs once. All nodes with this `id` have the same `input`, whose outputs match
    /// `outputs` by position.
    record Shared(int id, Plan input, List<Symbol> outputs) implements Plan {}

    /// The rows that a user's program makes of all the columns of `input`.
    record Transform(Plan input, Script script, List<Symbol> outputs) implements Plan {}

    /// Writes its input to staged files, and returns rows that describe them for the commit.
    record Write(Plan input, WriteTarget target, List<Symbol> outputs) implements Plan {}

    default List<Plan> inputs() {
        return switch (this) {
            case Scan _, Values _ -> List.of();
            case Filter filter -> List.of(filter.input());
            case Project project -> List.of(project.input());
            case Join join -> List.of(join.left(), join.right());
            case MarkJoin join -> List.of(join.left(), join.right());
            case Aggregate aggregate -> List.of(aggregate.input());
            case Expand expand -> List.of(expand.input());
            case Window window -> List.of(window.input());
            case Generate generate -> List.of(generate.input());
            case Sort sort -> List.of(sort.input());
            case Barrier barrier -> List.of(barrier.input());
            case Limit limit -> List.of(limit.input());
            case Union union -> union.branches();
            case Shared shared -> List.of(shared.input());
            case Transform transform -> List.of(transform.input());
            case Write write -> List.of(write.input());
        };
    }

    /// The columns of each row, in order.
    default List<Symbol> outputs() {
        return switch (this) {
            case Scan _, Values _, Expand _, Union _, Shared _, Transform _, Write _ ->
                throw new AssertionError("a record component");
            case Filter filter -> filter.input().outputs();
            case Project project -> Lists.map(project.assignments(), Assignment::symbol);
            case Join _, MarkJoin _ -> addOutputs(this, new ArrayList<>());
            case Aggregate aggregate ->
                Lists.concat(aggregate.keys(), Lists.map(aggregate.calls(), AggregateCall::output));
            case Window window -> Lists.concat(window.input().outputs(), Lists.map(window.calls(), WindowCall::output));
            case Generate generate -> Lists.concat(generate.input().outputs(), generate.generated());
            case Sort sort -> sort.input().outputs();
            case Barrier barrier -> barrier.input().outputs();
            case Limit limit -> limit.input().outputs();
        };
    }

    /// Fills one list for a whole chain of joins, where a list for each would take quadratic time.
    private static List<Symbol> addOutputs(Plan plan, List<Symbol> outputs) {
        if (plan instanceof Join join) {
            if (join.kind().returnsLeftColumns()) {
                addOutputs(join.left(), outputs);
            }
            if (join.kind().returnsRightColumns()) {
                addOutputs(join.right(), outputs);
            }
        } else if (plan instanceof MarkJoin join) {
            addOutputs(join.left(), outputs).add(join.mark());
        } else if (plan instanceof Filter filter) {
            addOutputs(filter.input(), outputs);
        } else {
            outputs.addAll(plan.outputs());
        }
        return outputs;
    }
}
