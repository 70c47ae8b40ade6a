package dev.skep.metastore.access;

import dev.skep.metastore.jdbc.Dialect;
import dev.skep.metastore.jdbc.Sql;
import java.util.List;
import java.util.Optional;

/// Texts that each user keeps for themselves, by kind and key. Thread-safe.
///
/// They change at every pause in typing, so each statement here commits itself, and no other process has to read
/// the catalog again because of it.
public final class Documents {
    private static final String OF_KIND = " WHERE USER_NAME = ? AND KIND = ?";
    private static final String OF_KEY = OF_KIND + " AND DOCUMENT_KEY = ?";

    private final Sql sql;

    Documents(Sql sql) {
        this.sql = sql;
    }

    /// In order.
    public List<String> keys(String user, String kind) {
        return sql.list(
                "SELECT DOCUMENT_KEY FROM SKEP_DOCUMENTS" + OF_KIND + " ORDER BY DOCUMENT_KEY",
                row -> row.getString(1),
                user,
                kind);
    }

    /// In the order of their keys.
    public List<String> all(String user, String kind) {
        return sql.list(
                "SELECT BODY FROM SKEP_DOCUMENTS" + OF_KIND + " ORDER BY DOCUMENT_KEY",
                row -> row.getString(1),
                user,
                kind);
    }

    public Optional<String> get(String user, String kind, String key) {
        return sql.first("SELECT BODY FROM SKEP_DOCUMENTS" + OF_KEY, row -> row.getString(1), user, kind, key);
    }

    /// Adds or replaces one.
    public void put(String user, String kind, String key, String body) {
        String conflict = sql.dialect() == Dialect.MYSQL
                ? "ON DUPLICATE KEY UPDATE"
                : "ON CONFLICT (USER_NAME, KIND, DOCUMENT_KEY) DO UPDATE SET";
        sql.update(
                "INSERT INTO SKEP_DOCUMENTS VALUES (?, ?, ?, ?) " + conflict + " BODY = ?",
                user,
                kind,
                key,
                body,
                body);
    }

    /// Returns whether there was one.
    public boolean remove(String user, String kind, String key) {
        return sql.update("DELETE FROM SKEP_DOCUMENTS" + OF_KEY, user, kind, key) > 0;
    }
}
