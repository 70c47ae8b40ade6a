package dev.skep.metastore;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.sqlite.JDBC;

/// Opens the embedded database.
final class Sqlite {
    /// Writers hold the lock only while they record a change, so a wait this long means that one is stuck.
    private static final Duration LOCK_WAIT = Duration.ofMinutes(2);

    private Sqlite() {}

    static Sql open(Path file) {
        try {
            if (!Files.exists(file)) {
                create(file);
            }
            return connect(file.toUri().toString(), file.toString(), "FULL");
        } catch (IOException | SQLException e) {
            throw Sql.failure(file.toString(), e);
        }
    }

    static Sql inMemory() {
        try {
            Sql sql = connect(":memory:", "in memory", "OFF");
            Schema.create(sql);
            return sql;
        } catch (SQLException e) {
            throw Sql.failure("in memory", e);
        }
    }

    /// Builds the database under another name, so that nobody ever opens half of one. Synchronized because a file
    /// lock keeps out only other processes.
    private static synchronized void create(Path file) throws IOException, SQLException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        Path lockFile = file.resolveSibling(file.getFileName() + ".lock");
        try (FileChannel lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                var _ = lock.lock()) {
            if (Files.exists(file)) {
                return;
            }
            Path draft = file.resolveSibling(file.getFileName() + ".new");
            for (String suffix : List.of("-wal", "-shm")) {
                Files.deleteIfExists(Path.of(file + suffix));
                Files.deleteIfExists(Path.of(draft + suffix));
            }
            Files.deleteIfExists(draft);
            try (Sql sql = connect(draft.toUri().toString(), file.toString(), "NORMAL")) {
                Schema.create(sql);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static Sql connect(String address, String location, String synchronous) throws SQLException {
        Properties options = new Properties();
        options.setProperty("busy_timeout", Long.toString(LOCK_WAIT.toMillis()));
        // With a write-ahead log, readers and the writer never wait for each other.
        options.setProperty("journal_mode", "WAL");
        options.setProperty("synchronous", synchronous);
        options.setProperty("jdbc.get_generated_keys", "false");
        Connection connection = JDBC.createConnection(JDBC.PREFIX + address, options);
        connection.setAutoCommit(false);
        return new Sql(connection, location);
    }
}
