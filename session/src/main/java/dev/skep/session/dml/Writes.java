package dev.skep.session.dml;

import dev.skep.core.Lists;
import dev.skep.core.type.PrimitiveType;
import dev.skep.plan.Assignment;
import dev.skep.plan.Expression;
import dev.skep.plan.Plan;
import dev.skep.plan.SymbolAllocator;
import dev.skep.session.run.Execution;
import dev.skep.tables.commit.Commit;
import dev.skep.tables.write.FileTarget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Runs the writes of one statement as one plan, so that a source that they share is read once.
public final class Writes {
    /// Rows, and where a commit wants them staged.
    ///
    /// @param counted whether the rows count among those that the statement affects
    public record Write(Plan rows, FileTarget target, boolean counted) {
        public Write(Plan rows, FileTarget target) {
            this(rows, target, true);
        }
    }

    private record Prepared(List<Write> writes, Plan plan) {}

    private Writes() {}

    /// Stages the rows in `commit`, and counts them as the statement's.
    ///
    /// @param planner called again if a table that it reads changes meanwhile
    public static void stage(Execution execution, Commit commit, Supplier<List<Write>> planner) {
        Prepared prepared = execution.consistently(() -> {
            List<Write> writes = planner.get();
            return new Prepared(
                    writes,
                    writes.isEmpty()
                            ? new Plan.Values(List.of(), List.of())
                            : execution.optimize(together(writes, execution.symbols())));
        });
        List<List<@Nullable Object>> files = execution.rowsOf(prepared.plan);
        Map<Object, List<List<@Nullable Object>>> byWrite = new HashMap<>();
        files.forEach(row -> byWrite.computeIfAbsent(Objects.requireNonNull(row.getLast()), _ -> new ArrayList<>())
                .add(row.subList(0, row.size() - 1)));
        for (int i = 0; i < prepared.writes.size(); i++) {
            Write write = prepared.writes.get(i);
            long rows = commit.addWritten(write.target, byWrite.getOrDefault((long) i, List.of()));
            execution.results().countWritten(write.counted ? rows : 0);
        }
    }

    /// Each row describes a staged file, and ends with the number of the write that made it.
    private static Plan together(List<Write> writes, SymbolAllocator symbols) {
        List<Plan> branches = new ArrayList<>();
        WriteIds ids = new WriteIds(writes.size() == 1);
        for (Write write : writes) {
            Plan plan = write.target.plan(ids.supply(write.rows, write.target), symbols);
            Assignment number = new Assignment(
                    symbols.create("write", PrimitiveType.INT),
                    new Expression.Literal(PrimitiveType.INT, (long) branches.size()));
            branches.add(new Plan.Project(
                    plan, Lists.concat(Lists.map(plan.outputs(), Assignment::identity), List.of(number))));
        }
        return branches.size() == 1
                ? branches.getFirst()
                : new Plan.Union(branches, Lists.map(branches.getFirst().outputs(), symbols::copy));
    }
}
