package dev.skep.bench.server;

import dev.skep.bench.engine.ServerProcess;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;

/// One busy client of the load run. It knows every row that it should get.
final class LoadClient {
    static final int ROWS = 1_000_000;

    /// Row `id` has `kind = id % 100` and `name = 'n' || id`.
    static final List<String> SETUP = List.of(
            "CREATE TABLE digits AS SELECT n FROM (SELECT posexplode(split(space(999), ' ')) AS (n, blank)) t",
            "CREATE TABLE facts STORED AS ORC AS SELECT id, id % 100 AS kind, concat('n', id) AS name"
                    + " FROM (SELECT a.n * 1000L + b.n AS id FROM digits a, digits b) t ORDER BY id");

    private static final int INSERTS_BEFORE_EMPTYING = 20;

    private final ServerProcess server;
    private final Random random;
    private final String table;
    private long inserted;

    LoadClient(ServerProcess server, int number) {
        this.server = server;
        this.random = new Random(number);
        this.table = "own_" + number;
    }

    /// Does one piece of work, chosen at random, in a session whose variable `me` is `session`.
    ///
    /// @throws SQLException also for a wrong row
    void step(Connection connection, int session) throws SQLException, IOException {
        long id = random.nextInt(ROWS - 50_000);
        int choice = random.nextInt(100);
        try (Statement statement = connection.createStatement()) {
            if (choice < 40) {
                expect(
                        statement,
                        "SELECT length(name) * 1000 + kind FROM facts WHERE id = " + id,
                        1,
                        _ -> ("n" + id).length() * 1000L + id % 100);
            } else if (choice < 60) {
                expect(
                        statement,
                        "SELECT sum(id) FROM facts GROUP BY kind ORDER BY kind",
                        100,
                        kind -> 10_000 * kind + 100L * 9_999 * 10_000 / 2);
            } else if (choice < 70) {
                expect(statement, "SELECT ${me}", 1, _ -> session);
            } else if (choice < 80) {
                expect(
                        statement,
                        "SELECT id, name FROM facts WHERE id >= " + id + " LIMIT 20000",
                        20_000,
                        row -> id + row);
            } else if (choice < 87) {
                expect(
                        statement,
                        "SELECT count(DISTINCT b.name) FROM facts a JOIN facts b ON a.id = b.id + 1 WHERE b.id BETWEEN "
                                + id + " AND " + (id + 39_999),
                        1,
                        _ -> 40_000);
            } else if (choice < 92) {
                write(statement);
            } else if (choice < 97) {
                abandon(statement);
            } else {
                visit();
            }
        }
    }

    private void write(Statement statement) throws SQLException {
        if (inserted % INSERTS_BEFORE_EMPTYING == 0) {
            statement.execute("DROP TABLE IF EXISTS " + table + " PURGE");
            statement.execute("CREATE TABLE " + table + " (n BIGINT)");
            inserted = 0;
        }
        statement.execute("INSERT INTO " + table + " VALUES (" + inserted++ + ")");
        expect(statement, "SELECT n FROM " + table + " ORDER BY n", inserted, row -> row);
    }

    /// Closes a large result after its first row.
    private static void abandon(Statement statement) throws SQLException {
        statement.setFetchSize(100);
        try (ResultSet rows = statement.executeQuery("SELECT * FROM facts")) {
            check(rows.next() && rows.getLong(1) == 0, "the first row of facts");
        }
    }

    /// A session that comes and goes.
    private void visit() throws SQLException, IOException {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TEMPORARY TABLE passing AS SELECT n FROM digits WHERE n < 10");
            expect(statement, "SELECT n FROM passing ORDER BY n", 10, row -> row);
        }
    }

    /// A second column, if there is one, must be the name of the id in the first.
    static void expect(Statement statement, String query, long count, LongUnaryOperator valueOfRow)
            throws SQLException {
        try (ResultSet rows = statement.executeQuery(query)) {
            boolean named = rows.getMetaData().getColumnCount() > 1;
            long row = 0;
            for (; rows.next(); row++) {
                long value = valueOfRow.applyAsLong(row);
                check(rows.getLong(1) == value && (!named || rows.getString(2).equals("n" + value)), query);
            }
            check(row == count, query);
        }
    }

    private static void check(boolean right, String what) throws SQLException {
        if (!right) {
            throw new SQLException("Wrong rows for " + what);
        }
    }
}
