package dev.skep.metastore;

import dev.skep.core.Lists;
import dev.skep.metastore.jdbc.SharedLocks;
import dev.skep.metastore.jdbc.Sql;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/// Commit numbers and journals, in a database that processes with different homes share. Each call commits itself,
/// so that a journal is on record before its steps are taken. Thread-safe.
public final class CommitRecords {
    /// Even as escaped text, this fits the smallest packet that servers allow by default.
    private static final int PIECE_BYTES = 1 << 20;

    private final Sql sql;
    private final SharedLocks locks;
    private final Home home;

    public CommitRecords(Sql sql, SharedLocks locks, Home home) {
        this.sql = sql;
        this.locks = locks;
        this.home = home;
    }

    public SharedLocks locks() {
        return locks;
    }

    /// This process's.
    public Home home() {
        return home;
    }

    /// By slot.
    public List<Long> numbers() {
        return sql.list("SELECT COMMIT_NUMBER FROM SKEP_SLOTS ORDER BY SLOT_ID", row -> row.getLong(1));
    }

    /// A writer that has lost its locks cannot turn back the number of one that came after it.
    public void setNumber(List<Integer> slots, long number) {
        Sql.inLists(
                slots,
                (marks, arguments) -> sql.update(
                        "UPDATE SKEP_SLOTS SET COMMIT_NUMBER = ? WHERE COMMIT_NUMBER <= ? AND SLOT_ID IN (" + marks
                                + ")",
                        Lists.concat(List.<Object>of(number, number | 1), List.of(arguments))
                                .toArray()));
    }

    public List<String> names(String shelf) {
        return sql.list(
                "SELECT RECORD_NAME FROM SKEP_LEDGER WHERE SHELF = ? AND PIECE = 0", row -> row.getString(1), shelf);
    }

    /// Empty if there is no such record.
    public byte[] read(String shelf, String name) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        sql.forEach(
                "SELECT CONTENT FROM SKEP_LEDGER WHERE RECORD_NAME = ? AND SHELF = ? ORDER BY PIECE",
                row -> bytes.writeBytes(row.getBytes(1)),
                name,
                shelf);
        return bytes.toByteArray();
    }

    public void append(String shelf, String name, byte[] bytes) {
        int piece = sql.list("SELECT COUNT(*) FROM SKEP_LEDGER WHERE RECORD_NAME = ?", row -> row.getInt(1), name)
                .getFirst();
        for (int from = 0; from < bytes.length; from += PIECE_BYTES) {
            sql.update(
                    "INSERT INTO SKEP_LEDGER VALUES (?, ?, ?, ?)",
                    shelf,
                    name,
                    piece++,
                    Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + PIECE_BYTES)));
        }
    }

    public void replace(String shelf, String name, byte[] bytes) {
        sql.atomically(() -> {
            delete(shelf, name);
            append(shelf, name, bytes);
        });
    }

    public void move(String name, String shelf) {
        sql.update("UPDATE SKEP_LEDGER SET SHELF = ? WHERE RECORD_NAME = ?", shelf, name);
    }

    public void delete(String shelf, String name) {
        sql.update("DELETE FROM SKEP_LEDGER WHERE RECORD_NAME = ? AND SHELF = ?", name, shelf);
    }
}
