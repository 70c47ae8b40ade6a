package dev.skep.metastore.jdbc;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConnection;

/// Opens the embedded database.
public final class Sqlite {
    /// The bytes of a database that has the schema and no more. Loading them is many times quicker than making it.
    private static volatile byte @Nullable [] emptyImage;

    private Sqlite() {}

    public static Sql open(Path file) {
        Connector connector = connector(file.toUri().toString(), file.toString(), "FULL");
        try {
            if (!Files.exists(file)) {
                create(file);
            }
        } catch (IOException e) {
            throw connector.failure(e);
        }
        return new Sql(connector, false);
    }

    public static Sql inMemory() {
        byte[] image = emptyImage;
        List<SQLiteConnection> opened = new ArrayList<>();
        Sql sql = new Sql(
                new Connector(Dialect.SQLITE, "in memory", () -> {
                    opened.add(connect(":memory:", "OFF"));
                    if (image != null) {
                        opened.getLast().deserialize("main", image);
                    }
                    return opened.getLast();
                }),
                true);
        Schema.require(sql);
        if (image == null) {
            try {
                emptyImage = opened.getLast().serialize("main");
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }
        return sql;
    }

    /// Builds the database under another name, so that nobody ever opens half of one. Synchronized because a file
    /// lock keeps out only other processes.
    private static synchronized void create(Path file) throws IOException {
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
            try (Sql sql = new Sql(connector(draft.toUri().toString(), file.toString(), "NORMAL"), true)) {
                Schema.require(sql);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    static Connector connector(String address, String location, String synchronous) {
        return new Connector(Dialect.SQLITE, location, () -> connect(address, synchronous));
    }

    private static SQLiteConnection connect(String address, String synchronous) throws SQLException {
        Properties options = new Properties();
        options.setProperty("busy_timeout", Connector.LOCK_WAIT_SECONDS + "000");
        // With a write-ahead log, readers and the writer never wait for each other.
        options.setProperty("journal_mode", "WAL");
        options.setProperty("synchronous", synchronous);
        options.setProperty("jdbc.get_generated_keys", "false");
        SQLiteConnection connection = JDBC.createConnection(JDBC.PREFIX + address, options);
        // SQLite itself commits statements outside transactions. This stops the driver from trying after each.
        connection.getConnectionConfig().setAutoCommit(false);
        return connection;
    }
}
