package dev.skep.metastore;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One connection to the metastore's database, with its prepared statements. For one thread at a time.
final class Sql implements AutoCloseable {
    /// Makes a value of the current row.
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /// Looks at the current row.
    interface RowVisitor {
        void visit(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final String location;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();
    private long nextId;

    /// @param connection with auto-commit off
    /// @param location how messages name the database
    Sql(Connection connection, String location) {
        this.connection = connection;
        this.location = location;
    }

    String location() {
        return location;
    }

    /// `visitor` may run other queries, but not this one.
    void forEach(String query, RowVisitor visitor, @Nullable Object... arguments) {
        try (ResultSet row = bind(query, arguments).executeQuery()) {
            while (row.next()) {
                visitor.visit(row);
            }
        } catch (SQLException e) {
            prepared.remove(query);
            throw failure(location, e);
        }
    }

    <T> List<T> list(String query, RowReader<T> reader, @Nullable Object... arguments) {
        List<T> values = new ArrayList<>();
        forEach(query, row -> values.add(reader.read(row)), arguments);
        return values;
    }

    <T> Optional<T> first(String query, RowReader<T> reader, @Nullable Object... arguments) {
        List<T> values = list(query, reader, arguments);
        return values.isEmpty() ? Optional.empty() : Optional.of(values.getFirst());
    }

    /// The values of the rows, grouped by the id in their first column.
    <T> Map<Long, List<T>> grouped(String query, RowReader<T> reader, @Nullable Object... arguments) {
        Map<Long, List<T>> groups = new HashMap<>();
        forEach(
                query,
                row -> groups.computeIfAbsent(row.getLong(1), _ -> new ArrayList<>())
                        .add(reader.read(row)),
                arguments);
        return groups;
    }

    /// Returns the number of rows changed.
    int update(String statement, @Nullable Object... arguments) {
        try {
            return bind(statement, arguments).executeUpdate();
        } catch (SQLException e) {
            prepared.remove(statement);
            throw failure(location, e);
        }
    }

    /// Waits until no other writer is at work, and keeps the others out until the transaction ends.
    void beginWriting() {
        update("UPDATE SEQUENCE_TABLE SET NEXT_VAL = NEXT_VAL");
        nextId = list("SELECT NEXT_VAL FROM SEQUENCE_TABLE", row -> row.getLong(1))
                .getFirst();
    }

    /// A number that no committed transaction has had.
    long newId() {
        return nextId++;
    }

    void commitWrites() {
        update("UPDATE SEQUENCE_TABLE SET NEXT_VAL = ?", nextId);
        commit();
    }

    void commit() {
        try {
            connection.commit();
        } catch (SQLException e) {
            throw failure(location, e);
        }
    }

    void rollback() {
        try {
            connection.rollback();
        } catch (SQLException e) {
            throw failure(location, e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(location, e);
        }
    }

    static SkepException failure(String location, Exception cause) {
        return new SkepException(
                        ErrorCode.METASTORE, "The metastore " + location + " cannot be used: " + cause.getMessage())
                .causedBy(cause);
    }

    private PreparedStatement bind(String text, @Nullable Object[] arguments) throws SQLException {
        PreparedStatement statement = prepared.get(text);
        if (statement == null) {
            statement = connection.prepareStatement(text);
            prepared.put(text, statement);
        }
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, arguments[i]);
        }
        return statement;
    }
}
