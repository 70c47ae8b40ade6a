package dev.skep.metastore.jdbc;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.metastore.MetastoreSettings;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import org.jspecify.annotations.Nullable;

/// Opens connections to one database.
///
/// @param location how messages name the database; it holds no password
record Connector(Dialect dialect, String location, Opener opener) {
    /// Writers hold their turn only while they record a change, so a wait this long means that one is stuck.
    static final int LOCK_WAIT_SECONDS = 120;

    interface Opener {
        /// The connection commits each statement that is outside a transaction.
        Connection open() throws SQLException;
    }

    SkepException failure(Exception cause) {
        return new SkepException(
                        ErrorCode.METASTORE,
                        "The metastore " + location + " cannot be used: " + reason(cause),
                        hint(cause))
                .causedBy(cause);
    }

    /// The first line of the innermost SQL error: the rest repeats statements and their values.
    private static String reason(Exception cause) {
        Exception shown =
                cause instanceof BatchUpdateException && cause.getCause() instanceof SQLException inner ? inner : cause;
        return String.valueOf(shown.getMessage()).lines().findFirst().orElse("");
    }

    private @Nullable String hint(Exception cause) {
        if (dialect == Dialect.SQLITE || !(cause instanceof SQLException error)) {
            return null;
        }
        if (isLost(error)) {
            return "Check that the server of " + MetastoreSettings.URL.key()
                    + " is running. The next statement connects again.";
        }
        return switch (String.valueOf(error.getSQLState())) {
            case "28000", "28P01" ->
                "Check " + MetastoreSettings.USER.key() + " and " + MetastoreSettings.PASSWORD.key() + ".";
            case "22001" -> "A name is longer than the metastore's column for it.";
            case "3D000" -> CREATE_HINT;
            default -> error.getErrorCode() == MYSQL_UNKNOWN_DATABASE ? CREATE_HINT : null;
        };
    }

    private static final int MYSQL_UNKNOWN_DATABASE = 1049;
    private static final String CREATE_HINT = "Create the database, or add createDatabaseIfNotExist=true to the URL.";

    /// Whether the error says that the connection is gone, or that the server is ending it.
    static boolean isLost(SQLException error) {
        String state = String.valueOf(error.getSQLState());
        return state.startsWith("08")
                || state.startsWith("57P")
                || state.equals("70100")
                || error instanceof SQLNonTransientConnectionException;
    }
}
