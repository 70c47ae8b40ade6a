package dev.skep.bench.width;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/// Any JDBC driver. It gets every value of a result as an object.
record JdbcClient(Connection connection) implements Client {
    @Override
    public Tally run(List<String> scripts) throws IOException {
        Tally all = Tally.NONE;
        for (String script : scripts) {
            for (String sql : script.split(THEN, -1)) {
                try (Statement statement = connection.createStatement()) {
                    all = statement.execute(sql) ? all.plus(tally(statement.getResultSet())) : all;
                } catch (SQLException e) {
                    throw new IOException(e.getMessage(), e);
                }
            }
        }
        return all;
    }

    private static Tally tally(ResultSet result) throws SQLException {
        int columns = result.getMetaData().getColumnCount();
        long rows = 0;
        long sum = 0;
        for (; result.next(); rows++) {
            sum += number(result.getObject(1));
            for (int column = 2; column <= columns; column++) {
                result.getObject(column);
            }
        }
        return new Tally(rows, sum);
    }

    private static long number(Object value) {
        if (value instanceof Number number) {
            return number.longValue();
        }
        String text = String.valueOf(value);
        int digits = 0;
        while (digits < text.length() && Character.isDigit(text.charAt(digits))) {
            digits++;
        }
        return digits == 0 ? 0 : Long.parseLong(text, 0, digits, 10);
    }

    @Override
    public void close() throws IOException {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
