package dev.skep.server.hive;

import dev.skep.core.error.SkepException;
import dev.skep.session.Cursor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.THandleIdentifier;
import org.apache.hive.service.rpc.thrift.TJobExecutionStatus;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TProgressUpdateResp;
import org.apache.hive.service.rpc.thrift.TTableSchema;

/// A statement or a listing that a client holds a handle of. Thread-safe.
///
/// Clients fetch only from a finished operation. So a query counts as finished once its rows fill the cursor, and
/// goes on as they are fetched; a failure after that is the answer to a fetch.
final class Operation {
    /// Hive's driver holds its connection during a poll, so a cancel waits this long at most.
    private static final Duration POLL = Duration.ofMillis(250);

    /// Beeline formats exactly this many headings.
    private static final List<String> PROGRESS_HEADINGS = List.of("STATEMENT", "", "", "", "", "", "", "", "");

    private static final String LOG_LEVEL = "INFO  : ";
    private static final int MOST_LOG_LINES = 1000;

    private final THandleIdentifier handle = Handles.create();
    private final ClientSession session;
    private final Cursor cursor;
    private final ResultReader reader;
    private final RowSets rowSets = new RowSets(this);
    private final Activity activity = new Activity();

    private final long started = System.currentTimeMillis();
    private final List<String> log = new ArrayList<>();
    private int logRead;
    private volatile boolean hasResult = true;
    private volatile boolean showedProgress;
    private volatile long finished;

    Operation(ClientSession session, Cursor cursor) {
        this.session = session;
        this.cursor = cursor;

        this.reader = new ResultReader(cursor);
        if (!cursor.id().isEmpty()) {
            log.add(LOG_LEVEL + "Executing command(queryId=" + cursor.id() + ")");
        }
    }

    THandleIdentifier handle() {
        return handle;
    }

    ClientSession session() {
        return session;
    }

    Cursor cursor() {
        return cursor;
    }

    ResultReader reader() {
        return reader;
    }

    RowSets rowSets() {
        return rowSets;
    }

    Activity activity() {
        return activity;
    }

    /// Waits a little for the statement to be planned, so that one which is wrong fails at once, as in Hive. Returns
    /// whether it has a result.
    boolean awaitPlan(String statement) {
        hasResult =
                cursor.awaitColumns(POLL) ? cursor.hasColumns() : ResultGuess.hasResult(statement, session.session());
        if (hasResult) {
            cursor.awaitColumns(POLL.multipliedBy(8));
        }
        return hasResult;
    }

    /// Returns whether the statement has a result.
    boolean awaitFinish() {
        boolean over;
        do {
            over = isFinished(POLL);
        } while (!over);
        return cursor.hasColumns();
    }

    /// Whether the statement is at work, rather than ended or waiting for its rows to be fetched.
    boolean isWorking() {
        return !isFinished(Duration.ZERO);
    }

    /// Whether the client has nothing more to learn from it but its outcome.
    boolean isSpent() {
        return cursor.isDone() && (reader.isExhausted() || !cursor.hasColumns() || cursor.failure() != null);
    }

    /// Waits a little for a change, since clients ask again without a pause.
    void report(TGetOperationStatusResp status, boolean withProgress) {
        boolean over = isFinished(POLL);
        status.setOperationStarted(started);
        status.setHasResultSet(over ? cursor.hasColumns() : hasResult);
        if (!over) {
            status.setOperationState(cursor.hasBegun() ? TOperationState.RUNNING_STATE : TOperationState.PENDING_STATE);
        } else if (cursor.failure() instanceof SkepException failure) {
            status.setOperationState(
                    switch (failure.code()) {
                        case CANCELLED -> TOperationState.CANCELED_STATE;
                        case TIMED_OUT -> TOperationState.TIMEDOUT_STATE;
                        default -> TOperationState.ERROR_STATE;
                    });
            status.setSqlState(failure.code().sqlState());
            status.setErrorCode(failure.code().number());
            status.setErrorMessage(Statuses.message(failure));
        } else {
            status.setOperationState(TOperationState.FINISHED_STATE);
            status.setNumModifiedRows(cursor.hasColumns() ? -1 : cursor.finish().rows());
        }
        if (over) {
            status.setOperationCompleted(finished);
        }
        if (withProgress) {
            status.setProgressUpdateResponse(progress(over));
        }
    }

    /// Each line is returned once, unless the client asks for the log from its start.
    synchronized List<String> readLog(boolean fromStart, long most) {
        if (fromStart) {
            logRead = 0;
        } else if (logRead > MOST_LOG_LINES) {
            log.subList(0, logRead).clear();
            logRead = 0;
        }
        if (log.size() - logRead < MOST_LOG_LINES) {
            cursor.takeMessages().forEach(message -> log.add(LOG_LEVEL + message));
        }
        int from = logRead;
        logRead += (int) Math.min(most, log.size() - from);
        return List.copyOf(log.subList(from, logRead));
    }

    /// Waits a little for the statement to stop, so that the next status tells its outcome.
    void cancel() {
        cursor.cancel();
        cursor.awaitEnd(POLL);
    }

    void close() {
        session.close(this);
    }

    TTableSchema schema() {
        return WireType.describe(cursor.columns(), session.version());
    }

    private boolean isFinished(Duration patience) {
        if (finished == 0 && cursor.awaitBacklog(patience)) {
            finished = System.currentTimeMillis();
        }
        return finished != 0;
    }

    /// A statement that ends within its first poll gets no progress bar.
    private TProgressUpdateResp progress(boolean over) {
        TJobExecutionStatus status = !over
                ? TJobExecutionStatus.IN_PROGRESS
                : showedProgress ? TJobExecutionStatus.COMPLETE : TJobExecutionStatus.NOT_AVAILABLE;
        showedProgress |= !over;
        double done = over && cursor.failure() == null ? 1 : cursor.progress();
        return new TProgressUpdateResp(PROGRESS_HEADINGS, List.of(), done, status, over ? "ENDED" : "RUNNING", started);
    }
}
