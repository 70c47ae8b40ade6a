package dev.skep.tables.fs;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A file whose bytes serve as locks that die with their holders. Thread-safe.
public final class LockFile implements AutoCloseable {
    /// Closing any descriptor of a file drops all of a process's locks on it, so a process opens each just once.
    private static final Map<Path, LockFile> OPEN = new HashMap<>();

    private final Path path;
    private final RandomAccessFile file;
    /// A process's locks may not overlap, so its threads share one for each position.
    private final Map<Long, Share> shares = new HashMap<>();

    private int users;

    private record Share(FileLock lock, int holders) {}

    private LockFile(Path path) throws IOException {
        this.path = path;
        this.file = new RandomAccessFile(path.toFile(), "rw");
    }

    public static LockFile open(Path folder, String name) {
        synchronized (OPEN) {
            try {
                Path path = folder.toRealPath().resolve(name);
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

    /// The first bytes of the file, which are zero beyond its end.
    public synchronized byte[] read(int count) {
        byte[] bytes = new byte[count];
        try {
            file.seek(0);
            int _ = file.read(bytes);
        } catch (IOException e) {
            throw FileErrors.of("read", path, e);
        }
        return bytes;
    }

    public synchronized void write(long position, byte[] bytes) {
        try {
            file.seek(position);
            file.write(bytes);
        } catch (IOException e) {
            throw FileErrors.of("write", path, e);
        }
    }

    /// Null if this or another process holds the lock.
    public @Nullable FileLock tryLock(long position) {
        return tryLock(position, 1, false);
    }

    public void unlock(FileLock lock) {
        try {
            lock.release();
        } catch (IOException e) {
            throw FileErrors.of("unlock", path, e);
        }
    }

    /// Takes a lock that any number may hold at once. False if someone has it alone.
    public synchronized boolean tryShare(long position) {
        Share share = shares.get(position);
        FileLock lock = share != null ? share.lock : tryLock(position, 1, true);
        if (lock != null) {
            shares.put(position, new Share(lock, share == null ? 1 : share.holders + 1));
        }
        return lock != null;
    }

    /// Harmless once the file is closed.
    public synchronized void unshare(long position) {
        Share share = shares.remove(position);
        if (share != null && share.holders > 1) {
            shares.put(position, new Share(share.lock, share.holders - 1));
        } else if (share != null) {
            unlock(share.lock);
        }
    }

    /// Whether nobody holds a lock in this range.
    public synchronized boolean areFree(long from, long count) {
        FileLock lock = tryLock(from, count, false);
        if (lock != null) {
            unlock(lock);
        }
        return lock != null;
    }

    private @Nullable FileLock tryLock(long from, long count, boolean shared) {
        try {
            return file.getChannel().tryLock(from, count, shared);
        } catch (OverlappingFileLockException _) {
            return null;
        } catch (IOException e) {
            throw FileErrors.of("lock", path, e);
        }
    }

    @Override
    public void close() {
        synchronized (OPEN) {
            if (--users == 0) {
                OPEN.remove(path);
                closeFile();
            }
        }
    }

    private synchronized void closeFile() {
        shares.clear();
        try {
            file.close();
        } catch (IOException e) {
            throw FileErrors.of("close", path, e);
        }
    }
}
