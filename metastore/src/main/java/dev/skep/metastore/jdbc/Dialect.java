package dev.skep.metastore.jdbc;

/// What differs between the databases that a metastore can live in. All other SQL is written once.
public enum Dialect {
    SQLITE("BEGIN", "BEGIN IMMEDIATE", "", "SELECT name FROM sqlite_master WHERE type = 'table'"),
    /// Also MariaDB.
    MYSQL(
            "START TRANSACTION READ ONLY",
            "START TRANSACTION",
            " FOR UPDATE",
            "SELECT TABLE_NAME FROM information_schema.TABLES WHERE TABLE_SCHEMA = DATABASE() AND TABLE_TYPE = 'BASE TABLE'"),
    POSTGRESQL(
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
            "BEGIN ISOLATION LEVEL READ COMMITTED",
            " FOR UPDATE",
            "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()");

    /// A noncharacter, which Unicode sets aside for such uses.
    private static final char ESCAPE = '\uFDD0';

    final String beginReading;
    final String beginWriting;
    final String lockRows;
    final String tableNames;

    Dialect(String beginReading, String beginWriting, String lockRows, String tableNames) {
        this.beginReading = beginReading;
        this.beginWriting = beginWriting;
        this.lockRows = lockRows;
        this.tableNames = tableNames;
    }

    /// PostgreSQL's text cannot hold the character 0, which is a common delimiter.
    String toStored(String text) {
        if (this != POSTGRESQL || (text.indexOf(0) < 0 && text.indexOf(ESCAPE) < 0)) {
            return text;
        }
        return text.replace("" + ESCAPE, ESCAPE + "1").replace("\0", ESCAPE + "0");
    }

    String fromStored(String text) {
        if (this != POSTGRESQL || text.indexOf(ESCAPE) < 0) {
            return text;
        }
        return text.replace(ESCAPE + "0", "\0").replace(ESCAPE + "1", "" + ESCAPE);
    }
}
