package dev.skep.tables.cache;

import dev.skep.core.memory.MemoryBudget;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/// Keeps what has been worked out from files, other than their columns, within a sixteenth of the memory budget. The
/// least recently used goes first. Thread-safe.
public final class DerivedCache {
    private static final int SHARE = 16;
    private static final long OVERHEAD_BYTES = 400;

    private final MemoryBudget memory;
    private final LinkedHashMap<Object, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    private record Entry(Object value, long bytes) {}

    DerivedCache(MemoryBudget memory) {
        this.memory = memory;
        memory.addReclaimer(missing -> shrinkBy(missing));
    }

    /// Two threads that miss at once both make the value.
    ///
    /// @param key holds the versions of the files, and is only ever used for values of one type
    /// @param keep whether a value that has to be made may stay
    @SuppressWarnings("unchecked")
    public <T> T get(Object key, boolean keep, Supplier<T> maker, ToLongFunction<T> size) {
        synchronized (this) {
            if (entries.get(key) instanceof Entry entry) {
                return (T) entry.value;
            }
        }
        T value = maker.get();
        long needed = OVERHEAD_BYTES + size.applyAsLong(value);
        if (keep && needed <= memory.limit() / SHARE && memory.tryReserve(needed)) {
            put(key, new Entry(value, needed));
        }
        return value;
    }

    public synchronized long bytes() {
        return bytes;
    }

    private synchronized void put(Object key, Entry entry) {
        bytes += entry.bytes;
        if (entries.put(key, entry) instanceof Entry old) {
            release(old);
        }
        shrinkBy(bytes - memory.limit() / SHARE);
    }

    synchronized void shrinkBy(long excess) {
        long goal = bytes - excess;
        while (bytes > goal && entries.pollFirstEntry() instanceof Map.Entry<Object, Entry> oldest) {
            release(oldest.getValue());
        }
    }

    private void release(Entry entry) {
        bytes -= entry.bytes;
        memory.release(entry.bytes);
    }
}
