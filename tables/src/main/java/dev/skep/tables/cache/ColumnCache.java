package dev.skep.tables.cache;

import dev.skep.core.memory.MemoryBudget;
import dev.skep.formats.DataFile;
import dev.skep.tables.fs.FileStatus;
import dev.skep.tables.fs.Location;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// Keeps footers and decoded columns in whatever memory the operators leave. Thread-safe.
///
/// A column may push out only columns that have been idle since before its own previous use (the idea of LIRS, by
/// Jiang and Zhang). So a table that is read once takes only free memory, one that is too large keeps a steady part of
/// itself, and neither flushes the tables in daily use.
public final class ColumnCache {
    /// A file can change again within one tick of the file system's clock, and look the same.
    private static final long SETTLING_MILLIS = 20;

    private static final long COARSE_SETTLING_MILLIS = 2000;

    /// Finding victims takes a pass over the cache, so each pass frees at least this share of it.
    private static final int EVICTED_SHARE = 32;

    private final MemoryBudget memory;
    private final Map<Key, CachedFile> files = new ConcurrentHashMap<>();
    private final Map<Decoding, WeakReference<Decoding>> decodings = new WeakHashMap<>();
    private final AtomicLong clock = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();

    /// Nothing in the cache was last used before this time.
    private long oldestUse;

    private record Key(Location location, Decoding decoding) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && location.equals(key.location) && decoding.equals(key.decoding);
        }

        @Override
        public int hashCode() {
            return 31 * location.hashCode() + decoding.hashCode();
        }
    }

    /// A column, or with no slot a whole file.
    private record Victim(Key key, CachedFile file, int slot, long lastUse) {
        static final int WHOLE_FILE = Integer.MAX_VALUE;
    }

    private final DerivedCache derived;

    public ColumnCache(MemoryBudget memory) {
        this.memory = memory;
        memory.addReclaimer(missing -> evict(missing, Long.MAX_VALUE));
        this.derived = new DerivedCache(memory);
    }

    public DerivedCache derived() {
        return derived;
    }

    /// The time of a new scan.
    public long tick() {
        return clock.incrementAndGet();
    }

    public long bytes() {
        return bytes.get();
    }

    /// Whether any later change to `file` is sure to show in its status.
    ///
    /// @param listedAt when its status was taken
    public static boolean hasSettled(FileStatus file, long listedAt) {
        long settling = file.changed() % 1_000_000_000 == 0 ? COARSE_SETTLING_MILLIS : SETTLING_MILLIS;
        return Math.abs(listedAt - file.changed() / 1_000_000) > settling;
    }

    /// The one of all equal decodings that the cache's keys have. Comparing with it is then no work for each file.
    public Decoding canonical(Decoding decoding) {
        synchronized (decodings) {
            WeakReference<Decoding> known = decodings.get(decoding);
            if (known != null && known.get() instanceof Decoding same) {
                return same;
            }
            decodings.put(decoding, new WeakReference<>(decoding));
            return decoding;
        }
    }

    public @Nullable CachedFile find(FileStatus status, Decoding decoding) {
        CachedFile file = files.get(new Key(status.location(), decoding));
        return file != null && file.resident && file.status.isSameVersion(status) ? file : null;
    }

    /// Takes in a file in place of any older version. The result serves its caller even if it could not be kept.
    public synchronized CachedFile add(FileStatus status, Decoding decoding, DataFile footer, long listedAt) {
        Key key = new Key(status.location(), decoding);
        CachedFile old = files.get(key);
        if (old != null && old.resident && old.status.isSameVersion(status)) {
            return old;
        }
        CachedFile file = new CachedFile(status, footer, decoding.columns().size());
        file.lastUse = clock.get();
        if (old != null) {
            remove(key, old);
            if (old.status.isSameVersion(status)) {
                file.takeUsesFrom(old);
            }
        }
        if (reserve(file.footerBytes(), file.lastUse)) {
            // Of a file that has not settled only the uses count, so that the next scan is known to be its second.
            file.resident = hasSettled(status, listedAt);
            files.put(key, file);
        }
        return file;
    }

    /// Makes room for more of a column that is being decoded. False means that it will not be kept.
    boolean reserve(long count, CachedFile file, int slot) {
        return file.resident && reserve(count, file.earlierUses.get(slot));
    }

    private boolean reserve(long count, long idleSince) {
        if (!memory.tryReserveFree(count)) {
            evict(memory.reserved() + count - memory.expendableLimit(), idleSince);
            if (!memory.tryReserveFree(count)) {
                return false;
            }
        }
        bytes.addAndGet(count);
        return true;
    }

    void release(long count) {
        bytes.addAndGet(-count);
        memory.release(count);
    }

    /// Keeps a column whose bytes have been reserved.
    synchronized void publish(CachedFile file, int slot, CachedColumn column) {
        if (file.resident && file.columns.compareAndSet(slot, null, column)) {
            oldestUse = Math.min(oldestUse, file.lastUses.get(slot));
        } else {
            release(column.bytes());
        }
    }

    /// Frees at once what belongs to files at or below `places`, which would otherwise wait to be evicted.
    public synchronized void forget(Set<Location> places) {
        if (!places.isEmpty()) {
            files.forEach((key, file) -> {
                if (key.location.isWithin(places)) {
                    remove(key, file);
                }
            });
        }
    }

    public void clear() {
        derived.shrinkBy(Long.MAX_VALUE);
        evict(Long.MAX_VALUE, Long.MAX_VALUE);
    }

    /// Frees `wanted` bytes if it can, from what was last used before `idleSince`, the longest idle first.
    private synchronized void evict(long wanted, long idleSince) {
        if (idleSince <= oldestUse || files.isEmpty()) {
            return;
        }
        long goal = bytes.get() - Math.max(wanted, bytes.get() / EVICTED_SHARE);
        for (Victim victim : longestIdleFirst()) {
            if (victim.lastUse >= idleSince || bytes.get() <= goal) {
                oldestUse = victim.lastUse;
                return;
            }
            if (victim.slot == Victim.WHOLE_FILE) {
                remove(victim.key, victim.file);
            } else {
                remove(victim.file, victim.slot);
            }
        }
    }

    private List<Victim> longestIdleFirst() {
        List<Victim> victims = new ArrayList<>();
        files.forEach((key, file) -> {
            victims.add(new Victim(key, file, Victim.WHOLE_FILE, file.lastUse));
            for (int slot = 0; slot < file.columns.length(); slot++) {
                if (file.columns.get(slot) != null) {
                    victims.add(new Victim(key, file, slot, file.lastUses.get(slot)));
                }
            }
        });
        victims.sort(Comparator.comparingLong(Victim::lastUse).thenComparingInt(Victim::slot));
        return victims;
    }

    private void remove(Key key, CachedFile file) {
        files.remove(key);
        file.resident = false;
        for (int slot = 0; slot < file.columns.length(); slot++) {
            remove(file, slot);
        }
        release(file.footerBytes());
    }

    private void remove(CachedFile file, int slot) {
        CachedColumn column = file.columns.getAndSet(slot, null);
        if (column != null) {
            release(column.bytes());
        }
    }
}
