package dev.skep.metastore.jdbc;

import java.sql.Blob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One connection, with its prepared statements. For one thread at a time.
final class Link {
    private static final int MOST_PREPARED = 256;

    private final Connection connection;
    private final Dialect dialect;
    private final LinkedHashMap<String, PreparedStatement> prepared = new LinkedHashMap<>(16, 0.75f, true);

    Link(Connector connector) throws SQLException {
        connection = connector.opener().open();
        dialect = connector.dialect();
    }

    List<Row> query(String text, @Nullable Object... arguments) throws SQLException {
        List<Row> rows = new ArrayList<>();
        try (ResultSet result = bind(prepare(text), arguments).executeQuery()) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                @Nullable Object[] values = new Object[width];
                for (int i = 0; i < width; i++) {
                    Object value = result.getObject(i + 1);
                    values[i] = value instanceof String stored
                            ? dialect.fromStored(stored)
                            : value instanceof Blob ? result.getBytes(i + 1) : value;
                }
                rows.add(new Row(values));
            }
        } catch (SQLException e) {
            throw forgetting(text, e);
        }
        return rows;
    }

    /// The names of the columns that `query` returns.
    List<String> columns(String query) throws SQLException {
        try (ResultSet result = prepare(query).executeQuery()) {
            List<String> names = new ArrayList<>();
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                names.add(result.getMetaData().getColumnName(i));
            }
            return names;
        }
    }

    int update(String text, @Nullable Object... arguments) throws SQLException {
        try {
            return bind(prepare(text), arguments).executeUpdate();
        } catch (SQLException e) {
            throw forgetting(text, e);
        }
    }

    void batch(String text, List<@Nullable Object[]> rows) throws SQLException {
        try {
            PreparedStatement statement = prepare(text);
            for (@Nullable Object[] arguments : rows) {
                bind(statement, arguments).addBatch();
            }
            statement.executeBatch();
        } catch (SQLException e) {
            throw forgetting(text, e);
        }
    }

    boolean isClosed() {
        try {
            return connection.isClosed();
        } catch (SQLException _) {
            return true;
        }
    }

    void close() {
        try {
            connection.close();
        } catch (SQLException _) {
            // The database undoes what a connection leaves open, however it ends.
        }
    }

    private PreparedStatement prepare(String text) throws SQLException {
        PreparedStatement statement = prepared.get(text);
        if (statement == null) {
            statement = connection.prepareStatement(text);
            prepared.put(text, statement);
            if (prepared.size() > MOST_PREPARED) {
                prepared.pollFirstEntry().getValue().close();
            }
        }
        return statement;
    }

    private PreparedStatement bind(PreparedStatement statement, @Nullable Object[] arguments) throws SQLException {
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, arguments[i] instanceof String text ? dialect.toStored(text) : arguments[i]);
        }
        return statement;
    }

    /// SQLite's driver cannot run a statement again once it has failed.
    private SQLException forgetting(String text, SQLException failure) {
        try (PreparedStatement _ = prepared.remove(text)) {
            return failure;
        } catch (SQLException _) {
            return failure;
        }
    }
}
