package dev.skep.bench.random;

import dev.skep.core.Lists;
import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.SkepSettings;
import dev.skep.session.ResultListener;
import dev.skep.session.Row;
import dev.skep.session.Rows;
import dev.skep.session.Session;
import dev.skep.session.Skep;
import dev.skep.stages.StageSettings;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// Runs a query on Skep, with and without its optimizer and in stages, and on DuckDB, and compares the rows.
final class Referee implements AutoCloseable {
    /// What the comparison showed.
    enum Verdict {
        AGREED,
        /// DuckDB cannot run the query, and Skep agrees with itself.
        AGREED_WITHOUT_DUCKDB,
        /// The query's intermediate results are too large to compute in good time.
        TOO_LARGE,
        DIFFERED
    }

    private static final long MOST_SECONDS = 20;

    /// @param details the answers, if they differ
    record Ruling(Verdict verdict, String details) {}

    /// The sorted rows, or an error.
    private record Answer(List<String> rows, @Nullable String error) {
        static Answer of(List<String> rows) {
            return new Answer(rows.stream().sorted().toList(), null);
        }

        @Override
        public String toString() {
            return error != null ? error : rows.size() + " rows " + rows.subList(0, Math.min(30, rows.size()));
        }
    }

    private static final Answer TIMED_OUT = new Answer(List.of(), "timed out");

    private final ScheduledExecutorService watch = Executors.newSingleThreadScheduledExecutor();
    private final Skep skep;
    private final Session session;
    private final RandomTables tables;
    private Connection duckDb;

    Referee(Path home, RandomTables tables) throws SQLException {
        skep = Skep.open(
                home,
                Map.of(
                        "hive.exec.dynamic.partition.mode",
                        "nonstrict",
                        StageSettings.LEAST_TASK_SIZE.key(),
                        "8",
                        StageSettings.BROADCAST_SIZE.key(),
                        "48"));
        session = skep.openSession();
        tables.forSkep().forEach(statement -> session.execute(statement, ResultListener.NONE));
        this.tables = tables;
        duckDb = openDuckDb(tables);
    }

    private static Connection openDuckDb(RandomTables tables) throws SQLException {
        Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = connection.createStatement()) {
            for (String sql : Lists.concat(List.of("SET threads = 1"), tables.forDuckDb())) {
                statement.execute(sql);
            }
        }
        return connection;
    }

    Ruling judge(String query) throws SQLException {
        Answer optimized = askSkep(query, true);
        Answer plain = askSkep(query, false);
        session.set(StageSettings.IN_PROCESS.key(), "3");
        Answer staged = askSkep(query, true);
        session.set(StageSettings.IN_PROCESS.key(), "0");
        if (optimized == TIMED_OUT || plain == TIMED_OUT || staged == TIMED_OUT) {
            return new Ruling(Verdict.TOO_LARGE, "");
        }
        Answer reference = askDuckDb(query);
        if (reference.error() == null && !reference.equals(plain)) {
            // DuckDB's optimizer has faults of its own.
            tellDuckDb("PRAGMA disable_optimizer");
            Answer second = askDuckDb(query);
            reference = second.equals(plain) ? second : reference;
            tellDuckDb("PRAGMA enable_optimizer");
        }
        if (optimized.error() == null
                && optimized.equals(plain)
                && optimized.equals(staged)
                && (reference.error() != null || reference.equals(plain))) {
            return new Ruling(reference.error() == null ? Verdict.AGREED : Verdict.AGREED_WITHOUT_DUCKDB, "");
        }
        return new Ruling(
                Verdict.DIFFERED,
                "%s%n  optimized:   %s%n  unoptimized: %s%n  in stages:   %s%n  DuckDB:      %s"
                        .formatted(query, optimized, plain, staged, reference));
    }

    private Answer askSkep(String query, boolean optimized) {
        session.set(SkepSettings.OPTIMIZER_ENABLED.key(), Boolean.toString(optimized));

        List<String> rows = new ArrayList<>();
        Future<?> timeOut = watch.schedule(session::cancel, MOST_SECONDS, TimeUnit.SECONDS);
        try (Rows result = session.query(query)) {
            for (Row row : result) {
                StringJoiner line = new StringJoiner("|");
                for (int column = 0; column < result.columns().size(); column++) {
                    line.add(text(row.get(column)));
                }
                rows.add(line.toString());
            }
        } catch (SkepException e) {
            return e.code() == ErrorCode.CANCELLED ? TIMED_OUT : new Answer(List.of(), e.headline());
        } finally {
            timeOut.cancel(false);
        }
        return Answer.of(rows);
    }

    private Answer askDuckDb(String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(QueryGenerator.forDuckDb(query))) {
            int columns = result.getMetaData().getColumnCount();
            while (result.next()) {
                StringJoiner line = new StringJoiner("|");
                for (int column = 1; column <= columns; column++) {
                    line.add(text(result.getObject(column)));
                }
                rows.add(line.toString());
            }
        } catch (SQLException e) {
            // After an internal error DuckDB refuses every later query.
            duckDb.close();
            duckDb = openDuckDb(tables);
            return new Answer(List.of(), String.valueOf(e.getMessage()));
        }
        return Answer.of(rows);
    }

    private void tellDuckDb(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String text(@Nullable Object value) {
        return value instanceof Number number
                ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
                : String.valueOf(value);
    }

    @Override
    public void close() throws SQLException {
        watch.shutdownNow();
        session.close();
        skep.close();
        duckDb.close();
    }
}
