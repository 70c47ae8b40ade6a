package dev.skep.bench.engine;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// DuckDB through its JDBC driver, with its database in memory.
final class DuckDbEngine implements Engine {
    private final Connection connection;

    DuckDbEngine() throws SQLException {
        this.connection = DriverManager.getConnection("jdbc:duckdb:");
    }

    @Override
    public List<List<@Nullable Object>> run(String sql) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet result = statement.getResultSet();
                int width = result.getMetaData().getColumnCount();
                while (result.next()) {
                    List<@Nullable Object> values = new ArrayList<>(width);
                    for (int i = 1; i <= width; i++) {
                        values.add(result.getObject(i));
                    }
                    rows.add(values);
                }
            }
        }
        return rows;
    }
}
