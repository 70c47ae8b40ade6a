package dev.skep.tables.acid;

import dev.skep.core.StatementContext;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Table;
import dev.skep.tables.fs.LockFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// Tells the cleaner which states of a table some statement on this machine is still reading. Thread-safe.
///
/// Each compaction starts a new generation of its table. A statement holds a shared lock on the one byte of a file that
/// stands for its table and generation, so it costs no write, keeps nobody waiting, and dies with its process.
public final class Readers implements AutoCloseable {
    private static final String GENERATION = Parameters.HIDDEN_PREFIX + "compactions";
    private static final long TABLE_MASK = (1L << 30) - 1;

    private final Path home;
    private @Nullable LockFile pins;

    /// @param home `SKEP_HOME`
    public Readers(Path home) {
        this.home = home;
    }

    public static Table inNextGeneration(Table table) {
        return table.withParameters(
                Parameters.with(table.parameters(), Map.of(GENERATION, Long.toString(generation(table) + 1))));
    }

    private static long generation(Table table) {
        return Math.clamp(AcidFolder.number(table.parameters().getOrDefault(GENERATION, "0")), 0, Integer.MAX_VALUE);
    }

    private static long firstByte(Table table) {
        return (table.id() & TABLE_MASK) << Integer.SIZE;
    }

    /// Protects, until the statement ends, what a listing of `table` finds from now on.
    public void pin(Table table, StatementContext context) {
        long position = firstByte(table) + generation(table);
        LockFile open = pins();
        // Only a cleaner's look, which takes microseconds, can be in the way.
        while (!open.tryShare(position)) {
            context.checkCancelled();
            LockSupport.parkNanos(50_000);
        }
        context.atEnd(() -> open.unshare(position));
    }

    /// Whether no statement reads an earlier generation of `table`.
    public boolean haveMovedOn(Table table) {
        return generation(table) == 0 || pins().areFree(firstByte(table), generation(table));
    }

    private synchronized LockFile pins() {
        if (pins == null) {
            pins = LockFile.open(home, "readers.lock");
        }
        return pins;
    }

    @Override
    public synchronized void close() {
        if (pins != null) {
            pins.close();
        }
        pins = null;
    }
}
