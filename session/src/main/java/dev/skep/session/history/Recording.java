package dev.skep.session.history;

import dev.skep.core.Environment;
import dev.skep.core.StatementContext;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.session.run.Execution;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// One statement of this process, from its start until its record is complete. Thread-safe.
public final class Recording {
    private static final int LONGEST_TEXT = 32 << 10;
    private static final int LONGEST_ERROR = 4 << 10;

    private final String id;
    private final String text;
    private final boolean holdsSecret;
    private final UnaryOperator<String> mask;
    private final StatementContext context;
    private final PlanSteps plans;
    /// Whether it reads rows that its user may not see, of which a plan's counts would tell.
    private final BooleanSupplier hidesRows;
    private final long startNanos = System.nanoTime();
    private volatile List<StatementRecord.Step> finalPlan = List.of();

    public Recording(String id, String statement, Execution execution) {
        this.id = id;
        this.mask = execution.session().configuration()::mask;
        String masked = mask.apply(statement);
        this.text = shortened(masked, LONGEST_TEXT);
        this.holdsSecret = !masked.equals(statement);
        this.context = execution.context();
        this.plans = execution.plans();
        this.hidesRows = execution.rights()::hidesRows;
    }

    static String shortened(String text, int longest) {
        return text.length() <= longest
                ? text
                : text.substring(0, longest) + "... " + (text.length() - longest) + " more characters";
    }

    /// Call it when the work has ended, on the statement's own thread, whose stack is deep enough for any plan.
    public void notePlan() {
        finalPlan = plan();
    }

    String id() {
        return id;
    }

    StatementContext context() {
        return context;
    }

    StatementRecord started() {
        return record(StatementRecord.State.RUNNING, null, null, null, null, List.of());
    }

    /// @param withPlan true only on a thread with a deep stack
    StatementRecord soFar(boolean withPlan) {
        var activity = new StatementRecord.Activity(
                ProcessHandle.current().pid(), hidesRows.getAsBoolean() ? 0 : context.progress());
        return record(StatementRecord.State.RUNNING, millis(), null, null, activity, withPlan ? plan() : List.of());
    }

    StatementRecord succeeded(long rows) {
        return record(StatementRecord.State.SUCCEEDED, millis(), rows, null, null, finalPlan);
    }

    StatementRecord failed(SkepException failure) {
        StatementRecord.State state =
                failure.code() == ErrorCode.CANCELLED ? StatementRecord.State.CANCELLED : StatementRecord.State.FAILED;
        // A message may quote a part of a secret, or its other spelling.
        String error = !holdsSecret || state == StatementRecord.State.CANCELLED
                ? mask.apply(failure.headline())
                : new SkepException(
                                failure.code(),
                                failure.position(),
                                "The reason is not kept, as the statement holds a secret",
                                null)
                        .headline();
        return record(state, millis(), null, shortened(error, LONGEST_ERROR), null, finalPlan);
    }

    private List<StatementRecord.Step> plan() {
        return hidesRows.getAsBoolean() ? List.of() : plans.steps(!holdsSecret);
    }

    double millis() {
        return PlanSteps.millis(System.nanoTime() - startNanos);
    }

    private StatementRecord record(
            StatementRecord.State state,
            @Nullable Double millis,
            @Nullable Long rows,
            @Nullable String error,
            StatementRecord.@Nullable Activity activity,
            List<StatementRecord.Step> plan) {
        Environment environment = context.environment();
        return new StatementRecord(
                id,
                state,
                environment.user(),
                environment.database(),
                text,
                environment.now(),
                millis,
                rows,
                error,
                activity,
                plan);
    }
}
