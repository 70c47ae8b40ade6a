package dev.skep.session;

import dev.skep.core.error.ErrorCode;
import dev.skep.core.error.SkepException;
import dev.skep.core.settings.SkepSettings;
import dev.skep.engine.pipeline.Page;
import dev.skep.engine.spill.SpillFile;
import dev.skep.engine.spill.StoredPage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/// The rows of results that wait for their readers, whichever client those are. They stay in memory while there is
/// room, and then go to files of a limited size. Thread-safe.
public final class Spool {
    /// What one result may hold in memory.
    static final long MOST_BYTES = 4L << 20;

    /// What all results together may hold in memory, however many are left unread.
    private static final long MOST_BYTES_OF_ALL = Runtime.getRuntime().maxMemory() / 16;

    private static final AtomicLong HELD_BY_ALL = new AtomicLong();

    private final Path folder;
    private final long limit;
    private final Map<String, Long> usedByUser = new HashMap<>();
    private long used;

    /// @param limit bytes on disk, or 0 for none
    Spool(Path folder, long limit) {
        this.folder = folder;
        this.limit = limit;
    }

    public long limit() {
        return limit;
    }

    /// The bytes on disk.
    public synchronized long used() {
        return used;
    }

    /// A place for the pages of one result.
    public Shelf open(String user) {
        return new Shelf(user);
    }

    /// Half is the most for one user, so that nobody's forgotten results stop everyone else's.
    private synchronized void checkRoom(String user) {
        boolean ownShare = usedByUser.getOrDefault(user, 0L) >= limit / 2;
        if (limit > 0 && (ownShare || used >= limit)) {
            throw new SkepException(
                    ErrorCode.LIMIT_EXCEEDED,
                    (ownShare ? "Your unread results fill half of" : "Unread results fill") + " the " + limit
                            + " bytes of disk that they may have",
                    "Read or close a result before you start the next statement, or have the operator raise "
                            + SkepSettings.SPOOL_SIZE.key() + ".");
        }
    }

    private synchronized void count(String user, long bytes) {
        used += bytes;
        usedByUser.merge(user, bytes, (before, more) -> before + more == 0 ? null : before + more);
    }

    /// A page on a shelf. Any thread may read it, until the shelf is closed.
    ///
    /// @param inMemory whether it counts as memory, until it is released
    public record Kept(StoredPage page, boolean inMemory) {}

    /// The pages of one result. Not thread-safe.
    public final class Shelf implements AutoCloseable {
        private final String user;
        private SpillFile file = new SpillFile(folder, _ -> {});
        private int pagesOnDisk;
        private long held;
        private long written;

        private Shelf(String user) {
            this.user = user;
        }

        /// @throws SkepException with the code `LIMIT_EXCEEDED` if there is no room
        public Kept add(Page page) {
            long size = page.retainedBytes();
            if (held < MOST_BYTES && HELD_BY_ALL.get() + size <= MOST_BYTES_OF_ALL) {
                hold(size);
                return new Kept(StoredPage.inMemory(page), true);
            }
            checkRoom(user);
            StoredPage stored = file.write(page);
            count(user, file.length() - written);
            written = file.length();
            pagesOnDisk++;
            return new Kept(stored, false);
        }

        /// Says that a page will not be read again. The file goes when none of its pages is left.
        void release(Kept kept) {
            if (kept.inMemory) {
                hold(-kept.page.bytes());
            } else if (--pagesOnDisk == 0) {
                closeFile();
                file = new SpillFile(folder, _ -> {});
            }
        }

        private void hold(long bytes) {
            held += bytes;
            HELD_BY_ALL.addAndGet(bytes);
        }

        @Override
        public void close() {
            hold(-held);
            closeFile();
        }

        private void closeFile() {
            if (written > 0) {
                count(user, -written);
                written = 0;
            }
            file.close();
        }
    }
}
