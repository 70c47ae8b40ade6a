package dev.skep.tables.journal;

import dev.skep.core.vector.Hashing;
import dev.skep.tables.fs.FileErrors;
import dev.skep.tables.fs.Location;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// A file that holds the commit numbers, and whose bytes serve as locks that die with their holders.
///
/// Tables share [#SLOTS] slots by the hash of their folders, so a set of them is one `long`. A slot's number is the id
/// of its last commit, and odd while a commit is being applied.
final class LockFile implements AutoCloseable {
    static final int SLOTS = Long.SIZE;

    private static final long PAUSE_NANOS = 1_000_000;

    /// Closing any descriptor of a file drops all of a process's locks on it, so a process opens each just once.
    private static final Map<Path, LockFile> OPEN = new HashMap<>();

    private final Path path;
    private final RandomAccessFile file;
    private int users;

    private LockFile(Path path) throws IOException {
        this.path = path;
        this.file = new RandomAccessFile(path.toFile(), "rw");
    }

    static LockFile open(Path folder) {
        synchronized (OPEN) {
            try {
                Path path = folder.toRealPath().resolve("locks");
                LockFile shared = OPEN.get(path);
                if (shared == null) {
                    shared = new LockFile(path);
                    OPEN.put(path, shared);
                }
                shared.users++;
                return shared;
            } catch (IOException e) {
                throw FileErrors.of("open the locks in", folder, e);
            }
        }
    }

    /// The set that holds only the slot of a table's folder.
    static long slotOf(Location folder) {
        return 1L << (Hashing.ofLong(folder.hashCode()) >>> 58);
    }

    synchronized long[] numbers() {
        byte[] bytes = new byte[SLOTS * Long.BYTES];
        try {
            file.seek(0);
            // A new file is shorter, and the numbers beyond its end are zero.
            int _ = file.read(bytes);
        } catch (IOException e) {
            throw FileErrors.of("read", path, e);
        }
        long[] numbers = new long[SLOTS];
        ByteBuffer.wrap(bytes).asLongBuffer().get(numbers);
        return numbers;
    }

    synchronized void setNumber(long slots, long number) {
        try {
            for (long rest = slots; rest != 0; rest &= rest - 1) {
                file.seek((long) Long.numberOfTrailingZeros(rest) * Long.BYTES);
                file.write(ByteBuffer.allocate(Long.BYTES).putLong(number).array());
            }
        } catch (IOException e) {
            throw FileErrors.of("write", path, e);
        }
    }

    /// Null if this or another process holds the lock.
    @Nullable
    FileLock tryLock(long position) {
        try {
            return file.getChannel().tryLock(position, 1, false);
        } catch (OverlappingFileLockException _) {
            return null;
        } catch (IOException e) {
            throw FileErrors.of("lock", path, e);
        }
    }

    /// Waits by polling. A blocking call could not be cancelled, and would see deadlocks among threads that have none.
    FileLock lock(long position, Runnable checkCancelled) {
        FileLock lock = tryLock(position);
        while (lock == null) {
            checkCancelled.run();
            LockSupport.parkNanos(PAUSE_NANOS);
            lock = tryLock(position);
        }
        return lock;
    }

    void unlock(FileLock lock) {
        try {
            lock.release();
        } catch (IOException e) {
            throw FileErrors.of("unlock", path, e);
        }
    }

    @Override
    public void close() {
        synchronized (OPEN) {
            if (--users == 0) {
                OPEN.remove(path);
                try {
                    file.close();
                } catch (IOException e) {
                    throw FileErrors.of("close", path, e);
                }
            }
        }
    }
}
